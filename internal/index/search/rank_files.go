package search

import (
	"cmp"
	"container/heap"
	"context"
	"iter"
	"math"
	"slices"

	"isolate-ls/internal/index"
	"isolate-ls/internal/lang"
	"isolate-ls/internal/parallel"
)

// shortlistFiles is how many files the first stage hands on, unless they are very large.
const shortlistFiles = 40

// Of those only generatedFiles may be generated, and nearestFiles more come for their meaning.
const generatedFiles, nearestFiles = 6, 16

// What a term adds to a file, beside its count, by where it stands.
const (
	declaredBonus = 0.4
	nameBonus     = 0.8
	folderBonus   = 0.25
)

// What brings a file nearer to the shortlist, as a share of the best score: that
// the query points at it, or that its test or manual page matches.
const pointedBonus, companionBonus = 0.6, 0.25

// fileLengthShare is BM25's b for whole files.
const fileLengthShare = 0.75

// roleShares is how much of its score a file keeps, unless its role is asked for.
var roleShares = [index.RoleCount]float64{
	index.RoleSource: 1, index.RoleTest: 0.5, index.RoleExample: 0.6, index.RoleVendored: 0.6,
	index.RoleGenerated: 0.6, index.RoleDocument: 0.5, index.RoleData: 0.5,
}

// A shortlisted file is one that the second stage reads.
type shortlisted struct {
	file int
	// share is its score as a share of the best one.
	share    float64
	pointers []pointer
	// companion is the like share of its best test or manual page.
	companion float64
	// use grows towards 1 with the files that speak of this one.
	use float64
}

// shortlist ranks files by their words, and adds the nearest in meaning. It fills in the question's rarities.
func (v searcher) shortlist(ctx context.Context, q *question, scope index.Scope, wanted, nearest []int) []shortlisted {
	scores := v.scoreFiles(ctx, q)
	v.weighMentions(q)
	companions := v.companionShares(scores, scope)
	top := math.SmallestNonzeroFloat32
	for file := range scores {
		if scores[file] == 0 || !scope.Contains(v.Path(file)) {
			scores[file] = 0
		} else if role := v.Role(file); q.asksForFile(v.Path(file), role) {
			scores[file] /= roleShares[role]
		} else if !q.asksFor[role] {
			scores[file] *= roleShares[role]
		}
		top = max(top, scores[file])
	}

	pointers := v.resolvePlaces(q.places, scope)
	priority := make([]float64, len(scores))
	for file := range scores {
		priority[file] = scores[file] / top
	}
	for file, share := range companions {
		priority[file] += companionBonus * share
	}
	for file, all := range pointers {
		strongest := slices.MaxFunc(all, func(a, b pointer) int { return cmp.Compare(a.strength, b.strength) })
		priority[file] += pointedBonus * strongest.strength
	}
	for _, file := range wanted {
		priority[file] += pointedBonus
	}

	var list []shortlisted
	isWanted := func(file int) bool { return slices.Contains(wanted, file) || pointers[file] != nil }
	files := v.WithinBudget(v.withFewGenerated(v.withFewHuge(bestFirst(priority), isWanted)), shortlistFiles)
	nearest = slices.DeleteFunc(nearest, func(file int) bool { return slices.Contains(files, file) })
	for _, file := range append(files, v.WithinBudget(slices.Values(nearest), nearestFiles)...) {
		list = append(list, shortlisted{file: file, share: scores[file] / top, pointers: pointers[file], companion: companions[file]})
	}
	// A bundle is worth reading for a name that no other file declares.
	if len(wanted) > 0 && slices.Min(wanted) == slices.Max(wanted) && v.IsBundle(wanted[0]) && list[0].file != wanted[0] {
		list = append(list, shortlisted{file: wanted[0], share: scores[wanted[0]] / top})
	}
	return list
}

