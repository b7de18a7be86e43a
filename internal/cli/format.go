package cli

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"

	"isolate-ls/internal/engine"
)

// Format is a way to write a result.
type Format string

// The formats that every job has.
const (
	Text    Format = "text"
	JSON    Format = "json"
	Vimgrep Format = "vimgrep"
)

func (t Terminal) render(result *engine.Result, root string, format Format) string {
	switch format {
	case JSON:
		return renderJSON(result)
	case Vimgrep:
		return t.renderVimgrep(result, root)
	default:
		return t.renderText(result, root)
	}
}

func renderJSON(value any) string {
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(value); err != nil {
		panic(err) // results hold only strings and finite numbers
	}
	return inertJSON(out.String())
}

// renderVimgrep leaves out the guesses of a result that found nothing, as grep would.
func (t Terminal) renderVimgrep(result *engine.Result, root string) string {
	if result.Status == engine.NotFound {
		return ""
	}
	var out strings.Builder
	for _, f := range result.Findings {
		line, lineStart := f.StartLine, 0
		if f.Document != nil {
			line = f.Document.Line(f.Focus.Start)
			lineStart, _ = f.Document.LineSpan(line)
		}
		fmt.Fprintf(&out, "%s:%d:%d:%s [%s %s] %s\n", t.clickable(root, f.Path), line, f.Focus.Start-lineStart+1,
			plain(cmp.Or(f.Signature, f.Symbol, f.Quote)), f.State, f.ID, plain(f.Why))
	}
	return out.String()
}
