// Package history finds the commits that changed one definition, and follows it
// back through moves and renames. Old text passes the workspace's gate as it
// stands today, and is masked like any other.
package history

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"isolate-ls/internal/git"
	"isolate-ls/internal/index"
	"isolate-ls/internal/workspace"
)

// These bound one search, whatever the length of the history.
const (
	maxWait = 20 * time.Second
	// maxVersions is how many commits to the definition's files are looked at.
	maxVersions = 3000
	// maxParsedBytes is about ten seconds of parsing.
	maxParsedBytes = 40 << 20
)

// A Change is what a commit did to a definition.
type Change string

// The changes. A commit that moved or renamed a definition may have edited it too.
const (
	Added   Change = "added"
	Edited  Change = "edited"
	Renamed Change = "renamed"
	Moved   Change = "moved"
	// Extracted made it from a part of another definition. Only older commits to that part follow.
	Extracted Change = "extracted"
	// Oldest is the first commit of a shallow clone, whose change is unknown.
	Oldest Change = "oldest"
)

// A Commit changed the definition. Its JSON fields are public contract.
type Commit struct {
	ID string `json:"id"`
	// Date is the author's, as RFC 3339.
	Date    string `json:"date"`
	Subject string `json:"subject"`
	Change  Change `json:"change"`
	// From is the path, the name or both that it had before, or that it was extracted from.
	From string `json:"from,omitempty"`

	Body string `json:"-"`
	// Before and After are the definition on each side. Before is zero for Added and Oldest.
	Before, After Version `json:"-"`
}

// ShortID is enough of the ID to name the commit.
func (c Commit) ShortID() string { return c.ID[:min(len(c.ID), 10)] }

// Day is the date without its time.
func (c Commit) Day() string { return c.Date[:min(len(c.Date), len(time.DateOnly))] }

// A Version is a definition as one commit has it.
type Version struct {
	Path string
	// Text is masked.
	Text string
}

// An End says why a log goes no further back.
type End string

// The ends of a log.
const (
	Complete    End = "complete"    // the last commit added the definition
	Uncommitted End = "uncommitted" // no commit has it
	Shallow     End = "shallow"     // the clone lacks older commits
	Partial     End = "partial"     // the clone lacks the files of older commits
	Limit       End = "limit"       // as many commits as were asked for
	Bound       End = "bound"       // the search took too long
	Lost        End = "lost"        // an older version could not be read or recognised
)

// A Log is the commits that changed a definition, newest first.
type Log struct {
	Commits []Commit
	End     End
	// Dirty says that the definition has changes that are in no commit.
	Dirty bool
	// ReadBytes is the size of the old files that were parsed.
	ReadBytes int
}

// Caveats says in sentences what the log does not show.
func (l *Log) Caveats() []string {
	var caveats []string
	if l.Dirty {
		caveats = append(caveats, "It has changes that are not committed.")
	}
	if caveat, has := endCaveats[l.End]; has {
		caveats = append(caveats, caveat)
	}
	return caveats
}

var endCaveats = map[End]string{
	Uncommitted: "It is in no commit yet.",
	Shallow:     "This is a shallow clone, so older commits are missing: git fetch --unshallow gets them.",
	Partial:     "This clone lacks old files, as a partial clone does, so older commits are missing.",
	Limit:       "There are older commits too.",
	Bound:       "The search stopped at its bound on time and work, so older commits may be missing.",
	Lost:        "It could not be followed further back: an older version cannot be read, or is not recognised.",
}

// A Query asks for the history of a definition in today's code.
type Query struct {
	// Of is the definition. One that has no name stands for its whole file.
	Of index.Definition
	// In is the snapshot that it was read from.
	In *workspace.Snapshot
	// Limit is the most commits to return.
	Limit int
	// Scope holds the files that it may be followed into.
	Scope index.Scope

	only string
}

// Only narrows a query to the commit whose ID starts with prefix, unless that is empty.
func (q Query) Only(prefix string) Query {
	if q.only = strings.ToLower(strings.TrimSpace(prefix)); q.only != "" {
		q.Limit = maxVersions
	}
	return q
}

// A Reader reads the history of a workspace. It is safe for concurrent use.
type Reader struct{ workspace *workspace.Workspace }

// NewReader runs nothing until it is asked for a log.
func NewReader(w *workspace.Workspace) *Reader { return &Reader{w} }

// Errors wrap these for a workspace without a history, and for a commit that is not in the log.
var (
	ErrUnavailable  = errors.New("there is no history")
	ErrNoSuchCommit = errors.New("no commit that is known to have changed it has the ID")
)

// Log answers a query. A search that meets a bound returns what it has found.
func (r *Reader) Log(ctx context.Context, query Query) (*Log, error) {
	bounded, cancel := context.WithTimeout(ctx, maxWait)
	defer cancel()
	repository, err := git.Open(bounded, r.workspace)
	if errors.Is(err, git.ErrNoRepository) {
		// The folder's absolute path is not for a model.
		return nil, fmt.Errorf("%w: the workspace is %w", ErrUnavailable, git.ErrNoRepository)
	} else if err != nil {
		return nil, errors.Join(ctx.Err(), fmt.Errorf("%w: %w", ErrUnavailable, err))
	}
	defer repository.Close()
	w := &walker{Query: query, versions: versions{workspace: r.workspace, repository: repository, today: query.In, scope: query.Scope}, log: &Log{}}
	switch w.log.End, err = w.walk(bounded); {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case errors.Is(err, errBound), err != nil && bounded.Err() != nil:
		w.log.End = Bound
	case errors.Is(err, git.ErrMissing):
		w.log.End = Partial
	case errors.Is(err, errUnreadable):
		w.log.End = Lost
	case errors.Is(err, git.ErrNoCommit):
		w.log.End = Uncommitted
	case err != nil:
		return nil, err
	}
	if w.log.ReadBytes = w.parsedBytes; query.only != "" {
		w.log.Commits = slices.DeleteFunc(w.log.Commits, func(commit Commit) bool { return !strings.HasPrefix(commit.ID, query.only) })
		if len(w.log.Commits) == 0 {
			return nil, fmt.Errorf("%w %.40q", ErrNoSuchCommit, query.only)
		}
	}
	return w.log, nil
}
