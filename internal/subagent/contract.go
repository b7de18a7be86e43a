package subagent

import (
	"slices"
	"strings"
	"unicode"

	"isolate-ls/internal/subagent/tools"
)

// Contract is the most that a subagent may return. The program enforces it.
type Contract struct {
	Findings int
	// Words bounds all the model's prose together.
	Words int
	// Fields names the values that are wanted back.
	Fields []string
}

// maxWordRunes stops a blob, or a script without spaces, from passing as one word.
const maxWordRunes = 80

// Fit cuts the texts to the contract's words together, each to one line. Short
// texts stay whole and the long ones share what is left.
func (c Contract) Fit(texts ...*string) {
	split := make([][]string, len(texts))
	order := make([]int, len(texts))
	for at, text := range texts {
		order[at] = at
		split[at] = strings.FieldsFunc(*text, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) })
	}
	// Among equals the last goes first, so an odd word goes to the earlier text.
	slices.Reverse(order)
	slices.SortStableFunc(order, func(a, b int) int { return len(split[a]) - len(split[b]) })
	left := c.Words
	for done, at := range order {
		kept := split[at][:min(len(split[at]), left/(len(order)-done))]
		left -= len(kept)
		for word := range kept {
			kept[word] = tools.Shorten(kept[word], maxWordRunes)
		}
		*texts[at] = strings.Join(kept, " ")
		if len(kept) > 0 && len(kept) < len(split[at]) {
			*texts[at] += "…"
		}
	}
}
