# shellcheck shell=sh
# Sourced by .ci/run and the scripts: puts pinned tools on PATH, installing
# each from conda-forge into the user's cache the first time it is needed.

tools_dir="${XDG_CACHE_HOME:-$HOME/.cache}/isolate-ls-tools"

# install_tool PACKAGE VERSION
install_tool() {
	tool_prefix="$tools_dir/$1-$2"
	if [ ! -e "$tool_prefix/.installed" ]; then
		if ! command -v micromamba >/dev/null; then
			echo "$1 $2 is needed: install micromamba to have it fetched (see docs/development.md)" >&2
			return 1
		fi
		echo "Installing $1 $2 into $tool_prefix" >&2
		rm -rf "$tool_prefix"
		micromamba create --yes --quiet --prefix "$tool_prefix" \
			--override-channels --channel conda-forge "$1=$2" >&2 || return 1
		touch "$tool_prefix/.installed"
	fi
	PATH="$tool_prefix/bin:$PATH"
}

# need_tool NAME VERSION: uses the NAME on PATH only if it is that version, as
# another version of a linter has other opinions.
need_tool() {
	"$1" --version 2>/dev/null | grep -qwF "$2" || install_tool "$1" "$2"
}

# need_node: ESLint takes Node.js 20.19, 22.13 or 24, and what follows each.
need_node() {
	{ command -v npm >/dev/null && node --version | grep -qE '^v(20\.(19|[2-9][0-9])|22\.(1[3-9]|[2-9][0-9])|2[4-9]|[3-9][0-9])\.'; } ||
		install_tool nodejs 22.22.3
}

# need_neovim: any Neovim from 0.11 on will do.
need_neovim() {
	NVIM_LOG_FILE=/dev/null nvim --clean --headless \
		-c 'if has("nvim-0.11") | quit | else | cquit | endif' >/dev/null 2>&1 ||
		install_tool nvim 0.12.2
}

# need_gopls: a real language server, for Neovim's plugin to ask.
need_gopls() {
	command -v gopls >/dev/null || install_tool gopls 0.20.0
}

# need_helix: Helix has no headless mode, so its tests run it in tmux.
need_helix() {
	{ command -v tmux >/dev/null || install_tool tmux 3.5a; } &&
		{ hx --version 2>/dev/null | grep -qwF 25.07.1 || install_tool helix 25.07.1; }
}
