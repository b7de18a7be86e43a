package model

import (
	"cmp"
	"encoding/json"
	"net/http"
	"slices"
	"strings"

	openai "github.com/sashabaranov/go-openai"
)

// chatChunk is a whole completion or one event of a streamed one.
type chatChunk struct {
	Choices []struct {
		Message      object          `json:"message"`
		Delta        object          `json:"delta"`
		FinishReason string          `json:"finish_reason"`
		Error        json.RawMessage `json:"error"`
	} `json:"choices"`
	Usage struct {
		Prompt     *int `json:"prompt_tokens"`
		Completion *int `json:"completion_tokens"`
		Total      *int `json:"total_tokens"`
		CacheHits  *int `json:"prompt_cache_hit_tokens"`
		Details    struct {
			Cached  *int `json:"cached_tokens"`
			Written *int `json:"cache_write_tokens"`
		} `json:"prompt_tokens_details"`
	} `json:"usage"`
	Timings struct {
		Cached *int `json:"cache_n"`
	} `json:"timings"`
}

// callFragment is a whole tool call or a streamed piece of one.
type callFragment struct {
	Index    *int   `json:"index"`
	ID       string `json:"id"`
	Function struct {
		Name      string          `json:"name"`
		Arguments json.RawMessage `json:"arguments"`
	} `json:"function"`
	Extra json.RawMessage `json:"extra_content"`
}

type chatCall struct {
	id, name  string
	arguments []byte
	extra     json.RawMessage
}

// chatReader gathers a Chat Completions reply.
type chatReader struct {
	live   *liveText
	resent []string

	text, refusal strings.Builder
	calls         []*chatCall
	callAt        map[int]*chatCall
	pieces        map[string][]json.RawMessage // of each field that is sent back
	finishReason  string
	usage         Usage
	sawMessage    bool
}

func (r *chatReader) document(body []byte) error {
	if _, err := r.event(body); err != nil {
		return err
	}
	if !r.sawMessage {
		return malformedReply("it has no message: " + string(body[:min(len(body), maxFaultBytes)]))
	}
	return nil
}

func (r *chatReader) complete() bool { return r.finishReason != "" }

// event never calls an event the last: usage follows the finish reason.
func (r *chatReader) event(data []byte) (bool, error) {
	var chunk chatChunk
	if err := json.Unmarshal(data, &chunk); err != nil {
		return false, malformedReply(err.Error())
	}
	r.usage = Usage{
		Input:  cmp.Or(chunk.Usage.Prompt, r.usage.Input),
		Cached: cmp.Or(chunk.Usage.Details.Cached, chunk.Usage.CacheHits, chunk.Timings.Cached, r.usage.Cached),
		Output: cmp.Or(chunk.Usage.Completion, r.usage.Output),

		CacheWrite: cmp.Or(chunk.Usage.Details.Written, r.usage.CacheWrite),
	}
	// Gemini bills thinking as output, and counts it only in the total.
	if total, prompt := chunk.Usage.Total, chunk.Usage.Prompt; total != nil && prompt != nil && *total-*prompt > *cmp.Or(r.usage.Output, new(0)) {
		r.usage.Output = new(*total - *prompt)
	}
	if len(chunk.Choices) == 0 {
		return false, nil
	}
	choice := chunk.Choices[0]
	r.finishReason = cmp.Or(choice.FinishReason, r.finishReason)
	switch {
	case !isBlank(choice.Error):
		return false, serverFault(http.StatusOK, nil, choice.Error)
	case choice.Delta == nil && choice.Message != nil && !r.sawMessage:
		return false, r.addMessage(choice.Message, true)
	case choice.Delta != nil:
		return false, r.addMessage(choice.Delta, false)
	}
	return false, nil
}

func (r *chatReader) addMessage(message object, whole bool) error {
	if !r.sawMessage {
		r.sawMessage, r.callAt, r.pieces = true, map[int]*chatCall{}, map[string][]json.RawMessage{}
	}
	text := contentText(message["content"])
	r.text.WriteString(text)
	if !whole {
		r.live.add(text)
	}
	r.refusal.WriteString(unquote(message["refusal"]))
	for _, name := range slices.Concat(alwaysResent, r.resent) {
		if !isBlank(message[name]) {
			r.pieces[name] = append(r.pieces[name], message[name])
		}
	}
	if isBlank(message["tool_calls"]) {
		return nil
	}
	var fragments []callFragment
	if err := json.Unmarshal(message["tool_calls"], &fragments); err != nil {
		return malformedReply(err.Error())
	}
	for _, fragment := range fragments {
		r.addCall(fragment, whole)
	}
	return nil
}

