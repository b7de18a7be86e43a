package main

import (
	"fmt"
	"strings"

	"github.com/agnivade/levenshtein"
)

const rootHelpEnd = `
Exit status: 0 found, 1 not found, 2 error. Each command has its own --help.
With no model named, only the index answers and nothing leaves the machine.
To name one, set ISOLATE_MODEL, such as to ollama/qwen3, and try it with isolate-ls doctor.
`

func help(chosen command, flags *flagSet) string {
	if chosen.name != "" {
		return fmt.Sprintf("Usage: isolate-ls %s\n\n%s\n\nFlags:\n%s", chosen.usage(), chosen.summary, flags.usages())
	}
	text := chosen.summary + "\n\nUsage:\n" + helpRow("isolate-ls --query TEXT|-", 41, "Find where something is implemented.") +
		helpRow("isolate-ls --at PATH:LINE:COL", 41, "Find the definition that the name there means.")
	for _, c := range commands {
		text += helpRow("isolate-ls "+c.usage(), 41, c.summary)
	}
	return text + helpRow("isolate-ls [--stdio]", 41, "Run the language server.") + "\nFlags:\n" + flags.usages() + rootHelpEnd
}

func (c command) usage() string { return strings.TrimSpace(c.name + " " + c.arguments) }

// helpRow gives a term that would run into its meaning a line of its own.
func helpRow(term string, width int, meaning string) string {
	if len([]rune(term)) >= width {
		return fmt.Sprintf("  %s\n  %*s %s\n", term, width, "", meaning)
	}
	return fmt.Sprintf("  %-*s %s\n", width, term, meaning)
}

// unknownCommand allows a slip for every three letters, so that a short search
// is not taken for a command.
func unknownCommand(typed string) error {
	names := []string{"--help", "--version"}
	for _, c := range commands {
		names = append(names, c.name)
	}
	for _, name := range names {
		if word := strings.TrimPrefix(name, "--"); levenshtein.ComputeDistance(typed, word) <= len(word)/3 {
			return fmt.Errorf("unknown command %q: did you mean isolate-ls %s? To search, use --query", typed, name)
		}
	}
	return fmt.Errorf("unknown command %q: to search, use --query (see isolate-ls --help)", typed)
}
