// Package git reads a repository that is not trusted. It runs only plumbing
// that writes nothing, with every way to name another program switched off.
package git

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"time"

	"isolate-ls/internal/workspace"
)

// maxListingBytes bounds any output but a diff's.
const maxListingBytes = 512 << 20

// maxWait ends a git that hangs, as it does on a FIFO among its own files.
const maxWait = 2 * time.Minute

// The failures that a caller can give advice on.
var (
	ErrTooLarge     = errors.New("git's output is over the limit")
	ErrNotInstalled = errors.New("git is not installed, or not on the PATH")
	ErrMissing      = errors.New("git lacks an object, as a partial clone does")
	ErrNoRepository = errors.New("not in a git repository")
)

// inherited is all that git learns of our environment. GIT_INDEX_FILE is how
// `git commit -a` tells a hook what is staged.
var inherited = []string{
	"HOME", "USERPROFILE", "XDG_CONFIG_HOME", "GIT_CONFIG_GLOBAL", "GIT_CONFIG_SYSTEM", "GIT_CONFIG_NOSYSTEM", "GIT_INDEX_FILE",
}

// Repository is the part of a repository at and below one folder, which all
// paths are relative to. It must be closed.
type Repository struct {
	dir          string
	options, env []string
	blobs        blobReader
}

// Open finds the repository that holds the workspace.
func Open(ctx context.Context, w *workspace.Workspace) (*Repository, error) {
	dir, named := w.Root(), w.GitVariables()
	r := &Repository{
		dir:     dir,
		options: []string{"--no-pager", "-c", "core.fsmonitor=", "-c", "core.hooksPath=" + os.DevNull},
		// A partial clone would fetch what it lacks. Older gits know only the second way to stop that.
		env: []string{"GIT_NO_LAZY_FETCH=1", "GIT_ALLOW_PROTOCOL=none", "GIT_OPTIONAL_LOCKS=0", "LC_ALL=C", "PATH=" + os.Getenv("PATH")},
	}
	r.env = slices.Concat(r.env, named, safeDirectories(w.Getenv))
	for _, name := range inherited {
		if value := w.Getenv(name); value != "" {
			r.env = append(r.env, name+"="+value)
		}
	}
	switch inside, err := r.line(ctx, "rev-parse", "--is-inside-work-tree"); {
	case errors.Is(err, exec.ErrNotFound):
		return nil, ErrNotInstalled
	case err == nil && inside != "true", err != nil && strings.Contains(err.Error(), "not a git repository"):
		return nil, fmt.Errorf("%s is %w", dir, ErrNoRepository)
	case err != nil:
		return nil, err
	}
	if named == nil {
		if err := r.checkOwner(ctx); err != nil {
			return nil, err
		}
	}
	return r, r.disableFilters(ctx)
}

// safeDirectories passes on the safe.directory entries among the settings that
// the environment gives git, and no others. A job in a container needs them.
func safeDirectories(getenv func(string) string) []string {
	count, _ := strconv.Atoi(getenv("GIT_CONFIG_COUNT"))
	var env []string
	kept := 0
	for at := 0; at < count && getenv(fmt.Sprint("GIT_CONFIG_KEY_", at)) != ""; at++ {
		if strings.EqualFold(getenv(fmt.Sprint("GIT_CONFIG_KEY_", at)), "safe.directory") {
			value := getenv(fmt.Sprint("GIT_CONFIG_VALUE_", at))
			env = append(env, fmt.Sprintf("GIT_CONFIG_KEY_%d=safe.directory", kept), fmt.Sprintf("GIT_CONFIG_VALUE_%d=%s", kept, value))
			kept++
		}
	}
	return append(env, fmt.Sprint("GIT_CONFIG_COUNT=", kept))
}

// disableFilters blanks each filter by name, as git has no switch for them all.
func (r *Repository) disableFilters(ctx context.Context) error {
	keys, err := r.records(ctx, "config", "--list", "--name-only", "-z")
	if err != nil {
		return err
	}
	for _, key := range keys {
		if !strings.HasPrefix(key, "filter.") || strings.Count(key, ".") < 2 {
			continue
		}
		filter := key[:strings.LastIndexByte(key, '.')]
		if strings.Contains(filter, "=") {
			return fmt.Errorf("git's configuration has %q, which cannot be switched off: rename it", filter)
		}
		r.options = append(r.options, "-c", filter+".clean=", "-c", filter+".smudge=", "-c", filter+".process=", "-c", filter+".required=false")
	}
	return nil
}

func (r *Repository) command(ctx context.Context, arguments ...string) *exec.Cmd {
	command := exec.CommandContext(ctx, "git", slices.Concat(r.options, arguments)...)
	command.Dir, command.Env = r.dir, r.env
	return command
}

// run returns a command's output, which may be at most limit bytes.
func (r *Repository) run(ctx context.Context, input string, limit int64, arguments ...string) (string, error) {
	bounded, cancel := context.WithTimeout(ctx, maxWait)
	defer cancel()
	command := r.command(bounded, arguments...)
	var complaint bytes.Buffer
	command.Stdin, command.Stderr = strings.NewReader(input), &complaint
	pipe, err := command.StdoutPipe()
	if err == nil {
		err = command.Start()
	}
	if err != nil {
		return "", fmt.Errorf("cannot run git: %w", err)
	}
	var output strings.Builder
	size, readErr := io.Copy(&output, io.LimitReader(pipe, limit+1))
	if size > limit {
		_ = command.Process.Kill()
	}
	switch err := errors.Join(readErr, command.Wait()); {
	case ctx.Err() != nil:
		return "", ctx.Err()
	case bounded.Err() != nil:
		return "", fmt.Errorf("git %s did not finish within the limit of %s", arguments[0], maxWait)
	case size > limit:
		return "", ErrTooLarge
	case err != nil:
		return "", fmt.Errorf("git %s failed (%w): %s", arguments[0], err, strings.TrimSpace(complaint.String()))
	}
	return output.String(), nil
}

func (r *Repository) line(ctx context.Context, arguments ...string) (string, error) {
	output, err := r.run(ctx, "", maxListingBytes, arguments...)
	return strings.TrimSpace(output), err
}

// records returns output that is separated by NULs.
func (r *Repository) records(ctx context.Context, arguments ...string) ([]string, error) {
	output, err := r.run(ctx, "", maxListingBytes, arguments...)
	return strings.FieldsFunc(output, func(r rune) bool { return r == 0 }), err
}
