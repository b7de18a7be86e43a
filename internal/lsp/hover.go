package lsp

import (
	"strings"

	"go.lsp.dev/protocol"

	"isolate-ls/internal/render"
)

// hover explains the markers under the cursor from what the server already
// has, because an editor may hold back other servers' hovers until all answer.
func (s *server) hover(params *protocol.HoverParams) (any, error) {
	var explanations []string
	for _, m := range s.markers.in(params.TextDocument.URI) {
		if holds(m.underlined(), params.Position) {
			explanations = append(explanations, render.Explain(m.Finding, false))
		}
	}
	if len(explanations) == 0 {
		return nil, nil
	}
	content := &protocol.MarkupContent{Kind: protocol.MarkupKindPlainText, Value: strings.Join(explanations, "\n\n")}
	if s.client.markdownHoverOnly {
		content = &protocol.MarkupContent{Kind: protocol.MarkupKindMarkdown, Value: render.Fenced(content.Value)}
	}
	return &protocol.Hover{Contents: content}, nil
}
