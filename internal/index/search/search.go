// Package search ranks definitions for a query, in two stages. The word index
// and the vectors, if there are any, rank files; only the best of those are
// parsed, and their definitions ranked.
package search

import (
	"cmp"
	"context"
	"slices"

	"isolate-ls/internal/index"
	"isolate-ls/internal/index/syntax"
	"isolate-ls/internal/index/words"
	"isolate-ls/internal/parallel"
)

// Query is a question, keywords, a loosely typed name, a message or a report.
type Query struct {
	Text string
	// Hints are further searches, in the words that the code may use.
	Hints []string
	Scope index.Scope
	Limit int
	// Unspread ranks by score alone, however many hits one file has.
	Unspread bool
	// Excluded, if not nil, leaves definitions out of the ranking.
	Excluded func(index.Definition) bool
}

// Hit is a ranked definition.
type Hit struct {
	index.Definition
	Score float64
	// Shares is the score, signal by signal.
	Shares []Share
	// Implements marks one of the implementers that the query asks for.
	Implements bool
	// Evidence is the line that matches best. It is exact if the query gives that line or its text.
	Evidence        syntax.Span
	EvidenceIsExact bool
	// Matched lists the query's words found in it, most telling first.
	Matched []string
	// ByMeaning says that its vector is among the nearest to the query's.
	ByMeaning  bool
	Confidence Confidence
}

// Ranking is the index's answer to a query.
type Ranking struct {
	Hits []Hit
	// Shape is how the query was read: "question", "name" or "report".
	Shape string
	// Family names the weights that were used, and UsedVectors says whether they were those for vectors.
	Family      string
	UsedVectors bool
	// Clues are what the first hit's confidence and Absent were judged by.
	Clues map[string]float64
	// Sure says why the first hit needs no second opinion; empty if it does.
	Sure string
	// Missing lists the query's words that no source file has. Absent says that
	// what is asked for is most likely not there, and the hits are only guesses.
	Missing []string
	Absent  bool
	// ReadBytes is the size of the files that the second stage read.
	ReadBytes int
}

// sameFilePenalty is what a hit loses for the better ones in its file, so that a few
// results show several places. A behaviour, or a report's fault, may be in any
// of a few neighbouring functions, so the first of those lose little.
func sameFilePenalty(f family, better int) float64 {
	switch f {
	case familyKeywords:
		return 3 * float64(better)
	case familyReport:
		return 0.25 * float64(better*better)
	}
	return 0.08 * float64(better*better)
}

// A searcher is the view that a search reads.
type searcher struct{ *index.View }

// Rank ranks definitions and sections. The only error is ctx's. A question about
// history is put to its changelogs first, and one that names a release is not
// answered with another's passage.
func Rank(ctx context.Context, view *index.View, query Query) (*Ranking, error) {
	v := searcher{view}
	if changelogs := v.changelogsFor(query); len(changelogs) > 0 {
		narrowed := query
		narrowed.Text, narrowed.Scope, narrowed.Unspread = historyQuestion.ReplaceAllString(query.Text, ""), changelogs, true
		ranking, err := v.rankRelease(ctx, narrowed)
		if err != nil {
			return nil, err
		}
		// An absence is judged by the source, whose words a changelog need not share.
		unheard := slices.ContainsFunc(ranking.Missing, func(word string) bool { return v.FilesNaming(words.Fold(word), changelogs).All.None() })
		if ranking.Absent = ranking.Absent && (unheard || len(ranking.Missing) == 0); !ranking.Absent && len(ranking.Hits) > 0 {
			return ranking, nil
		}
	}
	return v.rankRelease(ctx, query)
}

