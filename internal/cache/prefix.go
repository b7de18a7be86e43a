package cache

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
)

// A Prefix is a request's fingerprint, in the order in which providers cache it.
type Prefix []Part

// A Part stands for some bytes of a request. Its JSON is stored with conversations.
type Part struct {
	Name   string `json:"name"`
	Digest string `json:"digest"`
	// Bytes is how much of the prompt it makes up.
	Bytes int `json:"bytes,omitempty"`
	// Value is kept of the parts that a person can change, to say how they did.
	Value string `json:"value,omitempty"`
}

// A Break is where a request parted from the one before, and why.
type Break struct {
	Where string `json:"where"`
	Why   string `json:"why"`
}

// transportFields shape the reply or its delivery and no part of the prompt. A
// client renames or drops some of them once a server has objected.
var transportFields = []string{"stream", "stream_options", "include", "max_tokens", "max_completion_tokens", "max_output_tokens"}

// PrefixOf fingerprints a request's body, in any wire format, as sent to the named model.
func PrefixOf(model string, body []byte) (Prefix, error) {
	var fields map[string]json.RawMessage
	if err := json.Unmarshal(body, &fields); err != nil {
		return nil, err
	}
	take := func(names ...string) (value []byte) {
		for _, name := range names {
			value = append(value, fields[name]...)
			delete(fields, name)
		}
		return value
	}
	take(transportFields...)
	id, tools, system := take("model"), take("tools"), take("system", "instructions")
	var history []json.RawMessage
	if json.Unmarshal(take("messages", "input"), &history) != nil {
		return nil, errors.New("the request has no list of messages")
	}
	var first struct{ Role string }
	if len(history) > 0 && json.Unmarshal(history[0], &first) == nil && first.Role == "system" {
		system, history = history[0], history[1:]
	}
	settings, err := json.Marshal(fields)
	prefix := Prefix{
		{Name: "the model", Digest: shortDigest(append(id, model...)), Value: model},
		{Name: "the settings", Digest: shortDigest(settings), Value: string(settings)},
		promptPart("the tools", tools), promptPart("the system prompt", system),
	}
	for at, item := range history {
		prefix = append(prefix, promptPart(fmt.Sprint("message ", at+1), item))
	}
	return prefix, err
}

func promptPart(name string, content []byte) Part {
	return Part{Name: name, Digest: shortDigest(content), Bytes: len(content)}
}

func shortDigest(content []byte) string {
	sum := sha256.Sum256(content)
	return fmt.Sprintf("%x", sum[:8])
}

// After returns how many leading parts p repeats of the request before it. The
// break is nil if that is all of them.
func (p Prefix) After(previous Prefix) (kept int, broke *Break) {
	for at, was := range previous {
		switch {
		case at == len(p):
			return at, &Break{was.Name, "it is gone from the conversation"}
		case p[at].Digest == was.Digest:
		case p[at].Value != was.Value:
			return at, &Break{was.Name, fmt.Sprintf("changed from %s to %s", cmp.Or(was.Value, "none"), p[at].Value)}
		default:
			return at, &Break{was.Name, "its bytes changed: the stored conversation was edited, or the protocol or this version encodes it differently"}
		}
	}
	return len(previous), nil
}

// Bytes returns the size of the prompt.
func (p Prefix) Bytes() (total int) {
	for _, part := range p {
		total += part.Bytes
	}
	return total
}
