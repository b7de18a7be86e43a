package subagent

import (
	"strings"
	"testing"
)

// FuzzReplies gives any reply to each reader of what a model says.
func FuzzReplies(f *testing.F) {
	for _, seed := range []string{
		`{"answer":[1,"b c d e f"],"findings":"[{\"path\":\"a\",\"quote\":\"b\",\"why\":\"c\"}]","fields":[{"name":"A","value":["x y",2]}]}`,
		`{"findings":{"path":"a","confidence":1},"fields":"{\"a\":\"b\"}"}`, `{"searches":["a","a",""]}`, "1. a\n- `b`\nc:", `{"picks":["1",99999999999999999999]}`, "[2, 3]",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, reply string) {
		if r, err := parseReport([]byte(reply)); err == nil {
			out := &Outcome{Answer: r.Answer}
			fields := Contract{Words: 3, Fields: []string{"a"}}.fitFields(out, r.Fields)
			if words := strings.Fields(out.Answer + " " + fields["a"]); len(words) > 3 || len(fields) > 1 {
				t.Errorf("the contract is broken: %q, %q", out.Answer, fields)
			}
		}
		if searches := searchesIn(reply); len(searches) > quickSearches {
			t.Errorf("searches: %q", searches)
		}
		if picks, _, understood := picksIn(reply); len(picks) > maxClaims || !understood && len(picks) > 0 {
			t.Errorf("picks: %v", picks)
		}
	})
}
