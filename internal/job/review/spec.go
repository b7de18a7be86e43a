// Package review is the job that looks for faults in a module or a change. The
// package of the same name in internal plans its briefs.
package review

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"isolate-ls/internal/finding"
	"isolate-ls/internal/job"
	"isolate-ls/internal/render"
	"isolate-ls/internal/result"
	"isolate-ls/internal/review"
	"isolate-ls/internal/review/change"
)

const (
	// myChanges is what differs from the last commit, saved or not.
	myChanges = "HEAD"
	// never is the threshold that no finding reaches.
	never finding.Level = "none"
	// exitFaults is for a finding that is severe enough.
	exitFaults = 1
)

// Spec is the job.
var Spec = &job.Spec{
	Name: "review", Summary: "Review a module or a change.", New: func() job.Request { return &Request{} },
	Usage: "[PATH…] [--diff REV|-]", AsksModel: true, Saves: true, Slash: "[PATH…] [--diff REV]",
	Formats: []render.Format{render.Text, render.JSON, render.Vimgrep, render.SARIF, render.GitHub},
	Commands: []job.Command{
		{Name: "review", Title: "Review this module (file)", New: func() job.Request { return &Request{meant: theFile} }},
		{Name: "reviewChanges", Subcommand: "changes", Title: "Review my changes", New: func() job.Request { return &Request{meant: theChanges} }},
	},
	Tool: &job.Tool{
		Title:       "Review code",
		Description: "Have fresh subagents look for bugs in a module or a change. With no arguments, reviews the uncommitted changes.",
	},
}

// Request asks for the faults in a module or in a change.
type Request struct {
	// Paths are the module, or narrow the change; with none, it is the whole workspace.
	Paths []string
	// StartLine and EndLine are a selection in Paths[0].
	StartLine, EndLine int
	// Diff is a revision or range as for `git diff`, or "-" for Patch.
	Diff  string
	Patch string
	// Staged ends the change at git's index. Base starts it where HEAD parted from that revision.
	Staged bool
	Base   string

	// Perspectives each get a pass of their own. With none, one pass has the usual three.
	Perspectives []string
	// Left zero, these follow the settings.
	Top, MaxWords int
	// FailOn is the least severity that changes the exit status; by default medium.
	FailOn finding.Level
	// DryRun returns the briefs and sends nothing.
	DryRun  bool
	NoCache bool

	// meant is what an editor's command reviews when no change is named.
	meant int
}

const (
	either = iota
	theFile
	theChanges
)

// Params implements job.Request.
func (r *Request) Params() []job.Param {
	perspectives := func(names string) error {
		r.Perspectives = append(r.Perspectives, strings.Split(names, ",")...)
		return nil
	}
	return []job.Param{
		job.Path(&r.Paths, "A file or folder; with diff, narrows the change"),
		{
			Value: job.NonEmpty(&r.Diff, "a revision"), Name: "diff", Flag: "diff",
			Help: "what git diff `REV` shows, with untracked files; one commit is REV^!; - reads a patch",
			Tool: "As for git diff: HEAD, main...HEAD, or REV^! for one commit",
		},
		{Value: &r.Staged, Name: "staged", Flag: "staged", Help: "the staged changes"},
		{Value: job.NonEmpty(&r.Base, "a revision"), Name: "base", Flag: "base", Help: "all that changed since HEAD parted from `REV`"},
		{Value: r.setLines, Flag: "lines", Help: "only lines `FIRST-LAST` of the one file"},
		{Value: perspectives, Flag: "perspective", Help: "give `NAME` a pass of its own; repeatable: " + strings.Join(review.PerspectiveNames(), ", ")},
		{Value: (*string)(&r.FailOn), Flag: "fail-on", Choices: []string{"high", "medium", "low", string(never)}, Help: "exit 1 for a finding this severe (default medium)"},
		job.Top(&r.Top),
		{Value: &r.MaxWords, Flag: "max-words", Setting: "review_max_words", Help: "allow `N` words in all the model's prose (default 400)"},
		{Value: &r.DryRun, Flag: "dry-run", Help: "show what would be sent, and send nothing"},
		job.NoCache(&r.NoCache),
	}
}

