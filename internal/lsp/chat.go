package lsp

import (
	"context"
	"fmt"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"isolate-ls/internal/chat"
	"isolate-ls/internal/render"
	"isolate-ls/internal/session"
)

// conversationParams is what every request about the chat takes.
type conversationParams struct {
	folderParams
	Name string `json:"name,omitzero"`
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

// sendChat runs one turn, whose events go out before its response.
func (s *server) sendChat(p *chatParams) (any, error) {
	if p.Token == nil {
		return nil, invalidParams("the token is missing: the turn's events need one")
	}
	return s.inFolder(p.folderParams, func(ctx context.Context, in *session.Folder) (any, error) {
		input, err := s.chatInput(p, in)
		if err != nil {
			return nil, err
		}
		held, release, err := s.chats.Take(in.Engine, in.Root, p.Name)
		if err != nil {
			return nil, err
		}
		defer release()
		if note := uri.File(held.Note); held.Note != "" && s.documents.isUnsaved(note) {
			return nil, invalidParams("the note %s has unsaved edits: save or undo them first", uri.Basename(note))
		}

		relay := &chatRelay{server: s, in: in, held: held, token: p.Token}
		relay.send(chatEvent{Event: chat.Event{Kind: kindOpened, Name: held.Name()}, Folder: uri.File(in.Root)})
		err = held.Send(ctx, in.Engine, input, relay.show)
		return conversation{held.Name(), uri.File(in.Root)}, err
	})
}

func (s *server) chatInput(p *chatParams, in *session.Folder) (input chat.Input, err error) {
	input = chat.Input{Text: p.Text, Literal: p.Literal, Buffers: in.Buffers}
	if p.URI.IsFile() {
		input.File, _ = in.Engine.Workspace().Rel(pathOf(p.URI)) // a file elsewhere is left out
	}
	if p.Range != nil && p.Range.Start != p.Range.End {
		if input.File == "" {
			return input, invalidParams("the selection is not in a file of %s, which this conversation belongs to", in.Root)
		}
		first, last := linesOf(*p.Range)
		input.StartLine, input.EndLine = int(first)+1, int(last)+1
	}
	for _, id := range p.Attach {
		kept, err := s.session.AnswerFor(in.Root, id)
		if err != nil {
			return input, err
		}
		input.Attached = append(input.Attached, chat.Attachment{Title: kept.Title(), Result: kept.Result})
	}
	return input, nil
}

func (s *server) listChats(p *conversationParams) (any, error) {
	return s.inFolder(p.folderParams, func(_ context.Context, in *session.Folder) (any, error) {
		stored, err := chat.List(in.Engine)
		for i := range stored {
			stored[i].Title = render.OneLine(stored[i].Title)
		}
		store, _ := chat.Folder(in.Engine) // List has said why there is none
		return map[string]any{"folder": uri.File(in.Root), "store": uri.File(store), "conversations": append([]chat.Summary{}, stored...), "commands": chat.Commands()}, err
	})
}

// aboutChat makes a request that needs a conversation's name.
func (s *server) aboutChat(work func(in *session.Folder, name string) (any, error)) handler {
	return request(func(p *conversationParams) (any, error) {
		if p.Name == "" {
			return nil, invalidParams("the name is empty: say which conversation")
		}
		return s.inFolder(p.folderParams, func(_ context.Context, in *session.Folder) (any, error) { return work(in, p.Name) })
	})
}

func (s *server) chatHistory(in *session.Folder, name string) (any, error) {
	stored, err := chat.History(in.Engine, name)
	events := []chatEvent{}
	for _, event := range stored {
		placed, _ := s.newChatEvent(in, event)
		events = append(events, placed)
	}
	return map[string]any{"events": events}, err
}

func (s *server) chatCache(in *session.Folder, name string) (any, error) {
	explored, err := chat.Explore(in.Engine, name)
	if err != nil {
		return nil, err
	}
	return map[string]any{"text": render.Lines(explored.String()), "cache": explored}, nil
}

func (s *server) closeChat(in *session.Folder, name string) (any, error) {
	return nil, s.chats.Close(func(held *chat.Hosted) bool { return held.Is(in.Root, name) })
}

func (s *server) deleteChat(in *session.Folder, name string) (any, error) {
	if _, err := s.closeChat(in, name); err != nil {
		return nil, fmt.Errorf("closing %s: %w", name, err)
	}
	return nil, chat.Delete(in.Engine, name)
}

// closeChats is Close for a handler, which must not wait.
func (s *server) closeChats(chosen func(*chat.Hosted) bool) {
	s.background(func() {
		if err := s.chats.Close(chosen); err != nil {
			s.log.Printf("closing a conversation: %v", err)
		}
	})
}
