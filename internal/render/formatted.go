package render

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"isolate-ls/internal/finding"
	"isolate-ls/internal/result"
)

// Formatted is Page in Markdown, for an answer. Unlike a note, it keeps the
// model's own markup, so whoever shows it must turn off HTML, images and links.
// Each place is a code span.
func Formatted(question string, res *result.Result) string {
	n := &note{}
	n.answer("#", question, res)
	for _, each := range res.Results {
		n.answer("##", fmt.Sprintf("Line %d: %s", each.Line, each.Question), each)
	}
	return strings.Join(n.blocks, "\n\n") + "\n"
}

func (n *note) answer(level, question string, res *result.Result) {
	n.add("%s %s", level, escaped(question))
	if res.Error != "" {
		n.paragraph("Error", res.Error)
		return
	}
	if label := StatusLabel(res.Status); label != "" {
		n.add("**%s**", strings.TrimSpace(label))
	}
	// At the start of a line, a fence would swallow all that follows.
	if answer := OneLine(res.Answer); strings.HasPrefix(answer, "```") || strings.HasPrefix(answer, "~~~") {
		n.paragraph("", answer)
	} else if answer != "" {
		n.add("%s", answer)
	}
	var fields, places []string
	for _, name := range slices.Sorted(maps.Keys(res.Fields)) {
		fields = append(fields, fmt.Sprintf("- **%s:** %s", escaped(name), OneLine(res.Fields[name])))
	}
	for at, f := range res.Findings {
		place := codeSpan(fmt.Sprintf("%s:%d", f.Path, f.StartLine))
		if f.Symbol != "" {
			place += " " + codeSpan(f.Symbol)
		}
		standing := string(f.State)
		if f.Link == finding.Unverified {
			standing = "**⚠ " + linkText(f) + "**"
		} else if f.Link != "" {
			standing = linkText(f)
		}
		places = append(places, fmt.Sprintf("%d. %s (%s) %s", cmp.Or(f.Step, at+1), place, standing, OneLine(f.Why)))
	}
	for _, list := range [][]string{fields, places} {
		if len(list) > 0 {
			n.add("%s", strings.Join(list, "\n"))
		}
	}
	n.code(res.Text)
	for _, footnote := range footnotes(res) {
		n.paragraph("", footnote)
	}
	n.add("> %s", escaped(Receipt(res.Receipt)))
}
