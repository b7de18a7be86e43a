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

// A destination is somewhere that the user may be taken.
type destination struct {
	place    finding.Place
	location protocol.Location
}

// reveal takes the user to a find's best finding if they are still waiting for
// it, and otherwise offers it. A weak guess is only ever offered, and so is a
// review's list.
func (s *server) reveal(end ending) {
	var places []destination
	for _, m := range end.Markers {
		places = append(places, destination{m.Place, m.Cursor})
	}
	switch {
	case end.Job == jobReview:
		s.offer(reviewSummary(end.Question, end.Result), places)
	case end.Job != jobFind:
		s.revealPage(end)
	case len(places) > 0 && s.client.showDocument && end.Prompt && end.Result.Status != engine.NotFound:
		s.jump(places[0])
	default:
		s.offer(findSummary(end.Question, end.Result), places)
	}
}

func findSummary(query string, found *engine.Result) string {
	var text string
	switch {
	case found.Status == engine.NotFound && len(found.Findings) > 0:
		text = fmt.Sprintf("nothing fits %s; the nearest is %s.", quoted(query), describe(found.Findings[0].Place))
	case found.Status == engine.NotFound:
		text = fmt.Sprintf("nothing fits %s.", quoted(query))
	case len(found.Findings) == 0:
		text = fmt.Sprintf("the search for %s was cut short: %s.", quoted(query), found.Receipt.Reason)
	default:
		text = fmt.Sprintf("hypothesis for %s: %s.", quoted(query), describe(found.Findings[0].Place))
	}
	return text + " " + clip(found.Answer, answerLength)
}

func reviewSummary(subject string, found *engine.Result) string {
	count := fmt.Sprintf("%d findings", len(found.Findings))
	if len(found.Findings) == 1 {
		count = "1 finding"
	}
	text := fmt.Sprintf("%s in %s.", count, quoted(subject))
	switch {
	case len(found.Findings) == 0:
		return clip(found.Answer, answerLength) // it says whether a review was made
	case found.Status == engine.Partial:
		text = fmt.Sprintf("the review of %s was cut short, with %s: %s.", quoted(subject), count, found.Receipt.Reason)
	}
	return text + " " + clip(found.Answer, answerLength)
}

func describe(place finding.Place) string {
	if place.Symbol == "" {
		return fmt.Sprintf("%s:%d", place.Path, place.StartLine)
	}
	return fmt.Sprintf("%s at %s:%d", place.Symbol, place.Path, place.StartLine)
}

func (s *server) jump(to destination) {
	ctx, cancel := context.WithTimeout(s.work, s.timing.reply)
	defer cancel()
	// An empty selection is a cursor; the next key would replace a longer one.
	cursor := protocol.Range{Start: to.location.Range.Start, End: to.location.Range.Start}
	params := &protocol.ShowDocumentParams{URI: to.location.URI, TakeFocus: new(true), Selection: &cursor}
	var result protocol.ShowDocumentResult
	if _, err := s.conn.Call(ctx, protocol.MethodWindowShowDocument, params, &result); (err != nil || !result.Success) && s.work.Err() == nil {
		s.show(protocol.MessageTypeInfo, "hypothesis: "+describe(to.place))
	}
}

// offer waits for as long as the message stays on screen. With nowhere to go,
// or no way to go there, it only shows the text.
func (s *server) offer(text string, places []destination) {
	if len(places) == 0 || !s.client.showDocument {
		s.show(protocol.MessageTypeInfo, text)
		return
	}
	params := &protocol.ShowMessageRequestParams{Type: protocol.MessageTypeInfo, Message: messagePrefix + plain(text)}
	byTitle := map[string]destination{}
	for _, to := range places[:min(offeredPlaces, len(places))] {
		title := plain("Go to " + describe(to.place))
		if _, taken := byTitle[title]; !taken {
			byTitle[title] = to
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
	if to, ok := byTitle[orZero(chosen).Title]; ok {
		s.jump(s.relocated(to))
	}
}

// relocated allows for edits made while an offer stood.
func (s *server) relocated(to destination) destination {
	if doc, open := s.documents.get(to.location.URI); open && to.place.Document != nil {
		to.location.Range = rangeInBuffer(to.place.Document.Text, to.place.Focus, doc.text)
	}
	return to
}
