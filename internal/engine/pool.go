package engine

import (
	"maps"
	"reflect"
	"slices"
	"sync"

	"isolate-ls/internal/config"
	"isolate-ls/internal/model"
)

// A Pool keeps an engine for each root, for a program that runs long. Its engines
// watch their files, and index ahead while no job runs. A running job goes on
// with the engine that it has, whatever becomes of that.
type Pool struct {
	mu      sync.Mutex
	options Options
	byRoot  map[string]*slot
	// closing counts the slots being closed, which may wait for a walk.
	closing sync.WaitGroup
}

// A slot has its own lock, so that starting one engine holds up no other.
type slot struct {
	mu      sync.Mutex
	options Options
	engine  *Engine
}

// NewPool does nothing until it is asked for an engine. It ignores options.Root.
func NewPool(options Options) *Pool {
	options.watch = true
	return &Pool{options: options, byRoot: map[string]*slot{}}
}

// Get returns a new engine if the settings have changed, so that a new exclude
// holds from the next job on.
func (p *Pool) Get(root string) (*Engine, error) {
	p.mu.Lock()
	s := p.byRoot[root]
	if s == nil {
		s = &slot{options: p.options}
		s.options.Root, p.byRoot[root] = root, s
	}
	p.mu.Unlock()

	s.mu.Lock()
	defer s.mu.Unlock()
	if old := s.engine; old != nil {
		settings, warnings, err := config.Load(root, old.workspace.Getenv, s.options.Overrides...)
		if err == nil && reflect.DeepEqual(settings, old.Settings) && slices.Equal(warnings, old.warnings) {
			return old, nil
		}
		s.release()
	}
	var err error
	s.engine, err = New(s.options)
	return s.engine, err
}

// Configure has later jobs run with these settings, and this model if it is not nil.
func (p *Pool) Configure(overrides []config.Layer, m model.Model) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.options.Overrides, p.options.Model = overrides, m
	p.forget(anyRoot)
}

// Forget ends the watching of the chosen roots, until a job needs one again.
func (p *Pool) Forget(chosen func(root string) bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.forget(chosen)
}

// Roots lists those that have an engine.
func (p *Pool) Roots() []string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return slices.Sorted(maps.Keys(p.byRoot))
}

// Close returns once no engine works in the background. Get goes on working,
// with engines that do not watch.
func (p *Pool) Close() {
	p.mu.Lock()
	p.forget(anyRoot)
	p.options.watch = false
	p.mu.Unlock()
	p.closing.Wait()
}

func anyRoot(string) bool { return true }

func (p *Pool) forget(chosen func(root string) bool) {
	for root, s := range p.byRoot {
		if p.options.watch && chosen(root) {
			delete(p.byRoot, root)
			p.closing.Go(func() {
				s.mu.Lock()
				defer s.mu.Unlock()
				s.options.watch = false
				s.release()
			})
		}
	}
}

func (s *slot) release() {
	if s.engine != nil {
		s.engine.background.stop()
		s.engine.workspace.Close()
	}
	s.engine = nil
}
