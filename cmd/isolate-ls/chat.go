package main

import (
	"context"
	"errors"
	"fmt"

	"isolate-ls/internal/chat"
	"isolate-ls/internal/cli"
)

var chatCommands = []command{{
	name: "chat", arguments: "[MESSAGE|-]", summary: "Hold a conversation that delegates its lookups, and stays small.", declare: declareChat,
}}

func declareChat(flags *flagSet) action {
	var chosen chat.Options
	flags.StringVar(&chosen.Name, "name", "", "resume or start the conversation `NAME`")
	flags.StringVar(&chosen.From, "from", "", "start from the note in `FILE`, and nothing else")
	flags.BoolVar(&chosen.Inline, "inline", false, "give a new conversation the read tools itself, with no delegation")
	list := flags.Bool("list", false, "list this workspace's conversations")
	doomed := flags.String("delete", "", "delete the conversation `NAME`")
	flags.declareRoot()

	return func(ctx context.Context, terminal cli.Terminal, arguments []string) int {
		isDelete, isChat := flags.Changed("delete"), len(arguments) > 0 || chosen != chat.Options{}
		switch {
		case len(arguments) > 1:
			return terminal.Fail(fmt.Errorf("unexpected argument %q: put a message of several words in quotes", arguments[1]))
		case flags.Changed("name") && chosen.Name == "" || flags.Changed("from") && chosen.From == "":
			return terminal.Fail(errors.New("--name and --from cannot be empty"))
		case *list && isDelete || (*list || isDelete) && isChat:
			return terminal.Fail(errors.New("--list and --delete go with nothing but --root"))
		case *list:
			return terminal.ListChats(flags.options)
		case isDelete:
			return terminal.DeleteChat(flags.options, *doomed)
		}
		return terminal.Chat(ctx, flags.options, chosen, arguments)
	}
}
