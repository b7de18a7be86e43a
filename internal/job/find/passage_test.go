package find_test

import (
	"testing"

	"isolate-ls/internal/job/find"
	"isolate-ls/internal/job/jobtest"
	"isolate-ls/internal/job/verdict"
	"isolate-ls/internal/model/modeltest"
	"isolate-ls/internal/result"
)

const passageLog = `# Changelog

## 2.1.0 (2024-05-01)

### Fixed

- Sockets no longer leak after a failed handshake (#90).
- The border is painted twice no more.

## 2.0.1 (2024-03-01)

### Fixed

- Colours survive a reload.
- Sockets no longer leak after a failed handshake (#91).
`

func TestEntryHasItsVersionAndRivals(t *testing.T) {
	r := jobtest.New(t, modeltest.Turns())
	r.Write("CHANGELOG.md", passageLog)
	for query, lines := range map[string][2]int{"what changed about leaking sockets in 2.0.1": {15, 7}, "sockets leak 2.1": {7, 15}} {
		f := r.Find(find.Brief{Query: query, Depth: result.DepthIndex}).Findings[0]
		if f.StartLine != lines[0] || f.EndLine != lines[0] || len(f.Rivals) != 1 || f.Rivals[0].StartLine != lines[1] || f.Rivals[0].Relation != "other_version" {
			t.Fatalf("%s: got %+v", query, f)
		}
		r.ExpectIn(f.Symbol, "Changelog > "+f.Version+" (2024-", " > Fixed")
	}
	if f := r.Find(find.Brief{Query: "what was fixed in 2.0.1", Depth: result.DepthIndex}).Findings[0]; f.Version != "2.0.1" || len(f.Rivals) > 0 {
		t.Errorf("got %+v", f)
	}
}

func TestOnlyQuestionsOfHistoryGoToTheChangelog(t *testing.T) {
	r := jobtest.New(t, modeltest.Turns())
	r.Write("CHANGELOG.md", passageLog)
	for query, path := range map[string]string{
		"which version fixed how the border is painted": "CHANGELOG.md",
		"where is the border painted":                   "ui/colours.go",
		"when did magenta come":                         "ui/colours.go",
	} {
		if got := r.Find(find.Brief{Query: query, Depth: result.DepthIndex}).Findings[0].Path; got != path {
			t.Errorf("%s: got %s, want %s", query, got, path)
		}
	}
}

func TestSectionHasRivalsInOtherEditions(t *testing.T) {
	r := jobtest.New(t, modeltest.Turns())
	r.Write("docs/v1/guide.md", "# Guide\n\n## Timeouts\n\nA request times out after 30 seconds.\n\n## Logs\n\nOn disk.\n")
	r.Write("docs/v2/guide.md", "# Guide\n\n## Logs\n\nOn disk.\n\n## Timeouts\n\nA request times out after 10 seconds.\n")
	f := r.Find(find.Brief{Query: "request timeouts in v2", Depth: result.DepthIndex}).Findings[0]
	if f.Path != "docs/v2/guide.md" || f.Version != "2" || len(f.Rivals) != 1 || f.Rivals[0].Path != "docs/v1/guide.md" || f.Rivals[0].Symbol != "Guide > Timeouts" {
		t.Errorf("got %+v", f)
	}
}

func TestQuotedEntryIsLocatedAndFollowed(t *testing.T) {
	r := jobtest.New(t, modeltest.Turns(modeltest.Calls(modeltest.Call("report", map[string]any{
		"answer": "In 2.0.1.", "findings": []map[string]string{{"path": "CHANGELOG.md", "quote": "survive a reload", "why": "It says so."}},
	}))))
	r.Write("CHANGELOG.md", passageLog)
	f := r.Find(find.Brief{Query: "which version keeps colours", Depth: result.DepthDeep}).Findings[0]
	if f.StartLine != 14 || f.EndLine != 14 || f.Version != "2.0.1" {
		t.Fatalf("got %+v", f)
	}
	r.Write("CHANGELOG.md", "Preface.\n\n"+passageLog)
	checked := r.Run(&verdict.Check{IDs: []string{f.ID}})
	if now := checked.Findings[0]; now.StartLine != 16 || now.State != f.State || now.Symbol != f.Symbol || now.Version != f.Version {
		t.Errorf("got %+v", now)
	}
}
