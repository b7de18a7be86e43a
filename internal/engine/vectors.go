package engine

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"sync/atomic"

	"isolate-ls/internal/index"
	"isolate-ls/internal/index/semantic"
	"isolate-ls/internal/result"
)

// viewVectors lends a view's searches the vectors that exist, and keeps what went wrong for the job's warnings.
type viewVectors struct {
	engine  *Engine
	failure atomic.Pointer[error]
}

// open returns nil, without the cost of opening the model, if the workspace has no vectors.
func (v *viewVectors) open() *semantic.Index {
	e := v.engine
	if _, err := os.Stat(index.VectorsDir(e.indexDir)); err != nil || !e.embedding.source.IsFetched() {
		return nil
	}
	vectors, err := e.openVectors()
	if err != nil {
		v.failure.Store(&err)
	}
	return vectors
}

func (v *viewVectors) Compare(ctx context.Context, view *index.View, texts []string) []index.Similarities {
	// An endpoint that has failed a job once is not waited for again.
	if v.failure.Load() != nil {
		return nil
	}
	vectors := v.open()
	if vectors == nil {
		return nil
	}
	all, err := vectors.Compare(ctx, view, texts)
	if err != nil {
		v.failure.Store(&err)
		return nil
	}
	return all
}

// Semantic says which vectors a search of view had, or is nil if it had none.
// The error is why it had fewer than the user asked for.
func (e *Engine) Semantic(view *index.View) (*result.Semantic, error) {
	v, _ := view.Vectors.(*viewVectors)
	if v == nil {
		return nil, e.embedding.err
	}
	vectors, source := v.open(), e.embedding.source
	if failure := v.failure.Load(); failure != nil {
		return nil, *failure
	}
	err := *cmp.Or(e.embedding.fillError.Load(), new(error))
	if vectors != nil {
		if coverage := vectors.Coverage(view); coverage.Covered > 0 {
			return &result.Semantic{Model: source.Name(), Covered: coverage.Covered, Total: coverage.Total}, err
		}
	}
	if err == nil && e.Settings.EmbeddingModel != "" && e.background == nil {
		err = fmt.Errorf("this workspace has no vectors of %s yet: run isolate-ls index --semantic", source.Name())
	}
	return nil, err
}
