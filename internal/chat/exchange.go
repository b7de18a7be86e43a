package chat

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"isolate-ls/internal/engine"
	"isolate-ls/internal/job"
	"isolate-ls/internal/model"
	"isolate-ls/internal/redact"
	"isolate-ls/internal/workspace"
)

// An exchange is one Send under way.
type exchange struct {
	session *Session
	engine  *engine.Engine
	input   Input
	// c is the session's conversation, or a branch of it.
	c *conversation
	// typed is the input's text as it is stored and sent.
	typed string

	showMu sync.Mutex
	show   func(Event)
	jobs   atomic.Int32

	// These are set by prepare, once the model is to be asked.
	model   model.Model
	profile model.Profile
	reader  *job.Job // for the reading that the chat does itself
	// spent counts tokens against the turn's limit.
	spent atomic.Int64
	// hasSpoken says that some text has been shown.
	hasSpoken bool
}

// Neither takes a path such as /usr/bin or a package such as @types/node.
var (
	slashCommand = regexp.MustCompile(`^/([a-zA-Z]+)(?:\s+|$)`)
	agentMention = regexp.MustCompile(`^@[\pL\pN._#+-]+(?:[\s:,]|$)`)
)

func (x *exchange) run(ctx context.Context) error {
	text := workspace.NewDocument("", x.input.Text).Text
	if text = strings.Trim(text, "\n"); !strings.Contains(text, "\n") {
		text = strings.TrimSpace(text) // pasted code keeps its indent
	}
	isBlank := strings.TrimSpace(text) == ""
	switch {
	case len(text) > job.MaxBriefBytes:
		return job.BadInput("the message is over the limit of %d KiB", job.MaxBriefBytes>>10)
	case isBlank && len(x.input.Attached) == 0:
		return job.BadInput("the message is empty")
	}
	x.typed = redact.Text(text)
	if err := x.attach(); err != nil || isBlank {
		return err
	}
	if match := slashCommand.FindStringSubmatch(text); match != nil && !x.input.Literal {
		at := slices.IndexFunc(commands(), func(c command) bool { return c.Name == strings.ToLower(match[1]) })
		if at < 0 {
			return job.BadInput("there is no command /%s: see /help", match[1])
		}
		return commands()[at].call(ctx, x, strings.TrimSpace(text[len(match[0]):]))
	}
	if agentMention.MatchString(text) && !x.input.Literal {
		return x.askAgent(ctx, text)
	}
	return x.converse(ctx, text)
}

func (x *exchange) emit(event Event) {
	x.showMu.Lock()
	defer x.showMu.Unlock()
	x.show(event)
}

func (x *exchange) notify(format string, values ...any) {
	x.emit(Event{Kind: Notice, Text: fmt.Sprintf(format, values...)})
}

func (x *exchange) passOnNotices() {
	for _, notice := range x.session.notices {
		x.notify("%s", notice)
	}
	x.session.notices = nil
}

// progress returns the number of a new job, and what tells its steps.
func (x *exchange) progress() (number int, tell func(string)) {
	number = int(x.jobs.Add(1))
	return number, func(step string) { x.emit(Event{Kind: Progress, Job: number, Text: step}) }
}

func (x *exchange) step(text string) { x.emit(Event{Kind: Progress, Text: text}) }

func (x *exchange) env(ctx context.Context, progress func(string)) job.Env {
	return job.Env{
		Engine: x.engine, Buffers: x.input.Buffers, Progress: progress,
		ReadFile: func(name string, limit int) (string, error) { return readText(ctx, x.engine, name, limit) },
	}
}

// perform shows the person a job's steps and its whole result.
func (x *exchange) perform(ctx context.Context, title string, request job.Request) (*finished, error) {
	title = titleOf(redact.Text(title))
	number, tell := x.progress()
	tell(title)
	res, err := request.Run(ctx, x.env(ctx, tell))
	if err != nil {
		return nil, err
	}
	x.emit(Event{Kind: Finished, Job: number, Text: title, Result: res, Delegated: x.model != nil})
	for _, warning := range res.Warnings {
		x.notify("Warning: %s", warning)
	}
	if m := res.Receipt.Model; m != nil && m.InputTokens != nil && m.OutputTokens != nil {
		x.spent.Add(int64(*m.InputTokens + *m.OutputTokens))
	} else if m != nil {
		x.spent.Add(int64(res.Receipt.ReadTokens))
	}
	return newFinished(title, res), nil
}
