package model

import (
	"cmp"
	"context"
	"encoding/json"
	"net/http"

	openai "github.com/sashabaranov/go-openai"
)

const minResponseTokens = 16 // the API refuses a lower limit

// completeResponse speaks OpenAI's Responses API, storing nothing on the server.
func completeResponse(ctx context.Context, x *exchange) (Reply, error) {
	reader := &responseReader{live: &x.live}
	api := x.openAIClient(func(path string, header http.Header, fields object) (any, error) {
		input := fields["input"]
		delete(fields, "input")
		if x.streams() {
			fields["stream"] = json.RawMessage("true")
		}
		body, err := encodeBody(fields, "input", input)
		if err != nil {
			return nil, err
		}
		if err := x.post(ctx, path, header, body, reader); err != nil {
			return nil, err
		}
		return reader.response.responseOutcome, nil
	})
	response, err := api.CreateResponse(ctx, x.responseRequest())
	if err != nil {
		return Reply{}, err
	}
	reply, err := responseReply(response)
	if err != nil {
		return Reply{}, err
	}
	usage := reader.response.Usage
	reply.Usage = Usage{Input: usage.Input, Cached: usage.Details.Cached, CacheWrite: usage.Details.Written, Output: usage.Output}
	return x.keepItems(reply, reader.response.Output)
}

func (x *exchange) responseRequest() openai.CreateResponseRequest {
	request := openai.CreateResponseRequest{
		Model: x.id, Instructions: x.request.System, Input: x.responseInput(), Store: new(false),
	}
	if x.encryptedReasoning {
		request.Include = []openai.ResponseInclude{openai.ResponseIncludeReasoningEncryptedContent}
	}
	if x.request.MaxOutputTokens > 0 {
		request.MaxOutputTokens = max(x.request.MaxOutputTokens, minResponseTokens)
	}
	if x.provider.cacheKey {
		request.PromptCacheKey = shortCacheKey(x.request.CacheKey)
	}
	if x.config.ReasoningEffort != "" {
		request.Reasoning = &openai.ResponseReasoning{Effort: x.config.ReasoningEffort}
	}
	if len(x.request.ReplySchema) > 0 {
		request.Text = &openai.ResponseTextConfig{
			Format: &openai.ResponseTextFormat{Type: "json_schema", Name: "reply", Schema: x.request.ReplySchema},
		}
	}
	for _, tool := range x.request.Tools {
		encoded := openai.NewResponseFunctionTool(*functionDefinition(tool))
		encoded.Parameters["strict"] = false // left out, it makes every optional argument required
		request.Tools = append(request.Tools, encoded)
	}
	return request
}

func (x *exchange) responseInput() []any {
	input := []any{}
	for _, message := range x.request.Messages {
		if items := x.rawItems(message); items != nil {
			for _, item := range items {
				input = append(input, item)
			}
			continue
		}
		if message.Role == ToolResult {
			input = append(input, openai.ResponseFunctionCallOutput{
				Type: "function_call_output", CallID: message.ToolCallID, Output: message.Text,
			})
			continue
		}
		if message.Text != "" || len(message.ToolCalls) == 0 {
			input = append(input, openai.ResponseInputMessage{Role: string(message.Role), Content: message.Text})
		}
		for _, call := range message.ToolCalls {
			input = append(input, openai.ResponseOutputItem{
				Type: "function_call", CallID: call.ID, Name: call.Name, Arguments: sendableArguments(call),
			})
		}
	}
	return input
}

func responseReply(response openai.CreateResponseResponse) (Reply, error) {
	reply := Reply{Truncated: response.Status == openai.ResponseStatusIncomplete}
	if details := response.IncompleteDetails; details != nil && details.Reason == "content_filter" {
		return Reply{}, declined("the provider's content filter stopped it")
	}
	for _, untyped := range response.Output {
		item, _ := untyped.(map[string]any)
		if item["type"] != "message" && item["type"] != "function_call" {
			continue
		}
		typed, err := typedItem(item)
		if err != nil {
			return Reply{}, malformedReply(err.Error())
		}
		if typed.Type == "function_call" {
			reply.Message.ToolCalls = append(reply.Message.ToolCalls,
				ToolCall{ID: typed.CallID, Name: typed.Name, Arguments: json.RawMessage(typed.Arguments)})
		}
		for _, part := range typed.Content {
			if part.Refusal != "" {
				return Reply{}, declined(part.Refusal)
			}
			reply.Message.Text += part.Text
		}
	}
	return reply, nil
}

func typedItem(item map[string]any) (openai.ResponseOutputItem, error) {
	var typed struct {
		openai.ResponseOutputItem
		Arguments json.RawMessage `json:"arguments"`
	}
	encoded, err := json.Marshal(item)
	if err == nil {
		err = json.Unmarshal(encoded, &typed)
	}
	typed.ResponseOutputItem.Arguments = argumentText(typed.Arguments)
	return typed.ResponseOutputItem, err
}

// responseOutcome is the part of a response that go-openai is given to decode.
type responseOutcome struct {
	Status            openai.ResponseStatus             `json:"status"`
	IncompleteDetails *openai.ResponseIncompleteDetails `json:"incomplete_details"`
	Output            []json.RawMessage                 `json:"output"`
}

// responseReader gathers a Responses reply. It keeps items raw, as go-openai's
// types drop encrypted reasoning and cannot tell an absent count from zero.
type responseReader struct {
	live     *liveText
	streamed []json.RawMessage
	response struct {
		responseOutcome
		Usage struct {
			Input   *int `json:"input_tokens"`
			Output  *int `json:"output_tokens"`
			Details struct {
				Cached  *int `json:"cached_tokens"`
				Written *int `json:"cache_write_tokens"`
			} `json:"input_tokens_details"`
		} `json:"usage"`
	}
}

func (r *responseReader) document(body []byte) error {
	if errorField(body) != nil {
		return serverFault(http.StatusOK, nil, errorField(body))
	}
	if err := json.Unmarshal(body, &r.response); err != nil {
		return malformedReply(err.Error())
	}
	if len(r.response.Output) == 0 && r.streamed != nil {
		r.response.Output = r.streamed
	}
	switch status := cmp.Or(r.response.Status, openai.ResponseStatusCompleted); {
	case status != openai.ResponseStatusCompleted && status != openai.ResponseStatusIncomplete:
		return serverFault(http.StatusOK, nil, []byte("the response's status is "+status))
	case r.response.Output == nil:
		return malformedReply("it has no output")
	}
	return nil
}

// complete is false because a whole stream ends at its terminal event.
func (r *responseReader) complete() bool { return false }

func (r *responseReader) event(data []byte) (bool, error) {
	var event struct {
		Type                  string
		Delta, Item, Response json.RawMessage
	}
	if err := json.Unmarshal(data, &event); err != nil {
		return false, malformedReply(err.Error())
	}
	switch event.Type {
	case "response.output_text.delta":
		r.live.add(unquote(event.Delta))
	case "response.output_item.done":
		r.streamed = append(r.streamed, event.Item)
	case "response.completed", "response.incomplete", "response.failed":
		return true, r.document(event.Response)
	case "error":
		return true, serverFault(http.StatusOK, nil, data)
	}
	return false, nil
}
