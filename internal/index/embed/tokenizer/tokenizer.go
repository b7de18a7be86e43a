// Package tokenizer turns text into a model's tokens, as its tokenizer.json
// says: byte-level BPE, WordPiece or Unigram.
package tokenizer

import (
	"fmt"
	"runtime"
	"slices"
	"strings"

	"isolate-ls/internal/index/embed/bundle"
)

// Tokenizer is safe for concurrent use.
type Tokenizer struct {
	settings
	normalizers []func(string) string
	splitters   []func(string) []string
	appendWord  func(ids []int32, word string) []int32
	addedFrom   [256][]addedToken

	bundle         *bundle.Bundle
	pieces, merges sortedMap
	scores         []float32
}

// Load returns the tokenizer that Compile put in a bundle.
func Load(from *bundle.Bundle) (*Tokenizer, error) {
	var s settings
	if err := from.JSON("tokenizer", &s); err != nil {
		return nil, err
	}
	t, err := newTokenizer(s)
	if err != nil {
		return nil, err
	}
	t.bundle, t.scores = from, bundle.Get[float32](from, "tokenizer.scores")
	t.pieces, t.merges = bundle.Get[uint64](from, "tokenizer.pieces"), bundle.Get[uint64](from, "tokenizer.merges")
	return t, nil
}

func newTokenizer(s settings) (*Tokenizer, error) {
	t := &Tokenizer{settings: s}
	isByteLevel := slices.ContainsFunc(s.Splitters, func(s step) bool { return s.Type == "ByteLevel" })
	switch {
	case s.Model == "BPE" && isByteLevel:
		t.appendWord = t.appendBPE
	case s.Model == "WordPiece":
		t.appendWord = t.appendWordPiece
	case s.Model == "Unigram":
		t.appendWord = t.appendUnigram
	default:
		return nil, fmt.Errorf("its model %q is not byte-level BPE, WordPiece or Unigram", s.Model)
	}
	for _, each := range s.Normalizers {
		normalizer, err := each.normalizer()
		if err != nil {
			return nil, err
		}
		t.normalizers = append(t.normalizers, normalizer)
	}
	for _, each := range s.Splitters {
		splitter, err := each.splitter()
		if err != nil {
			return nil, err
		}
		t.splitters = append(t.splitters, splitter)
	}
	for _, token := range s.Added {
		t.addedFrom[token.Content[0]] = append(t.addedFrom[token.Content[0]], token)
	}
	return t, nil
}

// maxBytesPerToken bounds how much of a long text is looked at.
const maxBytesPerToken = 32

// Encode returns at most limit tokens: the start of text, within the model's special tokens.
func (t *Tokenizer) Encode(text string, limit int) []int32 {
	defer runtime.KeepAlive(t.bundle)
	text = strings.ToValidUTF8(text[:min(len(text), limit*maxBytesPerToken)], "")
	for _, normalize := range t.normalizers {
		text = normalize(text)
	}
	ids, room := slices.Clone(t.Before), max(len(t.Before), limit-len(t.After))
	for text != "" && len(ids) < room {
		at, added := t.nextAdded(text)
		for _, word := range t.split(text[:at]) {
			if len(ids) < room {
				ids = t.appendWord(ids, word)
			}
		}
		if text = text[at+len(added.Content):]; added.Content != "" {
			ids = append(ids, added.ID)
		}
	}
	return append(ids[:min(len(ids), room)], t.After...)
}

func (t *Tokenizer) nextAdded(text string) (int, addedToken) {
	for at := range len(text) {
		for _, token := range t.addedFrom[text[at]] {
			if strings.HasPrefix(text[at:], token.Content) {
				return at, token
			}
		}
	}
	return len(text), addedToken{}
}

func (t *Tokenizer) split(text string) []string {
	words := []string{text}
	for _, split := range t.splitters {
		var parts []string
		for _, word := range words {
			if word != "" {
				parts = append(parts, split(word)...)
			}
		}
		words = parts
	}
	return words
}