func (v searcher) rank(ctx context.Context, query Query) (*Ranking, error) {
	q := parseQuestion(query.Text, query.Hints)
	v.correctTypos(q)
	v.markStraddlingPairs(q)
	v.markPhrasing(q)
	q.weighLoanwords()
	v.noteTools(ctx, q, query.Text, query.Scope)
	v.findOddPlaces(q, query.Text)
	implementers, files, err := v.implementersAskedFor(ctx, q, query.Scope)
	if err != nil {
		return nil, err
	}
	meanings := v.meaningsOf(ctx, q, query)
	wanted := slices.Concat(files, v.filesDeclaring(q, query.Scope), v.filesWithLiteral(q, query.Scope), v.filesOnTopic(q, query.Scope))
	listed := v.shortlist(ctx, q, query.Scope, wanted, meanings.nearestFiles())
	candidates, err := v.measureAll(ctx, q, listed, implementers, meanings)
	if err != nil {
		return nil, err
	}
	if query.Excluded != nil {
		candidates = slices.DeleteFunc(candidates, func(c *candidate) bool { return query.Excluded(c.Definition) })
	}
	if q.shape != shapeReport {
		v.noteCitations(ctx, candidates)
	}
	candidates = v.creditNamed(ctx, q, query, candidates)
	q.settleLiterals(candidates)
	q.narrowImplementers(candidates)
	noteNamesakes(candidates)
	scaleToCoverage(candidates)
	weights := weightsFor(q.family(), false)
	scoreAll(candidates, weights)
	candidates = v.preferExactSpelling(q, candidates)

	ranking := &Ranking{Shape: q.shape.String(), Family: q.family().String()}
	if ranking.Sure, err = v.judgeExactness(ctx, q, query.Scope, candidates); err != nil {
		return nil, err
	}
	if ranking.Sure != "" || len(candidates) == 0 || q.isAnsweredByText(candidates[0]) {
		meanings = nil // what stands in the code as it was asked needs no likeness
	}
	if ranking.UsedVectors = meanings != nil; ranking.UsedVectors {
		meanings.note(candidates)
		weights = weightsFor(q.family(), true)
		scoreAll(candidates, weights)
	}
	if q.shape != shapeName && ranking.Sure == "" {
		noteLeaders(candidates)
		scoreAll(candidates, weights)
	}

	for _, each := range listed {
		ranking.ReadBytes += int(v.Size(each.file))
	}
	best := pickBest(candidates, query, q.family())
	ranking.Hits = make([]Hit, len(best))
	err = parallel.For(ctx, parallel.Cores, len(best), func(at int) {
		c := best[at]
		c.Source.Redacted() // whoever shows a hit needs this, and here the cores share the work
		ranking.Hits[at] = Hit{
			Definition: c.Definition, Score: c.score, Shares: c.signals.explain(weights), Confidence: Low,
			Implements: c.signals[signalImplements] > 0, Evidence: c.evidence(q), Matched: c.matchedWords(q),
			EvidenceIsExact: c.exactLine() > 0, ByMeaning: meanings != nil && c.meaning.isNear(),
		}
	})
	if err != nil {
		return nil, err
	}
	v.judge(q, candidates, best, meanings, ranking)
	return ranking, nil
}

func (v searcher) measureAll(ctx context.Context, q *question, listed []shortlisted, implementers map[*syntax.Symbol]bool, meanings *meanings) ([]*candidate, error) {
	mentions := map[string][]*mention{}
	for at, m := range q.mentions {
		mentions[m.name] = append(mentions[m.name], &q.mentions[at])
	}
	files := make([]int, len(listed))
	for at, each := range listed {
		files[at] = each.file
	}
	byFile := make([][]*candidate, len(listed))
	err := v.EachSource(ctx, files, func(at int, source *index.Source) {
		m := measurer{matcherFor(q), newTally(len(q.concepts)), mentions, implementers, meanings}
		defer matchers.Put(m.matcher)
		listed[at].use = 1 - v.nameRarity(words.Fold(moduleName(source.Path)))
		byFile[at] = m.measureFile(source, listed[at])
	})
	return slices.Concat(byFile...), err
}

func scaleToCoverage(candidates []*candidate) {
	var covered float64
	for _, c := range candidates {
		covered = max(covered, c.signals[signalCoverage])
	}
	for _, c := range candidates {
		for s := range scaledSignals {
			c.signals[s] /= cmp.Or(covered, 1)
		}
	}
}

// scoreAll scores the candidates and sorts them, best first.
func scoreAll(candidates []*candidate, weights *signals) {
	for _, c := range candidates {
		c.score = c.signals.score(weights)
	}
	slices.SortFunc(candidates, func(a, b *candidate) int {
		return cmp.Or(cmp.Compare(b.score, a.score), cmp.Compare(a.Source.Path, b.Source.Path),
			a.Range.Start-b.Range.Start, b.Range.End-a.Range.End)
	})
}

// pickBest takes the first of sorted candidates, spread over files. A function
// and a closure inside it are one answer.
func pickBest(candidates []*candidate, query Query, f family) []*candidate {
	type pick struct {
		*candidate
		adjusted float64
	}
	var picks []pick
	byFile, generated := map[*index.Source][]*candidate{}, 0
	for _, c := range candidates {
		taken := byFile[c.Source]
		if len(taken) < query.Limit && !slices.ContainsFunc(taken, c.repeats) {
			better := len(taken)
			if c.signals[signalGenerated] > 0 {
				better, generated = generated, generated+1 // all generated code counts as one file
			}
			// Those who ask for implementers want them all.
			spread := !query.Unspread && c.signals[signalImplements] == 0
			picks = append(picks, pick{c, c.score - oneIf(spread)*sameFilePenalty(f, better)})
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
