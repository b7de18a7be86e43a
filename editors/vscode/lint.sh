#!/bin/sh
# Checks the extension's types, and lints it and its tests.
set -eu
cd "$(dirname "$0")"
./install-packages.sh
exec npm run --silent lint
