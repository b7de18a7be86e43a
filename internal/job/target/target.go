package target

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"isolate-ls/internal/finding"
	"isolate-ls/internal/index"
	"isolate-ls/internal/index/xref"
	"isolate-ls/internal/job"
	"isolate-ls/internal/job/verdict"
	"isolate-ls/internal/result"
)

// Find returns the definitions that text may mean: a place, a name or a finding's
// ID, in that order. A place with a column means the name there, and one
// without means the definition around it. A name may fit none or several.
func (r Resolver) Find(ctx context.Context, text string) (Meaning, error) {
	if IsPlace(text) {
		p, err := ParsePlace(ctx, r.Job, text)
		if err != nil {
			return Meaning{}, err
		}
		return r.FindAt(ctx, p)
	}
	found, complete, err := r.Graph.Lookup(ctx, text, nil)
	// Tests and copies may define the name too, but are seldom what is meant.
	if own := slices.DeleteFunc(slices.Clone(found), func(d index.Definition) bool { return d.Source.Role != index.RoleSource || d.IsTest() }); len(own) > 0 {
		found = own
	}
	if err != nil || len(found) > 0 {
		return Meaning{Answer: xref.Answer{Name: text, Targets: found, More: !complete, Basis: xref.Resolved, Sure: len(found) == 1 && complete}}, err
	}
	return r.findByID(ctx, text)
}

// FindAt is Find for a place. Its errors include xref.ErrNoName.
func (r Resolver) FindAt(ctx context.Context, p Place) (Meaning, error) {
	if p.WholeLine {
		return meaningOf(p.Around()), nil
	}
	m, err := r.Declaration(ctx, p)
	if d := p.Around(); errors.Is(err, xref.ErrNoName) && d.Name != "" && p.Line(p.Offset) == p.Line(d.NameAt.Start) {
		return meaningOf(d), nil // on the keyword that opens a definition
	}
	if m.Basis != xref.ByName && len(m.Targets) > 1 {
		m.Targets = m.Targets[:1] // the others are its prototypes or twins
	}
	return m, err
}

func (r Resolver) findByID(ctx context.Context, id string) (Meaning, error) {
	const shortest = 4 // a shorter word such as "add" is a name
	if len(id) < shortest || r.StoreError != nil {
		return Meaning{}, nil
	}
	switch stored, err := verdict.Now(ctx, r.Job, []string{id}); {
	case err != nil || len(stored) == 0:
		return Meaning{}, err
	case stored[0].Definition.Source == nil:
		return Meaning{}, job.BadInput("the code of the finding %s is gone", id)
	default:
		return meaningOf(stored[0].Definition), nil
	}
}

func meaningOf(d index.Definition) Meaning {
	return Meaning{Answer: xref.Answer{Name: d.Name, Targets: []index.Definition{d}, Basis: xref.Resolved, Sure: true}}
}

// Finding makes a hypothesis of one of the targets. Only the first can be sure,
// and a guess is never more than low.
func (m Meaning) Finding(question string, at int) finding.Finding {
	d := m.Targets[at]
	quote := d.Source.TrimmedLine(d.Source.Line(max(d.NameAt.Start, d.Range.Start)))
	f := finding.New(question, d, quote)
	switch f.Basis = m.Basis; {
	case m.Basis == xref.ByName:
		f.Confidence = finding.Low
	case m.Sure && at == 0:
		f.Confidence = finding.High
	}
	return f
}

// NoName is the result for a place where no name stands.
func NoName(kind result.Kind, p Place) *result.Result {
	res := result.New(kind, result.NotFound, result.NoName, "the place holds no name")
	res.Answer = fmt.Sprintf("No name stands at %s: it is a blank, a keyword, a comment or a string, or the file is not code.", p)
	return res
}
