// Package embedtest gives tests the real embedding models, and a scripted one.
package embedtest

import (
	"context"
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/cespare/xxhash/v2"

	"isolate-ls/internal/index/embed"
)

// Required are the models that scripts/test downloads.
var Required = []string{embed.Default, "ibm-granite/granite-embedding-97m-multilingual-r2", "sentence-transformers/all-MiniLM-L6-v2"}

// Dir returns where those are.
func Dir() string { return os.Getenv("EMBEDDING_TEST_MODELS") }

// Real returns a downloaded model. Without it the test is skipped, or in CI fails if it is required.
func Real(t testing.TB, name string) embed.Model {
	t.Helper()
	source, err := embed.Locate(embed.Options{Name: name, Dir: Dir()})
	if err != nil || !source.IsFetched() {
		if os.Getenv("CI") == "true" && slices.Contains(Required, name) {
			t.Fatalf("%s was not downloaded: run scripts/test", name)
		}
		t.Skipf("%s was not downloaded: see test/models", name)
	}
	model, err := source.Open()
	if err != nil {
		t.Fatal(err)
	}
	return model
}

// Scripted is a model to which texts are alike if they share words.
type Scripted struct {
	// Synonyms maps a word to the one that it means.
	Synonyms map[string]string
	// Before, if set, is called with the number of texts embedded so far. Its error fails the call.
	Before func(count int) error

	mu    sync.Mutex
	texts []string
}

// ID is the same for all scripted models.
func (s *Scripted) ID() string { return "scripted" }

// BatchSize is that of a model in this process.
func (s *Scripted) BatchSize() int { return 1 }

// Take returns the texts embedded since the last call.
func (s *Scripted) Take() (texts []string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	texts, s.texts = s.texts, nil
	return texts
}

// Embed counts words.
func (s *Scripted) Embed(ctx context.Context, texts []embed.Text) (vectors [][]float32, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if err = ctx.Err(); err == nil && s.Before != nil {
		err = s.Before(len(s.texts))
	}
	if err != nil {
		return nil, err
	}
	for _, text := range texts {
		vector := make([]float32, 256)
		for word := range strings.FieldsSeq(strings.ToLower(text.Text)) {
			if meant, known := s.Synonyms[word]; known {
				word = meant
			}
			vector[xxhash.Sum64String(word)%uint64(len(vector))]++
		}
		s.texts, vectors = append(s.texts, text.Text), append(vectors, vector)
	}
	return vectors, nil
}

// Serve puts the model behind an embeddings endpoint on loopback, and returns its base URL.
func (s *Scripted) Serve(t testing.TB) string {
	mux := http.NewServeMux()
	mux.HandleFunc("POST /v1/embeddings", func(w http.ResponseWriter, r *http.Request) {
		var request struct{ Input []string }
		var data []map[string]any
		_ = json.NewDecoder(r.Body).Decode(&request)
		for at, text := range request.Input {
			vectors, err := s.Embed(r.Context(), []embed.Text{{Text: text}})
			if err != nil {
				http.Error(w, err.Error(), http.StatusBadRequest)
				return
			}
			data = append(data, map[string]any{"index": at, "embedding": vectors[0]})
		}
		slices.Reverse(data) // only the index says which is which
		_ = json.NewEncoder(w).Encode(map[string]any{"data": data})
	})
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)
	return server.URL + "/v1"
}
