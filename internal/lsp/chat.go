package lsp

import (
	"context"
	"fmt"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"isolate-ls/internal/chat"
)

// conversationParams is what every request about the chat takes.
type conversationParams struct {
	Name   string  `json:"name,omitzero"`
	Folder uri.URI `json:"folder,omitzero"`
	// URI is the file that the user is looking at.
	URI uri.URI `json:"uri,omitzero"`
}

// chatParams is the params of isolate/chat.
type chatParams struct {
	conversationParams
	Text    string                 `json:"text"`
	Token   protocol.ProgressToken `json:"token,omitzero"`
	Literal bool                   `json:"literal,omitzero"`
	Range   *protocol.Range        `json:"range,omitzero"`
	Attach  []int                  `json:"attach,omitzero"`
}

// A conversation is how the editor names one.
type conversation struct {
	Name   string  `json:"name"`
	Folder uri.URI `json:"folder"`
}

// inChatFolder defers work in the one folder that a request's conversation belongs to.
func (s *server) inChatFolder(p *conversationParams, work func(context.Context, *scope) (any, error)) (any, error) {
	editor := s.documents.state()
	roots, err := s.folders.rootsFor(editor.fileOr(p.URI))
	if p.Folder != "" {
		roots, err = s.folders.named(p.Folder)
	}
	if err != nil {
		return nil, err
	}
	return deferred(func(ctx context.Context) (any, error) {
		scopes, err := s.scopesOf(roots[:1], editor)
		if err != nil {
			return nil, err
		}
		response, err := work(ctx, scopes[0])
		return wire{response}, err
	}), nil
}

// sendChat runs one turn, whose events go out before its response.
func (s *server) sendChat(p *chatParams) (any, error) {
	if p.Token == nil {
		return nil, invalidParams("the token is missing: the turn's events need one")
	}
	return s.inChatFolder(&p.conversationParams, func(ctx context.Context, in *scope) (any, error) {
		input, err := s.chatInput(p, in)
		if err != nil {
			return nil, err
		}
		held, release, err := s.chats.take(in, p.Name)
		if err != nil {
			return nil, err
		}
		defer release()
		if note := uri.File(held.note); held.note != "" && s.documents.isUnsaved(note) {
			return nil, invalidParams("the note %s has unsaved edits: save or undo them first", uri.Basename(note))
		}

		relay := &chatRelay{server: s, in: in, held: held, token: p.Token}
		relay.send(chatEvent{Event: chat.Event{Kind: kindOpened, Name: held.Name()}, Folder: uri.File(in.root)})
		err = held.Send(ctx, in.engine, input, relay.show)
		return conversation{held.Name(), uri.File(in.root)}, err
	})
}

func (s *server) chatInput(p *chatParams, in *scope) (input chat.Input, err error) {
	input = chat.Input{Text: p.Text, Literal: p.Literal, Buffers: in.unsaved}
	if p.URI.IsFile() {
		input.File, _ = in.engine.Workspace().Rel(pathOf(p.URI)) // a file elsewhere is left out
	}
	if p.Range != nil && p.Range.Start != p.Range.End {
		if input.File == "" {
			return input, invalidParams("the selection is not in a file of %s, which this conversation belongs to", in.root)
		}
		first, last := linesOf(*p.Range)
		input.StartLine, input.EndLine = int(first)+1, int(last)+1
	}
	for _, id := range p.Attach {
		kept := s.results.get(id)
		if kept == nil {
			return input, invalidParams("result %d is not among the last %d: run its job again", id, keptResults)
		}
		if kept.private {
			return input, invalidParams("result %d is for text from a file that no model may read", id)
		}
		if !kept.isFrom(in.root) {
			return input, invalidParams("%s has places outside %s, which this conversation belongs to", quoted(kept.title()), in.root)
		}
		input.Attached = append(input.Attached, chat.Attachment{Title: kept.title(), Result: kept.Result})
	}
	return input, nil
}

func (s *server) listChats(p *conversationParams) (any, error) {
	return s.inChatFolder(p, func(_ context.Context, in *scope) (any, error) {
		stored, err := chat.List(in.engine)
		for i := range stored {
			stored[i].Title = oneLine(stored[i].Title)
		}
		return map[string]any{"folder": uri.File(in.root), "conversations": append([]chat.Summary{}, stored...), "commands": chat.Commands()}, err
	})
}

// aboutChat makes a request that needs a conversation's name.
func (s *server) aboutChat(work func(in *scope, name string) (any, error)) handler {
	return request(func(p *conversationParams) (any, error) {
		if p.Name == "" {
			return nil, invalidParams("the name is empty: say which conversation")
		}
		return s.inChatFolder(p, func(_ context.Context, in *scope) (any, error) { return work(in, p.Name) })
	})
}

func (s *server) chatHistory(in *scope, name string) (any, error) {
	stored, err := chat.History(in.engine, name)
	events := []chatEvent{}
	for _, event := range stored {
		events = append(events, s.newChatEvent(in, event))
	}
	return map[string]any{"events": events}, err
}

func (s *server) chatCache(in *scope, name string) (any, error) {
	explored, err := chat.Explore(in.engine, name)
	if err != nil {
		return nil, err
	}
	return map[string]any{"text": manyLines(explored.String()), "cache": explored}, nil
}

func (s *server) closeChat(in *scope, name string) (any, error) {
	return nil, s.chats.close(func(held *heldChat) bool { return held.is(in.root, name) })
}

func (s *server) deleteChat(in *scope, name string) (any, error) {
	if _, err := s.closeChat(in, name); err != nil {
		return nil, fmt.Errorf("closing %s: %w", name, err)
	}
	return nil, chat.Delete(in.engine, name)
}
