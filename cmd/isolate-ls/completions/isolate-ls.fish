# Completion of isolate-ls in fish.
function __isolate_ls_ask
    set -l words (commandline --tokenize --current-process --cut-at-cursor)
    set -l word (commandline --current-token --cut-at-cursor)
    set -l program (string replace --regex '^~/' $HOME/ -- $words[1])
    set -g __isolate_ls_answer ($program completion --word="$word" -- $words[2..] 2>/dev/null)
    test "$__isolate_ls_answer[1]" = $argv[1]
end

function __isolate_ls_folders
    string match --quiet --regex -- '^(?<flag>--[^=]*=|)(?<path>.*)' (commandline --current-token --cut-at-cursor)
    string join \n -- "$flag"(__fish_complete_directories "$path")
end

complete --command isolate-ls --no-files
complete --command isolate-ls --condition '__isolate_ls_ask files' --force-files
complete --command isolate-ls --condition '__isolate_ls_ask folders' --arguments '(__isolate_ls_folders)'
complete --command isolate-ls --condition '__isolate_ls_ask nothing' --arguments '$__isolate_ls_answer[2..]'
