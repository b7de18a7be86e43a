# shellcheck shell=sh
# Sourced by scripts/licences and scripts/build-vsix.

print_title() {
	printf '\n\n======== %s ========\n\n' "$1"
}

# print_licences TITLE FOLDER: fails if the folder has none.
print_licences() {
	licence_files=$(find "$2/" -maxdepth 1 -type f | grep -iE '/(licen[cs]e|copying|notice|patents)[^/]*$' | sort)
	if [ -z "$licence_files" ]; then
		echo "$1 has no licence file in $2" >&2
		return 1
	fi
	print_title "$1"
	echo "$licence_files" | while read -r licence_file; do
		cat "$licence_file"
	done
}
