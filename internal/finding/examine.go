package finding

import (
	"context"
	"fmt"

	"isolate-ls/internal/index"
)

const maxRivals = 3

// Examine works out a finding's rivals and, unless it has one, its check line.
func Examine(ctx context.Context, view *index.View, f *Finding) error {
	if !f.Definition.Kind.Prose() {
		found, err := view.Definitions(ctx, f.Definition.Name, f.Path, nil)
		if err != nil {
			return err
		}
		for _, other := range found.Definitions {
			if other != f.Definition && !other.Declaration && !other.IsTest() && len(f.Rivals) < maxRivals {
				f.Rivals = append(f.Rivals, Rival{PlaceOf(other), "namesake"})
			}
		}
	}
	switch {
	case f.Check != "":
	case len(f.Rivals) > 0:
		f.Check = fmt.Sprintf("%s in %s has the same name: see which one your caller uses.", f.Rivals[0].Symbol, f.Rivals[0].Path)
	default:
		f.Check = fmt.Sprintf("Read line %d: the finding rests on it.", f.Document.Line(f.QuoteAt.Start))
	}
	return nil
}

// Effort is how much of the workspace an examination may read.
type Effort int

// The efforts.
const (
	Usual Effort = iota
	Thorough
)

// Examine works out a finding's rivals.
func (e Effort) Examine(ctx context.Context, view *index.View, f *Finding) error {
	if f.Document == nil {
		return nil
	}
	return Examine(ctx, view, f)
}
