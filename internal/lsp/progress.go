package lsp

import (
	"context"
	"crypto/rand"
	"errors"
	"sync"

	"go.lsp.dev/protocol"

	"isolate-ls/internal/render"
	"isolate-ls/internal/result"
)

// stepLength is how many characters of a step are shown.
const stepLength = 200

// progress reports one job's steps. With no token they go to the editor's log.
type progress struct {
	server *server
	token  protocol.ProgressToken

	mu    sync.Mutex // keeps a late step from following the end
	ended bool
}

// newToken asks the editor to make room for a job's progress. It returns nil if
// the editor cannot show any.
func (s *server) newToken(ctx context.Context) protocol.ProgressToken {
	if !s.client.progress {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, s.timing.reply)
	defer cancel()
	params := &protocol.WorkDoneProgressCreateParams{Token: protocol.String("isolate-" + rand.Text())}
	if _, err := s.conn.Call(ctx, protocol.MethodWindowWorkDoneProgressCreate, params, nil); err != nil {
		return nil
	}
	return params.Token
}

// withProgress shows work's steps and then its receipt, if it has a result. Its context ends if the user cancels the progress.
func (s *server) withProgress(ctx context.Context, token protocol.ProgressToken, title string,
	work func(ctx context.Context, step func(string)) (*result.Result, error),
) error {
	if token != nil {
		var release func()
		ctx, release = s.cancellable(ctx, token)
		defer release()
	}
	p, last := &progress{server: s, token: token}, "Failed"
	p.send(title, &protocol.WorkDoneProgressBegin{Kind: "begin", Title: plain(title), Cancellable: new(true)})
	defer func() { p.end(last) }()

	res, err := work(ctx, p.report)
	switch {
	case err == nil && res == nil:
		last = "Done"
	case err == nil:
		last = render.Receipt(res.Receipt)
	case errors.Is(err, context.Canceled):
		last = "Cancelled"
	}
	return err
}

func (p *progress) report(step string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if !p.ended {
		step = plain(render.Clip(step, stepLength))
		p.send(step, &protocol.WorkDoneProgressReport{Kind: "report", Message: &step, Cancellable: new(true)})
	}
}

// end also logs the outcome, since progress vanishes from the screen at once.
func (p *progress) end(outcome string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.ended = true
	if p.token != nil {
		p.server.record(outcome)
	}
	p.send(outcome, &protocol.WorkDoneProgressEnd{Kind: "end", Message: new(plain(outcome))})
}

func (p *progress) send(text string, value any) {
	if p.token == nil {
		p.server.record(text)
		return
	}
	encoded, err := protocol.Marshal(value)
	if err != nil {
		p.server.log.Printf("encoding progress: %v", err)
		return
	}
	p.server.notify(protocol.MethodProgress, &protocol.ProgressParams{Token: p.token, Value: encoded})
}
