package embed

import (
	"context"
	"strings"

	"isolate-ls/internal/model"
	"isolate-ls/internal/redact"
)

// remote is a model behind an endpoint.
type remote struct {
	embedder *model.Embedder
	name     string
}

// bytesPerToken stands in for the endpoint's tokenizer.
const bytesPerToken = 5

func (r remote) ID() string     { return r.embedder.Endpoint() + " " + r.name }
func (r remote) BatchSize() int { return 64 }

func (r remote) Embed(ctx context.Context, texts []Text) ([][]float32, error) {
	inputs := make([]string, len(texts))
	for at, text := range texts {
		// Code comes masked, but a query may be a pasted log.
		masked := redact.Text(text.Text)
		inputs[at] = strings.ToValidUTF8(masked[:min(len(masked), text.MaxTokens*bytesPerToken)], "")
	}
	return r.embedder.Embed(ctx, inputs)
}
