package subagent

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"isolate-ls/internal/finding"
	"isolate-ls/internal/index"
	"isolate-ls/internal/index/syntax"
	"isolate-ls/internal/model"
)

// reportTool declares fields as a list, as Gemini refuses an object without named properties.
var reportTool = model.Tool{
	Name:        "report",
	Description: "End the run with your answer.",
	Schema: json.RawMessage(`{"type":"object","properties":{"answer":{"type":"string","description":"One or two sentences."},` +
		`"fields":{"type":"array","description":"Only if the brief names fields.","items":{"type":"object",` +
		`"properties":{"name":{"type":"string"},"value":{"type":"string"}},"required":["name","value"]}},` +
		`"findings":{"type":"array","items":{"type":"object","properties":{"path":{"type":"string"},` +
		`"quote":{"type":"string","description":"Copied exactly from the file."},"why":{"type":"string"},` +
		`"confidence":{"type":"string","enum":["high","medium","low"]}},` +
		`"required":["path","quote","why"]}}},"required":["answer","findings"]}`),
}

func (a Agent) reportTool() model.Tool {
	switch {
	case a.refutes:
		return verdictsTool
	case a.Reviews:
		return faultsTool
	}
	return reportTool
}

// maxClaims bounds the work that one runaway report can cause.
const maxClaims = 200

// A report is what the model says, before any of it is checked.
type report struct {
	Answer string  `json:"answer"`
	Claims []claim `json:"findings"`
	// Fields is read only if some were asked for.
	Fields json.RawMessage `json:"fields"`
	// Verdicts is a refuter's.
	Verdicts json.RawMessage `json:"verdicts"`
}

type claim struct {
	Path  string `json:"path"`
	Quote string `json:"quote"`
	Why   string `json:"why"`
	// The rest is optional, and any, as some models send a number or null.
	Confidence  any `json:"confidence"`
	Severity    any `json:"severity"`
	Check       any `json:"check"`
	Replacement any `json:"replacement"`
	// Related is a fault's second place.
	Related json.RawMessage `json:"related"`
}

// parseReport holds a reviewer to its list of findings: prose alone may describe
// a fault, and must not pass for a clean report.
func (a Agent) parseReport(arguments json.RawMessage) (*report, error) {
	var given map[string]json.RawMessage
	switch isObject := json.Unmarshal(arguments, &given) == nil; {
	case a.refutes && (!isObject || given["verdicts"] == nil && given["answer"] == nil && given["findings"] == nil):
		return nil, errors.New(`call report with {"verdicts": [{"claim", "verdict", "why", "path", "quote"}]}`)
	case a.refutes:
		return &report{Verdicts: given["verdicts"]}, nil
	case a.Reviews && given["findings"] == nil:
		return nil, errors.New(`call report with {"findings": [{"path", "quote", "why", "severity"}]}, or with an empty list`)
	}
	return parseReport(arguments)
}

func parseReport(arguments json.RawMessage) (*report, error) {
	var loose struct {
		Answer   json.RawMessage `json:"answer"`
		Findings json.RawMessage `json:"findings"`
		Fields   json.RawMessage `json:"fields"`
	}
	if json.Unmarshal(arguments, &loose) != nil || loose.Answer == nil && loose.Findings == nil && loose.Fields == nil {
		return nil, errors.New(`call report with {"answer": text, "findings": [{"path", "quote", "why"}]}`)
	}
	r := &report{Answer: valueText(loose.Answer), Fields: loose.Fields}
	// Small models send the list as a string, or one finding with no list.
	var inner string
	if json.Unmarshal(loose.Findings, &inner) == nil && inner != "" {
		loose.Findings = []byte(inner)
	}
	var single claim
	switch {
	case loose.Findings == nil || json.Unmarshal(loose.Findings, &r.Claims) == nil:
	case json.Unmarshal(loose.Findings, &single) == nil:
		r.Claims = []claim{single}
	default:
		return nil, errors.New(`findings must be a list of {"path", "quote", "why"}, each a string`)
	}
	return r, nil
}

// valueText returns a JSON value as text, as models send a count as a number
// and several names as a list.
func valueText(value json.RawMessage) string {
	var text string
	var items []json.RawMessage
	switch {
	case json.Unmarshal(value, &text) == nil:
		return text
	case json.Unmarshal(value, &items) == nil:
		texts := make([]string, len(items))
		for at, item := range items {
			if json.Unmarshal(item, &texts[at]) != nil {
				texts[at] = string(item)
			}
		}
		return strings.Join(texts, ", ")
	}
	return string(value)
}

