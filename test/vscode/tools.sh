# shellcheck shell=sh
# Sourced from the repository's root, after .ci/tools.sh.

# need_vscode: what the tests in real VS Code run on. code-server brings the
# Node.js that it needs, which must come first on PATH.
need_vscode() {
	install_tool code-server 4.114.0 && need_chromium && editors/vscode/install-packages.sh
}

need_chromium() {
	if command -v chromium >/dev/null; then
		return
	fi
	if [ "$(id -u)" != 0 ] || ! command -v apt-get >/dev/null; then
		echo "chromium is needed: install it, and put it on PATH" >&2
		return 1
	fi
	echo "Installing chromium" >&2
	apt-get update -qq >&2 &&
		DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends chromium fonts-dejavu-core >&2
}
