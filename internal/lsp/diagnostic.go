package lsp

import (
	"cmp"
	"slices"
	"strings"

	"go.lsp.dev/protocol"

	"isolate-ls/internal/finding"
	"isolate-ls/internal/index/xref"
	"isolate-ls/internal/render"
)

const diagnosticSource = "isolate"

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
	lines := render.Claim(m.Finding)
	var related []protocol.DiagnosticRelatedInformation
	if s.client.relatedInformation {
		for _, other := range m.Related {
			related = append(related, protocol.DiagnosticRelatedInformation{Location: other.Location, Message: render.RelatedNote(other.Related)})
		}
		for _, other := range m.relatives() {
			message := render.Relative(other.Place, other.Relation)
			if other.Basis == string(xref.ByName) {
				message += " (a guess by name)"
			}
			related = append(related, protocol.DiagnosticRelatedInformation{Location: other.Location, Message: message})
		}
	} else {
		lines = append(lines, render.Relatives(m.Finding)...)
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

func (m marker) relatives() []relative {
	return slices.Concat(m.Rivals, m.Callers)
}
