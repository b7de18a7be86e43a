package model

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"
)

type anthropicReply struct {
	Content    []json.RawMessage `json:"content"`
	StopReason string            `json:"stop_reason"`
	Usage      anthropicUsage    `json:"usage"`
}

type anthropicUsage struct {
	Uncached *int `json:"input_tokens"`
	Read     *int `json:"cache_read_input_tokens"`
	Written  *int `json:"cache_creation_input_tokens"`
	Output   *int `json:"output_tokens"`
}

// total adds the cached tokens, which Anthropic leaves out of input_tokens.
func (u anthropicUsage) total() Usage {
	usage := Usage{Cached: u.Read, CacheWrite: u.Written, Output: u.Output}
	if u.Uncached != nil {
		usage.Input = new(*u.Uncached + *cmp.Or(u.Read, new(0)) + *cmp.Or(u.Written, new(0)))
	}
	return usage
}

func (m anthropicReply) reply() (Reply, error) {
	reply := Reply{Usage: m.Usage.total()}
	if err := reply.setFinish(m.StopReason); err != nil {
		return Reply{}, err
	}
	var text strings.Builder
	for i, item := range m.Content {
		var block anthropicBlock
		if err := json.Unmarshal(item, &block); err != nil {
			return Reply{}, malformedReply(err.Error())
		}
		switch block.Type {
		case "text":
			text.WriteString(block.Text)
		case "tool_use":
			arguments := argumentText(block.Input)
			if reply.Truncated && i == len(m.Content)-1 {
				// The server closes input that was cut, so that it looks whole.
				arguments = strings.TrimSuffix(arguments, "}")
			}
			reply.Message.ToolCalls = append(reply.Message.ToolCalls,
				ToolCall{ID: block.ID, Name: block.Name, Arguments: json.RawMessage(arguments)})
		}
	}
	reply.Message.Text = text.String()
	return reply, nil
}

// resendable leaves out blank text blocks, which the API sends but does not take back.
func (m anthropicReply) resendable() []json.RawMessage {
	return slices.DeleteFunc(slices.Clone(m.Content), func(item json.RawMessage) bool {
		var block anthropicBlock
		return json.Unmarshal(item, &block) == nil && block.Type == "text" && strings.TrimSpace(block.Text) == ""
	})
}

// anthropicReader gathers a Messages reply.
type anthropicReader struct {
	live    *liveText
	message anthropicReply

	block *streamedBlock // the open one: blocks never interleave
	input []byte
}

func (r *anthropicReader) document(body []byte) error {
	if err := json.Unmarshal(body, &r.message); err != nil {
		return malformedReply(err.Error())
	}
	if r.message.Content == nil {
		return malformedReply("it has no content")
	}
	return nil
}

// complete is false because a whole stream ends at message_stop.
func (r *anthropicReader) complete() bool { return false }

func (r *anthropicReader) event(data []byte) (bool, error) {
	var event struct {
		Type    string
		Message struct{ Usage anthropicUsage }
		Usage   anthropicUsage
		Block   object `json:"content_block"`
		Delta   object
	}
	if err := json.Unmarshal(data, &event); err != nil {
		return false, malformedReply(err.Error())
	}
	switch event.Type {
	case "message_start":
		r.message.Usage = event.Message.Usage
	case "content_block_start":
		r.block, r.input = newStreamedBlock(event.Block), nil
	case "content_block_delta":
		return false, r.extendBlock(event.Delta)
	case "content_block_stop":
		return false, r.closeBlock()
	case "message_delta":
		was, now := r.message.Usage, event.Usage
		r.message.StopReason = unquote(event.Delta["stop_reason"])
		r.message.Usage = anthropicUsage{
			cmp.Or(now.Uncached, was.Uncached), cmp.Or(now.Read, was.Read),
			cmp.Or(now.Written, was.Written), cmp.Or(now.Output, was.Output),
		}
	case "message_stop":
		return true, r.closeBlock()
	}
	return false, nil
}

func (r *anthropicReader) extendBlock(delta object) error {
	if r.block == nil {
		return malformedReply("a delta belongs to no block")
	}
	for _, name := range []string{"text", "thinking", "signature"} {
		if delta[name] != nil {
			r.block.extend(name, unquote(delta[name]))
		}
	}
	r.live.add(unquote(delta["text"]))
	r.input = append(r.input, unquote(delta["partial_json"])...)
	return nil
}

func (r *anthropicReader) closeBlock() error {
	if r.block == nil {
		return nil
	}
	if json.Valid(r.input) {
		r.block.fields["input"] = r.input
	} else if len(r.input) > 0 {
		r.block.fields["input"] = quote(string(r.input))
	}
	item, err := json.Marshal(r.block)
	r.message.Content, r.block = append(r.message.Content, item), nil
	return err
}