// withFewHuge drops a huge file that is not wanted or among the first, since it has nearly any word and is slow to read.
func (v searcher) withFewHuge(files iter.Seq[int], isWanted func(file int) bool) iter.Seq[int] {
	const hugeBytes, firstOfSource = 200 << 10, 16
	return func(yield func(int) bool) {
		place := 0
		for file := range files {
			isLate := place >= firstOfSource || place > 0 && (v.Role(file) == index.RoleGenerated || lang.Of(v.Path(file)).Name == "html")
			if place++; (!isLate || v.Size(file) < hugeBytes || isWanted(file)) && !yield(file) {
				return
			}
		}
	}
}

// withFewGenerated keeps generated files, which are many and alike, from filling the shortlist.
func (v searcher) withFewGenerated(files iter.Seq[int]) iter.Seq[int] {
	return func(yield func(int) bool) {
		var later []int
		for file := range files {
			if v.Role(file) == index.RoleGenerated {
				if later = append(later, file); len(later) > generatedFiles {
					continue
				}
			}
			if !yield(file) {
				return
			}
		}
		slices.Values(later[min(len(later), generatedFiles):])(yield)
	}
}

// bestFirst yields the files that scored, best first and then by path. It sorts
// no further than it is read.
func bestFirst(scores []float64) iter.Seq[int] {
	return func(yield func(int) bool) {
		queue := &fileQueue{scores: scores, files: make([]int32, 0, len(scores))}
		for file, score := range scores {
			if score > 0 {
				queue.files = append(queue.files, int32(file))
			}
		}
		for heap.Init(queue); queue.Len() > 0 && yield(int(queue.files[0])); {
			heap.Pop(queue)
		}
	}
}

type fileQueue struct {
	scores []float64
	files  []int32
}

func (q *fileQueue) Len() int      { return len(q.files) }
func (q *fileQueue) Swap(i, j int) { q.files[i], q.files[j] = q.files[j], q.files[i] }
func (q *fileQueue) Push(any)      { panic("a file queue only shrinks") }

func (q *fileQueue) Pop() any {
	q.files = q.files[:len(q.files)-1]
	return nil
}

func (q *fileQueue) Less(i, j int) bool {
	a, b := q.files[i], q.files[j]
	return q.scores[a] > q.scores[b] || q.scores[a] == q.scores[b] && a < b
}

// scoreFiles adds up the concepts in order, so that no sum depends on how the
// work was shared. If ctx ends, the scores are incomplete.
func (v searcher) scoreFiles(ctx context.Context, q *question) []float64 {
	scores := make([]float64, v.FileCount())
	const conceptsAtOnce = 16 // bounds the memory that a long report takes
	var scratch parallel.Pool[[]float64]
	for concepts := range slices.Chunk(q.concepts, conceptsAtOnce) {
		byConcept := make([][]fileScore, len(concepts))
		_ = parallel.For(ctx, parallel.Cores, len(concepts), func(at int) {
			best := scratch.Get()
			defer scratch.Put(best)
			if *best == nil {
				*best = make([]float64, v.FileCount())
			}
			byConcept[at] = v.scoresOf(&concepts[at], *best)
		})
		for _, worths := range byConcept {
			for _, w := range worths {
				scores[w.file] += w.worth
			}
		}
	}
	return scores
}

type fileScore struct {
	file  int
	worth float64
}

// scoresOf weighs a concept, and returns what its best form adds to each file. It leaves best all zero.
func (v searcher) scoresOf(c *concept, best []float64) []fileScore {
	worths := make([]fileScore, 0, v.weigh(c))
	for _, f := range c.forms {
		v.EachPosting(f.term, func(file int, p index.Posting) {
			if best[file] == 0 {
				worths = append(worths, fileScore{file: file})
			}
			best[file] = max(best[file], f.similarity*v.termScore(file, p))
		})
	}
	for at, w := range worths {
		worths[at].worth, best[w.file] = c.tfidf()*best[w.file], 0
	}
	return worths
}

func (v searcher) termScore(file int, p index.Posting) float64 {
	worth := saturate(float64(p.Count()), float64(v.WordCount(file))/v.AverageWords, fileLengthShare)
	if p.Has(index.PostingDeclared) {
		worth += declaredBonus
	}
	if p.Has(index.PostingInName) {
		worth += nameBonus
	}
	if p.Has(index.PostingInFolder) {
		worth += folderBonus
	}
	return worth
}
