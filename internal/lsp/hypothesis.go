package lsp

import (
	"fmt"
	"strings"

	"go.lsp.dev/protocol"

	"isolate-ls/internal/finding"
)

const diagnosticSource = "isolate"

// hypothesis is a finding as a diagnostic. It is a hint, the one severity that
// editors do not count as a problem.
func (s *server) hypothesis(query string, found *answer, f finding.Finding, at protocol.Range) protocol.Diagnostic {
	lines := []string{fmt.Sprintf("Hypothesis: %s answers %s (%s confidence). %s", nameOf(f.Place), quoted(query), f.Confidence, f.Why)}
	if f.Check != "" {
		lines = append(lines, "Check: "+f.Check)
	}
	var related []protocol.DiagnosticRelatedInformation
	for _, rival := range f.Rivals {
		text := fmt.Sprintf("Rival (%s): %s", rival.Relation, nameOf(rival.Place))
		if s.client.relatedInformation {
			related = append(related, protocol.DiagnosticRelatedInformation{Location: s.focusOf(found, f, rival.Place), Message: oneLine(text)})
		} else {
			lines = append(lines, fmt.Sprintf("%s, %s:%d", text, rival.Path, rival.StartLine))
		}
	}
	for i, line := range lines {
		lines[i] = oneLine(line)
	}
	return protocol.Diagnostic{
		Range:              at,
		Severity:           protocol.DiagnosticSeverityHint,
		Code:               protocol.String(f.ID),
		Source:             protocol.NewOptional(diagnosticSource),
		Message:            protocol.String(strings.Join(lines, "\n")),
		RelatedInformation: related,
	}
}

// nameOf falls back on the path for text that has no definitions.
func nameOf(place finding.Place) string {
	if place.Symbol == "" {
		return place.Path
	}
	return place.Symbol
}
