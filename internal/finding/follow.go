package finding

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"isolate-ls/internal/finding/tokens"
	"isolate-ls/internal/index"
	"isolate-ls/internal/index/syntax"
)

// Follow finds the anchored code in view. In any doubt, it is not intact. The
// only error is ctx's.
func (a Anchor) Follow(ctx context.Context, view *index.View) (Trail, error) {
	a.Path = view.Snapshot().Spelling(a.Path)
	source, err := view.Source(ctx, a.Path)
	if err != nil {
		if ctx.Err() != nil {
			return Trail{}, ctx.Err()
		}
		if !errors.Is(err, fs.ErrNotExist) {
			return Trail{Note: fmt.Sprintf("Its file cannot be read: %v.", err)}, nil
		}
	} else if trail, settled := a.followWithin(source); settled {
		return trail, nil
	}
	if unit, found := a.followAway(ctx, view); found {
		return a.intactIn(unit), nil
	}
	if source == nil {
		return Trail{Note: "Its file is gone, and no other surely has its code."}, ctx.Err()
	}
	return a.lost(source, "Its code is no longer in this file."), ctx.Err()
}

// followWithin settles the matter unless the unit has left its file.
func (a Anchor) followWithin(source *index.Source) (trail Trail, settled bool) {
	if span := (syntax.Span{Start: a.Start, End: a.End}); a.End <= len(source.Text) && tokens.Hash(source.Text) == a.File {
		return Trail{Definition: a.definitionAt(source, span), Range: span, Intact: true}, true
	}
	if a.Code == "" {
		return a.lost(source, "Its file has changed, and the range cannot be compared token by token."), true
	}
	isAway := func(d index.Definition) bool { return homeOf(d) != a.Home }
	residents := a.residentsIn(source)
	same := a.unitsIn(source)
	switch atHome := slices.DeleteFunc(slices.Clone(same), isAway); {
	case len(atHome) > 0:
		if a.Context != "" {
			atHome = slices.DeleteFunc(atHome, func(d index.Definition) bool { return contextOf(source.Text, d.Range) != a.Context })
		}
		if len(atHome) == 1 {
			return a.intactIn(atHome[0]), true
		}
		return a.lost(source, "It cannot be told from an identical twin in this file."), true
	case len(residents) > 0:
		return a.changed(source, residents), true
	case len(same) == 1 && !a.Twinned:
		return a.intactIn(same[0]), true
	case len(same) > 0:
		return a.lost(source, "It cannot be told from an identical twin in this file."), true
	}
	// A definition whose condition changed along with its code has not left.
	if renamed := slices.DeleteFunc(a.candidatesIn(source), func(d index.Definition) bool { return d.Label() != a.Unit }); len(renamed) > 0 {
		return a.lost(source, "Its code has changed."), true
	}
	return Trail{}, false
}

// changed is for a unit that is in its place with other tokens.
func (a Anchor) changed(source *index.Source, residents []index.Definition) Trail {
	if a.Head != "" {
		residents = slices.DeleteFunc(residents, func(d index.Definition) bool { return headOf(d) != a.Head })
	}
	if len(residents) != 1 {
		return a.lost(source, "Its code has changed.")
	}
	unit := residents[0]
	if a.Part == nil {
		return Trail{Definition: unit, Range: unit.Range, Rewritten: true, Note: "Its code has changed."}
	}
	runs := a.Part.runsIn(tokensOf(unit))
	if a.Part.Context != "" {
		runs = slices.DeleteFunc(runs, func(run syntax.Span) bool { return contextOf(source.Text, run) != a.Part.Context })
	}
	if len(runs) == 1 && fillsItsLines(source, runs[0]) {
		return a.intactAt(source, runs[0])
	}
	return a.lost(source, "Its lines have changed, or cannot be told from others like them.")
}

// fillsItsLines keeps "x = a" from being found in "x = a + 1". Comment markers
// and trailing commas are no tokens, and may stand around it.
func fillsItsLines(source *index.Source, run syntax.Span) bool {
	lines := wholeLines(source.Document, run)
	return strings.Trim(source.Text[lines.Start:run.Start], " \t/*#") == "" && strings.Trim(source.Text[run.End:lines.End], " \t,\\") == ""
}

