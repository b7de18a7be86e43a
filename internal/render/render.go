// Package render writes a result for each of its readers: a terminal, a script,
// an editor, a note or a model. Whatever a user, a file or a model wrote stays
// text in all of them.
package render

import (
	"encoding/json"
	"fmt"
	"strings"

	"isolate-ls/internal/result"
)

// Format is a way to write a result on the command line.
type Format string

// The formats. SARIF and GitHub are for reviews, and Mermaid for maps.
const (
	Text    Format = "text"
	JSON    Format = "json"
	Vimgrep Format = "vimgrep"
	SARIF   Format = "sarif"
	GitHub  Format = "github"
	Mermaid Format = "mermaid"
)

// Options say where a result is from, and where it goes.
type Options struct {
	Terminal
	Root string
	// Prefix leads from the top of the repository down to Root.
	Prefix string
	// Version is the program's.
	Version string
}

// Result writes res in a format.
func (o Options) Result(res *result.Result, format Format) string {
	s := &sheet{Options: o, margin: excerptMargin}
	switch format {
	case JSON:
		return AsJSON(res)
	case SARIF:
		return sarif(res, o.Prefix, o.Version)
	case GitHub:
		return annotations(res, o.Prefix)
	case Mermaid:
		return mermaid(res)
	case Vimgrep:
		s.vimgrep(res)
	default:
		s.text(res)
	}
	return s.out.String()
}

// Asides returns what a format has no place for, to be written to stderr.
func Asides(res *result.Result, format Format) (lines []string) {
	switch {
	case format == Text || format == JSON:
	case res.Kind == result.Answer || res.Kind == result.Review || res.Kind == result.References || res.Outside != nil || res.Receipt.Cause == result.NoName:
		if lines = append(lines, res.Answer); format == Vimgrep {
			lines = append(lines, gapLines(res, "", 0)...)
		}
	case res.Kind == result.Outline && res.Map == nil:
		lines = append(lines, res.Answer)
	case res.Kind == result.Run && res.Run.ExitCode != 0 && len(res.Findings) == 0:
		lines = append(lines, fmt.Sprintf("%s (log: %s)", res.Answer, res.Run.Log))
	}
	for _, each := range res.Results {
		if each.Error != "" {
			lines = append(lines, each.Error)
		}
	}
	if res.WantsModel && res.Kind == result.Review {
		lines = append(lines, "a review needs a model: name one, such as ISOLATE_MODEL=ollama/qwen3")
	} else if res.WantsModel {
		lines = append(lines, ModelAdvice)
	}
	return lines
}

// ModelAdvice is for a result whose WantsModel is set.
const ModelAdvice = "Only the index answered. To have a model search further, name one: ISOLATE_MODEL=ollama/qwen3, or openai/…, anthropic/… and others."

// AsJSON writes any value, indented, with nothing in it that a terminal or a CI runner acts on.
func AsJSON(value any) string {
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(value); err != nil {
		panic(err) // results hold only strings and finite numbers
	}
	return inertJSON(out.String())
}
