package refs

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"isolate-ls/internal/finding"
	"isolate-ls/internal/finding/store"
	"isolate-ls/internal/index"
	"isolate-ls/internal/index/syntax"
	"isolate-ls/internal/index/xref"
	"isolate-ls/internal/job"
	"isolate-ls/internal/job/target"
	"isolate-ls/internal/redact"
	"isolate-ls/internal/render"
	"isolate-ls/internal/result"
	"isolate-ls/internal/review"
	"isolate-ls/internal/workspace"
)

// maxChoices is how many definitions of an ambiguous name are listed.
const maxChoices = 20

// A run is one refs under way.
type run struct {
	target.Resolver
	Request
}

// Run implements job.Request.
func (r Request) Run(ctx context.Context, env job.Env) (*result.Result, error) {
	subject, _, err := r.Describe()
	if err = cmp.Or(err, job.CheckDepth(cmp.Or(r.Depth, result.DepthAuto))); err != nil {
		return nil, err
	}
	j, err := job.Start(ctx, env, r.In...)
	if err != nil {
		return nil, err
	}
	res, err := run{target.NewResolver(j), r}.answer(ctx)
	if err != nil {
		return nil, err
	}
	if res.References == nil {
		res.References = []result.Reference{}
	}
	j.Remember(store.RefsJob, subject, res.Findings)
	return j.Finish(res), nil
}

func (r run) answer(ctx context.Context) (*result.Result, error) {
	subject, res, err := r.settle(ctx, strings.TrimSpace(r.Target), r.position)
	if res != nil || err != nil {
		return res, err
	}
	res = newResult(result.Found)
	res.Findings = []finding.Finding{subject.Finding(subject.Name, 0)}
	d := subject.Targets[0]
	var found []xref.Reference
	switch {
	case r.To != "":
		goal, unsettled, err := r.settle(ctx, r.To, nil)
		if unsettled != nil || err != nil {
			return unsettled, err
		}
		return res, r.chain(ctx, res, d, goal.Targets[0])
	case r.Callees:
		found, err = r.Graph.Callees(ctx, d)
		found = slices.DeleteFunc(found, func(each xref.Reference) bool { return !r.Scope.Contains(each.Document.Path) })
	default:
		found, _, err = r.Graph.References(ctx, d, xref.Options{Scope: r.Scope})
		found = r.withPeers(ctx, d, found)
	}
	if err != nil {
		return nil, err
	}
	r.list(res, found, cmp.Or(r.Top, usualTop))
	res.Answer = summary(d, found, len(res.References), r.Callees)
	return res, ctx.Err()
}

func newResult(status result.Status) *result.Result {
	return result.New(result.References, status, result.NoModelNeeded, "references need no model")
}

// settle returns the one definition that is meant, or else a result that says why there is none.
func (r run) settle(ctx context.Context, text string, position *job.Position) (m target.Meaning, res *result.Result, err error) {
	var place target.Place
	if position != nil {
		place, err = target.PlaceOf(ctx, r.Job, *position)
	} else if target.IsPlace(text) {
		place, err = target.ParsePlace(ctx, r.Job, text)
	}
	if err == nil && place.Source != nil {
		m, err = r.FindAt(ctx, place)
	} else if err == nil {
		m, err = r.Find(ctx, text)
	}
	res = newResult(result.NotFound)
	switch {
	case errors.Is(err, xref.ErrNoName):
		return m, target.NoName(result.References, place), nil
	case err != nil:
		return m, nil, err
	case m.Outside != nil:
		res.Outside = m.External()
		res.Answer = res.Outside.Sentence()
	case len(m.Targets) == 0:
		res.Answer = fmt.Sprintf("No definition or finding is called %s. Names are exact: to search, use find.", render.Quoted(redact.Text(text))) + r.IgnoredRepositoryHint()
	case m.Targets[0].Name == "":
		res.Answer = "That place is in no definition."
	case len(m.Targets) > 1 || m.More:
		return m, choices(m), nil
	default:
		res = nil
	}
	return m, res, nil
}

