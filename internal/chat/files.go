package chat

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"isolate-ls/internal/engine"
	"isolate-ls/internal/job"
	"isolate-ls/internal/workspace"
)

// readText returns a file that the person named, however their editor saved it, redacted.
func readText(ctx context.Context, e *engine.Engine, path string, limit int) (string, error) {
	var raw []byte
	file, err := os.Open(pathIn(e, path))
	if err == nil {
		// UTF-32 is the widest that the limit can be saved in.
		raw, err = io.ReadAll(io.LimitReader(file, int64(4*limit+8)))
		_ = file.Close() // it was only read
	}
	text, isText := workspace.Decode(raw)
	switch {
	case err != nil:
		return "", job.BadInput("cannot %v", err)
	case !isText:
		return "", job.BadInput("%s is binary data, not text", path)
	case len(text) > limit:
		return "", job.BadInput("%s is over the limit of %d KiB", path, limit>>10)
	case strings.TrimSpace(text) == "":
		return "", job.BadInput("%s is empty", path)
	}
	document, err := e.Workspace().Admit(ctx, path, text)
	switch {
	case errors.Is(err, workspace.ErrOutside):
		document = workspace.NewDocument(filepath.Base(path), text)
	case errors.Is(err, fs.ErrNotExist):
		return "", job.BadInput("%s is ignored or excluded, so it goes to no model: if it should, copy it out of the workspace", path)
	case err != nil:
		return "", job.BadInput("%s goes to no model: %v", path, err)
	}
	return document.Redacted(), nil
}

func pathIn(e *engine.Engine, path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return e.Workspace().Abs(path)
}
