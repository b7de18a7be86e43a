package subagent

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"isolate-ls/internal/finding"
	"isolate-ls/internal/index"
	"isolate-ls/internal/lang"
	"isolate-ls/internal/model"
	"isolate-ls/internal/redact"
	"isolate-ls/internal/subagent/tools"
)

// Refuter tries to refute a task's Claims. FaultRefuter does so in a review.
var (
	Refuter      = refuting(builtIn("refute"))
	FaultRefuter = reviewing(Refuter)
)

func refuting(agent Agent) Agent {
	agent.refutes = true
	return agent
}

var verdictsTool = model.Tool{
	Name:        reportTool.Name,
	Description: "End the run with your verdicts.",
	Schema: json.RawMessage(`{"type":"object","properties":{"verdicts":{"type":"array","items":{"type":"object","properties":{` +
		`"claim":{"type":"integer"},"verdict":{"type":"string","enum":["holds","refuted","unsure"]},` +
		`"why":{"type":"string","description":"One sentence."},"path":{"type":"string"},"quote":{"type":"string"},` +
		`"severity":{"type":"string","enum":["high","medium","low"]},` +
		`"distinct":{"type":"boolean","description":"Only if the brief asks."}},` +
		`"required":["claim","verdict","why"]}}},"required":["verdicts"]}`),
}

// A Verdict is how one claim fared.
type Verdict struct {
	Challenge finding.Challenge
	// Severity corrects the claim's, unless it is empty.
	Severity finding.Level
	// Evidence is the code that refutes the claim, or that makes it less severe.
	Evidence *finding.Related
	// Distinct says that the claim is not one that the brief lists as rejected.
	Distinct bool
}

// writeClaims adds what is claimed and its code, and nothing of how it was
// found or how sure its author was.
func writeClaims(page *tools.Page, claims []finding.Finding) {
	for at, f := range claims {
		kind := "this answers the goal"
		if f.Severity != "" {
			kind = fmt.Sprintf("this is a defect of %s severity", f.Severity)
		}
		page.Note("\nClaim %d: %s.\npath: %s\nlines: %d-%d %s\nquote: %s\nwhy: %s",
			at+1, kind, f.Path, f.StartLine, f.EndLine, f.Symbol, f.Quote, redact.Text(f.Why))
		writeCodeAround(page, f.Definition, f.QuoteAt.Start, len(claims))
		page.Shown[f.Path] = append(page.Shown[f.Path], f.QuoteAt)
		for _, other := range f.Related {
			page.Note("related: %s:%d %s", other.Path, other.StartLine, other.Quote)
			writeCodeAround(page, other.Definition, other.Range.Start, 2*len(claims))
			page.Shown[other.Path] = append(page.Shown[other.Path], other.Range)
		}
	}
}

// writeCodeAround adds the lines of d that are nearest to offset, within one of
// so many shares of the page, unless the page has that code already.
func writeCodeAround(page *tools.Page, d index.Definition, offset, shares int) {
	source := d.Source
	if source == nil || page.Shows(source, offset) && page.Shows(source, d.Range.End-1) {
		return
	}
	room := page.Limit() / max(2, shares)
	start, end := d.Lines()
	first, last := max(start, source.Line(offset-room/2)), min(end, source.Line(offset+room))
	last = min(last, source.Line(source.TrimmedLine(first).Start+room))
	if page.Shows(source, source.TrimmedLine(first).Start) && page.Shows(source, source.TrimmedLine(last).Start) && page.Shows(source, offset) {
		return
	}
	page.Note("code, of lines %d-%d:", start, end)
	for line := first; line <= last; line++ {
		page.Line(source, line)
	}
}

// judge reads a refuter's report. A claim is untested unless the report is
// clear about it, so silence clears none.
func (s *session) judge(ctx context.Context, r *report) {
	verdicts := slices.Repeat([]Verdict{{Challenge: finding.Untested}}, len(s.Claims))
	judged := map[int]bool{}
	for _, fields := range objectsIn(r.Verdicts) {
		var number int
		if _, err := fmt.Sscan(valueText(fields["claim"]), &number); err != nil || number < 1 || number > len(verdicts) {
			continue
		}
		verdict := s.verdictOn(ctx, s.Claims[number-1], fields)
		if judged[number] && verdict.Challenge != verdicts[number-1].Challenge {
			verdict = Verdict{Challenge: finding.Untested}
		}
		verdicts[number-1], judged[number] = verdict, true
	}
	s.outcome.Verdicts = verdicts
}

// objectsIn reads a list of objects. Small models send it as a string, or one object with no list.
func objectsIn(value json.RawMessage) (objects []map[string]json.RawMessage) {
	var inner string
	if json.Unmarshal(value, &inner) == nil {
		value = []byte(inner)
	}
	if json.Unmarshal(value, &objects) != nil && json.Unmarshal(fmt.Appendf(nil, "[%s]", value), &objects) != nil {
		return nil
	}
	return objects[:min(len(objects), maxClaims)]
}

func (s *session) verdictOn(ctx context.Context, f finding.Finding, fields map[string]json.RawMessage) Verdict {
	const reasonWords = 40
	text := func(name string) string { return strings.TrimSpace(valueText(fields[name])) }
	evidence, located := s.related(ctx, claim{Path: cmp.Or(text("path"), f.Path), Quote: text("quote"), Why: text("why")})
	located = located && !s.isAddedComment(evidence)
	evidence.Why = redact.Text(text("why"))
	Contract{Words: reasonWords}.Fit(&evidence.Why)

	verdict := Verdict{Challenge: finding.Untested, Distinct: text("distinct") == "true"}
	switch strings.ToLower(text("verdict")) {
	case "refuted":
		if located {
			verdict.Challenge, verdict.Evidence = finding.Refuted, &evidence
		}
	case "holds":
		verdict.Challenge = finding.Held
		switch severity := finding.Level(strings.ToLower(text("severity"))); {
		case f.Severity == "" || !slices.Contains(finding.Levels, severity) || severity == f.Severity:
		case severity.AtLeast(f.Severity):
			verdict.Severity = severity
		case located: // a lower severity may let a change pass, as a refutation does
			verdict.Severity, verdict.Evidence = severity, &evidence
		}
	}
	return verdict
}

// isAddedComment keeps a change from clearing itself by saying that it is right.
func (s *session) isAddedComment(place finding.Related) bool {
	source := place.Definition.Source
	old, changed := s.Brief.Before[source.Path]
	for offset := place.Range.Start; offset < place.Range.End; offset++ {
		if region := source.RegionAt(offset); source.Text[offset] > ' ' && region != lang.Comment && region != lang.Docstring {
			return false
		}
	}
	return changed && (old == nil || len(finding.Locate(old.Document, place.Quote)) == 0)
}
