package job

import (
	"regexp"
	"strings"
)

var (
	quotedPart = regexp.MustCompile(`"[^"]*"|'[^']*'`)
	typedWord  = regexp.MustCompile(`(?:"[^"]*"|'[^']*'|\S)+`)
)

// SplitCommand splits a typed line at spaces outside quotes. A backslash is
// ordinary, as in a Windows path. What only a shell could do is an *InputError.
func SplitCommand(line string) (words []string, err error) {
	bare := quotedPart.ReplaceAllString(line, "")
	if strings.ContainsAny(bare, `"'`) {
		return nil, BadInput("a quote in the command is not closed")
	}
	if at := strings.IndexAny(bare, "|&;<>`"); at >= 0 {
		return nil, BadInput("no shell reads the command: quote the %c, or type a shell, as in sh -c '…'", bare[at])
	}
	for _, word := range typedWord.FindAllString(line, -1) {
		words = append(words, quotedPart.ReplaceAllStringFunc(word, func(part string) string { return part[1 : len(part)-1] }))
	}
	return words, nil
}
