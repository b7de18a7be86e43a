package semantic

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"isolate-ls/internal/index"
	"isolate-ls/internal/index/embed"
	"isolate-ls/internal/index/words"
	"isolate-ls/internal/lang"
	"isolate-ls/internal/parallel"
)

// A round is the work between two saves: a few seconds, which is all that a kill can lose.
const roundTextsPerCore, roundFiles = 128, 256

// Fill says how to make the vectors that are missing.
type Fill struct {
	// Yield, if set, is called before each text, and at most half the cores are used.
	Yield func()
	// Progress, if set, is called at the start and after each save.
	Progress func(Coverage)
}

// Fill embeds what has no vector yet, the likeliest code first. Processes that
// fill at the same time take turns, and none repeats another's work.
func (x *Index) Fill(ctx context.Context, view *index.View, how Fill) error {
	x.mu.Lock()
	coverage, missing := x.survey(view)
	x.mu.Unlock()
	// What is being typed would be embedded again at every pause.
	missing = slices.DeleteFunc(missing, func(file int) bool { return isUnsaved(view, file) })
	if len(missing) == 0 {
		return nil
	}
	if err := os.MkdirAll(x.dir, 0o700); err != nil {
		return err
	}
	x.removeUnused()
	sortLikeliestFirst(view, missing)
	f := filler{Index: x, Fill: how, view: view, cores: parallel.Cores}
	if how.Yield != nil {
		f.cores = max(1, parallel.Cores/2)
	}
	for {
		if how.Progress != nil {
			how.Progress(coverage)
		}
		if len(missing) == 0 {
			return x.compact(view)
		}
		done, err := f.round(ctx, missing)
		if err != nil {
			return err
		}
		missing, coverage.Covered = missing[done:], coverage.Covered+done
	}
}

// sortLikeliestFirst puts code before other text, and first the modules that most other files speak of.
func sortLikeliestFirst(view *index.View, files []int) {
	worth := make(map[int]int, len(files))
	for _, file := range files {
		if name := view.Path(file); lang.Of(name).IsCode() {
			stem := strings.TrimSuffix(path.Base(name), path.Ext(name))
			worth[file] = 1 + view.CountNaming(words.Fold(stem))/(1+strings.Count(name, "/"))
		}
	}
	slices.SortStableFunc(files, func(a, b int) int { return cmp.Compare(worth[b], worth[a]) })
}

type filler struct {
	*Index
	Fill
	view  *index.View
	cores int
}

// round works on the first files, and returns how many of them are done.
func (f filler) round(ctx context.Context, files []int) (done int, err error) {
	lock := flock.New(filepath.Join(f.dir, "lock"))
	if _, err := lock.TryLockContext(ctx, 50*time.Millisecond); err != nil {
		return 0, err
	}
	defer func() { _ = lock.Unlock() }()
	work, err := f.plan(ctx, files[:min(len(files), roundFiles)])
	if err != nil {
		return 0, err
	}
	texts := make([]embed.Text, len(work.wanted))
	for at, p := range work.wanted {
		texts[at] = embed.Text{Text: p.text, MaxTokens: maxPassageTokens}
	}
	// What was embedded before a failure is saved all the same.
	vectors, failure := f.embedAll(ctx, texts, f.cores, f.Yield)
	fresh := map[uint64]vector{}
	for at, v := range vectors {
		fresh[work.wanted[at].hash] = v
	}

	f.mu.Lock()
	defer f.mu.Unlock()
	records, unfinished := map[uint64]record{}, []passage(nil)
	for at, passages := range work.passages {
		isWhole := !slices.ContainsFunc(passages, func(p passage) bool { return fresh[p.hash] == nil && f.store.vectorOf(p.hash) == nil })
		if !isWhole || done < at {
			unfinished = append(unfinished, slices.DeleteFunc(passages, func(p passage) bool { return fresh[p.hash] == nil })...)
			continue
		}
		if done++; passages != nil {
			r := f.store.assemble(passages, fresh)
			if r.count() < len(passages) {
				return 0, f.lengthChanged()
			}
			records[keyOf(f.view, files[at])] = r
		}
	}
	if len(unfinished) > 0 {
		records[rand.Uint64()] = f.store.assemble(unfinished, fresh) // of no file, but found by their texts
	}
	if err := f.store.add(records); err != nil {
		return 0, fmt.Errorf("save the vectors: %w", err)
	}
	return done, failure
}

type plan struct {
	// passages has those of each of the first files, and nil for one that needs no record.
	passages [][]passage
	// wanted are those to embed. They may be only some of the last file's.
	wanted []passage
}

func (f filler) plan(ctx context.Context, files []int) (work plan, err error) {
	f.mu.Lock()
	f.store.refresh()
	f.mu.Unlock()
	seen, room := map[uint64]bool{}, roundTextsPerCore*f.cores
	for _, file := range files {
		if f.Yield != nil {
			f.Yield()
		}
		var passages []passage
		// A file that has changed or vanished since the walk is left to the next fill.
		if source, err := f.view.SourceOnce(ctx, file); err == nil && source.Hash == f.view.ContentHash(file) {
			passages = passagesOf(source)
		}
		f.mu.Lock()
		if f.store.byFile[keyOf(f.view, file)] != nil {
			passages = nil
		}
		for _, p := range passages {
			if len(work.wanted) < room && !seen[p.hash] && f.store.vectorOf(p.hash) == nil {
				work.wanted, seen[p.hash] = append(work.wanted, p), true
			}
		}
		f.mu.Unlock()
		if work.passages = append(work.passages, passages); len(work.wanted) == room || ctx.Err() != nil {
			break
		}
	}
	return work, ctx.Err()
}

// embedAll leaves nil the vectors that an error kept it from.
func (x *Index) embedAll(ctx context.Context, texts []embed.Text, cores int, yield func()) ([]vector, error) {
	const mostRequests = 4
	vectors, size := make([]vector, len(texts)), x.model.BatchSize()
	group, ctx := parallel.WithContext(ctx)
	if size > 1 {
		cores = min(cores, mostRequests)
	}
	group.SetLimit(cores)
	for first := 0; first < len(texts); first += size {
		group.Go(func() error {
			if yield != nil && ctx.Err() == nil {
				yield()
			}
			embedded, err := x.model.Embed(ctx, texts[first:min(first+size, len(texts))])
			for at, values := range embedded {
				vectors[first+at] = quantize(values)
			}
			return err
		})
	}
	return vectors, group.Wait()
}

func (x *Index) compact(view *index.View) error {
	live := map[uint64]bool{}
	for file := range view.FileCount() {
		if isEmbedded(view, file) {
			live[keyOf(view, file)] = true
		}
	}
	x.mu.Lock()
	defer x.mu.Unlock()
	return x.store.compact(live)
}
