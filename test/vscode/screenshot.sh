#!/bin/sh
# Makes the pictures of VS Code in docs/images from this project's own code, with no model.
set -eu
cd "$(dirname "$0")/../.."
. .ci/tools.sh
. test/vscode/tools.sh
need_vscode

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
scripts/build-vsix "$work/isolate-ls.vsix"
mkdir -p "$work/isolate-ls/.git" "$work/home" docs/images
cp -R go.mod cmd internal "$work/isolate-ls"
env -i PATH="$PATH" HOME="$work/home" SCREENSHOTS="${SCREENSHOTS:-}" node test/vscode/screenshot.mjs "$work" docs/images
