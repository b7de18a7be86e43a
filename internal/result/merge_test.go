package result

import (
	"slices"
	"testing"

	"isolate-ls/internal/finding"
)

func folderResult(status Status, answer string, levels ...finding.Level) *Result {
	result := &Result{Status: status, Answer: answer}
	for at, level := range levels {
		result.Findings = append(result.Findings, finding.Finding{ID: answer + string(rune('1'+at)), Confidence: level})
	}
	return result
}

func TestMergeOrdersFindings(t *testing.T) {
	const high, medium, low = finding.High, finding.Medium, finding.Low
	confirmed := folderResult(Found, "c", high)
	confirmed.Findings[0].State = finding.Confirmed
	for _, c := range []struct {
		top     int
		results []*Result
		status  Status
		ids     []string
	}{
		{4, []*Result{folderResult(Found, "a", medium, medium, low), folderResult(Found, "b", high, medium)}, Found, []string{"b1", "a1", "a2", "b2"}},
		{0, []*Result{folderResult(Found, "a", high), confirmed}, Found, []string{"c1"}},
		{5, []*Result{folderResult(NotFound, "a", low), folderResult(Found, "b", low)}, Found, []string{"b1"}},
		{5, []*Result{folderResult(NotFound, "a"), folderResult(NotFound, "b", low)}, NotFound, []string{"b1"}},
		{5, []*Result{folderResult(Found, "a", high), folderResult(Partial, "b")}, Partial, []string{"a1"}},
	} {
		merged := Merge(c.top, c.results...)
		var ids []string
		for _, f := range merged.Findings {
			ids = append(ids, f.ID)
		}
		if merged.Status != c.status || !slices.Equal(ids, c.ids) || merged.Answer != c.ids[0][:1] {
			t.Errorf("got %s %q %q, want %s %q", merged.Status, merged.Answer, ids, c.status, c.ids)
		}
	}
}

func TestMergeAddsUpReceipts(t *testing.T) {
	a, b := folderResult(NotFound, "a"), folderResult(NotFound, "b")
	a.Receipt = Receipt{Cached: true, ElapsedMS: 9, ReadTokens: 1, Skipped: map[string]int{"secret": 1}, Model: &ModelReceipt{Calls: 1, InputTokens: new(10)}}
	b.Receipt = Receipt{ElapsedMS: 5, ReadTokens: 2, Skipped: map[string]int{"secret": 2}, Model: &ModelReceipt{Calls: 2, InputTokens: new(5)}}
	a.PassedOver, b.PassedOver = []finding.Place{{Path: "a"}}, []finding.Place{{Path: "b"}}
	merged := Merge(5, a, b)
	if len(merged.PassedOver) != 2 {
		t.Errorf("passed over %v", merged.PassedOver)
	}
	r := merged.Receipt
	if r.Cached || r.ElapsedMS != 9 || r.ReadTokens != 3 || r.Skipped["secret"] != 3 || r.Model.Calls != 3 || *r.Model.InputTokens != 15 || r.Model.CachedTokens != nil {
		t.Errorf("got %+v, %+v", r, r.Model)
	}
	if a.Receipt.Model.Calls != 1 || *a.Receipt.Model.InputTokens != 10 {
		t.Errorf("a folder's own receipt was changed: %+v", a.Receipt.Model)
	}
}
