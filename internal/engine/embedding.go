package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"sync"
	"sync/atomic"
	"time"

	"isolate-ls/internal/index"
	"isolate-ls/internal/index/embed"
	"isolate-ls/internal/index/embed/kernel"
	"isolate-ls/internal/index/semantic"
	"isolate-ls/internal/model"
	"isolate-ls/internal/result"
)

// EmbeddingState says whether a search can go by meaning.
type EmbeddingState string

// The states.
const (
	EmbeddingOff     EmbeddingState = "off"
	EmbeddingMissing EmbeddingState = "missing" // it has not been downloaded
	EmbeddingReady   EmbeddingState = "ready"
	EmbeddingFailed  EmbeddingState = "failed"
)

// Embedding describes the embedding model.
type Embedding struct {
	Model string
	State EmbeddingState
	// Host is where a missing model would come from. DownloadBytes is 0 if that is not known.
	Host          string
	DownloadBytes int64
	// Endpoint is where texts are sent, if they are.
	Endpoint string
	Err      error
}

// embedding is the model and the workspace's vectors, opened when they are first needed.
type embedding struct {
	// source is nil if vectors are off, or if err says why there is none.
	source *embed.Source
	err    error

	mu      sync.Mutex
	vectors *semantic.Index
	// fillError is why the background last gave up.
	fillError atomic.Pointer[error]
}

func (e *Engine) locateEmbedding() {
	s, getenv := e.Settings, e.workspace.Getenv
	if s.EmbeddingModel == embed.Off || s.EmbeddingModel == "" && e.cacheError != nil {
		return
	} else if e.cacheError != nil {
		e.embedding.err = errors.New("there is no folder to keep vectors in: set XDG_CACHE_HOME")
		return
	}
	endpoint := model.Config{LoopbackOnly: s.LoopbackOnly, Getenv: getenv}
	// A key that was set for one provider must never reach another.
	if named := cmp.Or(s.Model, s.ChatModel); named == "" || model.SameProvider(named, s.EmbeddingModel) {
		endpoint.BaseURL, endpoint.APIKey, endpoint.APIKeyCommand = s.BaseURL, s.APIKey, s.APIKeyCommand
	}
	source, err := embed.Locate(embed.Options{Name: s.EmbeddingModel, Dir: filepath.Join(e.CacheDir, "models"), Getenv: getenv, Endpoint: endpoint})
	if err != nil {
		e.embedding.err = fmt.Errorf("embedding_model: %w", err)
		return
	}
	e.embedding.source = source
}

// Embedding contacts nothing, and does not open the model.
func (e *Engine) Embedding() Embedding {
	source := e.embedding.source
	switch {
	case e.embedding.err != nil:
		return Embedding{Model: e.Settings.EmbeddingModel, State: EmbeddingFailed, Err: e.embedding.err}
	case source == nil:
		return Embedding{State: EmbeddingOff}
	case !source.IsFetched():
		return Embedding{Model: source.Name(), State: EmbeddingMissing, Host: source.Host(), DownloadBytes: source.DownloadBytes()}
	}
	return Embedding{Model: source.Name(), State: EmbeddingReady, Endpoint: source.Endpoint()}
}

// openVectors never downloads.
func (e *Engine) openVectors() (*semantic.Index, error) {
	m := &e.embedding
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.vectors == nil {
		opened, err := m.source.Open()
		if err != nil {
			return nil, err
		}
		m.vectors = semantic.Open(index.VectorsDir(e.indexDir), opened)
	}
	return m.vectors, nil
}

// Embed downloads the model if it is missing, and makes the vectors that the workspace lacks.
func (e *Engine) Embed(ctx context.Context, progress func(step string)) (*result.Semantic, error) {
	view, err := e.View(ctx, nil, progress)
	if err != nil {
		return nil, err
	}
	return e.EmbedView(ctx, view, progress)
}

// EmbedView is Embed for a view that is at hand.
func (e *Engine) EmbedView(ctx context.Context, view *index.View, progress func(step string)) (*result.Semantic, error) {
	source := e.embedding.source
	if source == nil {
		return nil, cmp.Or(e.embedding.err, e.cacheError, errors.New("embedding_model is off"))
	}
	if progress == nil {
		progress = func(string) {}
	}
	shown := int64(-1)
	if _, err := source.Fetch(ctx, func(done, total int64) {
		if done/1e6 != shown && total > 0 {
			shown = done / 1e6
			progress(fmt.Sprintf("Downloading %s %s %d of %d MB", filepath.Base(source.Name()), bar(int(done>>10), int(total>>10)), shown, total/1e6))
		}
	}); err != nil {
		return nil, cmp.Or(ctx.Err(), err)
	}
	vectors, err := e.openVectors()
	if err != nil {
		return nil, err
	}
	how := semantic.Fill{Progress: func(c semantic.Coverage) {
		progress(fmt.Sprintf("Embedding %s %d of %d files", bar(c.Covered, c.Total), c.Covered, c.Total))
	}}
	if b := e.background; b != nil {
		how.Yield = func() { b.awaitIdle(ctx) }
	}
	if err := vectors.Fill(ctx, view, how); err != nil {
		return nil, cmp.Or(ctx.Err(), fmt.Errorf("the workspace could not be embedded: %w", err))
	}
	e.embedding.fillError.Store(nil)
	coverage := vectors.Coverage(view)
	return &result.Semantic{Model: source.Name(), Covered: coverage.Covered, Total: coverage.Total}, nil
}

// embedInBackground fills in vectors until a newer view is waiting. To name a
// model in the settings is to ask for its download.
func (e *Engine) embedInBackground(ctx context.Context, view *index.View) {
	b, m := e.background, &e.embedding
	if m.source == nil || !m.source.IsFetched() && e.Settings.EmbeddingModel == "" {
		return
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	var vectors *semantic.Index
	var err error
	if !m.source.IsFetched() {
		_, err = m.source.Fetch(ctx, func(int64, int64) {})
	}
	if err == nil {
		vectors, err = e.openVectors()
	}
	if err == nil {
		err = vectors.Fill(ctx, view, semantic.Fill{Yield: func() {
			if b.awaitIdle(ctx); len(b.views) > 0 {
				cancel()
			}
		}})
	}
	if ctx.Err() == nil {
		m.fillError.Store(&err)
	}
}

// TryEmbedding has a model that is ready embed one word, and says where it ran.
func (e *Engine) TryEmbedding(ctx context.Context) (where string, err error) {
	ctx, cancel := context.WithTimeout(ctx, 30*time.Second)
	defer cancel()
	opened, err := e.embedding.source.Open()
	if err == nil {
		_, err = opened.Embed(ctx, []embed.Text{{Text: "ready", MaxTokens: 8}})
	}
	if endpoint := e.embedding.source.Endpoint(); endpoint != "" {
		return "answers at " + endpoint, err
	}
	return fmt.Sprintf("runs here with %s instructions", kernel.Instructions()), err
}
