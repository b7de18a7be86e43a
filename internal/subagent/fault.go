package subagent

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"isolate-ls/internal/finding"
	"isolate-ls/internal/index"
	"isolate-ls/internal/index/syntax"
	"isolate-ls/internal/redact"
)

// maxReplacementBytes keeps a quick fix to what a person will read before applying it.
const maxReplacementBytes = 2000

// addedMark is what a brief puts before an added line.
var addedMark = regexp.MustCompile(`(?m)^[ \t]*\+(?:\d+\|)?`)

// fault makes a review's finding of a claim whose quote stands at spans.
func (s *session) fault(source *index.Source, spans []syntax.Span, c claim) finding.Finding {
	if material := s.Brief.Material; material != nil {
		spans = prefer(spans, func(span syntax.Span) bool { return material.ShowsAdded(source, span) })
	}
	f := finding.New(fmt.Sprint(s.Agent.Name, spans[0]), enclosing(source, spans[0]), spans[0])
	f.Place = f.QuotePlace()
	f.Why, f.Confidence, f.Severity = c.Why, levelOf(c.Confidence), severityOf(c.Severity)
	f.Check, _ = c.Check.(string)
	if len(spans) > 1 {
		f.Confidence = finding.Low
		f.Check = fmt.Sprintf("The quoted code also stands at line %d: see which is meant. %s", source.Line(spans[1].Start), f.Check)
	} else if text, _ := c.Replacement.(string); f.QuoteAt == spans[0] {
		f.Replacement = replacementOf(f, text)
	}
	return f
}

// severityOf takes a grade of the model's own invention for the worst, so that
// no fault passes a threshold by being misspelt.
func severityOf(value any) finding.Level {
	text, _ := value.(string)
	level := levelOf(value)
	if level == finding.Medium && value != nil && !slices.Contains([]string{"", "medium", "moderate", "warning"}, strings.ToLower(strings.TrimSpace(text))) {
		return finding.High
	}
	return level
}

// replacementOf returns nil unless text can be applied as it is. A model that
// has no fix often sends an empty one, and none saw what a mask hides.
func replacementOf(f finding.Finding, text string) *string {
	text = strings.TrimSpace(strings.ReplaceAll(text, "\r\n", "\n"))
	masked := f.Quote != f.Document.Text[f.QuoteAt.Start:f.QuoteAt.End] || redact.Text(text) != text
	marked := strings.HasPrefix(text, "```") || numberedLine.MatchString(text)
	if text == "" || text == f.Quote || len(text) > maxReplacementBytes || masked || marked {
		return nil
	}
	return &text
}

var numberedLine = regexp.MustCompile(`^\+?\d+\| `)
