package cli

import (
	"fmt"
	"strings"

	"isolate-ls/internal/chat"
	"isolate-ls/internal/job"
	"isolate-ls/internal/render"
	"isolate-ls/internal/workspace"
)

const (
	indent = "  "
	// placesShown is how many findings of a delegated job the person sees.
	placesShown = 3
)

// A screen shows one turn's events. Answers and what the person asked for go
// to stdout, and all else to stderr.
type screen struct {
	*talk
	progress *progress
	// begun holds the jobs whose title has been shown.
	begun map[int]bool
	// line is the unfinished line of the answer.
	line   strings.Builder
	status int
}

func (k *talk) newScreen() *screen { return &screen{talk: k, begun: map[int]bool{}} }

func (s *screen) show(event chat.Event) {
	switch event.Kind {
	case chat.Text:
		s.stream(event.Text)
	case chat.Progress:
		if event.Job > 0 && !s.begun[event.Job] {
			s.begun[event.Job] = true
			s.remark("→ " + event.Text)
		}
		s.wait(event.Text)
	case chat.Finished:
		if event.Delegated {
			s.summarise(event)
			s.wait("Thinking")
		} else {
			s.write(s.render(s.engine, event.Result, render.Text))
		}
	case chat.Listing, chat.Explored:
		s.write(workspace.Printable(event.Text))
	case chat.Switched:
		s.remark(event.Text)
		if s.widthOf(s.Err) > 0 {
			s.replay()
		}
	default:
		s.tell(render.Yellow, event.Text)
	}
}

func (s *screen) wait(step string) {
	if s.progress == nil {
		s.endLine()
		s.progress = s.startProgress(step)
	} else {
		s.progress.tell(step)
	}
}

func (s *screen) stopWaiting() {
	if s.progress != nil {
		s.progress.stop()
		s.progress = nil
	}
}

// stream prints at once, unless a CI runner is listening: its commands show only in whole lines.
func (s *screen) stream(piece string) {
	s.stopWaiting()
	piece = workspace.Printable(strings.ReplaceAll(piece, "\r", ""))
	if s.line.Len() == 0 && piece == "\n\n" {
		piece = "\n" // the line was ended for a remark
	}
	var ended string
	end := strings.LastIndex(piece, "\n") + 1
	if end > 0 {
		ended = s.line.String() + piece[:end]
		s.line.Reset()
	}
	if s.line.WriteString(piece[end:]); s.isInCI() {
		piece = ended
	}
	s.put(piece)
}

func (s *screen) isInCI() bool { return s.defused("::") != "::" }

func (s *screen) put(text string) {
	if s.status == job.ExitFound {
		s.status = s.print(text, job.ExitFound)
	}
}

func (s *screen) endLine() {
	if s.stopWaiting(); s.line.Len() > 0 {
		s.stream("\n")
	}
}

func (s *screen) write(lines string) {
	s.endLine()
	s.put(lines)
}

// finish returns the exit status for what was written.
func (s *screen) finish() int {
	s.endLine()
	return s.status
}

func (s *screen) tell(in render.Style, text string) {
	s.endLine()
	_, _ = fmt.Fprintln(s.Err, s.screenOf(s.Err).Paint(in, s.defused(render.Inert(text))))
}

func (s *screen) remark(text string) { s.tell(render.Dim, text) }

// summarise gives a result's places and receipt, for the person to check the model by.
func (s *screen) summarise(event chat.Event) {
	s.remark("← " + event.Text + " " + strings.TrimSpace(render.StatusLabel(event.Result.Status)))
	for _, f := range event.Result.Findings[:min(len(event.Result.Findings), placesShown)] {
		s.remark(fmt.Sprintf("%s%s:%d %s [%s %s]", indent, s.screenOf(s.Out).Path(s.engine.Workspace().Root(), f.Path), f.StartLine, f.Symbol, f.State, f.ID))
	}
	s.remark(indent + render.Receipt(event.Result.Receipt))
}

// recap says where the person is, and what was said last.
func (s *screen) recap() {
	m, _ := chat.Model(s.engine) // the session was opened with it
	s.remark(fmt.Sprintf("%s · %s · /help · Ctrl-C ends a turn, Ctrl-D the chat", s.session.Name(), m.Name()))
	s.replay()
}

func (s *screen) replay() {
	const lastEvents = 12
	events, err := chat.History(s.engine, s.session.Name())
	if err != nil {
		s.tell(render.Yellow, err.Error())
	}
	if earlier := len(events) - lastEvents; earlier > 0 {
		for earlier > 0 && events[earlier].Kind != chat.Typed {
			earlier--
		}
		events = events[earlier:]
		if earlier > 0 {
			s.remark("…")
		}
	}
	for _, event := range events {
		switch event.Kind {
		case chat.Typed:
			s.tell(render.Bold, prompt+render.Headline(event.Text))
		case chat.Finished:
			s.summarise(event)
		default:
			s.show(event)
		}
	}
}
