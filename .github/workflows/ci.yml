name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  run:
    runs-on: ubuntu-latest
    # On Debian, as root, the script can install Chromium. --init reaps the
    # processes that the tests orphan on purpose.
    container:
      image: golang:1.26-bookworm
      options: --init
    timeout-minutes: 40
    env:
      # git refuses a checkout that another user owns.
      GOFLAGS: -buildvcs=false
      GOTOOLCHAIN: auto
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - uses: actions/cache@v4
        with:
          path: |
            ~/.cache/go-build
            /go/pkg/mod
          key: go-${{ hashFiles('go.sum') }}
          restore-keys: go-
      - run: .ci/run
