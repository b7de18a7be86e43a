package lsp

import (
	"context"
	"slices"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"isolate-ls/internal/finding"
	"isolate-ls/internal/render"
	"isolate-ls/internal/result"
	"isolate-ls/internal/session"
)

// offeredPlaces is how many buttons fit in a message.
const offeredPlaces = 3

// A destination is somewhere that the user may be taken.
type destination struct {
	place    finding.Place
	location protocol.Location
}

// leading counts the findings before the weak guesses, or all if there is nothing better.
func leading(marked []session.Marker) int {
	if weak := slices.IndexFunc(marked, func(m session.Marker) bool { return m.Confidence == finding.Low }); weak > 0 {
		return weak
	}
	return len(marked)
}

// reveal takes the user to a find's best finding if they are still waiting for
// it, and otherwise offers it. A weak guess is only ever offered, and so is a
// review's list.
func (s *server) reveal(end ending) {
	var places []destination
	for _, m := range end.Markers {
		places = append(places, destination{m.Place, m.Cursor})
	}
	if outside := end.OutsideLocation; outside != nil {
		places = append(places, destination{finding.Place{Path: uri.Basename(outside.URI), StartLine: end.Result.Outside.Line}, *outside})
	}
	switch {
	case end.Result.Kind == result.Review:
		s.offer(render.ReviewSummary(end.Question, end.Result), places)
	case end.Result.Kind != result.Places:
		s.revealPage(end)
	case len(places) > 0 && s.client.showDocument && end.Prompt && end.Result.Status != result.NotFound:
		s.jump(places[0])
	default:
		s.offer(render.FindSummary(end.Question, end.Result), places)
	}
}

func (s *server) jump(to destination) {
	ctx, cancel := context.WithTimeout(s.work, s.timing.reply)
	defer cancel()
	// An empty selection is a cursor; the next key would replace a longer one.
	cursor := protocol.Range{Start: to.location.Range.Start, End: to.location.Range.Start}
	params := &protocol.ShowDocumentParams{URI: to.location.URI, TakeFocus: new(true), Selection: &cursor}
	var res protocol.ShowDocumentResult
	if _, err := s.conn.Call(ctx, protocol.MethodWindowShowDocument, params, &res); (err != nil || !res.Success) && s.work.Err() == nil {
		s.show(protocol.MessageTypeInfo, "hypothesis: "+render.NameAt(to.place))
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
		title := plain("Go to " + render.NameAt(to.place))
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