// accept checks a report against the snapshot and cuts it to the contract.
func (s *session) accept(ctx context.Context, r *report) {
	out := s.outcome
	out.Dropped = max(0, len(r.Claims)-maxClaims)
	for _, c := range r.Claims[:len(r.Claims)-out.Dropped] {
		f, located := s.locate(ctx, c, r.Answer)
		if !located {
			out.Dropped++
		} else if !slices.ContainsFunc(out.Findings, f.SamePlace) {
			out.Findings = append(out.Findings, f)
		}
	}
	if out.Dropped > 0 && len(out.Findings) == 0 {
		// The prose rests on evidence that does not exist.
		out.stopped(stop(BadAnswer, "none of the model's quotes is in its file"))
		return
	}
	s.conclude(r.Answer)
}

// conclude sets the answer, and cuts it and the findings to the contract.
func (s *session) conclude(answer string) {
	out, contract := s.outcome, s.Brief.Contract
	out.Omitted = max(0, len(out.Findings)-contract.Findings)
	out.Answer, out.Findings = answer, out.Findings[:min(len(out.Findings), contract.Findings)]
	prose := []*string{&out.Answer}
	for at := range out.Findings {
		prose = append(prose, &out.Findings[at].Why)
	}
	contract.Fit(prose...)
}

func (s *session) locate(ctx context.Context, c claim, answer string) (finding.Finding, bool) {
	source, err := s.box.Open(ctx, c.Path)
	if err != nil {
		return finding.Finding{}, false
	}
	spans := finding.Locate(source.Document, c.Quote)
	if len(spans) == 0 && s.Agent.Reviews {
		spans = finding.Locate(source.Document, addedMark.ReplaceAllString(c.Quote, ""))
	}
	if len(spans) == 0 {
		return finding.Finding{}, false
	}
	// A quote may stand in several places. The model means one that it was
	// shown, and likely one that it names.
	spans = prefer(spans, func(span syntax.Span) bool {
		return slices.ContainsFunc(s.shown[source.Path], func(shown syntax.Span) bool {
			return span.Start < shown.End && shown.Start < span.End
		})
	})
	for _, prose := range []string{c.Why, answer} {
		for _, nameOf := range []func(index.Definition) string{index.Definition.Label, simpleName} {
			spans = prefer(spans, func(span syntax.Span) bool {
				name := nameOf(enclosing(source, span))
				return name != "" && strings.Contains(prose, name)
			})
		}
	}
	if s.Agent.Reviews {
		return s.fault(source, spans, c), true
	}
	f := finding.New(s.Brief.Goal, enclosing(source, spans[0]), spans[0])
	f.Why, f.Confidence = c.Why, levelOf(c.Confidence)
	if last := spans[len(spans)-1]; last.Start >= f.Range.End {
		f.Confidence = finding.Low
		f.Check = fmt.Sprintf("The quoted code also stands at line %d: see which of them is meant.", source.Line(last.Start))
	}
	return f, true
}

func simpleName(d index.Definition) string { return d.Name }

// enclosing goes by where a quote starts, as it may run past a definition's end.
func enclosing(source *index.Source, quote syntax.Span) index.Definition {
	if whole := source.Enclosing(quote); whole.Kind.Callable() {
		return whole
	}
	line := source.TrimmedLine(source.Line(quote.Start))
	middle := (quote.Start + min(quote.End, line.End)) / 2
	return source.Enclosing(syntax.Span{Start: middle, End: middle + 1})
}

// prefer keeps the spans that are better, unless none is.
func prefer(spans []syntax.Span, better func(syntax.Span) bool) []syntax.Span {
	if kept := slices.DeleteFunc(slices.Clone(spans), func(span syntax.Span) bool { return !better(span) }); len(kept) > 0 {
		return kept
	}
	return spans
}

func levelOf(value any) finding.Level {
	text, _ := value.(string)
	switch strings.ToLower(strings.TrimSpace(text)) {
	case "high", "critical", "blocker":
		return finding.High
	case "low", "minor", "info":
		return finding.Low
	}
	return finding.Medium
}
