package session

import (
	"context"
	"slices"
	"sync"
	"testing"
	"time"

	"isolate-ls/internal/finding"
	"isolate-ls/internal/job"
	"isolate-ls/internal/job/find"
	"isolate-ls/internal/job/jobtest"
)

// A rig is a session over jobtest's workspace, and its client. Markers follow
// their code only when a test calls follow.
type rig struct {
	*Session
	t    *testing.T
	root string

	tasks  sync.WaitGroup
	failed chan error
	mu     sync.Mutex
	open   map[string]string
}

func newRig(t *testing.T) *rig {
	t.Helper()
	jobs := jobtest.New(t, jobtest.ReadThenReport())
	work, stop := context.WithCancel(t.Context())
	r := &rig{t: t, root: jobs.Root, failed: make(chan error, 1)}
	r.Session = New(work, r, jobs.Options().Getenv, time.Hour)
	r.AddFolder(r.root)
	t.Cleanup(func() {
		stop()
		r.tasks.Wait()
		r.Engines.Close()
	})
	return r
}

func (r *rig) Editor() Editor {
	r.mu.Lock()
	defer r.mu.Unlock()
	return Editor{Open: r.open}
}

func (r *rig) ShowMarkers([]Marker) {}
func (r *rig) Peer() job.Peer       { return nil }

func (r *rig) Notify(level Level, text string) {
	if level != Info {
		r.t.Errorf("the user was told %q", text)
	}
}

func (r *rig) Go(task func() error) {
	r.tasks.Go(func() {
		if err := task(); err != nil {
			r.failed <- err
		}
	})
}

func (r *rig) edit(file, text string) {
	r.mu.Lock()
	r.open = map[string]string{file: text}
	r.mu.Unlock()
	r.follow()
}

// start gives a find its turn, and leaves running it to the caller.
func (r *rig) start(name string, stop context.CancelFunc) *Job {
	r.t.Helper()
	j, err := r.NewJob(find.Spec, &find.Request{Brief: find.Brief{Query: name, Top: 1}}, job.Cursor{})
	if err != nil {
		r.t.Fatal(err)
	}
	j.TakeTurn(stop)
	return j
}

func (r *rig) run(j *Job) *Answer {
	r.t.Helper()
	a, err := j.Run(r.t.Context(), nil, func() {})
	if err != nil {
		r.t.Fatal(err)
	}
	return a
}

func (r *rig) find(name string) Marker {
	r.t.Helper()
	return r.run(r.start(name, nil)).Markers[0]
}

// await starts a change of verdict, and waits for its end.
func (r *rig) await(start func(done func(Marker))) error {
	ended := make(chan struct{})
	start(func(Marker) { close(ended) })
	select {
	case <-ended:
		return nil
	case err := <-r.failed:
		return err
	}
}

func (r *rig) judge(m Marker, state finding.State) {
	r.t.Helper()
	target, err := r.Target(m.ID, "")
	if err == nil {
		err = r.await(func(done func(Marker)) { target.Judge(state, done) })
	}
	if err != nil {
		r.t.Fatal(err)
	}
}

func (r *rig) undo() error {
	return r.await(func(done func(Marker)) { r.Undo("", done) })
}

// expect checks the markers on show, each as its symbol and state.
func (r *rig) expect(want ...string) {
	r.t.Helper()
	var got []string
	for _, m := range r.markers.all() {
		got = append(got, m.Symbol+" "+string(m.State))
	}
	if !slices.Equal(got, want) {
		r.t.Fatalf("the markers are %q, want %q", got, want)
	}
}
