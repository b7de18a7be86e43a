package cache

import (
	"crypto/aes"
	"crypto/cipher"
	"encoding/json"
	"errors"
	"strings"

	"isolate-ls/internal/model"
)

var errStrayed = errors.New("the run is not the stored one")

// A turn is as much of a reply as steers a run.
type turn struct {
	Calls []call `json:"calls,omitempty"`
	// Text is kept only without calls, when it may be the answer. Of remarks
	// beside calls only the length counts, as it decides what fits the context.
	Text        string      `json:"text,omitempty"`
	RemarkBytes int         `json:"remark_bytes,omitempty"`
	Usage       model.Usage `json:"usage"`
	Truncated   bool        `json:"truncated,omitempty"`
	Overflowed  bool        `json:"overflowed,omitempty"`
}

// A call's arguments are text, so that storing them changes no byte.
type call struct {
	Name      string `json:"name"`
	Arguments string `json:"arguments"`
}

func turnOf(reply model.Reply, overflow error) turn {
	t := turn{Text: reply.Message.Text, Usage: reply.Usage, Truncated: reply.Truncated, Overflowed: overflow != nil}
	for _, each := range reply.Message.ToolCalls {
		t.Calls = append(t.Calls, call{each.Name, string(each.Arguments)})
		t.Text, t.RemarkBytes = "", len(reply.Message.Text)
	}
	return t
}

func (t turn) play() (model.Reply, error) {
	if t.Overflowed {
		return model.Reply{Reused: true}, &model.Error{Kind: model.Overflow, Message: "the request did not fit the context"}
	}
	message := model.Message{Role: model.Assistant, Text: t.Text + strings.Repeat(" ", t.RemarkBytes)}
	for _, each := range t.Calls {
		message.ToolCalls = append(message.ToolCalls, model.ToolCall{Name: each.Name, Arguments: json.RawMessage(each.Arguments)})
	}
	return model.Reply{Message: message, Usage: t.Usage, Truncated: t.Truncated, Reused: true}, nil
}

// seal encrypts a turn under the digest of its request, which is not stored. A
// report quotes code, and so is legible only to whoever has that code already.
// Opening it is also the check that the request is the same.
func (t turn) seal(shown digest) []byte {
	plain, _ := json.Marshal(t) // strings, numbers and booleans cannot fail
	return cipherOf(shown).Seal(nil, nil, plain, nil)
}

func unseal(sealed []byte, shown digest) (t turn, same bool) {
	plain, err := cipherOf(shown).Open(nil, nil, sealed, nil)
	same = err == nil && json.Unmarshal(plain, &t) == nil
	return t, same
}

func cipherOf(key digest) cipher.AEAD {
	block, _ := aes.NewCipher(key[:])              // fails only for a key of another size
	aead, _ := cipher.NewGCMWithRandomNonce(block) // fails only for another cipher
	return aead
}