// followAway looks for the one new place that has the unit's tokens. A copy
// that was there all along is not it, and neither is one that may have moved.
func (a Anchor) followAway(ctx context.Context, view *index.View) (index.Definition, bool) {
	files := view.FilesWithAll(a.Words)
	if a.Crowded || len(files) > 2*maxLookalikes {
		return index.Definition{}, false
	}
	var arrivals []index.Definition
	var buffer []byte
	copiesLeft := 0
	for _, file := range files {
		if text, err := view.Snapshot().Scan(file, &buffer); err != nil || !a.hasWords(text) {
			continue
		}
		source, err := view.Source(ctx, file.Path)
		if err != nil {
			return index.Definition{}, false
		}
		units := a.unitsIn(source)
		if !slices.Contains(a.Copies, file.Path) {
			arrivals = append(arrivals, units...)
		} else if len(units) > 0 {
			copiesLeft++
		}
	}
	if a.Twinned {
		arrivals = slices.DeleteFunc(arrivals, func(d index.Definition) bool {
			return homeOf(d) != a.Home || a.Context != "" && contextOf(d.Source.Text, d.Range) != a.Context
		})
	}
	if len(arrivals) != 1 || copiesLeft < len(a.Copies) {
		return index.Definition{}, false
	}
	return arrivals[0], true
}

func (a Anchor) intactIn(unit index.Definition) Trail {
	source := unit.Source
	if a.Part == nil {
		return a.noted(Trail{Definition: unit, Range: unit.Range, Intact: true})
	}
	all := tokensOf(unit)
	if a.Part.From+a.Part.Tokens > len(all) {
		return a.lost(source, "Its stored range does not fit its code.")
	}
	return a.intactAt(source, a.Part.spanOf(all[a.Part.From:][:a.Part.Tokens]))
}

// intactAt takes whole lines, unless a formatter has joined other code to them.
func (a Anchor) intactAt(source *index.Source, span syntax.Span) Trail {
	if fillsItsLines(source, span) {
		span = wholeLines(source.Document, span)
	}
	return a.noted(Trail{Definition: a.definitionAt(source, span), Range: span, Intact: true})
}

func (a Anchor) noted(trail Trail) Trail {
	switch source := trail.Definition.Source; {
	case source.Path != a.Path:
		trail.Note = fmt.Sprintf("Moved from %s:%d.", a.Path, a.StartLine)
	case a.Part == nil && trail.Definition.Label() != a.Unit:
		trail.Note = fmt.Sprintf("Was %s.", a.Unit)
	case source.Line(trail.Range.Start) != a.StartLine:
		trail.Note = fmt.Sprintf("Moved from line %d.", a.StartLine)
	}
	return trail
}

func (a Anchor) definitionAt(source *index.Source, span syntax.Span) index.Definition {
	for at := range source.Symbols {
		if d := source.Definition(at); d.Range == span && d.Label() == a.Unit {
			return d
		}
	}
	if d := source.Enclosing(trimmed(source.Text, span)); d.Kind != syntax.Window || d.IsEntry() {
		return d
	}
	return window(source, span)
}

// lost points at the line where the code began, within its unit if that is left.
func (a Anchor) lost(source *index.Source, note string) Trail {
	line := a.StartLine
	if units := slices.DeleteFunc(a.candidatesIn(source), func(d index.Definition) bool { return d.Label() != a.Unit }); len(units) == 1 {
		first, last := units[0].Lines()
		if line = first; a.Part != nil {
			line = min(first+a.Part.Line, last)
		}
	}
	start, end := source.LineSpan(line)
	span := syntax.Span{Start: start, End: end}
	return Trail{Definition: window(source, span), Range: span, Note: note}
}

func window(source *index.Source, span syntax.Span) index.Definition {
	return index.Definition{Source: source, Symbol: &syntax.Symbol{Kind: syntax.Window, Range: span, Parent: -1}}
}
