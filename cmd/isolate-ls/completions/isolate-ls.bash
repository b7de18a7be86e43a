# Completion of isolate-ls in bash.
_isolate_ls() {
	local before=() word=$2 at kind candidate
	# bash makes three words of --flag=value.
	for ((at = 1; at < COMP_CWORD; at++)); do
		[[ ${COMP_WORDS[at]} == = ]] || before+=("${COMP_WORDS[at]}")
	done
	[[ $word != = ]] || word=
	COMPREPLY=()
	{
		read -r kind
		while IFS=$'\t' read -r candidate _; do
			COMPREPLY+=("$candidate")
		done
	} < <("${1/#\~\//$HOME/}" completion --word="$word" -- "${before[@]}" 2>/dev/null)
	# bash 3 has no compopt, and keeps the default from below.
	case $kind in
	folders) compopt +o default -o dirnames ;;
	nothing) compopt +o default ;;
	esac 2>/dev/null
}
complete -o default -F _isolate_ls isolate-ls
