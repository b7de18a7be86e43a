package model

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"maps"
	"strings"
)

// object is a JSON object whose members keep their bytes. It encodes in key order.
type object map[string]json.RawMessage

func quote(text string) json.RawMessage {
	encoded, _ := json.Marshal(text) // a string always encodes
	return encoded
}

// unquote returns the string that value holds, or "" if it holds none.
func unquote(value json.RawMessage) string {
	var text string
	_ = json.Unmarshal(value, &text)
	return text
}

// encodeBody puts the history last, so that a longer history's body repeats a
// shorter one's up to its closing brackets. fields must encode as a non-empty object.
func encodeBody(fields any, historyName string, history any) ([]byte, error) {
	head, err := json.Marshal(fields)
	if err != nil {
		return nil, err
	}
	tail, err := json.Marshal(history)
	if err != nil {
		return nil, err
	}
	return fmt.Appendf(head[:len(head)-1], ",%q:%s}", historyName, tail), nil
}

// unescapeHTML undoes what encoding/json does to a stored message. An escaped
// backslash is listed so that the text after it is not taken for an escape.
var unescapeHTML = strings.NewReplacer(
	`\\`, `\\`, `\u003c`, "<", `\u003e`, ">", `\u0026`, "&", `\u2028`, "\u2028", `\u2029`, "\u2029",
)

// sendableArguments spells a call's arguments the same way whether or not they
// were stored in between. Servers refuse a history with arguments that are no object.
func sendableArguments(call ToolCall) string {
	var compact bytes.Buffer
	if json.Compact(&compact, call.Arguments) != nil || compact.Bytes()[0] != '{' {
		return "{}"
	}
	return unescapeHTML.Replace(compact.String())
}

func toolSchema(tool Tool) json.RawMessage {
	if len(tool.Schema) == 0 {
		return json.RawMessage(`{"type":"object","properties":{}}`)
	}
	return tool.Schema
}

// shortCacheKey keeps a key within OpenAI's limit of 64 characters.
func shortCacheKey(key string) string {
	if len(key) <= 2*sha256.Size {
		return key
	}
	return fmt.Sprintf("%x", sha256.Sum256([]byte(key)))
}

// streamedBlock is a JSON object whose string members arrive in pieces.
type streamedBlock struct {
	fields object
	texts  map[string][]byte
}

func newStreamedBlock(start object) *streamedBlock {
	block := &streamedBlock{fields: object{}, texts: map[string][]byte{}}
	maps.Copy(block.fields, start)
	return block
}

func (b *streamedBlock) extend(name, piece string) {
	if _, started := b.texts[name]; !started {
		piece = unquote(b.fields[name]) + piece
	}
	b.texts[name] = append(b.texts[name], piece...)
}

func (b *streamedBlock) MarshalJSON() ([]byte, error) {
	whole := maps.Clone(b.fields)
	for name, text := range b.texts {
		whole[name] = quote(string(text))
	}
	return json.Marshal(whole)
}
