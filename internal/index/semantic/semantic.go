// Package semantic keeps a vector for each definition of a workspace's source,
// and compares a question with them all. A vector is kept by the hash of its
// text, so an edit or another branch costs only the definitions that differ.
package semantic

import (
	"context"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/cespare/xxhash/v2"

	"isolate-ls/internal/index"
	"isolate-ls/internal/index/embed"
	"isolate-ls/internal/index/embed/kernel"
	"isolate-ls/internal/index/syntax"
	"isolate-ls/internal/parallel"
)

const (
	maxQueryTokens = 128
	// queryTimeout is how long a search waits for an endpoint.
	queryTimeout = 10 * time.Second
	// maxChangedFiles is how many edited files a search parses, to find the vectors of what did not change in them.
	maxChangedFiles = 32
	// unusedFor is when another model's vectors are removed.
	unusedFor = 30 * 24 * time.Hour
)

// Index is one workspace's vectors, of one model. It is safe for concurrent
// use, and any number of processes may share its folder.
type Index struct {
	model      embed.Model
	calibrated bool
	dir        string

	mu    sync.Mutex
	store *store
}

// Open returns the vectors kept under dir.
func Open(dir string, model embed.Model) *Index {
	dir = filepath.Join(dir, fmt.Sprintf("v%d-%016x", storeVersion, xxhash.Sum64String(model.ID())))
	return &Index{model: model, calibrated: embed.IsDefault(model), dir: dir, store: openStore(dir)}
}

// Coverage counts source files.
type Coverage struct{ Covered, Total int }

// keyOf changes with anything that decides a file's passages.
func keyOf(view *index.View, file int) uint64 {
	return (xxhash.Sum64String(view.Path(file))+passageVersion<<32+syntax.Version)*0x9e3779b97f4a7c15 ^ view.ContentHash(file)
}

func isEmbedded(view *index.View, file int) bool {
	return view.IsSearchable(file) && view.Role(file) == index.RoleSource
}

// survey returns the files that have no record. It needs the lock.
func (x *Index) survey(view *index.View) (coverage Coverage, missing []int) {
	x.store.refresh()
	for file := range view.FileCount() {
		if !isEmbedded(view, file) {
			continue
		}
		if coverage.Total++; x.store.byFile[keyOf(view, file)] == nil {
			missing = append(missing, file)
		}
	}
	coverage.Covered = coverage.Total - len(missing)
	return coverage, missing
}

// Coverage says how much of a view has its vectors.
func (x *Index) Coverage(view *index.View) Coverage {
	x.mu.Lock()
	defer x.mu.Unlock()
	coverage, _ := x.survey(view)
	return coverage
}

// Compare is index.Vectors', with the reason for a failure.
func (x *Index) Compare(ctx context.Context, view *index.View, texts []string) ([]index.Similarities, error) {
	x.mu.Lock()
	coverage, missing := x.survey(view)
	isEmpty := len(x.store.byFile) == 0
	x.mu.Unlock()
	if isEmpty || coverage.Covered == 0 && len(missing) > maxChangedFiles {
		return nil, nil
	}
	queries, err := x.embedQueries(ctx, texts)
	if err != nil {
		return nil, err
	}
	if len(missing) > maxChangedFiles {
		// The editor's own buffers matter most.
		missing = slices.DeleteFunc(missing, func(file int) bool { return !isUnsaved(view, file) })
	}
	changed := make([][]passage, len(missing))
	if err := view.EachSource(ctx, missing, func(at int, source *index.Source) { changed[at] = passagesOf(source) }); err != nil {
		return nil, err
	}

	x.mu.Lock()
	defer x.mu.Unlock()
	records, starts := make([]record, view.FileCount()), make([][]int32, view.FileCount())
	for at, file := range missing {
		records[file] = x.store.assemble(changed[at], nil)
	}
	count := 0
	for file := range records {
		if records[file] == nil && isEmbedded(view, file) {
			records[file] = x.store.byFile[keyOf(view, file)]
		}
		if r := records[file]; r != nil && r.count() > 0 {
			if r.stride() != entryHeadBytes+len(queries[0]) {
				return nil, x.lengthChanged()
			}
			count, starts[file] = count+r.count(), make([]int32, r.count())
		}
	}
	if count == 0 {
		return nil, nil
	}
	all := make([]index.Similarities, len(queries))
	err = parallel.For(ctx, parallel.Cores, len(queries), func(at int) {
		all[at] = scan(queries[at], records, count, at == 0, starts)
		all[at].Coverage, all[at].Calibrated = float64(coverage.Covered+len(missing))/float64(coverage.Total), x.calibrated
	})
	return all, err
}

func isUnsaved(view *index.View, file int) bool { return view.Snapshot().Files()[file].Unsaved }

func (x *Index) lengthChanged() error {
	return fmt.Errorf("the model's vectors are no longer of the length of those that are kept: delete %s", x.dir)
}

func (x *Index) embedQueries(ctx context.Context, texts []string) ([]vector, error) {
	ctx, cancel := context.WithTimeout(ctx, queryTimeout)
	defer cancel()
	inputs := make([]embed.Text, len(texts))
	for at, text := range texts {
		inputs[at] = embed.Text{Text: text, MaxTokens: maxQueryTokens, IsQuery: true}
	}
	vectors, err := x.embedAll(ctx, inputs, parallel.Cores, nil)
	if err != nil && ctx.Err() != nil {
		err = fmt.Errorf("the model gave no answer in %s", queryTimeout)
	}
	return vectors, err
}

// scan compares a query with the count vectors of records. One of the scans that share starts fills it.
func scan(query vector, records []record, count int, fillStarts bool, starts [][]int32) index.Similarities {
	wide := make([]int16, len(query)-scaleBytes)
	for at := range wide {
		wide[at] = int16(int8(query[scaleBytes+at]))
	}
	s := index.Similarities{Cosines: make([][]float32, len(records)), Starts: starts}
	cosines := make([]float32, count)
	var dots []int32
	var sum, squares float64
	for file, r := range records {
		if r == nil || r.count() == 0 {
			continue
		}
		dots = slices.Grow(dots[:0], r.count())[:r.count()]
		kernel.Dots(wide, r[countBytes+entryHeadBytes+scaleBytes:], r.stride(), dots)
		s.Cosines[file], cosines = cosines[:len(dots)], cosines[len(dots):]
		for at, dot := range dots {
			_, start, v := r.entry(at)
			cosine := float32(dot) * v.scale() * query.scale()
			s.Cosines[file][at], sum, squares = cosine, sum+float64(cosine), squares+float64(cosine*cosine)
			if fillStarts {
				starts[file][at] = start
			}
		}
	}
	s.Mean = sum / float64(count)
	s.Deviation = math.Sqrt(max(0, squares/float64(count)-s.Mean*s.Mean))
	return s
}

// removeUnused marks this model's vectors as used, and removes those of models that long have not been.
func (x *Index) removeUnused() {
	_ = os.Chtimes(x.dir, time.Now(), time.Now())
	entries, _ := os.ReadDir(filepath.Dir(x.dir))
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > unusedFor {
			_ = os.RemoveAll(filepath.Join(filepath.Dir(x.dir), entry.Name()))
		}
	}
}
