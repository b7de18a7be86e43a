package tokenizer

import (
	"path/filepath"
	"slices"
	"testing"

	"isolate-ls/internal/index/embed/bundle"
)

// The real vocabularies are tested in package embed.
const unigram = `{
	"added_tokens": [{"id": 0, "content": "<s>", "special": true}],
	"normalizer": {"type": "Precompiled"},
	"pre_tokenizer": {"type": "Sequence", "pretokenizers": [{"type": "WhitespaceSplit"}, {"type": "Metaspace", "replacement": "▁"}]},
	"post_processor": {"cls": ["<s>", 0], "sep": ["</s>", 1]},
	"model": {"type": "Unigram", "unk_id": 2, "vocab": [["<s>", 0], ["</s>", 0], ["<unk>", 0], ["▁", -1], ["▁ab", -5], ["▁a", -2], ["bc", -2], ["c", -2]]}
}`

func load(t testing.TB) *Tokenizer {
	builder, path := bundle.Builder{}, filepath.Join(t.TempDir(), "bundle")
	if _, err := Compile([]byte(unigram), builder); err != nil {
		t.Fatal(err)
	}
	if err := builder.Save(path); err != nil {
		t.Fatal(err)
	}
	opened, err := bundle.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	tokenizer, err := Load(opened)
	if err != nil {
		t.Fatal(err)
	}
	return tokenizer
}

func TestUnigram(t *testing.T) {
	tokenizer := load(t)
	for text, want := range map[string][]int32{
		"abc":         {0, 5, 6, 1}, // likelier than the longest piece
		"ａｂ\x01":      {0, 4, 1},
		"zzc":         {0, 3, 2, 7, 1},
		"<s>":         {0, 3, 2, 1},
		"a a a a a a": {0, 5, 5, 5, 5, 1},
	} {
		if got := tokenizer.Encode(text, 6); !slices.Equal(got, want) {
			t.Errorf("%q: got %v, want %v", text, got, want)
		}
	}
}
