package history

import (
	"context"
	"regexp"
	"strings"
	"time"

	"isolate-ls/internal/git"
	"isolate-ls/internal/index"
	"isolate-ls/internal/redact"
)

// A walker follows one definition back through the commits to its files.
type walker struct {
	Query
	versions
	log *Log
	// current is the oldest version found so far, and former its versions under
	// later names, which a branch that was merged may still have.
	current index.Definition
	former  []index.Definition
	// extracted, once set, is the part of current that the log is about.
	extracted lineSet
	visited   int
}

func (w *walker) walk(ctx context.Context) (End, error) {
	today := w.Of
	if isFile(today) {
		today = WholeFile(today.Source)
	}
	start, err := w.repository.Head(ctx)
	if err != nil {
		return "", err
	}
	committed, found, err := w.before(ctx, start, git.WorkingTree, today)
	if err != nil || !found {
		return Uncommitted, err
	}
	w.log.Dirty = textOf(committed.Definition) != textOf(today) || committed.Source.Path != today.Source.Path
	w.stepBack(today, committed)
	for {
		end, parent, err := w.walkFile(ctx, start)
		if err != nil || parent == "" {
			return end, err
		}
		start = parent
	}
}

// walkFile follows the definition within its file. If it came from another, the
// walk goes on there from the parent that is returned.
func (w *walker) walkFile(ctx context.Context, start git.Side) (end End, parent git.Side, err error) {
	file := w.current.Source.Path
	for commit, err := range w.repository.Log(ctx, start, file) {
		if w.visited++; err == nil && w.visited > maxVersions {
			err = errBound
		}
		if err != nil {
			return "", "", err
		}
		entry, parent, err := w.examine(ctx, commit, file)
		switch {
		case err != nil:
			return "", "", err
		case entry == nil:
			continue
		case len(w.log.Commits) == w.Limit:
			return Limit, "", nil
		}
		w.log.Commits = append(w.log.Commits, *entry)
		switch {
		case entry.Change == Added:
			return Complete, "", nil
		case entry.Change == Oldest:
			return Shallow, "", nil
		case w.only != "" && strings.HasPrefix(entry.ID, w.only):
			return Limit, "", nil
		case w.current.Source.Path != file:
			return "", parent, nil
		}
	}
	return Lost, "", nil
}

// examine returns what a commit did to the definition, or nil, and the parent
// that had the version before. A merge counts if it differs from every parent.
func (w *walker) examine(ctx context.Context, commit git.Commit, file string) (*Commit, git.Side, error) {
	after, found, err := w.changedVersion(ctx, commit, file)
	if err != nil || !found {
		return nil, "", err
	}
	entry := &Commit{
		ID: string(commit.ID), Date: commit.Date.Format(time.RFC3339), Subject: redact.Text(commit.Subject), Body: bodyOf(commit),
		Change: Added, After: versionOf(after),
	}
	var before predecessor
	var from git.Side
	for _, parent := range commit.Parents {
		old, found, err := w.before(ctx, parent, commit.ID, after)
		switch {
		case err != nil:
			return nil, "", err
		case found && old.Source.Path == file && old.Qualified == after.Qualified && textOf(old.Definition) == textOf(after):
			w.current = old.Definition
			return nil, "", nil
		case found && (from == "" || old.Source.Path == file && before.Source.Path != file):
			before, from = old, parent
		}
	}
	if len(commit.Parents) == 0 {
		shallow, err := w.repository.IsShallowEnd(ctx, commit)
		if shallow {
			entry.Change = Oldest
		}
		return entry, "", err
	}
	if from != "" {
		entry.Change, entry.From = changeBetween(before, after)
		entry.Before = versionOf(before.Definition)
		if w.extracted != nil {
			switch wrote, hasOlder := w.extracted.follow(entry); {
			case !hasOlder:
				entry.Change, entry.From = Added, ""
			case !wrote && entry.Change == Edited:
				entry = nil
			}
		}
		w.stepBack(after, before)
	}
	return entry, from, nil
}

func (w *walker) stepBack(from index.Definition, to predecessor) {
	switch w.current = to.Definition; {
	case to.isDonor && w.extracted == nil:
		w.extracted, w.former = linesOf(versionOf(from).Text), nil
	case !to.isDonor && to.Qualified != from.Qualified:
		w.former = append(w.former, from)
	}
}

// changedVersion returns the definition as a commit has it, unless the commit
// plainly left it alone or lacks it.
func (w *walker) changedVersion(ctx context.Context, commit git.Commit, file string) (index.Definition, bool, error) {
	content, err := w.read(ctx, commit.ID, file)
	if err != nil {
		return index.Definition{}, false, err
	}
	if holdsUnchanged(content, w.current) {
		for _, parent := range commit.Parents {
			if old, err := w.read(ctx, parent, file); err != nil || holdsUnchanged(old, w.current) {
				return index.Definition{}, false, err
			}
		}
	}
	source, err := w.parse(ctx, content)
	if err != nil {
		return index.Definition{}, false, err
	}
	for _, known := range append([]index.Definition{w.current}, w.former...) {
		if d, found := namesake(source, known); found {
			return d, true, nil
		}
	}
	// A change that the shortcut passed over may have renamed the class around it.
	same := keep(peers(source, w.current), func(d index.Definition) bool { return textOf(d) == textOf(w.current) })
	if len(same) == 1 {
		return same[0], true, nil
	}
	return index.Definition{}, false, nil
}

// credit is a trailer such as Signed-off-by, which says nothing of why and holds an address.
var credit = regexp.MustCompile(`(?mi)^[a-z-]+-by: .*\n?`)

func bodyOf(commit git.Commit) string {
	return redact.Text(strings.TrimSpace(credit.ReplaceAllString(commit.Body, "")))
}

func changeBetween(before predecessor, after index.Definition) (change Change, from string) {
	switch moved, renamed := before.Source.Path != after.Source.Path, before.Qualified != after.Qualified; {
	case before.isDonor:
		return Extracted, before.Source.Path + " " + before.Label()
	case moved && renamed:
		return Moved, before.Source.Path + " " + before.Label()
	case moved:
		return Moved, before.Source.Path
	case renamed:
		return Renamed, before.Label()
	}
	return Edited, ""
}
