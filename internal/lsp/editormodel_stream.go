package lsp

import (
	"strings"
	"sync"
)

// A textStream shows a reply of the editor's model as it is written.
type textStream struct {
	mu    sync.Mutex
	show  func(string) // nil if nobody is waiting, or the reply has ended
	shown strings.Builder
}

// completeTextParams is the params of isolate/completeText.
type completeTextParams struct {
	Stream string `json:"stream"`
	Text   string `json:"text"`
}

// completeText ignores a piece that comes after its request was cancelled.
func (s *server) completeText(params *completeTextParams) error {
	if stream, ok := s.streams.Load(params.Stream); ok {
		stream.(*textStream).add(params.Text)
	}
	return nil
}

func (t *textStream) add(piece string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.show != nil && piece != "" {
		t.shown.WriteString(piece)
		t.show(piece)
	}
}

// end shows what the editor did not stream of the whole text.
func (t *textStream) end(whole string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if rest, ok := strings.CutPrefix(whole, t.shown.String()); ok && rest != "" && t.show != nil {
		t.show(rest)
	}
	t.show = nil
}
