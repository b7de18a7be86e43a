package session

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"sync"

	"isolate-ls/internal/finding"
	"isolate-ls/internal/finding/store"
	"isolate-ls/internal/job"
	"isolate-ls/internal/job/verdict"
	"isolate-ls/internal/result"
)

// A Target is a finding's ID, with the editor as it stood when that was named.
type Target struct {
	session *Session
	id      string
	editor  Editor
	roots   []string // the likeliest first
}

// Target does not wait. file picks the folder, should two of them know the ID.
func (s *Session) Target(id, file string) (t *Target, err error) {
	if strings.TrimSpace(id) == "" {
		return nil, job.BadInput("the id is empty: name a finding")
	}
	t = &Target{session: s, id: id, editor: s.client.Editor()}
	for _, m := range s.markers.all() {
		if m.ID == id {
			t.roots = append(t.roots, m.Folder.Root)
		}
	}
	if t.roots = closestFirst(t.roots, file); len(t.roots) == 0 {
		t.roots, err = s.Roots(cmp.Or(file, t.editor.Current))
	}
	return t, err
}

// Check spot-checks the finding, and returns it with its callers.
func (t *Target) Check(ctx context.Context) (Marker, *result.Result, error) {
	return t.run(ctx, &verdict.Check{IDs: []string{t.id}})
}

// maxUndos is how many of a session's verdicts can be undone.
const maxUndos = 100

// A verdictQueue has verdicts recorded in the order given.
type verdictQueue struct {
	mu sync.Mutex
	// last is closed once the latest is recorded.
	last chan struct{}
	// given are those that can be undone, oldest first.
	given []givenVerdict
}

type givenVerdict struct {
	Marker
	replaced []store.Record
}

// enqueue returns at once. A verdict that was given is recorded even if the session then ends.
func (s *Session) enqueue(record func(ctx context.Context) error) {
	queue, recorded := &s.verdicts, make(chan struct{})
	queue.mu.Lock()
	earlier := queue.last
	queue.last = recorded
	queue.mu.Unlock()
	s.client.Go(func() error {
		defer close(recorded)
		if earlier != nil {
			<-earlier
		}
		return record(context.WithoutCancel(s.work))
	})
}

// Judge returns at once, and calls done when the verdict is recorded.
func (t *Target) Judge(state finding.State, done func(Marker)) {
	t.session.enqueue(func(ctx context.Context) (err error) {
		var given givenVerdict
		request := &verdict.Judge{ID: t.id, Verdict: state, Replaced: func(records []store.Record) { given.replaced = records }}
		if given.Marker, _, err = t.run(ctx, request); err != nil {
			return err
		}
		queue := &t.session.verdicts
		given.State = state // even if its code is gone
		queue.mu.Lock()
		queue.given = append(queue.given[max(0, len(queue.given)+1-maxUndos):], given)
		queue.mu.Unlock()
		done(given.Marker)
		return nil
	})
}

// Forget is Judge for taking the verdict back.
func (t *Target) Forget(done func(Marker)) {
	t.session.enqueue(func(ctx context.Context) error { return t.forget(ctx, nil, done) })
}

func (t *Target) forget(ctx context.Context, restore []store.Record, done func(Marker)) error {
	m, _, err := t.run(ctx, &verdict.Forget{ID: t.id, Restore: restore})
	if err != nil {
		return err
	}
	queue := &t.session.verdicts
	queue.mu.Lock()
	// With nothing restored, earlier verdicts on it are gone as well.
	for at := len(queue.given) - 1; at >= 0; at-- {
		if queue.given[at].key() == m.key() {
			if queue.given = slices.Delete(queue.given, at, at+1); len(restore) > 0 {
				break
			}
		}
	}
	queue.mu.Unlock()
	done(m)
	return nil
}

// Undo puts back what stood before the session's last verdict on a finding, or
// with no ID before its last verdict of all. It returns at once.
func (s *Session) Undo(id string, done func(Marker)) {
	editor := s.client.Editor()
	s.enqueue(func(ctx context.Context) error {
		last, found := s.verdicts.lastOn(id)
		if !found {
			return job.BadInput("there is no verdict to undo. Earlier ones are in the list of rejected findings")
		}
		target := &Target{session: s, id: last.ID, editor: editor, roots: []string{last.Folder.Root}}
		return target.forget(ctx, last.replaced, done)
	})
}

// LastVerdict returns the finding that Undo would be about.
func (s *Session) LastVerdict() (Marker, bool) {
	last, found := s.verdicts.lastOn("")
	return last.Marker, found
}

func (q *verdictQueue) lastOn(id string) (givenVerdict, bool) {
	q.mu.Lock()
	defer q.mu.Unlock()
	for _, given := range slices.Backward(q.given) {
		if id == "" || given.ID == id {
			return given, true
		}
	}
	return givenVerdict{}, false
}

// Rejected returns what was rejected in the folders, each folder's newest first.
func (s *Session) Rejected(ctx context.Context, editor Editor) (rejected []Marker, err error) {
	roots, err := s.Roots(editor.Current)
	if err != nil {
		return nil, err
	}
	opened, err := s.Open(editor, roots...)
	for _, in := range opened {
		res, err := verdict.Check{Rejected: true}.Run(ctx, in.Env)
		if err != nil {
			return nil, err
		}
		for _, f := range slices.Backward(res.Findings) {
			rejected = append(rejected, Marker{Finding: f, Folder: in})
		}
	}
	return rejected, err
}

// run does a job in the first root that knows the finding, and marks the outcome.
func (t *Target) run(ctx context.Context, request job.Request) (Marker, *result.Result, error) {
	opened, err := t.session.Open(t.editor, t.roots...)
	if err != nil {
		return Marker{}, nil, err
	}
	var refusals []error
	for _, in := range opened {
		res, err := request.Run(ctx, in.Env)
		if err == nil {
			m := Marker{Finding: res.Findings[0], Folder: in}
			t.session.remark(m)
			return m, res, nil
		}
		if _, refused := errors.AsType[*job.InputError](err); !refused {
			return Marker{}, nil, err
		}
		refusals = append(refusals, err)
	}
	return Marker{}, nil, refusals[0]
}
