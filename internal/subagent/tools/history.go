package tools

import (
	"context"
	"errors"
	"slices"
	"strings"

	"isolate-ls/internal/history"
	"isolate-ls/internal/index/syntax"
)

const (
	listedCommits = 80
	// subjectBytes is about what a commit's first line takes.
	subjectBytes = 90
)

// History reads a definition's past. A subagent runs nothing itself, so git stays behind this.
type History interface {
	Log(context.Context, history.Query) (*history.Log, error)
}

func (b *Box) history(ctx context.Context, args arguments, page *Page) error {
	if b.History == nil {
		return errors.New("history cannot be read in this job")
	}
	source, err := b.Open(ctx, args["path"])
	if err != nil {
		return err
	}
	query := history.Query{Of: history.WholeFile(source), In: b.View.Snapshot(), Scope: b.Scope, Limit: listedCommits}
	if name := args["symbol"]; name != "" {
		definitions := named(source, name)
		if len(definitions) == 0 {
			return errNoSymbol(source, name)
		}
		query.Of = definitions[0]
		if len(definitions) > 1 {
			start, _ := query.Of.Lines()
			page.Note("%d definitions have that name. This is the one at line %d; give NAME:LINE for another.", len(definitions), start)
		}
	}
	log, err := b.History.Log(ctx, query.Only(args["commit"]))
	switch {
	case err != nil:
		return err
	case strings.TrimSpace(args["commit"]) == "":
		page.log(log)
	default:
		if commit := log.Commits[0]; !page.commit(commit, commit.Diff(), page.limit) {
			page.Note("[cut: the rest does not fit]")
		}
	}
	return nil
}

// log lists commits, which share the page for their messages and changed lines.
// The smallest take their share first, and so leave more to the others.
func (p *Page) log(log *history.Log) {
	commits := log.Commits[:min(len(log.Commits), max(1, p.limit/subjectBytes))]
	order, sizes, changes := make([]int, len(commits)), make([]int, len(commits)), make([]string, len(commits))
	for at, commit := range commits {
		changes[at] = changedLines(commit.Diff())
		order[at], sizes[at] = at, len(commit.Body)+len(changes[at])
	}
	slices.SortStableFunc(order, func(a, b int) int { return sizes[a] - sizes[b] })
	left := p.limit - subjectBytes*len(commits)
	for done, at := range order {
		sizes[at] = max(0, min(sizes[at], left/(len(order)-done)))
		left -= sizes[at]
	}
	anyCut := false
	for at, commit := range commits {
		if !p.commit(commit, changes[at], sizes[at]) {
			anyCut = true
			p.Note(" …")
		}
	}
	if anyCut {
		p.Note("[cut at each …: give that commit for the rest]")
	}
	if len(commits) < len(log.Commits) {
		p.Note("[cut: %d older commits]", len(log.Commits)-len(commits))
	}
	for _, caveat := range log.Caveats() {
		p.Note("%s", caveat)
	}
}

// changedLines leaves out a diff's context and its indentation.
func changedLines(diff string) string {
	var changed strings.Builder
	for line := range strings.Lines(diff) {
		if code := strings.TrimSpace(line[1:]); code != "" && (line[0] == '+' || line[0] == '-') {
			changed.WriteString(line[:1] + code + "\n")
		}
	}
	return changed.String()
}

// commit adds a commit's subject, and so many bytes of its message and diff. It
// reports whether they were whole.
func (p *Page) commit(commit history.Commit, diff string, bytes int) bool {
	change := string(commit.Change)
	if commit.From != "" {
		change += " from " + commit.From
	}
	p.Note("%s %s (%s) %s", commit.ShortID(), commit.Day(), change, Shorten(commit.Subject, maxLineRunes))
	// These files count as sent, but no span of them does: today's text has other offsets.
	for _, path := range []string{commit.Before.Path, commit.After.Path} {
		if path != "" && p.Shown[path] == nil {
			p.Shown[path] = []syntax.Span{{}}
		}
	}
	// The message gets what the diff leaves, and at least two thirds: it is what says why.
	used, wholeBody := p.someLines(commit.Body, max(bytes-len(diff), bytes*2/3))
	_, wholeDiff := p.someLines(diff, bytes-used)
	return wholeBody && wholeDiff
}

// someLines adds the first lines of a text that fit, without the blank ones.
func (p *Page) someLines(text string, bytes int) (used int, whole bool) {
	for line := range strings.Lines(text) {
		if line = Shorten(strings.TrimRight(line, " \t\r\n"), 2*maxLineRunes); line == "" {
			continue
		}
		if used+len(line) > bytes {
			return used, false
		}
		used += len(line)
		p.Note(" %s", strings.ToValidUTF8(line, ""))
	}
	return used, true
}
