package embed_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"math"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"isolate-ls/internal/index/embed"
	"isolate-ls/internal/index/embed/embedtest"
	"isolate-ls/internal/model"
)

// reference.jsonl has what sentence-transformers 5.3 and its tokenizers give in
// float32 for each model, at 256 tokens. A vector is in thousandths.
func TestModelsAgreeWithTheirPublishers(t *testing.T) {
	type expectation struct {
		Model, Text string
		Tokens      []int32
		Vector      []float64
	}
	data, err := os.ReadFile("testdata/reference.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	byModel := map[string][]expectation{}
	for line := range bytes.Lines(data) {
		var want expectation
		if err := json.Unmarshal(line, &want); err != nil {
			t.Fatal(err)
		}
		byModel[want.Model] = append(byModel[want.Model], want)
	}
	for name, expectations := range byModel {
		t.Run(name, func(t *testing.T) {
			m := embedtest.Real(t, name)
			if embed.IsDefault(m) != (name == embed.Default) {
				t.Error("IsDefault is wrong")
			}
			for _, want := range expectations {
				if tokens := embed.Tokens(m, want.Text, 256); !slices.Equal(tokens, want.Tokens) {
					t.Errorf("%q has the tokens %v, want %v", want.Text, tokens, want.Tokens)
				}
				vectors, err := m.Embed(t.Context(), []embed.Text{{Text: want.Text, MaxTokens: 256}})
				if err != nil {
					t.Fatal(err)
				}
				var dot, ours, theirs float64
				for at, value := range vectors[0] {
					dot, ours, theirs = dot+float64(value)*want.Vector[at], ours+float64(value*value), theirs+want.Vector[at]*want.Vector[at]
				}
				least := map[bool]float64{true: 0.998, false: 0.99}[name == embed.Default]
				if cosine := dot / math.Sqrt(ours*theirs); cosine < least || math.IsNaN(cosine) {
					t.Errorf("%q has a cosine of %.4f with the reference", want.Text, cosine)
				}
			}
		})
	}
}

func locate(t *testing.T, options embed.Options) *embed.Source {
	t.Helper()
	source, err := embed.Locate(options)
	if err != nil {
		t.Fatal(err)
	}
	return source
}

func TestAFaultyFolderNamesTheCause(t *testing.T) {
	const name = "sentence-transformers/all-MiniLM-L6-v2"
	embedtest.Real(t, name)
	good := locate(t, embed.Options{Name: name, Dir: embedtest.Dir()}).Folder()
	swap := func(old, replacement string) func([]byte) []byte {
		return func(data []byte) []byte { return bytes.Replace(data, []byte(old), []byte(replacement), 1) }
	}
	for _, c := range []struct {
		file string
		edit func([]byte) []byte
		want string
	}{
		{"config.json", nil, "config.json: no such file"},
		{"config.json", swap(`"bert"`, `"mpnet"`), `model_type is "mpnet"`},
		{"config.json", swap(`"vocab_size": 30522`, `"vocab_size": 30`), "the model has only 30"},
		{"config.json", swap(`"hidden_size": 384`, `"hidden_size": 768`), "has the shape [30522 384]"},
		{"tokenizer.json", swap(`"BertNormalizer"`, `"Odd"`), `normalizer "Odd"`},
		{"model.safetensors", func(data []byte) []byte { return data[:1<<20] }, "cut short"},
		{"model.safetensors", func([]byte) []byte { return []byte("version https://git-lfs.github.com/spec/v1") }, "not a safetensors file"},
	} {
		folder := t.TempDir()
		for _, file := range []string{"config.json", "tokenizer.json", "model.safetensors"} {
			var err error
			if file != c.file {
				err = os.Symlink(filepath.Join(good, file), filepath.Join(folder, file))
			} else if data, _ := os.ReadFile(filepath.Join(good, file)); c.edit != nil {
				err = os.WriteFile(filepath.Join(folder, file), c.edit(data), 0o600)
			}
			if err != nil {
				t.Fatal(err)
			}
		}
		if _, err := locate(t, embed.Options{Name: folder, Dir: t.TempDir()}).Open(); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
}

func TestOnlyFetchDownloadsAndItTrustsNoMirror(t *testing.T) {
	var asked []string
	mirror := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		asked = append(asked, r.URL.Path+r.Header.Get("Authorization"))
		_, _ = w.Write(make([]byte, 1315))
	}))
	defer mirror.Close()
	source := locate(t, embed.Options{Dir: t.TempDir(), Getenv: func(name string) string {
		return map[string]string{"HF_ENDPOINT": mirror.URL, "HF_TOKEN": "private"}[name]
	}})
	if _, err := source.Open(); !errors.Is(err, embed.ErrNotFetched) || len(asked) > 0 {
		t.Fatalf("Open: %v, after asking for %q", err, asked)
	}
	if _, err := source.Fetch(t.Context(), func(int64, int64) {}); err == nil || !strings.Contains(err.Error(), "config.json: the download is damaged") || source.IsFetched() {
		t.Errorf("Fetch: %v", err)
	}
	if want := "/" + embed.Default + "/resolve/2ab6fa8ea2d674564defd37171ae19079b864b33/config.json"; !slices.Equal(asked, []string{want}) {
		t.Errorf("asked for %q", asked)
	}
}

func TestNamesThatMeanNoModel(t *testing.T) {
	for name, want := range map[string]string{
		"minilm": "not OWNER/NAME", "./model": "absolute path", "../a/b": "absolute path",
		"openai/text-embedding-3-small": "only a model on this machine",
	} {
		if _, err := embed.Locate(embed.Options{Name: name, Dir: t.TempDir(), Endpoint: model.Config{LoopbackOnly: true}}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", name, err, want)
		}
	}
}

func TestAnEndpointGetsMaskedTextAndKeepsItsOrder(t *testing.T) {
	scripted := &embedtest.Scripted{}
	m, err := locate(t, embed.Options{Name: "custom/words", Endpoint: model.Config{BaseURL: scripted.Serve(t), LoopbackOnly: true}}).Open()
	if err != nil {
		t.Fatal(err)
	}
	token := "ghp_" + strings.Repeat("a1B2c3", 6)
	vectors, err := m.Embed(t.Context(), []embed.Text{{Text: "one one", MaxTokens: 99}, {Text: "denied: " + token, MaxTokens: 99}})
	if err != nil || slices.Max(vectors[0]) != 2 || slices.Max(vectors[1]) != 1 {
		t.Errorf("got %v, %v", vectors, err)
	}
	if sent := strings.Join(scripted.Take(), " "); !strings.Contains(sent, "denied") || strings.Contains(sent, token) {
		t.Errorf("sent %q", sent)
	}
}

func TestAnEndpointsBadReplyIsRefused(t *testing.T) {
	for _, reply := range []string{
		`{"data":[{"embedding":[1]}]}`, `{"data":[{"embedding":[1]},{"embedding":[1,2]}]}`, `{"data":[{"embedding":[]},{"embedding":[]}]}`,
		`{"data":[{"embedding":[1]},{"index":7,"embedding":[1]}]}`, `{"data":"none"}`,
	} {
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write([]byte(reply)) }))
		m, _ := locate(t, embed.Options{Name: "custom/any", Endpoint: model.Config{BaseURL: server.URL}}).Open()
		if _, err := m.Embed(t.Context(), []embed.Text{{Text: "a", MaxTokens: 9}, {Text: "b", MaxTokens: 9}}); !model.IsKind(err, model.BadReply) {
			t.Errorf("%s: %v", reply, err)
		}
		server.Close()
	}
}
