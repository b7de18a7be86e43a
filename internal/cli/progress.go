package cli

import (
	"fmt"
	"io"
	"sync"
	"time"

	"isolate-ls/internal/render"
)

// quietFor is how long a job may run before it says what it is doing.
const quietFor = time.Second

// A progress shows a job's latest step on stderr: on a terminal in one line
// that is rewritten and then erased, elsewhere a line for each step.
type progress struct {
	defused func(string) string
	out     io.Writer
	width   int
	timer   *time.Timer

	mu             sync.Mutex
	step           string
	shown, stopped bool
}

func (t Terminal) startProgress(step string) *progress {
	p := &progress{defused: t.defused, out: t.Err, width: t.widthOf(t.Err), step: step}
	p.timer = time.AfterFunc(quietFor, p.reveal)
	return p
}

func (p *progress) reveal() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.shown = !p.stopped
	p.draw()
}

func (p *progress) tell(step string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.step = step
	p.draw()
}

func (p *progress) draw() {
	switch {
	case !p.shown:
	case p.width > 0:
		_, _ = fmt.Fprint(p.out, "\r\x1b[K", render.Shorten(render.Inert(p.step)+"…", p.width-1))
	default:
		_, _ = fmt.Fprintln(p.out, p.defused(render.Inert(p.step))+"…")
	}
}

func (p *progress) stop() {
	p.timer.Stop()
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.shown && p.width > 0 {
		_, _ = fmt.Fprint(p.out, "\r\x1b[K")
	}
	p.shown, p.stopped = false, true
}
