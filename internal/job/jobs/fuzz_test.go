package jobs

import (
	"errors"
	"strings"
	"testing"

	"isolate-ls/internal/engine"
	"isolate-ls/internal/job"
	"isolate-ls/internal/job/find"
	"isolate-ls/internal/job/overview"
	"isolate-ls/internal/job/review"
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
	e, err := engine.New(engine.Options{Root: f.TempDir(), Getenv: func(string) string { return "" }})
	if err != nil {
		f.Fatal(err)
	}
	f.Fuzz(func(t *testing.T, extension, text string) {
		name := "a/b." + strings.NewReplacer("/", "", `\`, "").Replace(extension)
		buffers := map[string]string{name: text, "c." + name[4:]: text}
		env := job.Env{Engine: e, Buffers: buffers}
		found, err := find.Request{Brief: find.Brief{Query: "dial"}}.Run(t.Context(), env)
		_, mapErr := overview.Request{}.Run(t.Context(), env)
		_, reviewErr := review.Request{DryRun: true}.Run(t.Context(), env)
		if err := errors.Join(err, mapErr, reviewErr); err != nil {
			t.Fatal(err)
		}
		_, _ = overview.Request{Path: name}.Run(t.Context(), env) // it may be refused
		for _, each := range found.Findings {
			if !strings.Contains(each.Document.Redacted(), each.Quote) || each.StartLine < 1 || each.EndLine > each.Document.LineCount() {
				t.Errorf("%q is not at %d-%d", each.Quote, each.StartLine, each.EndLine)
			}
		}
	})
}
