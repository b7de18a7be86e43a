package job

import (
	"errors"
	"io"
	"os"
	"path/filepath"

	"isolate-ls/internal/engine"
	"isolate-ls/internal/index"
	"isolate-ls/internal/render"
	"isolate-ls/internal/subagent"
	"isolate-ls/internal/workspace"
)

// An Env is what a front end gives a job besides its request.
type Env struct {
	*engine.Engine
	// Buffers maps root-relative paths to unsaved text.
	Buffers map[string]string
	// Progress is told each step, from any goroutine. It may be nil.
	Progress func(step string)
	Trace    *subagent.Trace
	// Peer is nil but in an editor that offers it.
	Peer Peer

	// Dir, Stdin and Format are set on the command line alone.
	Dir    string
	Stdin  io.Reader
	Format render.Format
	// ReadFile returns the text of a file that the user named, up to limit bytes.
	// It is nil where no user types one.
	ReadFile func(name string, limit int) (string, error)
}

// Report tells the user of a step.
func (env Env) Report(step string) {
	if env.Progress != nil {
		env.Progress(step)
	}
}

// IsInside reports whether there is a working folder, and in the workspace.
func (env Env) IsInside() bool {
	return env.Dir != "" && workspace.IsWithin(env.Dir, env.Workspace().Root())
}

// Resolve reads a path from the working folder, as a shell completes it, if it
// names something there. Otherwise it stays as it is, to be read from the root.
func (env Env) Resolve(path string) string {
	if local := filepath.Join(env.Dir, path); env.IsInside() && !filepath.IsAbs(path) {
		if _, err := os.Lstat(local); err == nil {
			return local
		}
	}
	return path
}

// ScopeOf turns the paths that the user gave into a scope.
func (env Env) ScopeOf(paths ...string) (index.Scope, error) {
	var scope index.Scope
	for _, path := range paths {
		relative, err := env.Workspace().Rel(env.Resolve(path))
		if errors.Is(err, workspace.ErrOutside) {
			return nil, BadInput("cannot look in %s: it is outside the root %s", path, env.Workspace().Root())
		} else if err != nil {
			return nil, BadInput("cannot look in %s: %v", path, err)
		}
		if _, unsaved := env.Buffers[relative]; !unsaved {
			if _, err := os.Lstat(env.Workspace().Abs(relative)); err != nil {
				return nil, BadInput("cannot look in %s: there is no such file or folder in %s", path, env.Workspace().Root())
			}
		}
		scope = append(scope, relative)
	}
	return scope, nil
}

// RefuseLinks checks the path of a file that the user named. Through a link, a
// repository would choose what is read or written. The error is an *InputError.
func RefuseLinks(w *workspace.Workspace, path string) error {
	if link := w.LinkIn(path); link != "" {
		return BadInput("%s is a link in the workspace, and is not followed: name the place that it leads to", link)
	}
	return nil
}
