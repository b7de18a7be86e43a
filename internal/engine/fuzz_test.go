package engine

import (
	"errors"
	"strings"
	"testing"

	"isolate-ls/internal/finding"
	"isolate-ls/internal/workspace"
)

// FuzzJobs puts any file through the jobs that need no model, and so through
// the readers of imports, comments, headings and callers.
func FuzzJobs(f *testing.F) {
	for extension, text := range map[string]string{
		"go": "// Package a dials out.\npackage a\n\nimport (\n\t\"x/b\"\n)\n\nfunc (p *P) dial() { b.dial() }\nfunc main() {}\n",
		"py": "\"\"\"Dials it all.\"\"\"\nfrom ..b import (c,\n d)\nclass A(B):\n  def dial(self): return super().dial()\n",
		"rs": "pub use a::{b, c::{d}};\nmod e;\nimpl T for A { fn dial(&self) {} }", "ts": "import {a} from './b'\nexport class A extends B { dial() {} }",
		"c": "#include \"a.h\"\n#if A\nint dial(void);\n#endif\nint main() { dial(); }", "md": "# Dial\n\nIt dials é out.\n\n## 1.2.0\n- dial\n",
	} {
		f.Add(extension, text)
	}
	e, err := New(Options{Root: f.TempDir(), Getenv: func(string) string { return "" }})
	if err != nil {
		f.Fatal(err)
	}
	f.Fuzz(func(t *testing.T, extension, text string) {
		name := "a/b." + strings.NewReplacer("/", "", `\`, "").Replace(extension)
		buffers := map[string]string{name: text, "c." + name[4:]: text}
		found, err := e.Find(t.Context(), FindRequest{Query: "dial", Buffers: buffers})
		_, mapErr := e.Map(t.Context(), MapRequest{Buffers: buffers})
		_, reviewErr := e.Review(t.Context(), ReviewRequest{DryRun: true, Buffers: buffers})
		if err := errors.Join(err, mapErr, reviewErr); err != nil {
			t.Fatal(err)
		}
		_, _ = e.Map(t.Context(), MapRequest{Path: name, Buffers: buffers}) // it may be refused
		for _, each := range found.Findings {
			if !strings.Contains(each.Document.Redacted(), each.Quote) || each.StartLine < 1 || each.EndLine > each.Document.LineCount() {
				t.Errorf("%q is not at %d-%d", each.Quote, each.StartLine, each.EndLine)
			}
		}
	})
}

func TestOnlyBriefsAreAsked(t *testing.T) {
	if briefs, err := splitBriefs("```jsonl\n// exported\n# Billing\n#include what?\n```\n"); err != nil || len(briefs) != 1 || briefs[0].number != 4 {
		t.Errorf("got %v, %v", briefs, err)
	}
	for _, list := range []string{`[{"goal":"a"}]`, "[\n{\n", "{\n"} {
		if _, err := splitBriefs(list); err == nil {
			t.Errorf("%q is taken for briefs", list)
		}
	}
}

func FuzzFleetLines(f *testing.F) {
	f.Add("a question\n\n{\"goal\":\"b\",\"files\":[\"c\"],\"top\":1}\n{\"top\":[]} x\n{\"qery\":1}")
	f.Fuzz(func(t *testing.T, text string) {
		briefs, _ := splitBriefs(text)
		for _, brief := range briefs {
			if strings.TrimSpace(strings.Split(text, "\n")[brief.number-1]) != brief.text {
				t.Errorf("%q is not line %d", brief.text, brief.number)
			}
			if _, err := brief.request(); err != nil && strings.Contains(err.Error(), "writtenBrief") {
				t.Errorf("the error speaks of Go: %v", err)
			}
		}
	})
}

// FuzzNote checks that no text adds a heading to a note, or ends its code block.
func FuzzNote(f *testing.F) {
	f.Add("a\n```\n# b\r\n````\u2028# c <img> [d](e)")
	f.Fuzz(func(t *testing.T, text string) {
		each := finding.Finding{Place: finding.Place{Path: text, Symbol: text}, Quote: text, Signature: text, Why: text, Replacement: &text}
		note := (&Result{Status: Found, Answer: text, Text: text, Findings: []finding.Finding{each}}).Markdown(text)
		headings, fence := 0, ""
		for line := range strings.SplitSeq(note, "\n") {
			switch line = strings.TrimSpace(line); {
			case fence != "" && strings.HasPrefix(line, fence):
				fence = ""
			case fence == "" && len(line) >= 3 && strings.Trim(line, "`") == "":
				fence = line
			case fence == "" && strings.HasPrefix(line, "#"):
				headings++
			}
		}
		if headings != 2 || fence != "" || workspace.Printable(note) != note {
			t.Errorf("got %q", note)
		}
	})
}
