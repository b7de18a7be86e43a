package lsp

import (
	"context"
	"crypto/rand"
	"sync"

	"go.lsp.dev/protocol"
)

// stepLength is how many characters of a step are shown.
const stepLength = 200

// progress reports one job's steps. With no token they go to the editor's log.
type progress struct {
	server  *server
	token   protocol.ProgressToken
	release func()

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

// beginProgress returns a context that ends if the user cancels the progress.
// The caller must call end.
func (s *server) beginProgress(ctx context.Context, token protocol.ProgressToken, title string) (context.Context, *progress) {
	p := &progress{server: s, token: token, release: func() {}}
	if token != nil {
		ctx, p.release = s.cancellable(ctx, token)
	}
	p.send(title, &protocol.WorkDoneProgressBegin{Kind: "begin", Title: plain(title), Cancellable: new(true)})
	return ctx, p
}

func (p *progress) report(step string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if !p.ended {
		step = plain(clip(step, stepLength))
		p.send(step, &protocol.WorkDoneProgressReport{Kind: "report", Message: &step, Cancellable: new(true)})
	}
}

// end also logs the outcome, since progress vanishes from the screen at once.
func (p *progress) end(outcome string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.ended = true
	p.release()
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

func (s *server) cancelProgress(params *protocol.WorkDoneProgressCancelParams) error {
	s.cancel(params.Token)
	return nil
}
