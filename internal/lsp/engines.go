package lsp

import (
	"sync"

	"isolate-ls/internal/config"
	"isolate-ls/internal/engine"
	"isolate-ls/internal/model"
)

// engines keeps one engine for each root, made when first needed and again when
// its settings change. A running job goes on with the engine that it has.
type engines struct {
	getenv func(string) string

	mu     sync.Mutex
	layers []config.Layer
	model  model.Model // the editor's own; may be nil
	byRoot map[string]*engine.Keeper
	closed bool
	// retiring counts the keepers being closed, which may wait for a walk.
	retiring sync.WaitGroup
}

func (e *engines) get(root string) (*engine.Engine, error) {
	e.mu.Lock()
	keeper := e.byRoot[root]
	if keeper == nil {
		keeper = engine.NewKeeper(engine.Options{Root: root, Getenv: e.getenv, Overrides: e.layers, Model: e.model})
		if e.byRoot[root] = keeper; e.closed {
			keeper.Close()
		}
	}
	e.mu.Unlock()
	return keeper.Engine()
}

// configure has later jobs run with these settings.
func (e *engines) configure(layers []config.Layer, editors model.Model) {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.layers, e.model = layers, editors
	e.retire(anyRoot)
}

// forget ends the watching of the chosen roots, until a job needs one again.
func (e *engines) forget(chosen func(root string) bool) {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.retire(chosen)
}

func anyRoot(string) bool { return true }

func (e *engines) retire(chosen func(root string) bool) {
	for root, keeper := range e.byRoot {
		if !e.closed && chosen(root) {
			e.retiring.Go(keeper.Close)
			delete(e.byRoot, root)
		}
	}
}

// close returns once no engine works in the background.
func (e *engines) close() {
	e.mu.Lock()
	e.retire(anyRoot)
	e.closed = true
	e.mu.Unlock()
	e.retiring.Wait()
}