func (r *Request) setLines(value string) error {
	from, to, isRange := strings.Cut(value, "-")
	if !isRange {
		to = from
	}
	first, firstErr := strconv.Atoi(from)
	last, lastErr := strconv.Atoi(to)
	if r.StartLine, r.EndLine = first, last; firstErr != nil || lastErr != nil || first < 1 || last < first {
		return errors.New("it must be a line, or a range such as 10-40")
	}
	return nil
}

// SetArgs implements job.Request.
func (r *Request) SetArgs(paths []string) error {
	r.Paths = paths
	return nil
}

// UseCursor reviews the file or its selection, unless a change is meant.
func (r *Request) UseCursor(at *job.Cursor) error {
	switch file := cmp.Or(at.File, at.Current); {
	case r.isChange() || len(r.Paths) > 0:
	case r.meant == theChanges || r.meant == either && at.File == "" && at.StartLine == 0:
		r.Diff = myChanges
	case file == "":
		return job.BadInput("nothing to review: open a saved file first")
	default:
		r.Paths, r.StartLine, r.EndLine = []string{file}, at.StartLine, at.EndLine
	}
	return nil
}

// Load reads a patch. Only on the command line does no argument mean the whole workspace.
func (r *Request) Load(env job.Env) error {
	switch {
	case r.DryRun && env.Format != "" && env.Format != render.Text && env.Format != render.JSON:
		return job.BadInput("--dry-run has no findings to write as %s: use text or json", env.Format)
	case env.Dir == "" && !r.isChange() && len(r.Paths) == 0:
		r.Diff = myChanges
	case r.Diff == "-" && env.Stdin == nil:
		return job.BadInput("diff takes a revision or a range, as in --diff REV, not a patch")
	case r.Diff == "-":
		patch, err := io.ReadAll(io.LimitReader(env.Stdin, change.MaxBytes+1))
		if err != nil {
			return fmt.Errorf("cannot read standard input: %w", err)
		}
		r.Patch = string(patch)
	}
	return nil
}

// Describe implements job.Request.
func (r *Request) Describe() (subject, title string, err error) {
	var names []string
	for _, path := range r.Paths {
		names = append(names, filepath.Base(path))
	}
	if subject = r.subject(names); r.StartLine > 0 {
		subject += fmt.Sprintf(":%d-%d", r.StartLine, r.EndLine)
	}
	return subject, "Reviewing " + render.Clip(subject, render.TitleLength), nil
}

func (r Request) subject(paths []string) string {
	switch {
	case r.isPatch():
		return "a patch"
	case r.Staged:
		return "the staged changes"
	case r.Base != "":
		return "the changes since " + r.Base
	case r.Diff == myChanges:
		return "my changes"
	case r.Diff != "":
		return "the diff " + r.Diff
	case len(paths) > 0 && !slices.Contains(paths, ""):
		return strings.Join(paths, ", ")
	}
	return "the workspace"
}

// ExitStatus is 0 only for a whole review with nothing severe enough in it.
func (r *Request) ExitStatus(res *result.Result) int {
	failOn := cmp.Or(r.FailOn, finding.Medium)
	switch {
	case failOn != never && slices.ContainsFunc(res.Findings, func(f finding.Finding) bool { return f.Severity.AtLeast(failOn) }):
		return exitFaults
	case res.Status == result.Partial && !r.DryRun:
		return job.ExitError
	}
	return 0
}

func (r Request) isPatch() bool { return r.Diff == "-" || r.Patch != "" }

func (r Request) isChange() bool {
	return r.isPatch() || r.Diff != "" || r.Staged || r.Base != ""
}

func (r Request) check() error {
	isSelection := r.StartLine != 0 || r.EndLine != 0
	switch {
	case r.Top < 1 || r.MaxWords < 1:
		return job.BadInput("top and max_words must be at least 1")
	case r.isPatch() && (r.Staged || r.Base != "" || r.Diff != "" && r.Diff != "-"):
		return job.BadInput("a patch does not go together with a revision, base or staged")
	case r.Diff != "" && r.Base != "":
		return job.BadInput("diff and base do not go together: for a range from the merge base, use diff %s...%s", r.Base, r.Diff)
	case isSelection && (len(r.Paths) != 1 || r.isChange()):
		return job.BadInput("a selection of lines needs exactly one file, and no change")
	case isSelection && (r.StartLine < 1 || r.EndLine < r.StartLine):
		return job.BadInput("lines %d to %d are no selection", r.StartLine, r.EndLine)
	}
	return nil
}
