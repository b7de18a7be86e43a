package session

import (
	"cmp"
	"context"
	"errors"
	"strings"
	"sync"

	"isolate-ls/internal/finding"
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

// A verdictQueue has verdicts recorded in the order given.
type verdictQueue struct {
	mu sync.Mutex
	// last is closed once the latest is recorded.
	last chan struct{}
}

// Judge returns at once. A verdict that was given is recorded even if the session then ends.
func (t *Target) Judge(state finding.State) {
	queue, recorded := &t.session.verdicts, make(chan struct{})
	queue.mu.Lock()
	earlier := queue.last
	queue.last = recorded
	queue.mu.Unlock()
	t.session.client.Go(func() error {
		defer close(recorded)
		if earlier != nil {
			<-earlier
		}
		_, _, err := t.run(context.WithoutCancel(t.session.work), &verdict.Judge{ID: t.id, Verdict: state})
		return err
	})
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
