// Package note saves a result as a Markdown file.
package note

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"isolate-ls/internal/finding"
	"isolate-ls/internal/job"
	"isolate-ls/internal/render"
	"isolate-ls/internal/result"
	"isolate-ls/internal/workspace"
)

// Check says why a note cannot go to an absolute or root-relative path, as
// far as that shows without writing. The error is an *InputError.
func Check(w *workspace.Workspace, path string, overwrite bool) error {
	if err := job.RefuseLinks(w, path); err != nil {
		return err
	}
	switch info, err := os.Lstat(notePath(w, path)); {
	case errors.Is(err, fs.ErrNotExist):
	case err != nil:
		return job.BadInput("cannot save the note: %v", err)
	case !info.Mode().IsRegular():
		return job.BadInput("cannot save to %s: it is a folder, a link or a device", path)
	case !overwrite:
		return job.BadInput("cannot save to %s: it exists; choose another name, or ask to overwrite it (--overwrite)", path)
	}
	return nil
}

// Save writes a result as a Markdown note, and returns the short result that
// stands for it.
func Save(w *workspace.Workspace, r *result.Result, question, path string, overwrite bool) (*result.Result, error) {
	if err := Check(w, path, overwrite); err != nil {
		return nil, err
	}
	path = notePath(w, path)
	write := createNote
	if overwrite {
		write = replaceNote
	}
	if err := write(path, render.Markdown(r, question)); err != nil {
		return nil, fmt.Errorf("cannot save the note: %w", err)
	}
	short := &result.Result{
		Schema: result.Schema, Status: r.Status, Findings: []finding.Finding{}, Saved: path, Run: r.Run, Receipt: r.Receipt,
		Answer: render.Headline(cmp.Or(r.Answer, r.Receipt.Reason)), Warnings: r.Warnings, WantsModel: r.WantsModel,
	}
	if relative, err := w.Rel(path); err == nil {
		short.Saved = relative
	}
	return short.CountReturned(), nil
}

func notePath(w *workspace.Workspace, path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return w.Abs(path)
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
