package find_test

import (
	"slices"
	"strings"
	"testing"

	"isolate-ls/internal/finding"
	"isolate-ls/internal/job/jobtest"
	"isolate-ls/internal/render"
	"isolate-ls/internal/result"
)

const hypothesisLead = "Hypothesis, to check before you rely on it."

func TestAResultForAModel(t *testing.T) {
	r := jobtest.New(t, jobtest.ReadThenReport())
	res := r.Deep()
	r.ExpectIn(render.ForModel(res, render.FindBudget), hypothesisLead+"\nIt is in redial.\nnet/pool.go:4-8 Pool.redial [high confidence, id "+res.Findings[0].ID+"]\n"+
		"  func (p *Pool) redial(delay int) int\n  > "+jobtest.RedialQuote+"\n  why: Doubles the wait.\n")
	if again := r.Deep(); !again.Receipt.Cached || render.ForModel(again, render.FindBudget) != render.ForModel(res, render.FindBudget) {
		t.Errorf("a reused answer reads differently:\n%s", render.ForModel(again, render.FindBudget))
	}
}

func TestAResultForAModelSaysHowItEnded(t *testing.T) {
	const key = "ghp_" + "a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8"
	stale := finding.Finding{ID: "abc123", State: finding.Stale, Confidence: finding.High, Note: "Its code changed.", Place: finding.Place{Path: "a.go", StartLine: 3, Symbol: "f"}}
	for want, res := range map[string]result.Result{
		hypothesisLead + "\nNot found. No.\nFiles not searched: 1 too large":  {Status: result.NotFound, Answer: "No.", Receipt: result.Receipt{Skipped: map[string]int{"too_large": 1}}},
		hypothesisLead + "\nCut short: out of time":                           {Status: result.Partial, Receipt: result.Receipt{Reason: "out of time"}},
		hypothesisLead + "\none a.go:1 \uFFFD[2J\nport: 80":                   {Answer: "one\na.go:1 \x1b[2J", Fields: map[string]string{"port": "80"}},
		hypothesisLead + "\nBrief 2: Why?\nCut short: bad":                    {Results: []*result.Result{{Line: 2, Question: "Why?", Status: result.Partial, Error: "bad"}}},
		"Failed\nx\n\tghp_" + strings.Repeat("*", 36):                         {Answer: "Failed", Text: "x\n\t" + key + "\n", Run: &result.RunInfo{}},
		"a.go:3 f [high confidence, stale, id abc123]\n  note: " + stale.Note: {Findings: []finding.Finding{stale}},
	} {
		if got := render.ForModel(&res, render.Uncut); got != want {
			t.Errorf("got\n%s\nwant\n%s", got, want)
		}
	}
}

func TestAFindForAModelKeepsToItsBudget(t *testing.T) {
	r := jobtest.New(t, jobtest.ReadThenReport())
	f := r.Deep().Findings[0]
	f.Why = strings.Repeat("because ", 20)
	for _, c := range []struct {
		findings      int
		answer, shown string
	}{{5, "Short.", "why: because"}, {4, strings.Repeat("word ", 200), "4 of 4 places"}, {2, strings.Repeat("語", 900), "2 of 2"}, {40, "Short.", " of 40 places"}} {
		text := render.ForModel(&result.Result{Answer: c.answer, Findings: slices.Repeat([]finding.Finding{f}, c.findings)}, render.FindBudget)
		r.ExpectIn(text, hypothesisLead, string([]rune(c.answer)[:4]), "net/pool.go:4-8", "[Shortened", c.shown)
		if len(text) > render.FindBudget*2.4 {
			t.Errorf("%d bytes:\n%s", len(text), text)
		}
	}
}
