package lsp

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"

	"isolate-ls/internal/model"
	"isolate-ls/internal/render"
)

// editorModelSetting is the server's own: the engine never sees it.
const editorModelSetting = "editor_model"

// An editorModel is a model that the editor reaches for us, with its own account.
type editorModel struct {
	server        *server
	Label         string `json:"name"`
	ContextTokens int    `json:"context_tokens"`
}

// newEditorModel returns nil for a setting that is absent or unusable.
func (s *server) newEditorModel(setting any) model.Model {
	if setting == nil {
		return nil
	}
	m := &editorModel{server: s}
	encoded, err := json.Marshal(setting)
	if err != nil || json.Unmarshal(encoded, m) != nil || m.Label == "" || m.ContextTokens < 0 {
		s.show(protocol.MessageTypeWarning, editorModelSetting+" is ignored: it must be an object with a name, and may have context_tokens")
		return nil
	}
	return m
}

func (m *editorModel) Name() string { return render.OneLine(m.Label) }

func (m *editorModel) Profile(context.Context) model.Profile {
	return model.Profile{ContextTokens: m.ContextTokens, CallsTools: true}
}

type completeParams struct {
	System   string          `json:"system"`
	Messages []model.Message `json:"messages"`
	Tools    []offeredTool   `json:"tools"`
	Stream   string          `json:"stream,omitempty"`
}

type offeredTool struct {
	Name        string          `json:"name"`
	Description string          `json:"description"`
	Schema      json.RawMessage `json:"schema"`
}

// Complete reports no usage, because editors report none.
func (m *editorModel) Complete(ctx context.Context, request model.Request) (model.Reply, error) {
	params := completeParams{System: request.System, Messages: request.Messages, Tools: []offeredTool{}}
	for _, tool := range request.Tools {
		params.Tools = append(params.Tools, offeredTool(tool))
	}
	text := &textStream{show: request.OnText}
	if request.OnText != nil {
		params.Stream = rand.Text()
		m.server.streams.Store(params.Stream, text)
		defer m.server.streams.Delete(params.Stream)
		defer text.end("")
	}
	var raw protocol.LSPAny
	id, err := m.server.conn.Call(ctx, methodComplete, wire{params}, &raw)
	if ctx.Err() != nil {
		m.server.cancelCall(id)
		return model.Reply{}, ctx.Err()
	}
	if err != nil {
		return model.Reply{}, editorFault(err)
	}
	message, err := decodeCompletion(raw)
	if err != nil {
		return model.Reply{}, &model.Error{Kind: model.BadReply, Message: render.Clip("the editor's model gave a malformed reply: "+err.Error(), render.AnswerLength)}
	}
	text.end(message.Text)
	return model.Reply{Message: message}, nil
}

func editorFault(err error) error {
	text := err.Error()
	if coded, ok := errors.AsType[*jsonrpc2.Error](err); ok {
		text = coded.Message
	}
	return &model.Error{Kind: model.Rejected, Message: render.Clip("the editor's model failed: "+text, render.AnswerLength)}
}

// decodeCompletion leaves every call with an ID and an object for its
// arguments, as the editor is promised when the message is sent back.
func decodeCompletion(raw []byte) (model.Message, error) {
	var reply struct {
		Text      string `json:"text"`
		ToolCalls []struct {
			ID, Name  string
			Arguments map[string]json.RawMessage
		} `json:"tool_calls"`
	}
	if err := json.Unmarshal(raw, &reply); err != nil {
		return model.Message{}, err
	}
	message := model.Message{Role: model.Assistant, Text: reply.Text}
	for _, call := range reply.ToolCalls {
		if call.ID == "" {
			call.ID = "call_" + rand.Text()
		}
		if call.Arguments == nil {
			call.Arguments = map[string]json.RawMessage{}
		}
		arguments, err := json.Marshal(call.Arguments)
		if err != nil {
			return model.Message{}, fmt.Errorf("the arguments of %s: %w", call.Name, err)
		}
		message.ToolCalls = append(message.ToolCalls, model.ToolCall{ID: call.ID, Name: call.Name, Arguments: arguments})
	}
	return message, nil
}
