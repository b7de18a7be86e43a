package index

import (
	"cmp"
	"context"
	"slices"

	"isolate-ls/internal/index/syntax"
	"isolate-ls/internal/index/words"
)

// Query is a question, keywords, a loosely typed name, a message or a report.
type Query struct {
	Text string
	// Hints are further searches, in the words that the code may use.
	Hints []string
	Scope Scope
	Limit int
	// Unspread ranks by score alone, however many hits one file has.
	Unspread bool
	// Excluded, if not nil, leaves definitions out of the ranking.
	Excluded func(Definition) bool
}

// Hit is a ranked definition.
type Hit struct {
	Definition
	Score float64
	// Shares is the score, signal by signal.
	Shares []Share
	// Implements marks one of the implementers that the query asks for.
	Implements bool
	// Evidence is the line that matches best.
	Evidence syntax.Span
	// Matched lists the query's words found in it, most telling first.
	Matched []string
}

// Ranking is the index's answer to a query.
type Ranking struct {
	Hits []Hit
	// Shape is how the query was read: "question", "name" or "report".
	Shape string
	// Sure says why the first hit needs no second opinion; empty if it does.
	Sure string
	// Missing lists the query's words that no source file has, and Absent says
	// that without them the hits are only guesses.
	Missing []string
	Absent  bool
	// ReadBytes is the size of the files that the second stage read.
	ReadBytes int
}

// crowding is what a hit loses for the better ones in its file, so that a few
// results show several places. A report's fault may be in any of a few
// neighbouring functions, so the first of those lose little.
func crowding(s shape, better int) float64 {
	if s == shapeReport {
		return 0.25 * float64(better*better)
	}
	return 2 * float64(better)
}

// Search ranks definitions and sections. The only error is ctx's.
func (v *View) Search(ctx context.Context, query Query) (*Ranking, error) {
	q := parseQuestion(query.Text, query.Hints)
	v.correctTypos(q)
	implementers, files, err := v.implementersAskedFor(ctx, q, query.Scope)
	if err != nil {
		return nil, err
	}
	listed := v.shortlist(ctx, q, query.Scope, append(files, v.filesDeclaring(q, query.Scope)...))
	candidates, err := v.measureAll(ctx, q, listed, implementers)
	if err != nil {
		return nil, err
	}
	if query.Excluded != nil {
		candidates = slices.DeleteFunc(candidates, func(c *candidate) bool { return query.Excluded(c.Definition) })
	}
	weights := weightsFor(q.shape)
	if weights[signalCited] != 0 {
		v.noteCitations(ctx, candidates)
	}
	scoreAll(candidates, weights)
	candidates = v.preferExactSpelling(q, candidates)

	ranking := &Ranking{Shape: q.shape.String()}
	for _, each := range listed {
		ranking.ReadBytes += int(v.files[each.file].Size)
	}
	best := pickBest(candidates, query, q.shape)
	ranking.Hits = make([]Hit, len(best))
	err = shareOut(ctx, workerCount, len(best), func(_, at int) {
		c := best[at]
		c.Source.Redacted() // whoever shows a hit needs this, and here the cores share the work
		ranking.Hits[at] = Hit{
			Definition: c.Definition, Score: c.score, Shares: c.signals.explain(weights),
			Implements: c.signals[signalImplements] > 0, Evidence: c.evidence(q), Matched: c.matchedWords(q),
		}
	})
	if err != nil {
		return nil, err
	}
	ranking.Missing, ranking.Absent = v.judgeAbsence(q, candidates)
	if !ranking.Absent {
		ranking.Sure, err = v.judgeCertainty(ctx, q, query.Scope, candidates)
	}
	return ranking, err
}

func (v *View) measureAll(ctx context.Context, q *question, listed []shortlisted, implementers map[*syntax.Symbol]bool) ([]*candidate, error) {
	mentions := map[string][]*mention{}
	for at, m := range q.mentions {
		mentions[m.name] = append(mentions[m.name], &q.mentions[at])
	}
	files := make([]int, len(listed))
	for at, each := range listed {
		files[at] = each.file
	}
	measurers, byFile := make([]*measurer, workerCount), make([][]*candidate, len(listed))
	err := v.eachSource(ctx, files, func(worker, at int, source *Source) {
		if measurers[worker] == nil {
			measurers[worker] = &measurer{newMatcher(q), newTally(len(q.concepts)), mentions, implementers}
		}
		listed[at].use = 1 - v.nameRarity(words.Fold(moduleName(source.Path)))
		byFile[at] = measurers[worker].measureFile(source, listed[at])
	})
	for _, m := range measurers {
		if m != nil {
			matchers.Put(m.matcher)
		}
	}
	return slices.Concat(byFile...), err
}

// scoreAll scores the candidates and sorts them, best first.
func scoreAll(candidates []*candidate, weights *signals) {
	var covered float64
	for _, c := range candidates {
		covered = max(covered, c.signals[signalCoverage])
	}
	for _, c := range candidates {
		for s := range massSignals {
			c.signals[s] /= cmp.Or(covered, 1)
		}
		c.score = c.signals.score(weights)
	}
	slices.SortFunc(candidates, func(a, b *candidate) int {
		return cmp.Or(cmp.Compare(b.score, a.score), cmp.Compare(a.Source.Path, b.Source.Path),
			a.Range.Start-b.Range.Start, b.Range.End-a.Range.End)
	})
}

// pickBest takes the first of sorted candidates, spread over files. A function
// and a closure inside it are one answer.
func pickBest(candidates []*candidate, query Query, s shape) []*candidate {
	type pick struct {
		*candidate
		adjusted float64
	}
	var picks []pick
	byFile := map[*Source][]*candidate{}
	for _, c := range candidates {
		taken := byFile[c.Source]
		if len(taken) < query.Limit && !slices.ContainsFunc(taken, c.repeats) {
			// Those who ask for implementers want them all.
			spread := !query.Unspread && c.signals[signalImplements] == 0
			picks = append(picks, pick{c, c.score - truth(spread)*crowding(s, len(taken))})
			byFile[c.Source] = append(taken, c)
		}
	}
	slices.SortStableFunc(picks, func(a, b pick) int { return cmp.Compare(b.adjusted, a.adjusted) })
	best := make([]*candidate, min(query.Limit, len(picks)))
	for at := range best {
		best[at] = picks[at].candidate
	}
	return best
}

func (c *candidate) repeats(other *candidate) bool {
	encloses := func(outer, inner *candidate) bool {
		return outer.Kind.Callable() && outer.Range.Start <= inner.Range.Start && inner.Range.End <= outer.Range.End
	}
	return c.Source == other.Source && (encloses(c, other) || encloses(other, c))
}
