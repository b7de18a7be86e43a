package subagent

import (
	"context"
	"slices"

	"isolate-ls/internal/finding"
	"isolate-ls/internal/index/syntax"
	"isolate-ls/internal/redact"
	"isolate-ls/internal/subagent/tools"
)

// Refuter tries to refute a task's Claims.
var Refuter = builtIn("refute")

// writeClaims adds what is claimed, and nothing of how it was found or how sure its author was.
func writeClaims(page *tools.Page, claims []finding.Finding) {
	for at, f := range claims {
		kind := "this answers the goal"
		if f.Severity != "" {
			kind = "this is a defect"
		}
		page.Shown[f.Path] = append(page.Shown[f.Path], f.QuoteAt)
		page.Note("\nClaim %d: %s.\npath: %s\nlines: %d-%d %s\nquote: %s\nwhy: %s",
			at+1, kind, f.Path, f.StartLine, f.EndLine, f.Symbol, f.Quote, redact.Text(f.Why))
	}
}

// judge reads a refuter's report. Leaving a claim out refutes it, unless the
// report was hurried or garbles what may have been that claim.
func (s *session) judge(ctx context.Context, r *report) {
	verdicts := slices.Repeat([]finding.Challenge{finding.Refuted}, len(s.Claims))
	doubt := func(path string) {
		for at, f := range s.Claims {
			if verdicts[at] == finding.Refuted && (path == "" || f.Path == path) {
				verdicts[at] = finding.Untested
			}
		}
	}
	for _, c := range r.Claims[:min(len(r.Claims), maxClaims)] {
		source, err := s.box.Open(ctx, c.Path)
		if err != nil {
			doubt("")
			continue
		}
		spans := finding.Locate(source.Document, c.Quote)
		if at := s.claimMeant(source.Path, spans, c.Why, verdicts); at >= 0 {
			verdicts[at] = finding.Held
		} else if len(spans) == 0 {
			doubt(source.Path)
		}
	}
	if s.outcome.Hurried {
		doubt("")
	}
	s.outcome.Verdicts = verdicts
}

// claimMeant returns the claim that a reported finding repeats, or -1. Several
// claims may be about one definition, or even one line.
func (s *session) claimMeant(path string, quoted []syntax.Span, why string, verdicts []finding.Challenge) int {
	touches := func(span syntax.Span) bool {
		return slices.ContainsFunc(quoted, func(q syntax.Span) bool { return q.Start < span.End && span.Start < q.End })
	}
	for _, fits := range []func(at int, f finding.Finding) bool{
		func(at int, f finding.Finding) bool {
			return touches(f.QuoteAt) && f.Why == why && verdicts[at] != finding.Held
		},
		func(at int, f finding.Finding) bool { return touches(f.QuoteAt) && verdicts[at] != finding.Held },
		func(_ int, f finding.Finding) bool { return touches(f.Range) },
		func(_ int, f finding.Finding) bool { return f.Definition.Symbol != nil && touches(f.Definition.Range) },
	} {
		for at, f := range s.Claims {
			if f.Path == path && fits(at, f) {
				return at
			}
		}
	}
	return -1
}

// RefutationOf returns the brief for refuting as many claims about question.
func RefutationOf(question string, claims int) Brief {
	const wordsPerClaim = 40
	return Brief{Goal: question, Contract: Contract{Findings: claims, Words: wordsPerClaim * claims}}
}
