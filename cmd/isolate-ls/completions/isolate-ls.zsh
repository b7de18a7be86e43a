#compdef isolate-ls
# Completion of isolate-ls in zsh. It can be sourced, or put on $fpath as _isolate-ls.
_isolate-ls() {
	local -a lines candidates
	lines=("${(@f)$(${~words[1]} completion --word="$PREFIX" -- "${(@Q)words[2,CURRENT-1]}" 2>/dev/null)}")
	candidates=("${(@)lines[2,-1]/$'\t'/:}")
	case $lines[1] in
	files) compset -P '--[^=]#='; _files ;;
	folders) compset -P '--[^=]#='; _files -/ ;;
	*) _describe isolate-ls candidates ;;
	esac
}

if [[ $zsh_eval_context[-1] == loadautofunc ]]; then
	_isolate-ls "$@"
else
	compdef _isolate-ls isolate-ls
fi
