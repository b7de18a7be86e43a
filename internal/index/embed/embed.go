// Package embed turns text into vectors, so that code can be found by what it
// means. A model comes from the hub or a folder and runs in this process, or is
// behind an endpoint.
package embed

import "context"

// Text is something to embed.
type Text struct {
	Text      string
	MaxTokens int
	IsQuery   bool
}

// Model is safe for concurrent use.
type Model interface {
	// ID differs between models whose vectors differ.
	ID() string
	// BatchSize is how many texts are best passed at once.
	BatchSize() int
	// Embed returns one vector a text. They need not be of length 1.
	Embed(ctx context.Context, texts []Text) ([][]float32, error)
}

// IsDefault reports whether m has the default model's weights, be it from the hub or a folder.
func IsDefault(m Model) bool {
	own, isLocal := m.(*local)
	return isLocal && own.Weights == pinned[0].Files[len(pinned[0].Files)-1].SHA256
}
