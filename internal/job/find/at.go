package find

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"isolate-ls/internal/finding"
	"isolate-ls/internal/index"
	"isolate-ls/internal/index/search"
	"isolate-ls/internal/index/syntax"
	"isolate-ls/internal/index/xref"
	"isolate-ls/internal/job"
	"isolate-ls/internal/job/target"
	"isolate-ls/internal/redact"
	"isolate-ls/internal/render"
	"isolate-ls/internal/result"
)

// A site is the use of a name that a find is about, and what that name means.
type site struct {
	target.Place
	target.Meaning
}

// resolve takes the place of Rank for a request that names a place. It leaves
// the targets as the ranking, so that a subagent can choose among guesses.
func (s *Search) resolve(ctx context.Context) (err error) {
	s.site = &site{}
	if s.position != nil {
		s.site.Place, err = target.PlaceOf(ctx, s.Job, *s.position)
	} else if s.site.Place, err = target.ParsePlace(ctx, s.Job, s.At); err == nil && s.site.WholeLine {
		err = job.BadInput("%s lacks a column: write it as PATH:LINE:COL", s.At)
	}
	if err != nil {
		return err
	}
	s.Ranking = &search.Ranking{Sure: "the place holds no name", ReadBytes: len(s.site.Text)}
	if s.site.Meaning, err = target.NewResolver(s.Job).Definition(ctx, s.site.Place); errors.Is(err, xref.ErrNoName) {
		return nil
	} else if err != nil {
		return err
	}
	s.Query = s.site.question()
	s.Facts = append(s.Facts, fmt.Sprintf("Report the definition that %s means at %s, and no other of that name.", s.site.Name, s.site.Place))
	if err := s.recall(ctx); err != nil {
		return err
	}
	return s.rankTargets(ctx)
}

// question is what a verdict is about: this one use of the name, wherever its line moves.
func (at *site) question() string {
	around, line := at.Around(), at.Line(at.At.Start)
	textOf := func(line int) string {
		span := at.TrimmedLine(line)
		return at.Redacted()[span.Start:span.End]
	}
	first, where := 1, at.Path
	if around.Kind != syntax.Window {
		first, where = at.Line(around.Range.Start), around.Label()+" of "+at.Path
	}
	// The same line may stand twice in a definition, and the name twice on a line.
	text, name := textOf(line), at.Redacted()[at.At.Start:at.At.End]
	earlier := strings.Count(at.Redacted()[min(at.TrimmedLine(line).Start, at.At.Start):at.At.Start], name)
	for above := first; above < line; above++ {
		if textOf(above) == text {
			earlier += strings.Count(text, name)
		}
	}
	if earlier > 0 {
		name += fmt.Sprintf(" (%d)", earlier+1)
	}
	return fmt.Sprintf("%s in %s: %s", name, where, render.Headline(text))
}

func (s *Search) rankTargets(ctx context.Context) (err error) {
	at := &s.site.Meaning
	offered := len(at.Targets)
	at.Sure = at.Sure && offered > 0 && !s.IsRejected(at.Targets[0])
	at.Targets = slices.DeleteFunc(at.Targets, func(d index.Definition) bool { return s.IsRejected(d) || !s.Scope.Contains(d.Source.Path) })
	if len(at.Targets) == 0 && offered > 0 && len(s.Rejected) > 0 {
		// A person has ruled out what the name resolves to, which leaves its namesakes.
		at.Basis, at.Declaration = xref.ByName, nil
		if at.Targets, _, err = target.NewResolver(s.Job).Graph.Lookup(ctx, at.Name, s.Scope); err != nil {
			return err
		}
		at.Targets = slices.DeleteFunc(at.Targets, s.IsRejected)
	}
	for _, d := range at.Targets {
		s.Ranking.Hits = append(s.Ranking.Hits, search.Hit{Definition: d, Evidence: d.Signature})
	}
	switch {
	case len(at.Targets) == 0:
		s.Ranking.Sure, s.Ranking.Absent = "no definition here is the one meant", true
	case at.Basis == target.Server:
		s.Ranking.Sure = "the editor's language server resolved the name"
	case at.Basis == xref.Resolved:
		s.Ranking.Sure = "scopes, imports and types resolved the name"
	default:
		s.Ranking.Sure = ""
	}
	return nil
}

// fromSite is FromIndex for a place.
func (s *Search) fromSite(res *result.Result) *result.Result {
	at := s.site.Meaning
	res.Question, res.Outside = s.Query, at.External()
	switch {
	case at.Name == "":
		return target.NoName(result.Places, s.site.Place)
	case at.Outside != nil:
		res.Status, res.Answer = result.NotFound, res.Outside.Sentence()
		return res
	case len(at.Targets) == 0:
		res.Status, res.Answer = result.NotFound, "No definition of "+redact.Text(at.Name)+" is left to offer."
		return res
	}
	for number := range min(len(at.Targets), s.Top) {
		f := at.Finding(s.Query, number)
		f.Why = s.site.why(number)
		res.Findings = append(res.Findings, f)
	}
	res.Answer = s.site.answer(len(res.Findings))
	return res
}

func (at *site) why(number int) string {
	switch {
	case at.Basis == xref.ByName:
		return "A guess: it has the same name, but what the name is used on could not be worked out."
	case at.Declaration != nil:
		return "It implements " + at.Declaration.Label() + ", which the name means here."
	case number > 0:
		return "It may run in the place of " + at.Targets[0].Label() + "."
	case at.Basis == target.Server:
		return "The editor's language server says that the name means it."
	}
	return "The name means it here, by scopes, imports and types."
}

func (at *site) answer(shown int) string {
	name, best := redact.Text(at.Name), render.NameIn(finding.PlaceOf(at.Targets[0]))
	text := name + " is " + best + "."
	if at.Basis == xref.ByName {
		text = "By its name alone, " + name + " may be " + best + "."
	} else if at.Declaration != nil && !at.Sure {
		text = fmt.Sprintf("%s is %s, whose implementation depends on the value.", name, render.NameIn(finding.PlaceOf(*at.Declaration)))
	}
	if at.More || shown < len(at.Targets) {
		text += " There may be more: refs lists them all."
	}
	return text
}

// nameDeclaration puts what the first finding implements beside it.
func (at *site) nameDeclaration(findings []finding.Finding) {
	if at == nil || at.Declaration == nil || len(findings) == 0 {
		return
	}
	place := finding.PlaceOf(*at.Declaration)
	others := slices.DeleteFunc(findings[0].Rivals, func(r finding.Rival) bool { return r.Path == place.Path && r.Range == place.Range })
	findings[0].Rivals = slices.Insert(others, 0, finding.Rival{Place: place, Relation: "declaration"})
}
