package lsp

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"slices"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"isolate-ls/internal/index/xref"
	"isolate-ls/internal/job"
	"isolate-ls/internal/job/history"
	"isolate-ls/internal/job/refs"
	"isolate-ls/internal/render"
	"isolate-ls/internal/result"
	"isolate-ls/internal/session"
)

// walkTop is how many references one step of a walk lists.
const walkTop = 300

// A branch is a kind of thing that is linked to a definition.
type branch string

const (
	callers         branch = "callers"
	callees         branch = "callees"
	implementations branch = "implementations"
	tests           branch = "tests"
	uses            branch = "uses"
	commits         branch = "history"
)

var branchTitles = map[branch]string{
	callers: "Called by", callees: "Calls", implementations: "Implementations", tests: "Tests", uses: "Other uses", commits: "History",
}

// walkParams names a definition as refs takes it, and one of its branches or all.
type walkParams struct {
	URI      uri.URI            `json:"uri,omitzero"`
	Position *protocol.Position `json:"position,omitzero"`
	Target   string             `json:"target,omitzero"`
	Branch   branch             `json:"branch,omitzero"`
}

func walkFrom(at protocol.Location, along branch) *walkParams {
	return &walkParams{URI: at.URI, Position: &at.Range.Start, Branch: along}
}

// A walkRow is a place, a commit, a remark, or the heading of a branch.
type walkRow struct {
	Label  string `json:"label"`
	Detail string `json:"detail,omitzero"`
	// Text is a place's line of code.
	Text string `json:"text,omitzero"`
	// Branch is empty for a remark.
	Branch branch `json:"branch,omitzero"`
	// Guess says that only the spelling of a name links it.
	Guess    bool               `json:"guess,omitzero"`
	Location *protocol.Location `json:"location,omitzero"`
	Command  *protocol.Command  `json:"command,omitzero"`
	// Rows are those below it, or else Next asks for them. From starts a walk of its own.
	Rows []walkRow   `json:"rows,omitzero"`
	Next *walkParams `json:"next,omitzero"`
	From *walkParams `json:"from,omitzero"`
}

type walkStep struct {
	Title string    `json:"title"`
	Rows  []walkRow `json:"rows"`
}

// walk is one step through the call graph or the history. It sets no markers.
func (s *server) walk(p *walkParams) (any, error) {
	if p.Branch != "" && branchTitles[p.Branch] == "" {
		return nil, invalidParams("there is no branch %q", p.Branch)
	}
	raw, err := protocol.Marshal(p)
	if err != nil {
		return nil, err
	}
	spec, request := refs.Spec, job.Request(&refs.Request{Callees: p.Branch == callees, Top: walkTop})
	if p.Branch == commits {
		spec, request = history.Spec, history.Spec.New()
	}
	j, _, err := s.newJob(spec, request, raw)
	if err != nil {
		return nil, err
	}
	return deferred(func(ctx context.Context) (any, error) {
		a, err := j.Preview(ctx)
		if err != nil {
			return nil, err
		}
		step := walkStep{Rows: s.walkRows(a, p.Branch)}
		if len(a.Findings) > 0 {
			step.Title = render.OneLine(render.Name(a.Findings[0].Place))
		}
		return step, nil
	}), nil
}

func remark(text string) walkRow { return walkRow{Label: render.OneLine(text)} }

func (s *server) walkRows(a *session.Answer, along branch) (rows []walkRow) {
	found := s.place(a.Markers)
	switch {
	case along == commits:
		return commitRows(a)
	case a.Receipt.Cause == result.Ambiguous:
		for _, m := range found {
			from := walkFrom(m.Cursor, "")
			rows = append(rows, walkRow{Label: render.OneLine(render.Name(m.Place)), Detail: address(m.Path, m.StartLine), Location: &m.Cursor, Next: from, From: from})
		}
		return slices.Insert(rows, 0, remark("Several definitions have that name:"))
	case len(found) == 0:
		return []walkRow{remark(a.Answer)}
	}
	byBranch := map[branch][]walkRow{}
	for _, r := range s.placeReferences(a) {
		row := referenceRow(r)
		byBranch[row.Branch] = append(byBranch[row.Branch], row)
	}
	if along != "" {
		rows = orNone(byBranch[along])
	} else {
		rows = headings(found[0].Cursor, byBranch)
	}
	if left := orZero(a.Total) - len(a.References); left > 0 {
		rows = append(rows, remark(fmt.Sprintf("%d more references are not listed.", left)))
	}
	return rows
}

func orNone(rows []walkRow) []walkRow {
	if len(rows) == 0 {
		return []walkRow{remark("None was found.")}
	}
	return rows
}

// headings leaves out the empty branches, but for the two whose emptiness is news.
func headings(of protocol.Location, byBranch map[branch][]walkRow) (rows []walkRow) {
	for _, each := range []branch{callers, callees, implementations, tests, uses, commits} {
		heading, below := walkRow{Label: branchTitles[each], Branch: each}, byBranch[each]
		switch {
		case each == callees || each == commits:
			heading.Next = walkFrom(of, each)
		case len(below) > 0 || each == callers || each == tests:
			heading.Rows, heading.Detail = orNone(below), fmt.Sprint(len(below))
		default:
			continue
		}
		rows = append(rows, heading)
	}
	return rows
}

func referenceRow(r reference) walkRow {
	row := walkRow{
		Label: render.OneLine(cmp.Or(r.In, path.Base(r.Path))), Detail: address(r.Path, r.Line), Text: render.OneLine(r.Text),
		Branch: branchOf(r.Reference), Guess: r.Basis == xref.ByName, Location: &r.Location,
	}
	if row.Guess {
		row.Detail = "guess, by its name alone · " + row.Detail
	} else if r.Relation == xref.Dispatch {
		row.Detail += " · through an interface or base"
	}
	if r.Definition != nil {
		row.From = walkFrom(*r.Definition, "")
		if row.Branch == callers || row.Branch == callees {
			row.Next = walkFrom(*r.Definition, row.Branch)
		}
	}
	return row
}

func branchOf(r result.Reference) branch {
	switch {
	case r.Relation == xref.Callee:
		return callees
	case r.Test:
		return tests
	case r.Relation == xref.Implementation:
		return implementations
	case r.Relation == xref.Use:
		return uses
	}
	return callers
}

// address is short, as a narrow view cuts a row's end.
func address(file string, line int) string {
	return render.OneLine(fmt.Sprintf("%s:%d", path.Base(file), line))
}

func commitRows(a *session.Answer) (rows []walkRow) {
	for _, commit := range a.Commits {
		rows = append(rows, walkRow{
			Label: render.OneLine(commit.Subject), Detail: commit.Day() + " " + commit.ShortID(), Branch: commits, Command: showCommit(a.Folder, a.Result, commit.ID),
		})
	}
	if len(rows) == 0 || a.Status == result.Partial {
		rows = append(rows, remark(a.Answer))
	}
	return rows
}

// showCommit returns the command for one commit's change to a history's definition, or nil if it is a whole file's.
func showCommit(in *session.Folder, res *result.Result, id string) *protocol.Command {
	if len(res.Findings) == 0 {
		return nil
	}
	return new(newCommand("Show this commit's change", commandHistory, map[string]any{"uri": uri.File(in.Root), "target": res.Findings[0].ID, "commit": id}))
}
