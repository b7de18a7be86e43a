package subagent

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"isolate-ls/internal/finding"
	"isolate-ls/internal/model"
	"isolate-ls/internal/subagent/tools"
)

var faultsTool = model.Tool{
	Name:        reportTool.Name,
	Description: "End the run with the faults that you found, if any.",
	Schema: json.RawMessage(`{"type":"object","properties":{"findings":{"type":"array","items":{"type":"object","properties":{` +
		`"path":{"type":"string"},"quote":{"type":"string"},"why":{"type":"string"},` +
		`"severity":{"type":"string","enum":["high","medium","low"]},"confidence":{"type":"string","enum":["high","medium","low"]},` +
		`"check":{"type":"string"},"replacement":{"type":"string"},` +
		`"related":{"type":"object","properties":{"path":{"type":"string"},"quote":{"type":"string"}},"required":["path","quote"]}},` +
		`"required":["path","quote","why","severity"]}}},"required":["findings"]}`),
}

// takeFaults keeps every fault of a reviewer's reply, whatever their number, for
// one that is lost could let a change pass. A fault whose quote is not in its file
// leaves the run short. The model may mend that once: then takeFaults reports false.
func (e *explorer) takeFaults(ctx context.Context, reply model.Reply, mayGoOn bool) (done bool) {
	out := e.outcome
	reports, malformed := e.Agent.reportsIn(reply)
	var claims []claim
	for _, r := range reports {
		claims, out.Answer = append(claims, r.Claims...), r.Answer
	}
	surplus := max(0, len(claims)-maxClaims)
	earlier, owed := slices.Clone(out.Findings), out.Dropped
	var unplaced []string
	for _, c := range claims[:len(claims)-surplus] {
		f, located := e.locate(ctx, c, out.Answer)
		if !located {
			unplaced = append(unplaced, fmt.Sprintf("%q in %q", tools.Shorten(c.Quote, 80), tools.Shorten(c.Path, 200)))
			continue
		}
		if !slices.ContainsFunc(earlier, f.SamePlace) {
			owed--
		}
		f.Related = e.relatedOf(ctx, c, f)
		// Each has words of its own, or a flood of faults would leave none with a reason.
		Contract{Words: faultWords}.Fit(&f.Why, &f.Check)
		out.Findings = append(out.Findings, f)
	}
	e.Brief.Contract.Fit(&out.Answer)

	isFirst := out.Dropped == 0
	out.Dropped, out.Stop, out.Shortfall = max(owed, len(unplaced)+surplus), "", ""
	switch {
	case isIncomplete(reply):
		out.stopped(e.endedEarly(reply))
	case malformed > 0 || surplus > 0:
		out.stopped(stop(BadAnswer, "a part of the model's report could not be read"))
	case out.Dropped > 0:
		out.stopped(stop(BadAnswer, "the model reported a fault with a quote that is not in its file"))
		if isFirst && mayGoOn {
			e.askToMend(reply, unplaced)
			return false
		}
	}
	return true
}

// faultWords bounds one fault's prose. The job cuts all of them together.
const faultWords = 200

func (e *explorer) askToMend(reply model.Reply, unplaced []string) {
	request := "Error: these quotes are not in their files as they are now: " + strings.Join(unplaced[:min(len(unplaced), maxParallelCalls)], "; ") +
		". Call report again with only those findings, each with a quote that is. The others are kept."
	e.request.Messages = append(e.request.Messages, reply.Message)
	e.window.addThinking(reply)
	for _, call := range reply.Message.ToolCalls {
		e.request.Messages = append(e.request.Messages, model.Message{Role: model.ToolResult, ToolCallID: call.ID, Text: request})
	}
	if len(reply.Message.ToolCalls) == 0 {
		e.say(request)
	}
}

// relatedOf locates a fault's second place. The fault stands without one.
func (s *session) relatedOf(ctx context.Context, c claim, f finding.Finding) []finding.Related {
	for _, fields := range objectsIn(c.Related) {
		other, located := s.related(ctx, claim{Path: valueText(fields["path"]), Quote: valueText(fields["quote"]), Why: c.Why})
		if located && !f.Overlaps(other.Place) {
			return []finding.Related{other}
		}
	}
	return nil
}

// related locates a quote as a place beside a finding.
func (s *session) related(ctx context.Context, c claim) (finding.Related, bool) {
	f, located := s.locate(ctx, c, "")
	if !located {
		return finding.Related{}, false
	}
	return finding.Related{Place: f.QuotePlace(), Quote: f.Quote, Definition: f.Definition}, true
}
