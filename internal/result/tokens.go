package result

import (
	"isolate-ls/internal/subagent"
)

// CountReturned sets the receipt's estimate of what a caller would put in its context.
func (r *Result) CountReturned() *Result {
	r.Receipt.ReturnedTokens = r.tokens()
	return r
}

func (r *Result) tokens() int {
	const placeBytes = 16 // line numbers and separators
	size := len(r.Text) + len(r.Saved) + len(r.Question) + len(r.Error)
	if r.Kind != Outline { // a map's budget covers its text alone
		size += len(r.Answer)
	}
	for name, value := range r.Fields {
		size += len(name) + len(value)
	}
	for _, f := range r.Findings {
		size += placeBytes + len(f.ID) + len(f.Path) + len(f.Symbol) + len(f.Signature) + len(f.Quote) + len(f.Why) + len(f.Check)
		for _, other := range f.Related {
			size += placeBytes + len(other.Path) + len(other.Symbol) + len(other.Quote) + len(other.Why)
		}
		for _, rival := range f.Rivals {
			size += placeBytes + len(rival.Path) + len(rival.Symbol) + len(rival.Relation)
		}
	}
	for _, place := range r.PassedOver {
		size += placeBytes + len(place.Path) + len(place.Symbol)
	}
	for _, search := range r.Searched {
		size += len(search)
	}
	for _, commit := range r.Commits {
		size += len(commit.ShortID()) + len(commit.Day()) + len(commit.Subject) + len(commit.From)
	}
	for _, reference := range r.References {
		size += placeBytes + len(reference.Path) + len(reference.In) + len(reference.Text)
	}
	tokens := subagent.EstimateTokens(size)
	for _, each := range r.Results {
		tokens += each.tokens()
	}
	return tokens
}
