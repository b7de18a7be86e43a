MAX_SIZE ?= 10
.PHONY: test

# Runs the tests.
test lint: build
	go test ./... # see: this

define dial
not: a target
endef

%.o: %.c
	cc $<
