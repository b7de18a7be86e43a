package lsp

import (
	"context"
	"errors"
	"fmt"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"isolate-ls/internal/job"
	"isolate-ls/internal/job/jobs"
	"isolate-ls/internal/parallel"
	"isolate-ls/internal/render"
)

// A handler answers one method. It must not wait; if its answer takes time, it
// returns a deferred.
type handler func(params []byte) (any, error)

// A deferred is the slow part of a request. It runs beside later messages, and
// its context ends when the request is cancelled.
type deferred func(ctx context.Context) (any, error)

func (s *server) methodTable() map[string]handler {
	methods := map[string]handler{
		protocol.MethodInitialize:                         request(s.initialize),
		protocol.MethodInitialized:                        s.initialized,
		protocol.MethodShutdown:                           s.shutdown,
		protocol.MethodExit:                               s.exit,
		protocol.MethodCancelRequest:                      notification(s.cancelRequest),
		protocol.MethodWindowWorkDoneProgressCancel:       notification(s.cancelProgress),
		protocol.MethodTextDocumentDidOpen:                s.following(notification(s.documents.didOpen)),
		protocol.MethodTextDocumentDidChange:              notification(s.didChange),
		protocol.MethodTextDocumentDidClose:               s.following(notification(s.documents.didClose)),
		protocol.MethodWorkspaceDidChangeConfiguration:    notification(s.didChangeConfiguration),
		protocol.MethodWorkspaceDidChangeWorkspaceFolders: s.following(notification(s.didChangeFolders)),
		protocol.MethodTextDocumentCodeAction:             request(s.codeActions),
		protocol.MethodTextDocumentCodeLens:               request(s.codeLenses),
		protocol.MethodTextDocumentHover:                  request(s.hover),
		protocol.MethodWorkspaceExecuteCommand:            request(s.executeCommand),
		protocol.MethodWorkspaceSymbol:                    request(s.workspaceSymbols),
		methodSave:                                        request(s.saveAndWait),
		methodAgents:                                      request(s.listAgents),
		methodCheck:                                       request(s.checkAndWait),
		methodHypotheses:                                  s.listHypotheses,
		methodRejected:                                    s.listRejected,
		methodTryModel:                                    request(s.tryModel),
		methodWalk:                                        request(s.walk),
		methodChat:                                        request(s.sendChat),
		methodListChats:                                   request(s.listChats),
		methodChatHistory:                                 s.aboutChat(s.chatHistory),
		methodChatCache:                                   s.aboutChat(s.chatCache),
		methodCloseChat:                                   s.aboutChat(s.closeChat),
		methodDeleteChat:                                  s.aboutChat(s.deleteChat),
		methodCompleteText:                                notification(s.completeText),
		methodTool:                                        request(s.callTool),
		methodStatus:                                      s.reportStatus,
	}
	for _, spec := range jobs.All {
		if len(spec.Commands) > 0 {
			methods["isolate/"+spec.Name] = s.awaitJob(spec)
		}
	}
	return methods
}

func decodeParams[Params any](raw []byte) (*Params, error) {
	var params Params
	if len(raw) == 0 {
		return nil, invalidParams("the params are missing")
	}
	if err := protocol.Unmarshal(raw, &params); err != nil {
		return nil, invalidParams("malformed params: %v", err)
	}
	return &params, nil
}

func request[Params any](handle func(*Params) (any, error)) handler {
	return func(raw []byte) (any, error) {
		params, err := decodeParams[Params](raw)
		if err != nil {
			return nil, err
		}
		return handle(params)
	}
}

func notification[Params any](handle func(*Params) error) handler {
	return request(func(params *Params) (any, error) { return nil, handle(params) })
}

func invalidParams(format string, args ...any) error {
	return jsonrpc2.Errorf(jsonrpc2.InvalidParams, format, args...)
}

// dispatch never returns an error for a notification, as the library would
// close the connection on it.
func (s *server) dispatch(ctx context.Context, message *jsonrpc2.Request) (any, error) {
	var result any
	err := s.guard(func() (err error) {
		result, err = s.route(message)
		if answer, ok := result.(deferred); ok && err == nil {
			result, err = s.await(ctx, message.ID(), answer)
		}
		return err
	})
	switch {
	case err == nil:
		return result, nil
	case message.IsCall():
		return nil, wireError(err)
	case !errors.Is(err, jsonrpc2.ErrMethodNotFound):
		s.log.Printf("%s: %s", render.OneLine(message.Method()), render.OneLine(err.Error()))
		if message.Method() == protocol.MethodTextDocumentDidChange {
			s.lostSync(message.Params())
		}
	}
	return nil, nil
}

func (s *server) route(message *jsonrpc2.Request) (any, error) {
	if err := s.phase.admit(message.Method()); err != nil {
		return nil, err
	}
	handle, ok := s.methods[message.Method()]
	if !ok {
		return nil, jsonrpc2.Errorf(jsonrpc2.MethodNotFound, "isolate-ls does not handle %q", message.Method())
	}
	return handle(message.Params())
}

// await lets later messages through while it works out an answer.
func (s *server) await(requestCtx context.Context, id jsonrpc2.ID, answer deferred) (any, error) {
	defer s.tasks.start()()
	ctx, release := s.cancellable(s.work, id)
	defer release()
	jsonrpc2.Async(requestCtx)
	return answer(ctx)
}

// guard turns a panic into an error.
func (s *server) guard(run func() error) error { return s.logPanic(parallel.Catch(run)) }

func (s *server) logPanic(err error) error {
	if p, ok := errors.AsType[*parallel.Panic](err); ok {
		s.log.Printf("panic: %v\n%s", p.Cause, p.Stack)
		return errors.New(err.Error()) // so that an outer guard does not log it again
	}
	return err
}

// wireError gives an error its protocol code. Editors display its text.
func wireError(err error) error {
	var coded *jsonrpc2.Error
	var input *job.InputError
	code := jsonrpc2.InternalError
	switch {
	case errors.Is(err, context.Canceled):
		return protocol.ErrRequestCancelled
	case errors.As(err, &coded):
		code = coded.Code
	case errors.As(err, &input):
		code = jsonrpc2.InvalidParams
	}
	answer := jsonrpc2.NewError(code, plain(err.Error()))
	if commands := commandsFor(err); commands != nil {
		answer.Data, _ = protocol.Marshal(map[string]any{"commands": commands}) // they are constants
	}
	return answer
}

func (s *server) messageRefused(cause error) {
	s.log.Print(cause)
	s.sayOnce(protocol.MessageTypeWarning, cause.Error())
}

func (s *server) messageLost(remains []byte) {
	if salvage(methodMember, remains) == protocol.MethodTextDocumentDidChange {
		s.lostSync(remains)
	}
}

// lostSync drops the buffer that a failed change was meant for, since every
// later change would land in the wrong place.
func (s *server) lostSync(change []byte) {
	var address uri.URI
	if protocol.Unmarshal([]byte(salvage(uriMember, change)), &address) == nil && s.documents.forget(address) {
		s.show(protocol.MessageTypeWarning, fmt.Sprintf(
			"an edit to %s was not understood; its saved text is searched until you reopen it", uri.Basename(address)))
	}
}