// contentText reads a string, or the text among a list of typed parts.
func contentText(content json.RawMessage) string {
	var parts []struct{ Type, Text string }
	if len(content) == 0 || content[0] != '[' || json.Unmarshal(content, &parts) != nil {
		return unquote(content)
	}
	var text strings.Builder
	for _, part := range parts {
		if part.Type == "text" {
			text.WriteString(part.Text)
		}
	}
	return text.String()
}

func (r *chatReader) addCall(fragment callFragment, whole bool) {
	const unindexed = -1
	index := unindexed
	if fragment.Index != nil {
		index = *fragment.Index
	}
	call := r.callAt[index]
	if whole || call == nil || call.isFollowedBy(fragment) {
		call = &chatCall{}
		r.calls = append(r.calls, call)
	}
	r.callAt[index], r.callAt[unindexed] = call, call
	call.id, call.name = cmp.Or(call.id, fragment.ID), cmp.Or(call.name, fragment.Function.Name)
	call.arguments = append(call.arguments, argumentText(fragment.Function.Arguments)...)
	if !isBlank(fragment.Extra) {
		call.extra = fragment.Extra
	}
}

// isFollowedBy tells a new call from a further piece of this one, for servers
// that leave the index out or give every call the same.
func (c *chatCall) isFollowedBy(next callFragment) bool {
	if next.Function.Name == "" || c.name == "" {
		return false
	}
	if next.Function.Name != c.name || next.ID != "" && c.id != "" && next.ID != c.id {
		return true
	}
	return strings.HasPrefix(argumentText(next.Function.Arguments), "{") && json.Valid(c.arguments)
}

// argumentText reads arguments sent as a string or, against the format, as an object.
func argumentText(arguments json.RawMessage) string {
	if len(arguments) == 0 || arguments[0] == '"' || string(arguments) == "null" {
		return unquote(arguments)
	}
	return string(arguments)
}

// completion is the reply as a well-behaved server would have sent it.
func (r *chatReader) completion() openai.ChatCompletionResponse {
	message := openai.ChatCompletionMessage{Content: r.text.String(), Refusal: r.refusal.String()}
	for _, call := range r.calls {
		message.ToolCalls = append(message.ToolCalls, openai.ToolCall{
			ID: call.id, Function: openai.FunctionCall{Name: call.name, Arguments: string(call.arguments)},
		})
	}
	// go-openai does not escape a finish reason, so the real one goes around it.
	choice := openai.ChatCompletionChoice{Message: message, FinishReason: openai.FinishReasonStop}
	return openai.ChatCompletionResponse{Choices: []openai.ChatCompletionChoice{choice}}
}

func (r *chatReader) rawTurn() rawTurn {
	saved := rawTurn{Fields: object{}}
	for name, pieces := range r.pieces {
		saved.Fields[name] = joinPieces(pieces)
	}
	if slices.ContainsFunc(r.calls, func(call *chatCall) bool { return call.extra != nil }) {
		for _, call := range r.calls {
			saved.CallExtras = append(saved.CallExtras, call.extra)
		}
	}
	return saved
}

// joinPieces puts a streamed field together: strings and lists add up, and of
// anything else the last stands.
func joinPieces(pieces []json.RawMessage) json.RawMessage {
	last := pieces[len(pieces)-1]
	switch {
	case len(pieces) == 1:
	case last[0] == '"':
		var text strings.Builder
		for _, piece := range pieces {
			text.WriteString(unquote(piece))
		}
		return quote(text.String())
	case last[0] == '[':
		if joined, err := joinReasoningDetails(pieces); err == nil {
			return joined
		}
	}
	return last
}

// joinReasoningDetails rebuilds OpenRouter's blocks, since a signature covers
// a block's whole text and arrives after it.
func joinReasoningDetails(pieces []json.RawMessage) (json.RawMessage, error) {
	var blocks []*streamedBlock
	for _, piece := range pieces {
		var details []object
		if err := json.Unmarshal(piece, &details); err != nil {
			return nil, err
		}
		for _, detail := range details {
			if len(blocks) == 0 || !continuesDetail(blocks[len(blocks)-1].fields, detail) {
				blocks = append(blocks, newStreamedBlock(nil))
			}
			block := blocks[len(blocks)-1]
			for name, value := range detail {
				if name == "text" || name == "summary" {
					block.extend(name, unquote(value))
				} else if block.fields[name] == nil || !isBlank(value) {
					block.fields[name] = value
				}
			}
		}
	}
	return json.Marshal(blocks)
}

func continuesDetail(block, next object) bool {
	return next["data"] == nil && isBlank(block["signature"]) &&
		string(block["type"]) == string(next["type"]) && string(block["index"]) == string(next["index"])
}
