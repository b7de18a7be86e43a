package engine

import (
	"errors"
	"fmt"
	"os"

	"isolate-ls/internal/index"
	"isolate-ls/internal/workspace"
)

// MaxBriefBytes is the most that a query may hold, with its hints and facts.
const MaxBriefBytes = 256 << 10

// InputError is a request that cannot be served as it was asked.
type InputError struct{ Message string }

func (e *InputError) Error() string { return e.Message }

// BadInput returns an *InputError.
func BadInput(format string, values ...any) error {
	return &InputError{fmt.Sprintf(format, values...)}
}

func checkBriefSize(lists ...[]string) error {
	size := 0
	for _, list := range lists {
		for _, text := range list {
			size += len(text)
		}
	}
	if size > MaxBriefBytes {
		return BadInput("the query is over the limit of %d KiB", MaxBriefBytes>>10)
	}
	return nil
}

// scopeOf turns absolute or root-relative paths into a scope.
func (e *Engine) scopeOf(paths []string, buffers map[string]string) (index.Scope, error) {
	var scope index.Scope
	for _, path := range paths {
		relative, err := e.workspace.Rel(path)
		if errors.Is(err, workspace.ErrOutside) {
			return nil, BadInput("cannot look in %s: it is outside the root %s", path, e.workspace.Root())
		} else if err != nil {
			return nil, BadInput("cannot look in %s: %v", path, err)
		}
		if _, unsaved := buffers[relative]; !unsaved {
			if _, err := os.Lstat(e.workspace.Abs(relative)); err != nil {
				return nil, BadInput("cannot look in %s: there is no such file or folder in %s", path, e.workspace.Root())
			}
		}
		scope = append(scope, relative)
	}
	return scope, nil
}
