package lsp

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"go.lsp.dev/protocol"

	"isolate-ls/internal/finding"
)

const diagnosticSource = "isolate"

var stateLabels = map[finding.State]string{
	finding.Hypothesis: "Hypothesis",
	finding.Confirmed:  "Confirmed",
	finding.Rejected:   "Rejected",
	finding.Stale:      "Stale",
}

var severities = map[finding.Level]protocol.DiagnosticSeverity{
	finding.High:   protocol.DiagnosticSeverityError,
	finding.Medium: protocol.DiagnosticSeverityWarning,
	finding.Low:    protocol.DiagnosticSeverityInformation,
}

// diagnostic is a hint, the one severity that editors do not count as a
// problem, unless it is a review's finding about the code as it stands.
func (s *server) diagnostic(m marker) protocol.Diagnostic {
	severity := protocol.DiagnosticSeverityHint
	if m.State != finding.Stale {
		severity = cmp.Or(severities[m.Severity], severity)
	}
	lines := m.claim()
	var related []protocol.DiagnosticRelatedInformation
	for _, other := range m.relatives() {
		if s.client.relatedInformation {
			related = append(related, protocol.DiagnosticRelatedInformation{Location: other.Location, Message: other.label()})
		} else {
			lines = append(lines, other.line())
		}
	}
	return protocol.Diagnostic{
		Range:              m.underlined(),
		Severity:           severity,
		Code:               protocol.String(m.ID),
		Source:             protocol.NewOptional(diagnosticSource),
		Message:            protocol.String(strings.Join(lines, "\n")),
		RelatedInformation: related,
	}
}

// claim says what a marker asserts, what has become of it, and what to verify.
func (m marker) claim() []string {
	headline := fmt.Sprintf("%s answers %s (%s confidence). %s", nameOf(m.Place), quoted(m.Question), m.Confidence, m.Why)
	switch m.Job {
	case jobReview:
		headline = fmt.Sprintf("%s (%s severity)", m.Why, m.Severity)
	case jobRun:
		headline = fmt.Sprintf("%s (from %s)", m.Why, quoted(m.Question))
	}
	lines := []string{oneLine(stateLabels[m.State] + ": " + headline)}
	for _, detail := range [][2]string{{"Note", m.Note}, {"Challenge", string(m.Challenge)}, {"Check", m.Check}} {
		if detail[1] != "" {
			lines = append(lines, detail[0]+": "+oneLine(detail[1]))
		}
	}
	return lines
}

func (m marker) relatives() []relative {
	return slices.Concat(m.Rivals, m.Callers)
}

func (r relative) label() string {
	if r.Relation == "" {
		return oneLine("Caller: " + nameOf(r.Place))
	}
	return oneLine(fmt.Sprintf("Rival (%s): %s", r.Relation, nameOf(r.Place)))
}

func (r relative) line() string {
	return oneLine(fmt.Sprintf("%s, %s:%d", r.label(), r.Path, r.StartLine))
}

// nameOf falls back on the path for text that has no definitions.
func nameOf(place finding.Place) string {
	if place.Symbol == "" {
		return place.Path
	}
	return place.Symbol
}
