package finding

import (
	"cmp"
	"context"
	"slices"

	"isolate-ls/internal/index"
	"isolate-ls/internal/redact"
)

// Effort is how much of the workspace an examination may read. It is counted
// in files and never in time, so the outcome is the same cold or warm.
type Effort struct {
	// files is for each look-up by name, and lineages is how many types' bases may be looked up.
	files, lineages int
	rivals, callers int
}

// The efforts: for a weak guess, for a finding, and for a spot-check.
var (
	Glance   = Effort{rivals: 1}
	Usual    = Effort{files: 6, lineages: 6, rivals: 3}
	Thorough = Effort{files: 40, lineages: 60, rivals: 8, callers: 5}
)

// An examination is the work on one finding. Its first error ends all look-ups.
type examination struct {
	Effort
	ctx     context.Context
	view    *index.View
	finding *Finding
	subject index.Definition
	err     error

	contenders []contender
	// crowded says that not all definitions of the name were read.
	crowded   bool
	ancestors map[typeName][]string
	// calls counts the definitions that use the subject, if they were all read.
	calls int
}

// Examine works out a finding's rivals, its check line unless it was given one,
// and for a spot-check its callers. The only error is ctx's.
func (e Effort) Examine(ctx context.Context, view *index.View, f *Finding) error {
	x := &examination{Effort: e, ctx: ctx, view: view, finding: f, subject: f.Definition, ancestors: map[typeName][]string{}, calls: -1}
	f.Rivals = []Rival{}
	if f.Document != nil && !x.subject.Kind.Prose() {
		x.findRivals()
		x.findCallers()
	} else if f.Document != nil {
		x.findOtherVersions()
	}
	if f.CheckIsDerived() || f.State == Stale {
		f.Check = redact.Text(x.checkLine())
		f.derivedCheck = f.Check
	}
	return x.err
}

func (x *examination) nearby(name string, from *index.Source, files int, beside ...string) index.Found {
	return x.lookUp(index.Nearby{Name: name, From: from, Beside: beside, Files: files})
}

func (x *examination) lookUp(ask index.Nearby) index.Found {
	if ask.Files == 0 || x.err != nil {
		return index.Found{Definitions: ask.From.Named(ask.Name)}
	}
	var found index.Found
	found, x.err = x.view.Nearby(x.ctx, ask)
	return found
}

// findCallers goes by spelling. Where other definitions share the name, it
// puts first the callers whose files also name the subject's type.
func (x *examination) findCallers() {
	if x.callers == 0 || x.err != nil {
		return
	}
	subject := x.subject
	var uses []index.Use
	var unread int
	uses, unread, x.err = x.view.Uses(x.ctx, subject.Name, subject.Source.Path, nil)
	uses = slices.DeleteFunc(uses, func(use index.Use) bool {
		return !use.In.Source.SharesLanguage(subject.Source) || use.In.Source == subject.Source && contains(subject.Range, use.At)
	})
	knowsOwner := map[*index.Source]bool{}
	for _, use := range uses {
		if _, known := knowsOwner[use.In.Source]; !known {
			knowsOwner[use.In.Source] = use.In.Source == subject.Source || len(use.In.Source.Uses(subject.Owner)) > 0
		}
	}
	slices.SortStableFunc(uses, func(a, b index.Use) int {
		return cmp.Or(trueFirst(!a.In.IsTest(), !b.In.IsTest()), trueFirst(a.IsCall, b.IsCall), trueFirst(knowsOwner[a.In.Source], knowsOwner[b.In.Source]))
	})
	var callers []Place
	for at, use := range uses {
		isMention := !use.IsCall && use.In.Kind.Prose() && uses[0].IsCall
		if isMention || slices.ContainsFunc(uses[:at], func(earlier index.Use) bool { return earlier.In.Symbol == use.In.Symbol }) {
			continue
		}
		source := use.In.Source
		line := source.Line(use.At.Start)
		callers = append(callers, Place{
			Path: source.Path, StartLine: line, EndLine: line, Symbol: use.In.Label(),
			Document: source.Document, Range: source.TrimmedLine(line), Focus: use.At,
		})
		if len(callers) > x.callers {
			break
		}
	}
	if x.finding.Callers = callers[:min(len(callers), x.callers)]; unread == 0 {
		x.calls = len(callers)
	}
}

func trueFirst(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return -1
	}
	return 1
}
