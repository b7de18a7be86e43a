package lsp

import (
	"context"
	"fmt"
	"strings"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"isolate-ls/internal/index/syntax"
	"isolate-ls/internal/job"
)

// peerParams is the params of isolate/peer, whose result is a list of locations.
type peerParams struct {
	Method   job.PeerQuestion  `json:"method"`
	URI      uri.URI           `json:"uri"`
	Position protocol.Position `json:"position"`
}

// Peer implements session.Client.
func (s *server) Peer() job.Peer {
	if !s.client.peers {
		return nil
	}
	return s.askPeers
}

// askPeers has the plugin ask the editor's other language servers. One that is
// still loading must not hold up an answer that the graph has ready.
func (s *server) askPeers(ctx context.Context, question job.PeerQuestion, file, text string, offset int) (positions []job.Position) {
	patience := s.timing.peer
	if question == job.References {
		patience *= 3 // they read the whole project
	}
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	address, doc, open := s.documents.byFile(file)
	params := peerParams{question, address, positionAt(text, offset)}
	if open {
		params.Position = rangeInBuffer(text, syntax.Span{Start: offset, End: offset}, doc.text).Start
	}
	var locations []protocol.Location
	if id, err := s.conn.Call(ctx, methodPeer, &params, &locations); err != nil {
		if ctx.Err() != nil {
			s.cancelCall(id)
		}
		s.record(fmt.Sprintf("the editor's language servers gave no %s: %v", question, err))
		return nil
	}
	for _, location := range locations {
		if location.URI.IsFile() {
			positions = append(positions, s.positionOf(location.URI, location.Range.Start))
		}
	}
	return positions
}

// positionOf allows for a byte order mark, which a buffer has and a job's text does not.
func (s *server) positionOf(address uri.URI, at protocol.Position) job.Position {
	if doc, _ := s.documents.get(address); at.Line == 0 && at.Character > 0 && strings.HasPrefix(doc.text, byteOrderMark) {
		at.Character--
	}
	return job.Position{File: pathOf(address), Line: int(at.Line) + 1, Offset: func(text string) int { return offsetAt(text, at) }}
}
