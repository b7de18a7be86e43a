package model

import (
	"cmp"
	"context"
	"encoding/json"
	"net/http"
	"regexp"
	"strings"
)

const (
	anthropicVersion = "2023-06-01"
	// anthropicMaxTokens stands in for no limit, as the API requires one.
	anthropicMaxTokens = 8192
	// emptyMessage stands in for a blank one, which Claude refuses.
	emptyMessage = "(empty)"
)

type anthropicRequest struct {
	Model        string           `json:"model"`
	MaxTokens    int              `json:"max_tokens"`
	Stream       bool             `json:"stream,omitempty"`
	CacheControl json.RawMessage  `json:"cache_control"`
	Tools        []anthropicTool  `json:"tools,omitempty"`
	System       []anthropicBlock `json:"system,omitempty"`
	Output       struct {
		Effort string `json:"effort,omitempty"`
		Format object `json:"format,omitempty"`
	} `json:"output_config,omitzero"`
}

type anthropicTool struct {
	Name        string          `json:"name"`
	Description string          `json:"description,omitempty"`
	Schema      json.RawMessage `json:"input_schema"`
}

type anthropicMessage struct {
	Role    Role  `json:"role"`
	Content []any `json:"content"`
}

type anthropicBlock struct {
	Type         string          `json:"type"`
	Text         string          `json:"text,omitempty"`
	ID           string          `json:"id,omitempty"`
	Name         string          `json:"name,omitempty"`
	Input        json.RawMessage `json:"input,omitempty"`
	ToolUseID    string          `json:"tool_use_id,omitempty"`
	Content      any             `json:"content,omitempty"`
	CacheControl json.RawMessage `json:"cache_control,omitempty"`
}

// completeAnthropic speaks Anthropic's Messages API, since its OpenAI-compatible
// one does not cache. Its SDK would add 5.5 MB and 18 modules, for one endpoint.
func completeAnthropic(ctx context.Context, x *exchange) (Reply, error) {
	body, err := encodeBody(x.anthropicRequest(), "messages", x.anthropicMessages())
	if err != nil {
		return Reply{}, err
	}
	header := http.Header{"Anthropic-Version": {anthropicVersion}}
	if x.key != "" {
		header.Set("X-Api-Key", x.key)
	}
	reader := &anthropicReader{live: &x.live}
	if err := x.post(ctx, "messages", header, body, reader); err != nil {
		return Reply{}, err
	}
	reply, err := reader.message.reply()
	if err != nil {
		return Reply{}, err
	}
	return x.keepItems(reply, reader.message.resendable())
}

// anthropicRequest sets two cache breakpoints. The one on the system prompt
// covers the tools too and is shared by sibling subagents. The top-level one
// follows the history's end without changing any earlier byte.
func (x *exchange) anthropicRequest() anthropicRequest {
	request := anthropicRequest{
		Model: x.id, MaxTokens: cmp.Or(x.request.MaxOutputTokens, anthropicMaxTokens),
		Stream: x.streams(), CacheControl: json.RawMessage(ephemeral),
	}
	if strings.TrimSpace(x.request.System) != "" {
		request.System = []anthropicBlock{{Type: "text", Text: x.request.System, CacheControl: json.RawMessage(ephemeral)}}
	}
	for _, tool := range x.request.Tools {
		request.Tools = append(request.Tools, anthropicTool{Name: tool.Name, Description: tool.Description, Schema: toolSchema(tool)})
	}
	request.Output.Effort = x.config.ReasoningEffort
	if len(x.request.ReplySchema) > 0 {
		request.Output.Format = object{"type": quote("json_schema"), "schema": x.request.ReplySchema}
	}
	return request
}

// anthropicMessages gathers the results of one turn's calls in one user message.
func (x *exchange) anthropicMessages() []anthropicMessage {
	messages := []anthropicMessage{}
	for i, message := range x.request.Messages {
		if message.Role != ToolResult {
			messages = append(messages, anthropicMessage{Role: message.Role, Content: x.anthropicContent(message)})
			continue
		}
		if i == 0 || x.request.Messages[i-1].Role != ToolResult {
			messages = append(messages, anthropicMessage{Role: User})
		}
		results := &messages[len(messages)-1]
		results.Content = append(results.Content,
			anthropicBlock{Type: "tool_result", ToolUseID: anthropicID(message.ToolCallID), Content: message.Text})
	}
	return messages
}

func (x *exchange) anthropicContent(message Message) []any {
	var content []any
	for _, item := range x.rawItems(message) {
		content = append(content, item)
	}
	if content != nil {
		return content
	}
	if strings.TrimSpace(message.Text) != "" {
		content = append(content, anthropicBlock{Type: "text", Text: message.Text})
	}
	for _, call := range message.ToolCalls {
		content = append(content, anthropicBlock{
			Type: "tool_use", ID: anthropicID(call.ID), Name: call.Name, Input: json.RawMessage(sendableArguments(call)),
		})
	}
	if content == nil {
		content = append(content, anthropicBlock{Type: "text", Text: emptyMessage})
	}
	return content
}

var notInAnthropicID = regexp.MustCompile(`[^\w-]`)

// anthropicID fits another model's call ID, such as functions.read:0, to the API's alphabet.
func anthropicID(id string) string { return notInAnthropicID.ReplaceAllString(id, "_") }
