package tokenizer

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/cespare/xxhash/v2"

	"isolate-ls/internal/index/embed/bundle"
)

// A step is a normalizer or a pre-tokenizer, as tokenizer.json has it.
type step struct {
	Type          string
	Normalizers   []step `json:",omitempty"`
	Pretokenizers []step `json:",omitempty"`

	Lowercase          bool
	CleanText          bool  `json:"clean_text"`
	HandleChineseChars bool  `json:"handle_chinese_chars"`
	StripAccents       *bool `json:"strip_accents"`

	AddPrefixSpace *bool  `json:"add_prefix_space"`
	PrependScheme  string `json:"prepend_scheme"`
	UseRegex       *bool  `json:"use_regex"`

	Pattern                        struct{ Regex, String string }
	Behavior, Replacement, Content string
	Invert                         bool
}

func (s *step) flatten() (steps []step) {
	if s == nil {
		return nil
	} else if s.Type != "Sequence" {
		return []step{*s}
	}
	for _, inner := range slices.Concat(s.Normalizers, s.Pretokenizers) {
		steps = append(steps, inner.flatten()...)
	}
	return steps
}

type addedToken struct {
	ID      int32
	Content string
	Special bool
}

// settings is all of a tokenizer but its vocabulary.
type settings struct {
	Normalizers, Splitters []step
	// Added has the tokens that are matched before a text is split, the longest first.
	Added         []addedToken
	Before, After []int32
	Model         string
	Unknown       int32
	Continuation  string
	// LongestPiece is in bytes, and LongestWord in characters.
	LongestPiece, LongestWord int
	IgnoreMerges              bool
	UnknownScore              float32
}

type tokenizerFile struct {
	AddedTokens   []addedToken `json:"added_tokens"`
	Normalizer    *step
	PreTokenizer  *step         `json:"pre_tokenizer"`
	PostProcessor postProcessor `json:"post_processor"`
	Model         struct {
		Type         string
		Vocab        json.RawMessage
		Merges       []merge
		UnknownToken string `json:"unk_token"`
		UnknownID    int32  `json:"unk_id"`
		Continuation string `json:"continuing_subword_prefix"`
		LongestWord  int    `json:"max_input_chars_per_word"`
		IgnoreMerges bool   `json:"ignore_merges"`
	}
}

type postProcessor struct {
	Cls, Sep      []any
	Single        []struct{ SpecialToken, Sequence *struct{ ID string } }
	SpecialTokens map[string]struct{ IDs []int32 } `json:"special_tokens"`
	Processors    []postProcessor
}

// frame returns the tokens that go before and after every text.
func (p postProcessor) frame() (before, after []int32) {
	for _, inner := range p.Processors {
		first, last := inner.frame()
		before, after = append(first, before...), append(after, last...)
	}
	if len(p.Cls) == 2 && len(p.Sep) == 2 {
		first, _ := p.Cls[1].(float64)
		last, _ := p.Sep[1].(float64)
		return []int32{int32(first)}, []int32{int32(last)}
	}
	side := &before
	for _, part := range p.Single {
		if part.SpecialToken == nil {
			side = &after
		} else {
			*side = append(*side, p.SpecialTokens[part.SpecialToken.ID].IDs...)
		}
	}
	return before, after
}

// A merge is written as a pair, or in older files as one string.
type merge [2]string

func (m *merge) UnmarshalJSON(data []byte) error {
	if data[0] == '[' {
		return json.Unmarshal(data, (*[2]string)(m))
	}
	err := json.Unmarshal(data, &m[0])
	m[0], m[1], _ = strings.Cut(m[0], " ")
	return err
}

// Compile adds the tokenizer of a tokenizer.json to a bundle, and returns its highest token.
func Compile(data []byte, into bundle.Builder) (highest int32, err error) {
	var file tokenizerFile
	if err := json.Unmarshal(data, &file); err != nil {
		return 0, err
	}
	m := &file.Model
	s := settings{
		Normalizers: file.Normalizer.flatten(), Splitters: file.PreTokenizer.flatten(), Model: m.Type,
		Unknown: m.UnknownID, Continuation: m.Continuation, LongestWord: m.LongestWord, IgnoreMerges: m.IgnoreMerges,
	}
	s.Before, s.After = file.PostProcessor.frame()
	if len(s.Before) == 0 {
		return 0, errors.New("it starts a text with no special token, as an encoder's must")
	}
	if _, err := newTokenizer(s); err != nil {
		return 0, err
	}
	vocabulary := map[string]int32{}
	if m.Type == "Unigram" {
		var scores []float32
		scores, err = readScored(m.Vocab, vocabulary)
		s.UnknownScore = slices.Min(append(scores, 0)) - 10
		bundle.Put(into, "tokenizer.scores", scores)
	} else {
		err = json.Unmarshal(m.Vocab, &vocabulary)
		s.Unknown = vocabulary[m.UnknownToken]
	}
	if err != nil {
		return 0, fmt.Errorf("its vocabulary: %w", err)
	}
	ids := slices.Concat(s.Before, s.After, []int32{s.Unknown}, slices.Collect(maps.Values(vocabulary)))
	for _, token := range file.AddedTokens {
		// A text that spells a special token is still only text.
		if token.Special {
			delete(vocabulary, token.Content)
		} else if token.Content != "" {
			s.Added, ids = append(s.Added, token), append(ids, token.ID)
		}
	}
	if slices.Min(ids) < 0 {
		return 0, errors.New("it has a token below zero")
	}
	slices.SortStableFunc(s.Added, func(a, b addedToken) int { return cmp.Compare(len(b.Content), len(a.Content)) })

	pieces, merges := map[uint64]uint64{}, map[uint64]uint64{}
	for piece, id := range vocabulary {
		pieces[xxhash.Sum64String(piece)], s.LongestPiece = uint64(id), max(s.LongestPiece, len(piece))
	}
	for rank, pair := range m.Merges {
		merges[pairOf(vocabulary[pair[0]], vocabulary[pair[1]])] = pairOf(int32(rank), vocabulary[pair[0]+pair[1]])
	}
	putMap(into, "tokenizer.pieces", pieces)
	putMap(into, "tokenizer.merges", merges)
	return slices.Max(ids), into.PutJSON("tokenizer", s)
}

func readScored(data []byte, vocabulary map[string]int32) (scores []float32, err error) {
	var entries [][2]any
	err = json.Unmarshal(data, &entries)
	for id, entry := range entries {
		piece, _ := entry[0].(string)
		score, _ := entry[1].(float64)
		vocabulary[piece], scores = int32(id), append(scores, float32(score))
	}
	return scores, err
}

func pairOf(high, low int32) uint64 { return uint64(high)<<32 | uint64(low) }

// A sortedMap is its sorted keys, followed by their values.
type sortedMap []uint64

func putMap(into bundle.Builder, name string, entries map[uint64]uint64) {
	keys := slices.Sorted(maps.Keys(entries))
	for _, key := range keys {
		keys = append(keys, entries[key])
	}
	bundle.Put(into, name, keys)
}

func (m sortedMap) get(key uint64) (value uint64, found bool) {
	if at, found := slices.BinarySearch(m[:len(m)/2], key); found {
		return m[len(m)/2+at], true
	}
	return 0, false
}
