package main

import (
	"testing"

	"isolate-ls/internal/finding"
	"isolate-ls/internal/index"
	"isolate-ls/internal/index/syntax"
	"isolate-ls/internal/workspace"
)

func TestOracleCatchesAMisplacedFinding(t *testing.T) {
	lineOf := func(text string, line int) index.Definition {
		source := &index.Source{Document: workspace.NewDocument("a.cfg", text), Outline: &syntax.Outline{}}
		return index.Definition{Source: source, Symbol: &syntax.Symbol{Kind: syntax.Window, Range: source.TrimmedLine(line), Parent: -1}}
	}
	old := lineOf("twin\nother\ntwin\n", 1)
	inserted := trial{Finding: finding.New("", old, old.Range), change: change{"a.cfg", "a.cfg", []hunk{{start: 1, added: 1}}}}
	for line, want := range map[int]tally{2: {followed: 1}, 3: {misplaced: 1}, 4: {misplaced: 1}} {
		var got tally
		now := lineOf("new\ntwin\nother\ntwin\n", line)
		if got.add(inserted, finding.Trail{Definition: now, Range: now.Range, Intact: true}); got != want {
			t.Errorf("followed to line %d: %v", line, got)
		}
	}
}
