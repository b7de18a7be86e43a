package index

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"sync/atomic"

	"isolate-ls/internal/lang"
	"isolate-ls/internal/parallel"
	"isolate-ls/internal/workspace"
)

// Ahead says how to parse what no search has needed yet.
type Ahead struct {
	// Yield, if set, is called before each file, and only one core is used.
	Yield func()
	// Progress, if set, is called from any goroutine after each file.
	Progress func(done, total int)
}

// ParseAhead makes and saves the parses that are missing, source first. The
// error is ctx's, or why they could not be saved.
func (v *View) ParseAhead(ctx context.Context, ahead Ahead) error {
	if v.parsed.Load() {
		return nil
	}
	v.dropSpentPacks()
	var files []int
	for at, file := range v.files {
		if v.IsSearchable(at) && !file.Unsaved && lang.Of(file.Path).IsCode() &&
			!v.outlines.visit(outlineKey(file.Path, v.records[at].content), func([]byte) {}) {
			files = append(files, at)
		}
	}
	slices.SortStableFunc(files, func(a, b int) int { return cmp.Compare(v.roles[a], v.roles[b]) })
	workers := parallel.Cores
	if ahead.Yield != nil {
		workers = 1
	}
	// With nowhere to save them, the parses would only fill the memory.
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	var done atomic.Int64
	var large sync.Mutex
	var buffers parallel.Pool[[]byte]
	_ = parallel.For(ctx, workers, len(files), func(at int) {
		if ahead.Yield != nil {
			ahead.Yield()
		}
		file := v.files[files[at]]
		if file.Size > largeFileBytes {
			large.Lock()
			defer large.Unlock()
		}
		buffer := buffers.Get()
		defer buffers.Put(buffer)
		// A file that has vanished needs no parse, and a parse fails only with ctx.
		if text, err := v.snapshot.Scan(file, buffer); err == nil {
			_, _ = v.outlines.get(ctx, workspace.NewDocument(file.Path, string(text)))
		}
		if err := v.saveParses(fullPackBytes); err != nil {
			stop(err)
		}
		if ahead.Progress != nil {
			ahead.Progress(int(done.Add(1)), len(files))
		}
	})
	err := cmp.Or(context.Cause(ctx), v.SaveParses())
	v.parsed.Store(err == nil)
	return err
}

// largeFileBytes is the size from which files take turns, as a tree is some 25 times its text.
const largeFileBytes = 512 << 10
