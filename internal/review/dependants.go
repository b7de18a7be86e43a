package review

import (
	"context"

	"isolate-ls/internal/index"
	"isolate-ls/internal/index/syntax"
	"isolate-ls/internal/index/xref"
)

// filesPerTouch bounds the files that are read for one definition's uses, and usesPerTouch how many of those are kept.
const filesPerTouch, usesPerTouch = 60, 500

// A use is a reference with the definition that it stands in.
type use struct {
	xref.Reference
	in index.Definition
}

// lookUp finds what depends on the definition.
func (t *touch) lookUp(ctx context.Context, graph *xref.Graph) error {
	if t.IsTest() || t.Name == "" || t.Kind == syntax.Module || t.Kind == syntax.Impl || t.how == "" && !t.Kind.Callable() {
		return nil
	}
	options := xref.Options{MaxFiles: filesPerTouch, AnySignature: t.breaks()}
	references, unread, err := graph.References(ctx, t.Definition, options)
	if err != nil {
		return err
	}
	t.unread = unread + max(0, len(references)-usesPerTouch)
	for _, reference := range references[:min(len(references), usesPerTouch)] {
		in, err := graph.Enclosing(ctx, reference)
		switch {
		case err != nil:
			return err
		case reference.Relation != xref.Implementation && in.Symbol != t.Symbol:
			t.uses = append(t.uses, use{reference, in})
		case reference.Relation == xref.Implementation && t.Kind.Callable() && t.how != "":
			t.overrides = append(t.overrides, in)
		}
	}
	if t.breaks() {
		t.declarations, err = graph.Overridden(ctx, t.Definition, options)
	}
	return err
}
