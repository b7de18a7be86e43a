package lsp

import (
	"context"
	"errors"
	"sync"
	"time"
)

// tasks counts the work that an exit waits for. Unlike with a WaitGroup, more
// may start while someone waits.
type tasks struct {
	mu      sync.Mutex
	count   int
	waiting []chan struct{}
}

func (t *tasks) start() (done func()) {
	t.add(1)
	return func() { t.add(-1) }
}

// idle is closed as soon as no task runs.
func (t *tasks) idle() <-chan struct{} {
	idle := make(chan struct{})
	t.mu.Lock()
	t.waiting = append(t.waiting, idle)
	t.mu.Unlock()
	t.add(0)
	return idle
}

func (t *tasks) add(delta int) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.count += delta; t.count == 0 {
		for _, idle := range t.waiting {
			close(idle)
		}
		t.waiting = nil
	}
}

// background is Go for a task that has no error.
func (s *server) background(task func()) { s.Go(func() error { task(); return nil }) }

// Go runs a task that outlives its request. A panic ends only the task.
func (s *server) Go(task func() error) {
	done := s.tasks.start()
	go func() {
		defer done()
		if err := s.guard(task); err != nil && !errors.Is(err, context.Canceled) {
			s.showError(err)
		}
	}()
}

func (s *server) drain() {
	select {
	case <-s.tasks.idle():
	case <-time.After(s.timing.drain):
		s.log.Print("exiting with a job still running")
	}
}
