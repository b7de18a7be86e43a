#!/bin/sh
# Installs the locked npm packages, unless they are there already.
set -eu
cd "$(dirname "$0")"
if ! cmp -s package-lock.json node_modules/.installed-lock; then
	npm ci --ignore-scripts --loglevel=error >&2
	cp package-lock.json node_modules/.installed-lock
fi
