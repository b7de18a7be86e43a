// Package mcp serves the jobs as tools over the Model Context Protocol.
package mcp

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"isolate-ls/internal/engine"
	"isolate-ls/internal/job"
	"isolate-ls/internal/parallel"
	"isolate-ls/internal/redact"
	"isolate-ls/internal/render"
	"isolate-ls/internal/result"
	"isolate-ls/internal/toolcall"
)

const (
	maxMessageBytes = 64 << 20
	// usualPatience is under the 60 seconds after which many clients give a call up.
	usualPatience = 50 * time.Second
	usualKeep     = 5 * time.Minute

	instructions = "These tools read the repository outside your context and return a few lines. Results are hypotheses: read the lines they name before you edit."
	stillWorking = "Still working (%s). Call %s again with the same arguments for the result; the work goes on meanwhile."
)

// Options say what a server works with.
type Options struct {
	Version string
	// Engine is asked for each call, so that a change of settings holds from the next.
	// An empty root is the one that the server was started with.
	Engine func(root string) (*engine.Engine, error)
	// Log takes what is for the person: receipts and warnings. It is called from any goroutine.
	Log func(string)

	// patience is how long one call waits for its job, and keep how long a job
	// then waits for the next. Only tests set them.
	patience, keep time.Duration
}

type server struct {
	Options
	tasks *tasks
}

// Serve answers one client until its input or ctx ends, and then stops every job.
func Serve(ctx context.Context, in io.Reader, out io.Writer, options Options) error {
	options.patience = cmp.Or(options.patience, usualPatience)
	s := &server{Options: options, tasks: newTasks(ctx, cmp.Or(options.keep, usualKeep))}
	defer s.tasks.stop()

	host := sdk.NewServer(&sdk.Implementation{Name: "isolate-ls", Version: options.Version}, &sdk.ServerOptions{
		Instructions: instructions, Capabilities: &sdk.ServerCapabilities{Tools: &sdk.ToolCapabilities{}},
	})
	for _, tool := range toolcall.Tools() {
		host.AddTool(&sdk.Tool{
			Name: tool.Name, Description: tool.Tool.Description, InputSchema: toolcall.Schema(tool),
			Annotations: &sdk.ToolAnnotations{ReadOnlyHint: true, IdempotentHint: true, OpenWorldHint: new(false)},
		}, s.call)
	}
	err := host.Run(ctx, &sdk.IOTransport{Reader: io.NopCloser(in), Writer: unclosed{out}, MaxLineLength: maxMessageBytes})
	if ctx.Err() != nil || errors.Is(err, io.EOF) {
		return nil
	}
	return err
}

type unclosed struct{ io.Writer }

func (unclosed) Close() error { return nil }

// call answers with text alone: given structured content too, some clients
// show their model only that, and others both.
func (s *server) call(ctx context.Context, request *sdk.CallToolRequest) (*sdk.CallToolResult, error) {
	var text string
	err := parallel.Catch(func() error {
		e, err := s.engineFor(request)
		if err == nil {
			text, err = s.answer(ctx, request, e)
		}
		return err
	})
	if crash, ok := errors.AsType[*parallel.Panic](err); ok {
		s.Log(fmt.Sprintf("%v\n%s", crash, crash.Stack))
	}
	if errors.Is(err, errAskForRoots) {
		return askForRoots(), nil
	}
	if ctx.Err() != nil {
		return nil, ctx.Err()
	} else if err != nil {
		text = toolcall.ErrorForModel(err)
	}
	return &sdk.CallToolResult{Content: []sdk.Content{&sdk.TextContent{Text: text}}, IsError: err != nil}, nil
}

func (s *server) answer(ctx context.Context, request *sdk.CallToolRequest, e *engine.Engine) (string, error) {
	call, err := toolcall.New(request.Params.Name, request.Params.Arguments)
	if err != nil {
		return "", err
	}
	j := s.tasks.join(e.Workspace().Root()+call.Key(), func(ctx context.Context, progress func(string)) (string, error) {
		return s.run(ctx, call, job.Env{Engine: e, Progress: func(step string) { progress(redact.Text(step)) }})
	})
	willReturn := false
	defer func() { s.tasks.leave(j, willReturn) }()

	impatient := time.After(s.patience)
	for told := 0; ; {
		step, steps, changed := j.latest()
		if token := request.Params.GetProgressToken(); token != nil && steps > told {
			// If this fails the client is gone, which ends ctx.
			_ = request.Session.NotifyProgress(ctx, &sdk.ProgressNotificationParams{ProgressToken: token, Progress: float64(steps), Message: step})
			told = steps
		}
		select {
		case <-changed:
		case <-j.done:
			return j.text, j.err
		case <-ctx.Done():
			return "", ctx.Err()
		case <-impatient:
			willReturn = true
			return fmt.Sprintf(stillWorking, time.Since(j.started).Round(time.Second), call.Name), nil
		}
	}
}

func (s *server) run(ctx context.Context, call *toolcall.Call, env job.Env) (text string, err error) {
	var res *result.Result
	if err := parallel.Catch(func() error { res, text, err = call.Run(ctx, env); return err }); err != nil {
		return "", err
	}
	for _, warning := range res.Warnings {
		s.Log("warning: " + warning)
	}
	s.Log(call.Name + ": " + render.Receipt(res.Receipt))
	return text, nil
}
