package render

import (
	"cmp"
	"fmt"
	"strings"
	"unicode"

	"isolate-ls/internal/result"
	"isolate-ls/internal/review"
)

// mermaid draws a map's parts and their imports as a flowchart.
func mermaid(res *result.Result) string {
	if res.Map == nil {
		return ""
	}
	lines, ids := []string{"flowchart TD"}, map[string]string{}
	for at, part := range res.Map.Parts {
		ids[part.Name] = fmt.Sprint("p", at+1)
		label := mermaidText(cmp.Or(part.Title, part.Name))
		if part.Size != "" {
			label += "<br>" + mermaidText(part.Size)
		}
		lines = append(lines, fmt.Sprintf(`  %s["%s"]`, ids[part.Name], label))
	}
	indirect := 0
	for _, part := range res.Map.Parts {
		for _, each := range part.Imports {
			if each.Indirect {
				indirect++
			} else if to, drawn := ids[each.Part]; drawn {
				lines = append(lines, fmt.Sprintf("  %s --> %s", ids[part.Name], to))
			}
		}
	}
	var left []string
	if count := len(res.Map.LeftOut); count > 0 {
		left = append(left, review.Count(count, "more part"))
	}
	if indirect > 0 {
		left = append(left, review.Count(indirect, "import")+" that other arrows imply")
	}
	if len(left) > 0 {
		lines = append(lines, fmt.Sprintf(`  note(["Not drawn:<br>%s"])`, strings.Join(left, "<br>")))
	}
	return strings.Join(lines, "\n") + "\n"
}

// mermaidText writes as an entity code whatever Mermaid, or the Markdown and
// HTML in its labels, could act on.
func mermaidText(text string) string {
	var out strings.Builder
	runes := []rune(OneLine(text))
	isWord := func(at int) bool {
		return 0 <= at && at < len(runes) && unicode.In(runes[at], unicode.L, unicode.N, unicode.M)
	}
	for at, r := range runes {
		if isWord(at) || strings.ContainsRune(" ./,-", r) || r == '_' && isWord(at-1) && isWord(at+1) {
			out.WriteRune(r)
		} else {
			fmt.Fprintf(&out, "#%d;", r)
		}
	}
	return out.String()
}