// choices lists the definitions that a name fits, and asks which.
func choices(m target.Meaning) *result.Result {
	res := result.New(result.References, result.Partial, result.Ambiguous, "the name fits several definitions")
	for at := range min(len(m.Targets), maxChoices) {
		res.Findings = append(res.Findings, m.Finding(m.Name, at))
	}
	count := review.Count(len(m.Targets), "definition")
	if m.More {
		count = "at least " + count
	}
	res.Answer = fmt.Sprintf("%s fits %s. Which one? Give its qualified name, its place or its ID.", redact.Text(m.Name), count)
	return res
}

func (r run) chain(ctx context.Context, res *result.Result, from, to index.Definition) error {
	steps, complete, err := r.Graph.Chain(ctx, from, to)
	r.list(res, steps, len(steps))
	switch {
	case len(steps) > 0:
		res.Answer = fmt.Sprintf("%s reaches %s in %s.", from.Label(), to.Label(), review.Count(len(steps), "call"))
	case complete:
		res.Status = result.NotFound
		res.Answer = fmt.Sprintf("No chain of resolved calls leads from %s to %s. One through a stored function or reflection would not be seen.", from.Label(), to.Label())
	default:
		res.Status, res.Receipt.Cause, res.Receipt.Reason = result.Partial, result.CutShort, "the search for a chain reached its limit"
		res.Answer = fmt.Sprintf("No short chain of calls leads from %s to %s, and longer ones were not searched.", from.Label(), to.Label())
	}
	return err
}

func (r run) list(res *result.Result, found []xref.Reference, top int) {
	res.Total = new(len(found))
	read := map[*workspace.Document]bool{}
	for at, each := range found {
		if !read[each.Document] {
			read[each.Document], r.ReadBytes = true, r.ReadBytes+len(each.Document.Text)
		}
		if at < top {
			res.References = append(res.References, referenceOf(each))
		}
	}
}

func referenceOf(r xref.Reference) result.Reference {
	document, line := r.Document, r.Document.Line(r.At.Start)
	start, end := document.LineSpan(line)
	place := finding.Place{
		Path: document.Path, StartLine: line, EndLine: line, Symbol: redact.Text(r.In),
		Document: document, Range: syntax.Span{Start: start, End: end}, Focus: r.At,
	}
	return result.Reference{
		Path: place.Path, Line: line, Column: document.Column(r.At.Start), In: place.Symbol, Relation: r.Relation, Basis: r.Basis, Test: r.Test,
		Text: render.Headline(document.Redacted()[start:end]), Place: place, InAt: r.InAt,
	}
}

var relationNames = []struct {
	xref.Relation
	one, many string
}{
	{xref.Call, "call", "calls"}, {xref.Dispatch, "call through an interface or base", "calls through an interface or base"},
	{xref.Implementation, "implementation", "implementations"}, {xref.Use, "other use", "other uses"}, {xref.Callee, "callee", "callees"},
}

// summary counts the guesses apart from the facts.
func summary(d index.Definition, found []xref.Reference, shown int, callees bool) string {
	if len(found) == 0 && callees {
		return d.Label() + " calls nothing in the workspace."
	} else if len(found) == 0 {
		return "Nothing was found to refer to " + d.Label() + "."
	}
	counts, guesses := map[xref.Relation]int{}, 0
	for _, each := range found {
		if each.Basis == xref.ByName {
			guesses++
		} else {
			counts[each.Relation]++
		}
	}
	var parts []string
	add := func(count int, one, many string) {
		if count == 1 {
			parts = append(parts, "1 "+one)
		} else if count > 1 {
			parts = append(parts, fmt.Sprint(count, " ", many))
		}
	}
	for _, name := range relationNames {
		add(counts[name.Relation], name.one, name.many)
	}
	add(guesses, "guess by name", "guesses by name")
	text := d.Label() + " has " + strings.Join(parts, ", ") + "."
	if shown < len(found) {
		text += fmt.Sprintf(" The first %d are listed.", shown)
	}
	return text
}
