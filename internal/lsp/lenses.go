package lsp

import (
	"cmp"
	"context"
	"fmt"

	"go.lsp.dev/protocol"

	"isolate-ls/internal/finding"
	"isolate-ls/internal/render"
)

// maxLenses is how many fit over one line and can still be told apart.
const maxLenses = 3

// codeLenses gives a finding its actions. Where several share a line, each gets
// only its spot-check, which leads to the verdicts.
func (s *server) codeLenses(params *protocol.CodeLensParams) (any, error) {
	lenses, shown := []protocol.CodeLens{}, s.markers.in(params.TextDocument.URI)
	sharing, given := map[uint32]int{}, map[uint32]int{}
	for _, m := range shown {
		sharing[m.underlined().Start.Line]++
	}
	for _, m := range shown {
		at := m.underlined().Start
		add := func(title, name string) {
			if given[at.Line]++; given[at.Line] <= maxLenses {
				lenses = append(lenses, protocol.CodeLens{Range: protocol.Range{Start: at, End: at}, Command: newCommand(title, name, m.params())})
			}
		}
		if sharing[at.Line] > 1 {
			add("Spot-check "+m.topic(), commandCheck)
			continue
		}
		add("Spot-check "+cmp.Or(stepNoun(m), stateNouns[m.State]), commandCheck)
		for _, name := range m.verdicts() {
			add(markerVerbs[name], name)
		}
	}
	return lenses, nil
}

var stateNouns = map[finding.State]string{finding.Hypothesis: "hypothesis", finding.Confirmed: "confirmed finding", finding.Stale: "stale finding"}

func stepNoun(m marker) string {
	if m.Step == 0 || m.State != finding.Hypothesis {
		return ""
	}
	return fmt.Sprint("step ", m.Step)
}

// topic is a few words that tell a marker from others on its line.
func (m marker) topic() string {
	const length = 24
	if m.isFault() {
		return `"` + render.Clip(m.Why, length) + `"`
	}
	return `"` + render.Clip(m.Question, length) + `"`
}

func (s *server) refreshLenses() {
	ctx, cancel := context.WithTimeout(s.work, s.timing.reply)
	defer cancel()
	if _, err := s.conn.Call(ctx, protocol.MethodWorkspaceCodeLensRefresh, nil, nil); err != nil && ctx.Err() == nil {
		s.log.Printf("refreshing code lenses: %v", err)
	}
}
