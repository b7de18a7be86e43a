ARG GO=1.25
# Compiles it.
FROM --platform=linux/amd64 golang:${GO} AS build
RUN go build \
    ./...

FROM scratch
COPY --from=build /pool /
