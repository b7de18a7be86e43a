package model

import (
	"context"
	"encoding/json"
	"errors"
	"maps"
	"net/http"
	"strings"

	openai "github.com/sashabaranov/go-openai"
)

// completeChat speaks Chat Completions.
func completeChat(ctx context.Context, x *exchange) (Reply, error) {
	reader := &chatReader{live: &x.live, resent: x.provider.resent}
	api := x.openAIClient(func(path string, header http.Header, fields object) (any, error) {
		body, err := x.chatBody(fields)
		if err != nil {
			return nil, err
		}
		if err := x.post(ctx, path, header, body, reader); err != nil {
			return nil, err
		}
		return reader.completion(), nil
	})
	response, err := api.CreateChatCompletion(ctx, x.chatRequest())
	switch {
	case errors.Is(err, openai.ErrReasoningModelMaxTokensDeprecated):
		return Reply{}, &Error{Kind: Rejected, Message: "this model needs max_completion_tokens", body: "max_completion_tokens"}
	case errors.Is(err, openai.ErrReasoningToolsRequireResponses):
		return Reply{}, &Error{Kind: Rejected, Message: err.Error(), Remedy: remedyUseResponses}
	case err != nil:
		return Reply{}, err
	}
	reply, err := chatReply(response.Choices[0])
	if err != nil {
		return Reply{}, err
	}
	if err := reply.setFinish(reader.finishReason); err != nil {
		return Reply{}, err
	}
	reply.Usage = reader.usage
	if saved := reader.rawTurn(); len(saved.Fields)+len(saved.CallExtras) > 0 {
		reply.Message.Raw, err = x.encodeRaw(saved)
	}
	return reply, err
}

func chatReply(choice openai.ChatCompletionChoice) (Reply, error) {
	if choice.Message.Refusal != "" {
		return Reply{}, declined(choice.Message.Refusal)
	}
	reply := Reply{Message: Message{Text: choice.Message.Content}}
	for _, call := range choice.Message.ToolCalls {
		reply.Message.ToolCalls = append(reply.Message.ToolCalls,
			ToolCall{ID: call.ID, Name: call.Function.Name, Arguments: json.RawMessage(call.Function.Arguments)})
	}
	return reply, nil
}

// chatRequest sets no tool_choice and no temperature: thinking models refuse both.
func (x *exchange) chatRequest() openai.ChatCompletionRequest {
	request := openai.ChatCompletionRequest{
		Model: x.id, ReasoningEffort: x.config.ReasoningEffort, Messages: []openai.ChatCompletionMessage{},
	}
	if x.completionTokens {
		request.MaxCompletionTokens = x.request.MaxOutputTokens
	} else {
		request.MaxTokens = x.request.MaxOutputTokens //nolint:staticcheck // Ollama and others read only this one
	}
	if x.streamOptions {
		request.StreamOptions = &openai.StreamOptions{IncludeUsage: true}
	}
	if len(x.request.ReplySchema) > 0 {
		request.ResponseFormat = &openai.ChatCompletionResponseFormat{
			Type:       openai.ChatCompletionResponseFormatTypeJSONSchema,
			JSONSchema: &openai.ChatCompletionResponseFormatJSONSchema{Name: "reply", Schema: x.request.ReplySchema},
		}
	}
	for _, tool := range x.request.Tools {
		request.Tools = append(request.Tools, openai.Tool{Type: openai.ToolTypeFunction, Function: functionDefinition(tool)})
	}
	if x.request.System != "" {
		request.Messages = append(request.Messages, openai.ChatCompletionMessage{Role: openai.ChatMessageRoleSystem, Content: x.request.System})
	}
	for _, message := range x.request.Messages {
		request.Messages = append(request.Messages, chatMessage(message))
	}
	return request
}

func functionDefinition(tool Tool) *openai.FunctionDefinition {
	return &openai.FunctionDefinition{Name: tool.Name, Description: tool.Description, Parameters: toolSchema(tool)}
}

func chatMessage(message Message) openai.ChatCompletionMessage {
	encoded := openai.ChatCompletionMessage{Role: string(message.Role), Content: message.Text, ToolCallID: message.ToolCallID}
	for _, call := range message.ToolCalls {
		encoded.ToolCalls = append(encoded.ToolCalls, openai.ToolCall{
			ID: call.ID, Type: openai.ToolTypeFunction,
			Function: openai.FunctionCall{Name: call.Name, Arguments: sendableArguments(call)},
		})
	}
	return encoded
}

// chatBody adds what go-openai has no field for.
func (x *exchange) chatBody(fields object) ([]byte, error) {
	var messages []object
	if err := json.Unmarshal(fields["messages"], &messages); err != nil {
		return nil, err
	}
	delete(fields, "messages")
	history := messages[len(messages)-len(x.request.Messages):]
	for i, message := range x.request.Messages {
		if err := x.patchChatMessage(history[i], message); err != nil {
			return nil, err
		}
	}
	if x.streams() {
		fields["stream"] = json.RawMessage("true")
	}
	if x.provider.cacheKey && x.request.CacheKey != "" {
		fields["prompt_cache_key"] = quote(shortCacheKey(x.request.CacheKey))
	}
	if x.provider.cacheControlFor != "" && strings.HasPrefix(x.id, x.provider.cacheControlFor) {
		fields["cache_control"] = json.RawMessage(ephemeral)
	}
	return encodeBody(fields, "messages", messages)
}

const ephemeral = `{"type":"ephemeral"}`

func (x *exchange) patchChatMessage(encoded object, message Message) error {
	if encoded["content"] == nil && len(message.ToolCalls) == 0 {
		encoded["content"] = quote("") // go-openai leaves it out, and servers insist on it
	}
	if message.Role != Assistant {
		return nil
	}
	if x.provider.requiredField != "" {
		encoded[x.provider.requiredField] = quote("")
	}
	saved := x.decodeRaw(message)
	if saved.dropUnsigned(x.id) && strings.TrimSpace(message.Text) == "" && len(message.ToolCalls) == 0 {
		encoded["content"] = quote(emptyMessage)
	}
	if x.refusesReasoningField.Load() {
		delete(saved.Fields, "reasoning")
	}
	x.sentReasoningField = x.sentReasoningField || saved.Fields["reasoning"] != nil
	maps.Copy(encoded, saved.Fields)
	if len(saved.CallExtras) == 0 && x.provider.unsignedCall != "" {
		saved.CallExtras = []json.RawMessage{json.RawMessage(x.provider.unsignedCall)}
	}
	if len(saved.CallExtras) == 0 || len(message.ToolCalls) == 0 {
		return nil
	}
	var calls []object
	err := json.Unmarshal(encoded["tool_calls"], &calls)
	if err != nil {
		return err
	}
	for i, extra := range saved.CallExtras[:min(len(calls), len(saved.CallExtras))] {
		if !isBlank(extra) {
			calls[i]["extra_content"] = extra
		}
	}
	encoded["tool_calls"], err = json.Marshal(calls)
	return err
}
