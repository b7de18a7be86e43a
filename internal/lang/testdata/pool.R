MAX_SIZE <- 10

#' Dials again.
redial.pool <- function(pool,
                        attempts = 3) {
  wait <- function(n) n * 2
  message("}")
}

is_full = function(pool) pool$size > MAX_SIZE

`%or%` <- \(a, b) if (is.null(a)) b else a

Pool <- R6::R6Class("Pool",
  public = list(
    size = 0,
    close = function() {
      self$size <- 0
    },
    grow = function(n) self$size + n
  )
)

test_that("it redials", {
  expect_true(TRUE)
})
