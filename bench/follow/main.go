// Command follow replays a repository's last commits, and counts how findings
// anchored before each commit fare after it. Git's diff is the oracle.
//
//	go run ./bench/follow [-commits 200] [-v] REPOSITORY
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"isolate-ls/internal/finding"
	"isolate-ls/internal/index"
	"isolate-ls/internal/index/syntax"
	"isolate-ls/internal/workspace"
)

// maxPerFile bounds the sample that is taken, evenly, from one changed file.
const maxPerFile = 60

func main() {
	commits := flag.Int("commits", 200, "how many commits to replay")
	verbose := flag.Bool("v", false, "list the findings that were lost, or followed where git sees a change")
	flag.Parse()
	if flag.NArg() != 1 || *commits < 1 {
		fmt.Fprintln(os.Stderr, "usage: follow [-commits N] [-v] REPOSITORY")
		os.Exit(2)
	}
	if err := run(context.Background(), flag.Arg(0), *commits, *verbose); err != nil {
		fmt.Fprintln(os.Stderr, "follow:", err)
		os.Exit(1)
	}
}

// A replay works in a clone of its own.
type replay struct {
	clone   string
	index   *index.Store
	verbose bool
}

func run(ctx context.Context, repository string, commits int, verbose bool) (err error) {
	scratch, err := os.MkdirTemp("", "follow-")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(scratch)) }()
	r := &replay{filepath.Join(scratch, "clone"), index.Open(""), verbose}
	if _, err := git(".", "clone", "--quiet", "--shared", "--", repository, r.clone); err != nil {
		return err
	}
	list, err := git(r.clone, "rev-list", "--first-parent", "--reverse", fmt.Sprint("--max-count=", commits+1), "HEAD")
	if err != nil {
		return err
	}
	history := strings.Fields(list)
	if len(history) <= commits {
		return fmt.Errorf("%s has only %d commits to replay", repository, len(history)-1)
	}
	var stepwise, leap tally
	for at := range commits {
		if err := r.step(ctx, history[at], history[at+1], &stepwise); err != nil {
			return err
		}
	}
	if err := r.step(ctx, history[0], history[commits], &leap); err != nil {
		return err
	}
	fmt.Printf("%.10s..%.10s\ncommit by commit: %s\nin one leap:      %s\n", history[0], history[commits], stepwise, leap)
	if stepwise.misplaced+leap.misplaced > 0 {
		return errors.New("findings were misplaced")
	}
	return nil
}

func (r *replay) viewAt(ctx context.Context, commit string) (*index.View, error) {
	if _, err := git(r.clone, "checkout", "--quiet", "--force", "--detach", commit); err != nil {
		return nil, err
	}
	w, err := workspace.Open(r.clone, workspace.Options{})
	if err != nil {
		return nil, err
	}
	snapshot, err := w.Snapshot(ctx, nil)
	if err != nil {
		return nil, err
	}
	return r.index.View(ctx, snapshot, func(int, int) {})
}

// step samples only the files that change, as any other is trivially followed.
func (r *replay) step(ctx context.Context, from, to string, counts *tally) error {
	changes, err := changesBetween(r.clone, from, to)
	if err != nil {
		return err
	}
	view, err := r.viewAt(ctx, from)
	if err != nil {
		return err
	}
	var trials []trial
	for _, c := range changes {
		// Binary and secret files have no findings.
		if source, err := view.Source(ctx, c.from); err == nil && source.Path == c.from {
			for _, f := range sample(source) {
				trials = append(trials, trial{f, finding.AnchorOf(view, f), c})
			}
		}
	}
	if view, err = r.viewAt(ctx, to); err != nil {
		return err
	}
	for _, t := range trials {
		trail, err := t.anchor.Follow(ctx, view)
		if err != nil {
			return err
		}
		if remark := counts.add(t, trail); remark == misplaced || remark != "" && r.verbose {
			fmt.Printf("%s %.10s %s:%d-%d %s: %s\n", remark, to, t.Path, t.StartLine, t.EndLine, t.Symbol, trail.Note)
		}
	}
	return nil
}

// sample returns findings as a find makes them, and from the middle of each
// longer function two lines, as a review does.
func sample(source *index.Source) (findings []finding.Finding) {
	for at := 0; at < len(source.Symbols); at += 1 + len(source.Symbols)/maxPerFile {
		d := source.Definition(at)
		first, last := d.Lines()
		f := finding.New("", d, source.TrimmedLine(first))
		findings = append(findings, f)
		middle := (first + last) / 2
		upper, lower := source.TrimmedLine(middle), source.TrimmedLine(middle+1)
		if d.Kind.Callable() && last-first > 4 && upper.End > upper.Start && lower.End > lower.Start {
			f.Range, f.StartLine, f.EndLine = syntax.Span{Start: upper.Start, End: lower.End}, middle, middle+1
			findings = append(findings, f)
		}
	}
	return findings
}
