package model

import (
	"encoding/json"
	"slices"
	"strings"
)

// DropThinking takes the model's thinking out of messages. Whoever changes an
// earlier message must call it, since Claude signs its thinking together with
// all that came before and refuses it after a change. What other providers
// insist on getting back, such as Gemini's signatures, stays.
func DropThinking(messages []Message) {
	for at := range messages {
		var saved rawTurn
		if json.Unmarshal(messages[at].Raw, &saved) != nil {
			continue
		}
		delete(saved.Fields, "reasoning")
		delete(saved.Fields, "reasoning_content")
		saved.dropDetails(func(block reasoningBlock) bool { return block.isClaudes(saved.Model) })
		saved.Items = slices.DeleteFunc(saved.Items, func(item json.RawMessage) bool {
			kind := reasoningBlockOf(item).Type
			return kind == "thinking" || kind == "redacted_thinking"
		})
		messages[at].Raw, _ = json.Marshal(saved) // it was just decoded
	}
}

// A reasoningBlock is an entry of OpenRouter's reasoning_details, or a content
// block of Anthropic's.
type reasoningBlock struct{ Type, Format, Signature string }

func reasoningBlockOf(encoded json.RawMessage) (block reasoningBlock) {
	_ = json.Unmarshal(encoded, &block) // what is not understood is left alone
	return block
}

func (b reasoningBlock) isClaudes(model string) bool {
	if b.Format == "" || b.Format == "unknown" {
		return strings.Contains(strings.ToLower(model), "claude")
	}
	return strings.HasPrefix(b.Format, "anthropic-claude")
}

// dropUnsigned takes out Claude's thinking that has no signature, and says
// whether there was any. The signature comes last, so a reply that was cut has
// none, and each later request with it is refused. This is done when sending,
// so that stored conversations are mended too.
func (t *rawTurn) dropUnsigned(model string) bool {
	dropped := t.dropDetails(func(block reasoningBlock) bool {
		return block.Type == "reasoning.text" && block.Signature == "" && block.isClaudes(model)
	})
	if dropped {
		delete(t.Fields, "reasoning") // the same text, which a gateway would make a block of again
	}
	return dropped
}

// dropDetails changes no byte unless it drops something.
func (t *rawTurn) dropDetails(drop func(reasoningBlock) bool) bool {
	const field = "reasoning_details"
	var details []json.RawMessage
	if json.Unmarshal(t.Fields[field], &details) != nil {
		return false
	}
	kept := slices.DeleteFunc(details, func(detail json.RawMessage) bool { return drop(reasoningBlockOf(detail)) })
	switch len(kept) {
	case len(details):
		return false
	case 0:
		delete(t.Fields, field)
	default:
		t.Fields[field], _ = json.Marshal(kept) // they were just decoded
	}
	return true
}
