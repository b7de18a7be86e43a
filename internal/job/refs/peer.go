package refs

import (
	"context"
	"regexp"
	"slices"

	"isolate-ls/internal/index"
	"isolate-ls/internal/index/syntax"
	"isolate-ls/internal/index/xref"
	"isolate-ls/internal/job"
	"isolate-ls/internal/job/target"
)

// withPeers confirms and completes the graph's references with those of the
// editor's servers. These see one build only, so what they lack stays.
func (r run) withPeers(ctx context.Context, d index.Definition, found []xref.Reference) []xref.Reference {
	if r.Peer == nil {
		return found
	}
	type key struct {
		path   string
		offset int
	}
	known := map[key]int{{d.Source.Path, d.NameAt.Start}: -1}
	for at, each := range found {
		known[key{each.Document.Path, each.At.Start}] = at
	}
	questions := []job.PeerQuestion{job.References}
	// Of a method with a body, servers list the interfaces that it implements.
	if d.Declaration || d.Kind == syntax.Interface {
		questions = []job.PeerQuestion{job.Implementation, job.References}
	}
	for _, question := range questions {
		for _, position := range r.Ask(ctx, question, target.Place{Source: d.Source, Offset: d.NameAt.Start}) {
			p, refused := target.PlaceOf(ctx, r.Job, position)
			if refused != nil || !r.Scope.Contains(p.Path) {
				continue
			}
			switch at, isKnown := known[key{p.Path, p.Offset}]; {
			case !isKnown:
				if added, is := r.classify(ctx, d, p, question); is {
					known[key{p.Path, p.Offset}], found = len(found), append(found, added)
				}
			case at >= 0:
				found[at].Basis = target.Server
			}
		}
	}
	isGuess := func(each xref.Reference) bool { return each.Basis == xref.ByName }
	facts := slices.DeleteFunc(slices.Clone(found), isGuess)
	return append(facts, slices.DeleteFunc(found, func(each xref.Reference) bool { return !isGuess(each) })...)
}

var opensCall = regexp.MustCompile(`^\s*(?:\?\.|!|(?:::)?<[^()\n]*>)?\(`)

// classify works out what a place that only a server knows is to d. Servers also
// list the declarations of related methods, which refer to nothing.
func (r run) classify(ctx context.Context, d index.Definition, p target.Place, question job.PeerQuestion) (xref.Reference, bool) {
	around := p.Around()
	there, err := r.Graph.Declaration(ctx, p.Path, p.Offset)
	added := xref.Reference{Document: p.Document, At: there.At, In: around.Qualified, InAt: around.NameAt, Relation: xref.Use, Basis: target.Server, Test: around.IsTest()}
	switch {
	case err != nil: // a mention in a comment
		return added, false
	case question == job.Implementation:
		added.Relation = xref.Implementation
	case around.NameAt == there.At:
		return added, false
	case opensCall.MatchString(p.Text[there.At.End:]):
		added.Relation = xref.Call
		isOther := there.Outside != nil || there.Targets[0].Source != d.Source || there.Targets[0].NameAt != d.NameAt
		if there.Basis == xref.Resolved && isOther {
			added.Relation = xref.Dispatch
		}
	}
	return added, true
}
