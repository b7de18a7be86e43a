package lsp

import (
	"errors"
	"sync"
	"sync/atomic"

	"isolate-ls/internal/config"
	"isolate-ls/internal/engine"
)

// engines keeps one engine for each root, made when first needed.
type engines struct {
	getenv func(string) string

	mu     sync.Mutex
	layers []config.Layer
	byRoot map[string]*sharedEngine
}

// A sharedEngine closes when its last holder lets go, so that new settings do
// not pull it from under a running job.
type sharedEngine struct {
	*engine.Engine
	holders atomic.Int32
}

func (e *sharedEngine) release() error {
	if e.holders.Add(-1) > 0 {
		return nil
	}
	return e.Close()
}

// acquire returns root's engine, which the caller must release.
func (e *engines) acquire(root string) (*sharedEngine, error) {
	e.mu.Lock()
	defer e.mu.Unlock()
	shared, ok := e.byRoot[root]
	if !ok {
		made, err := engine.New(engine.Options{Root: root, Getenv: e.getenv, Overrides: e.layers})
		if err != nil {
			return nil, err
		}
		shared = &sharedEngine{Engine: made}
		shared.holders.Add(1)
		e.byRoot[root] = shared
	}
	shared.holders.Add(1)
	return shared, nil
}

// configure has later jobs run with these settings.
func (e *engines) configure(layers []config.Layer) error {
	e.mu.Lock()
	e.layers = layers
	e.mu.Unlock()
	return e.retireAll()
}

func (e *engines) retireAll() error {
	e.mu.Lock()
	retired := e.byRoot
	e.byRoot = map[string]*sharedEngine{}
	e.mu.Unlock()

	var errs []error
	for _, shared := range retired {
		errs = append(errs, shared.release())
	}
	return errors.Join(errs...)
}

func (e *engines) retire(root string) error {
	e.mu.Lock()
	shared, ok := e.byRoot[root]
	delete(e.byRoot, root)
	e.mu.Unlock()
	if !ok {
		return nil
	}
	return shared.release()
}
