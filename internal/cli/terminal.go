// Package cli is the command line's front end: it runs the engine's jobs and
// writes their results for people and for scripts.
package cli

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/term"

	"isolate-ls/internal/workspace"
)

// Exit statuses, as grep has them.
const (
	ExitFound    = 0
	ExitNotFound = 1
	ExitError    = 2
)

// Terminal is what a command has around it.
type Terminal struct {
	In       io.Reader
	Out, Err io.Writer
	Getenv   func(string) string
	// Dir is the working folder, which printed paths are relative to.
	Dir string
}

// Warn writes one line to stderr.
func (t Terminal) Warn(message string) {
	_, _ = fmt.Fprintln(t.Err, t.defused("isolate-ls: "+plain(strings.Join(strings.Fields(message), " "))))
}

// Fail reports an error on one line and returns the status to exit with.
func (t Terminal) Fail(err error) int {
	t.Warn(err.Error())
	return ExitError
}

// print writes a command's whole output, and returns status if that worked.
func (t Terminal) print(output string, status int) int { return t.printAsIs(t.defused(output), status) }

func (t Terminal) printAsIs(output string, status int) int {
	if _, err := io.WriteString(t.Out, output); err != nil {
		return t.Fail(fmt.Errorf("cannot write the result: %w", err))
	}
	return status
}

// clickable returns a path that opens from the working folder.
func (t Terminal) clickable(root, path string) string {
	path = filepath.Join(root, filepath.FromSlash(path))
	if relative, err := filepath.Rel(t.Dir, path); err == nil && (filepath.IsLocal(relative) || workspace.IsWithin(t.Dir, root)) {
		path = relative
	}
	// An editor or a script needs even the bytes that are not UTF-8.
	if t.widthOf(t.Out) == 0 && plain(path) == string([]rune(path)) {
		return path
	}
	return plain(path)
}

// widthOf returns the columns of a terminal, or 0 for anything else.
func (t Terminal) widthOf(stream io.Writer) int {
	file, isFile := stream.(*os.File)
	if !isFile || t.Getenv("TERM") == "dumb" || !term.IsTerminal(int(file.Fd())) {
		return 0
	}
	const usualWidth = 80
	if width, _, err := term.GetSize(int(file.Fd())); err == nil && width > 0 {
		return width
	}
	return usualWidth
}

func shorten(text string, width int) string {
	if runes := []rune(text); len(runes) > width && width > 0 {
		return string(runes[:width-1]) + "…"
	}
	return text
}

// A style is an SGR parameter.
type style string

const (
	bold    style = "1"
	dim     style = "2"
	red     style = "31"
	green   style = "32"
	yellow  style = "33"
	magenta style = "35"
)

// A painter colours text if it is true.
type painter bool

func (t Terminal) painter() painter { return t.widthOf(t.Out) > 0 && t.Getenv("NO_COLOR") == "" }

func (p painter) paint(s style, text string) string {
	if !p || text == "" {
		return text
	}
	return "\x1b[" + string(s) + "m" + text + "\x1b[0m"
}
