package git

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"strconv"
	"strings"
	"time"
)

// maxMessageBytes bounds one commit's record.
const maxMessageBytes = 16 << 20

// ErrNoCommit says that the repository has no commit yet.
var ErrNoCommit = errors.New("the repository has no commit yet")

// A Commit is one entry of a log. Its texts are as their author wrote them.
type Commit struct {
	ID      Side
	Parents []Side
	Date    time.Time
	Subject string
	Body    string
}

// Head returns the commit that is checked out.
func (r *Repository) Head(ctx context.Context) (Side, error) {
	if name := r.objectName(ctx, "HEAD^{commit}"); name != "" {
		return Side(name), nil
	}
	return "", cmp.Or(ctx.Err(), ErrNoCommit)
}

// Log yields the commits from start back that changed a path, newest first.
// Git is read as it walks, and stopped when the caller has enough.
func (r *Repository) Log(ctx context.Context, start Side, path string) iter.Seq2[Commit, error] {
	return func(yield func(Commit, error) bool) {
		walking, stop := context.WithCancel(ctx)
		defer stop()
		// Unlike git log, rev-list runs no program to check a signature.
		command := r.command(walking, "rev-list", "--encoding=UTF-8", "--format=%P%n%aI%n%s%n%b%x00", string(start), "--", ":(literal)"+path)
		var complaint bytes.Buffer
		command.Stderr = &complaint
		pipe, err := command.StdoutPipe()
		if err == nil {
			err = command.Start()
		}
		if err != nil {
			yield(Commit{}, fmt.Errorf("cannot run git: %w", err))
			return
		}
		records := bufio.NewScanner(pipe)
		records.Buffer(nil, maxMessageBytes)
		records.Split(splitAtNUL)
		wanted := true
		for wanted && records.Scan() {
			wanted = yield(parseCommit(records.Text()), nil)
		}
		if !wanted || records.Err() != nil {
			stop()
		}
		if err := cmp.Or(records.Err(), command.Wait()); wanted && err != nil {
			yield(Commit{}, cmp.Or(ctx.Err(), fmt.Errorf("git rev-list failed (%w): %s", err, strings.TrimSpace(complaint.String()))))
		}
	}
}

func splitAtNUL(data []byte, _ bool) (advance int, record []byte, err error) {
	if end := bytes.IndexByte(data, 0); end >= 0 {
		return end + 1, data[:end], nil
	}
	return 0, nil, nil
}

func parseCommit(record string) Commit {
	var fields [5]string
	copy(fields[:], strings.SplitN(strings.TrimLeft(record, "\n"), "\n", len(fields)))
	commit := Commit{ID: Side(strings.TrimPrefix(fields[0], "commit ")), Subject: fields[3], Body: strings.TrimSpace(fields[4])}
	for parent := range strings.FieldsSeq(fields[1]) {
		commit.Parents = append(commit.Parents, Side(parent))
	}
	commit.Date, _ = time.Parse(time.RFC3339, fields[2]) // a broken date is the zero one
	return commit
}

// IsShallowEnd says whether a commit without parents has one that the clone lacks.
func (r *Repository) IsShallowEnd(ctx context.Context, commit Commit) (bool, error) {
	text, err := r.line(ctx, "cat-file", "commit", string(commit.ID))
	header, _, _ := strings.Cut(text, "\n\n")
	return len(commit.Parents) == 0 && strings.Contains(header, "\nparent "), err
}

// Sources lists the files of from that to changed or removed, and so those that
// code may have come from. The file that path is a renaming of comes first.
func (r *Repository) Sources(ctx context.Context, from, to Side, path string) ([]string, error) {
	// Beyond so many added and removed files, git pairs only those that are the same.
	const renameLimit = 2000
	options := []string{"--name-status", "-z", "--relative", "--find-renames", "-l" + strconv.Itoa(renameLimit), "--ignore-submodules", "--diff-filter=DMR", string(from)}
	arguments := append([]string{"diff-index"}, options...)
	if to != WorkingTree {
		arguments = append(append([]string{"diff-tree", "-r"}, options...), string(to))
	}
	records, err := r.records(ctx, append(arguments, "--")...)
	var renamed, others []string
	for len(records) >= 2 {
		status, old := records[0], records[1]
		records = records[2:]
		isRename := strings.HasPrefix(status, "R") && len(records) > 0
		if isRename && records[0] == path {
			renamed = append(renamed, old)
		} else if old != path {
			others = append(others, old)
		}
		if isRename {
			records = records[1:]
		}
	}
	return append(renamed, others...), err
}
