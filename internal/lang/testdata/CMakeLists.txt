project(pool C)
option(POOL_TLS "Use TLS" ON)

function(add_dialer name)
  add_library(not_this)
endfunction()

add_executable(drain
  drain.c)
