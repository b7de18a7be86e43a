package render

import (
	"path/filepath"
	"strings"

	"isolate-ls/internal/result"
	"isolate-ls/internal/workspace"
)

// A Terminal is where text for a person goes.
type Terminal struct {
	// Dir is the working folder, which printed paths are relative to.
	Dir string
	// Width is in columns, and 0 for a pipe or a file.
	Width  int
	Colour bool
}

// A Style is an SGR parameter.
type Style string

// The styles.
const (
	Bold    Style = "1"
	Dim     Style = "2"
	Red     Style = "31"
	Green   Style = "32"
	Yellow  Style = "33"
	Magenta Style = "35"
)

// Paint styles text, if the terminal takes colour.
func (t Terminal) Paint(s Style, text string) string {
	if !t.Colour || text == "" {
		return text
	}
	return "\x1b[" + string(s) + "m" + text + "\x1b[0m"
}

// Path returns a root-relative path so that it opens from the working folder.
func (t Terminal) Path(root, path string) string {
	path = filepath.Join(root, filepath.FromSlash(path))
	if relative, err := filepath.Rel(t.Dir, path); err == nil && (filepath.IsLocal(relative) || workspace.IsWithin(t.Dir, root)) {
		path = relative
	}
	// An editor or a script needs even the bytes that are not UTF-8.
	if t.Width == 0 && Inert(path) == string([]rune(path)) {
		return path
	}
	return Inert(path)
}

// A sheet is text output in the making.
type sheet struct {
	Options
	// margin is how many lines are shown on either side of a quote.
	margin int
	out    strings.Builder
}

func (s *sheet) line(parts ...string) {
	s.out.WriteString(strings.TrimRight(strings.Join(parts, ""), " ") + "\n")
}

func (s *sheet) receipt(r *result.Result) { s.line(s.Paint(Dim, Inert(Receipt(r.Receipt)))) }
