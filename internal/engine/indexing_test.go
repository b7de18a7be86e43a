package engine

import (
	"testing"

	"isolate-ls/internal/index"
)

// Waiting gives the engine a background that never works, and counts the views that wait for it.
func (e *Engine) Waiting() func() int {
	e.background = &background{views: make(chan *index.View, 1)}
	return func() int { return len(e.background.views) }
}

func TestAProgressBarSpeaksOnlyWhenItGrows(t *testing.T) {
	var steps []string
	tell := progressBar("Parsing", func(step string) { steps = append(steps, step) })
	for done := range 1000 {
		tell(done+1, 1000)
	}
	if len(steps) != 20 || steps[4] != "Parsing [#####---------------] 250 of 1000 files" {
		t.Errorf("steps are %q", steps)
	}
}
