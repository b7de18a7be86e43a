package lsp

import (
	"context"
	"fmt"

	"go.lsp.dev/protocol"

	"isolate-ls/internal/engine"
	"isolate-ls/internal/finding"
)

const (
	// offeredPlaces is how many buttons fit in a message.
	offeredPlaces = 3
	answerLength  = 300
)

// reveal takes the user to the best finding if they are still waiting for it,
// and otherwise offers it. A weak guess is only ever offered.
func (s *server) reveal(query string, found *answer, undisturbed bool) {
	text := summary(query, found)
	switch {
	case len(found.Findings) == 0 || !s.client.showDocument:
		s.show(protocol.MessageTypeInfo, text)
	case undisturbed && found.Status != engine.NotFound:
		s.jump(found, found.Findings[0])
	default:
		s.offer(text, found)
	}
}

func summary(query string, found *answer) string {
	var text string
	switch {
	case found.Status == engine.NotFound && len(found.Findings) > 0:
		text = fmt.Sprintf("nothing fits %s; the nearest is %s.", quoted(query), describe(found.Findings[0]))
	case found.Status == engine.NotFound:
		text = fmt.Sprintf("nothing fits %s.", quoted(query))
	case len(found.Findings) == 0:
		text = fmt.Sprintf("the search for %s was cut short: %s.", quoted(query), found.Receipt.Reason)
	default:
		text = fmt.Sprintf("hypothesis for %s: %s.", quoted(query), describe(found.Findings[0]))
	}
	return text + " " + clip(found.Answer, answerLength)
}

func describe(f finding.Finding) string {
	if f.Symbol == "" {
		return fmt.Sprintf("%s:%d", f.Path, f.StartLine)
	}
	return fmt.Sprintf("%s at %s:%d", f.Symbol, f.Path, f.StartLine)
}

func (s *server) jump(found *answer, f finding.Finding) {
	ctx, cancel := context.WithTimeout(s.work, s.timing.reply)
	defer cancel()
	location := s.focusOf(found, f, f.Place)
	// An empty selection is a cursor; the next key would replace a longer one.
	cursor := protocol.Range{Start: location.Range.Start, End: location.Range.Start}
	params := &protocol.ShowDocumentParams{URI: location.URI, TakeFocus: new(true), Selection: &cursor}
	var result protocol.ShowDocumentResult
	if _, err := s.conn.Call(ctx, protocol.MethodWindowShowDocument, params, &result); (err != nil || !result.Success) && s.work.Err() == nil {
		s.show(protocol.MessageTypeInfo, "hypothesis: "+describe(f))
	}
}

// offer waits for as long as the message stays on screen.
func (s *server) offer(text string, found *answer) {
	params := &protocol.ShowMessageRequestParams{Type: protocol.MessageTypeInfo, Message: messagePrefix + plain(text)}
	byTitle := map[string]finding.Finding{}
	for _, f := range found.Findings[:min(offeredPlaces, len(found.Findings))] {
		title := plain("Go to " + describe(f))
		if _, taken := byTitle[title]; !taken {
			byTitle[title] = f
			params.Actions = append(params.Actions, protocol.MessageActionItem{Title: title})
		}
	}
	var chosen *protocol.MessageActionItem
	if _, err := s.conn.Call(s.work, protocol.MethodWindowShowMessageRequest, params, &chosen); err != nil {
		if s.work.Err() == nil {
			s.show(protocol.MessageTypeInfo, text)
		}
		return
	}
	if f, ok := byTitle[orZero(chosen).Title]; ok {
		s.jump(found, f)
	}
}
