package index

import (
	"cmp"
	"container/heap"
	"context"
	"iter"
	"math"
	"slices"
)

// The first stage hands on this many files, or fewer if they are very large.
const (
	shortlistFiles = 40
	shortlistBytes = 6 << 20
)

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
var roleShares = [roleCount]float64{
	RoleSource: 1, RoleTest: 0.5, RoleExample: 0.6, RoleVendored: 0.6,
	RoleGenerated: 0.6, RoleDocument: 0.5, RoleData: 0.5,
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

// shortlist ranks files by their words alone. It fills in the question's rarities.
func (v *View) shortlist(ctx context.Context, q *question, scope Scope, wanted []int) []shortlisted {
	scores := v.scoreFiles(ctx, q)
	v.weighMentions(q)
	companions := v.companionShares(scores, scope)
	top := math.SmallestNonzeroFloat32
	for file := range scores {
		if scores[file] == 0 || !scope.Contains(v.files[file].Path) {
			scores[file] = 0
		} else if role := v.roles[file]; !q.asksFor[role] {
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
	for _, file := range v.withinBudget(bestFirst(priority), shortlistFiles) {
		list = append(list, shortlisted{file: file, share: scores[file] / top, pointers: pointers[file], companion: companions[file]})
	}
	return list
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

// withinBudget keeps the first files that can be parsed promptly. The very
// first is kept whatever its size.
func (v *View) withinBudget(files iter.Seq[int], most int) []int {
	var kept []int
	var size int64
	for file := range files {
		if len(kept) == most {
			break
		}
		if len(kept) == 0 || size+v.files[file].Size <= shortlistBytes {
			kept = append(kept, file)
			size += v.files[file].Size
		}
	}
	return kept
}

// scoreFiles adds up the concepts in order, so that no sum depends on how the
// work was shared. If ctx ends, the scores are incomplete.
func (v *View) scoreFiles(ctx context.Context, q *question) []float64 {
	scores := make([]float64, len(v.files))
	const conceptsAtOnce = 16 // bounds the memory that a long report takes
	scratch := make([][]float64, workerCount)
	for concepts := range slices.Chunk(q.concepts, conceptsAtOnce) {
		byConcept := make([][]fileWorth, len(concepts))
		_ = shareOut(ctx, workerCount, len(concepts), func(worker, at int) {
			if scratch[worker] == nil {
				scratch[worker] = make([]float64, len(v.files))
			}
			byConcept[at] = v.worthsOf(&concepts[at], scratch[worker])
		})
		for _, worths := range byConcept {
			for _, w := range worths {
				scores[w.file] += w.worth
			}
		}
	}
	return scores
}

type fileWorth struct {
	file  int
	worth float64
}

// worthsOf weighs a concept, and returns what its best form adds to each file. It leaves best all zero.
func (v *View) worthsOf(c *concept, best []float64) []fileWorth {
	worths := make([]fileWorth, 0, v.weigh(c))
	for _, f := range c.forms {
		v.eachPosting(f.term, func(file int, p posting) {
			if best[file] == 0 {
				worths = append(worths, fileWorth{file: file})
			}
			best[file] = max(best[file], f.likeness*v.worthOf(file, p))
		})
	}
	for at, w := range worths {
		worths[at].worth, best[w.file] = c.mass()*best[w.file], 0
	}
	return worths
}

func (v *View) worthOf(file int, p posting) float64 {
	worth := saturate(float64(p.count()), float64(v.lengths[file])/v.averageWords, fileLengthShare)
	if p.has(postingDeclared) {
		worth += declaredBonus
	}
	if p.has(postingInName) {
		worth += nameBonus
	}
	if p.has(postingInFolder) {
		worth += folderBonus
	}
	return worth
}
