package job_test

import (
	"context"
	"fmt"
	"strings"
	"sync"
	"testing"
	"testing/synctest"

	"isolate-ls/internal/job"
	"isolate-ls/internal/job/jobtest"
	"isolate-ls/internal/model"
	"isolate-ls/internal/subagent"
)

// A gatedModel reports nothing, each time that it is let.
type gatedModel struct {
	profile model.Profile
	asked   chan struct{}
	let     chan struct{}
}

func (gatedModel) Name() string                            { return "gated" }
func (m gatedModel) Profile(context.Context) model.Profile { return m.profile }

func (m gatedModel) Complete(context.Context, model.Request) (model.Reply, error) {
	m.asked <- struct{}{}
	<-m.let
	return model.Reply{Message: model.Message{Role: model.Assistant, Text: `{"answer":"No.","findings":[]}`}}, nil
}

func TestSiblingsArePaced(t *testing.T) {
	const siblings = 4
	long := strings.Repeat("A long prompt. ", 400)
	for name, c := range map[string]struct {
		profile model.Profile
		prompt  string
		// asked is how many requests have come at first, and after one reply.
		asked [2]int
	}{
		"by the server's slots":         {model.Profile{Local: true, Slots: 2}, long, [2]int{2, 3}},
		"to warm a hosted cache":        {model.Profile{}, long, [2]int{1, 4}},
		"not for a prefix too short":    {model.Profile{}, "Short.", [2]int{4, 4}},
		"not for a local server's sake": {model.Profile{Local: true}, long, [2]int{4, 4}},
	} {
		t.Run(name, func(t *testing.T) {
			r := jobtest.New(t, nil)
			j, err := job.Start(t.Context(), r.JobEnv())
			if err != nil {
				t.Fatal(err)
			}
			synctest.Test(t, func(t *testing.T) {
				m := gatedModel{c.profile, make(chan struct{}, siblings), make(chan struct{})}
				j.Model = m
				var group sync.WaitGroup
				for n := range siblings {
					group.Go(func() {
						task := j.Task(subagent.Agent{Prompt: c.prompt}, subagent.Brief{Goal: fmt.Sprint(n)}, c.profile)
						if _, err := j.Explore(t.Context(), task, true); err != nil {
							t.Error(err)
						}
					})
				}
				synctest.Wait()
				got := [2]int{len(m.asked)}
				m.let <- struct{}{}
				synctest.Wait()
				if got[1] = len(m.asked); got != c.asked {
					t.Errorf("asked = %v, want %v", got, c.asked)
				}
				close(m.let)
				group.Wait()
			})
		})
	}
}
