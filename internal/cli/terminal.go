// Package cli is the command line's front end: it gives jobs the terminal's input,
// and prints their results.
package cli

import (
	"fmt"
	"io"
	"os"
	"strings"

	"golang.org/x/term"

	"isolate-ls/internal/job"
	"isolate-ls/internal/render"
)

// Terminal is what a command has around it.
type Terminal struct {
	In       io.Reader
	Out, Err io.Writer
	Getenv   func(string) string
	// Dir is the working folder, which printed paths are relative to.
	Dir string
	// Version is the program's.
	Version string
}

// Warn writes one line to stderr.
func (t Terminal) Warn(message string) {
	_, _ = fmt.Fprintln(t.Err, t.defused("isolate-ls: "+render.Inert(strings.Join(strings.Fields(message), " "))))
}

// Fail reports an error on one line and returns the status to exit with.
func (t Terminal) Fail(err error) int {
	t.Warn(err.Error())
	return job.ExitError
}

// print writes a command's whole output, and returns status if that worked.
func (t Terminal) print(output string, status int) int { return t.printAsIs(t.defused(output), status) }

func (t Terminal) printAsIs(output string, status int) int {
	if _, err := io.WriteString(t.Out, output); err != nil {
		return t.Fail(fmt.Errorf("cannot write the result: %w", err))
	}
	return status
}

// defused keeps a CI runner, if one is listening, from taking lines for its commands.
func (t Terminal) defused(lines string) string {
	if t.Getenv("GITHUB_ACTIONS") == "" && t.Getenv("TF_BUILD") == "" {
		return lines
	}
	return render.Defuse(lines)
}

func (t Terminal) screenOf(stream io.Writer) render.Terminal {
	width := t.widthOf(stream)
	return render.Terminal{Dir: t.Dir, Width: width, Colour: width > 0 && t.Getenv("NO_COLOR") == ""}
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
