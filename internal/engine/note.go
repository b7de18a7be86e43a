package engine

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"isolate-ls/internal/finding"
	"isolate-ls/internal/subagent/tools"
)

// maxLineRunes bounds the one line that stands for a note, a question or a brief.
const maxLineRunes = 160

// CheckSave says why a note cannot go to an absolute or root-relative path, as
// far as that shows without writing. The error is an *InputError.
func (e *Engine) CheckSave(path string, overwrite bool) error {
	if err := e.RefuseLinks(path); err != nil {
		return err
	}
	switch info, err := os.Lstat(e.notePath(path)); {
	case errors.Is(err, fs.ErrNotExist):
	case err != nil:
		return BadInput("cannot save the note: %v", err)
	case !info.Mode().IsRegular():
		return BadInput("cannot save to %s: it is a folder, a link or a device", path)
	case !overwrite:
		return BadInput("cannot save to %s: it exists; choose another name, or ask to overwrite it (--overwrite)", path)
	}
	return nil
}

// RefuseLinks checks the path of a file that the user named. Through a link, a
// repository would choose what is read or written. The error is an *InputError.
func (e *Engine) RefuseLinks(path string) error {
	if link := e.workspace.LinkIn(path); link != "" {
		return BadInput("%s is a link in the workspace, and is not followed: name the place that it leads to", link)
	}
	return nil
}

// Save writes a result as a Markdown note, and returns the short result that
// stands for it.
func (e *Engine) Save(r *Result, question, path string, overwrite bool) (*Result, error) {
	if err := e.CheckSave(path, overwrite); err != nil {
		return nil, err
	}
	path = e.notePath(path)
	write := createNote
	if overwrite {
		write = replaceNote
	}
	if err := write(path, r.Markdown(question)); err != nil {
		return nil, fmt.Errorf("cannot save the note: %w", err)
	}
	short := &Result{
		Schema: Schema, Status: r.Status, Findings: []finding.Finding{}, Saved: path, Run: r.Run, Receipt: r.Receipt,
		Answer: oneLine(cmp.Or(r.Answer, r.Receipt.Reason)), Warnings: r.Warnings, WantsModel: r.WantsModel,
	}
	if relative, err := e.workspace.Rel(path); err == nil {
		short.Saved = relative
	}
	short.Receipt.ReturnedTokens = short.returnedTokens()
	return short, nil
}

func (e *Engine) notePath(path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return e.workspace.Abs(path)
}

// createNote fails if the file has appeared meanwhile, and leaves no half of one.
func createNote(path, text string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	_, err = file.WriteString(text)
	if err = errors.Join(err, file.Close()); err != nil {
		return errors.Join(err, os.Remove(path))
	}
	return nil
}

// replaceNote keeps the old note until the new one is whole.
func replaceNote(path, text string) error {
	draft := filepath.Join(filepath.Dir(path), ".isolate-"+rand.Text())
	if err := createNote(draft, text); err != nil {
		return err
	}
	var err error
	if old, missing := os.Stat(path); missing == nil {
		err = os.Chmod(draft, old.Mode().Perm())
	}
	if err == nil {
		err = os.Rename(draft, path)
	}
	if err != nil {
		return errors.Join(err, os.Remove(draft))
	}
	return nil
}

func oneLine(text string) string {
	return tools.Shorten(strings.Join(strings.Fields(text), " "), maxLineRunes)
}
