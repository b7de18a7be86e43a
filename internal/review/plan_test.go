package review

import (
	"flag"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"isolate-ls/internal/finding"
	"isolate-ls/internal/git/gittest"
	"isolate-ls/internal/index"
	"isolate-ls/internal/review/change"
	"isolate-ls/internal/subagent"
	"isolate-ls/internal/subagent/tools"
	"isolate-ls/internal/workspace/workspacetest"
)

var update = flag.Bool("update", false, "rewrite the briefs in testdata")

var roomy = Options{Contract: subagent.Contract{Findings: 8, Words: 400}, Budget: 1e6}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func planModule(t *testing.T, files map[string]string, options Options, scope ...string) *Plan {
	t.Helper()
	view := must(index.Open("").View(t.Context(), workspacetest.Snapshot(t, files), nil))
	return must(must(OfModule(t.Context(), view, scope, 0, 0)).Plan(t.Context(), &tools.Box{View: view}, options))
}

// Each archive holds a commit's files, their new versions under new/, and the
// brief for that change. An empty new version deletes the file.
func TestBriefs(t *testing.T) {
	for _, name := range must(filepath.Glob("testdata/*.txtar")) {
		t.Run(filepath.Base(name), func(t *testing.T) {
			archive := must(txtar.ParseFile(name))
			want := &archive.Files[len(archive.Files)-1]
			before, after := map[string]string{}, map[string]string{}
			for _, file := range archive.Files[:len(archive.Files)-1] {
				if path, isNew := strings.CutPrefix(file.Name, "new/"); isNew {
					after[path] = string(file.Data)
				} else {
					before[path] = string(file.Data)
				}
			}
			r := gittest.New(t, before)
			for path, text := range after {
				if text == "" {
					r.Git("rm", "--quiet", path)
				} else {
					r.Write(map[string]string{path: text})
				}
			}
			c := must(change.FromGit(t.Context(), workspacetest.Open(t, r.Root), change.Request{Revision: "HEAD", InScope: index.Scope{}.Contains}))
			defer c.Close()
			view := must(index.Open("").View(t.Context(), c.Snapshot, nil))
			plan := must(must(OfChange(t.Context(), view, c, nil)).Plan(t.Context(), &tools.Box{View: view}, roomy))
			got := fmt.Sprintf("%s\n\n%s.%s\n", plan.Parts[0].Passes[0].Text, plan.Coverage.Extent(), plan.Coverage.Omissions())
			if *update {
				want.Data = []byte(got)
				must(0, os.WriteFile(name, txtar.Format(archive), 0o644))
			} else if got != string(want.Data) {
				t.Errorf("got:\n%s", got)
			}
		})
	}
}

func functions(prefix string, count int) string {
	text := "package p\n"
	for at := range count {
		text += fmt.Sprintf("\n// A comment of some length, to fill the part.\nfunc %s%d(a, b int) int {\n\treturn a*%d + b\n}\n", prefix, at, at)
	}
	return text
}

func largeModule() map[string]string {
	files := map[string]string{"huge/one.go": functions("Huge", 200)}
	for at := range 24 {
		files[fmt.Sprintf("pkg%d/file%d.go", at%3, at)] = functions(fmt.Sprintf("F%dx", at), 12)
	}
	return files
}

func briefsOf(plan *Plan) (texts []string) {
	for _, part := range plan.Parts {
		texts = append(texts, part.Passes[0].Text)
	}
	return texts
}

func TestLargeModuleIsSplitWholeAndStably(t *testing.T) {
	small := roomy
	small.ContextTokens = 6000
	files := largeModule()
	plan := planModule(t, files, small)
	lines := 0
	for _, part := range plan.Parts {
		lines += part.Lines
		text := part.Passes[0].Text
		if len(text) > 2*small.ContextTokens || strings.Count(text, "| func ") != strings.Count(text, "| }") {
			t.Errorf("a part is too large, or cuts a function:\n%s", text)
		}
		if filepath.Dir(part.Files[0]) != filepath.Dir(part.Files[len(part.Files)-1]) {
			t.Errorf("a part mixes folders: %v", part.Files)
		}
	}
	if want := strings.Count(strings.Join(slices.Collect(maps.Values(files)), ""), "\n"); lines != want {
		t.Errorf("the parts hold %d lines of %d", lines, want)
	}

	files["pkg0/file0.go"] = functions("F0x", 30)
	files["pkg1/added.go"] = functions("Added", 3)
	after := briefsOf(planModule(t, files, small))
	if stale := slices.DeleteFunc(briefsOf(plan), func(text string) bool { return slices.Contains(after, text) }); len(stale) > 2 {
		t.Errorf("two edits changed %d of %d briefs", len(stale), len(plan.Parts))
	}
}

func TestPartsBeyondTheBudgetAreNamed(t *testing.T) {
	plan := planModule(t, largeModule(), Options{ContextTokens: 6000, Budget: 8000})
	short := plan.Coverage.Shortfalls()
	if len(plan.Parts) == 0 || len(short) == 0 || len(plan.Parts)+len(short) != len(plan.Coverage.Parts) || plan.Coverage.BriefTokens > 8000 {
		t.Fatalf("%d parts planned and %d short, %d tokens", len(plan.Parts), len(short), plan.Coverage.BriefTokens)
	}
	if !strings.Contains(short[0].Shortfall, "review_brief_tokens") || len(short[0].Files) == 0 {
		t.Errorf("%+v", short[0])
	}
}

func TestModuleLeavesOutWhatIsNotItsCodeUnlessNamed(t *testing.T) {
	files := map[string]string{
		"a.go": "package p\n\nfunc Broken( {\n", "a_test.go": "package p\n", "gen.go": "// Code generated. DO NOT EDIT.\npackage p\n",
		"vendor/v/v.go": "package v\n", "README.md": "# A\n", "tests/b.go": "package t\n", ".env": "A=1\n", "long.go": "package p\nvar x = `" + strings.Repeat("a ", 2000) + "`\n",
	}
	coverage := planModule(t, files, roomy).Coverage
	const want = "[{.env secret} {README.md document} {a_test.go test} {gen.go generated} {long.go the ends of very long lines} {tests/b.go test} {vendor/v/v.go vendored}]"
	if got := fmt.Sprint(coverage.LeftOut); got != want {
		t.Errorf("left out %s", got)
	}
	if len(coverage.SyntaxErrors) != 1 || coverage.SyntaxErrors[0].Path != "a.go" {
		t.Errorf("syntax errors: %v", coverage.SyntaxErrors)
	}
	if named := planModule(t, files, roomy, "a.go", "a_test.go", "gen.go", "tests", "vendor/v").Coverage; named.Files != 5 {
		t.Errorf("left out %v", named.LeftOut)
	}
}

func TestMergeKeepsOneFindingAFault(t *testing.T) {
	at := func(line int, symbol string, severity finding.Level, why string) finding.Finding {
		return finding.Finding{Place: finding.Place{Path: "a.go", StartLine: line, EndLine: line, Symbol: symbol}, Severity: severity, Why: why}
	}
	var got []string
	for _, f := range Merge([]finding.Finding{
		at(3, "F", finding.Low, "Same line, other words."),
		at(3, "F", finding.High, "The index runs past the slice when empty."),
		at(5, "F", finding.Medium, "When the slice is empty the index runs past it."),
		at(7, "F", finding.Low, "The file is never closed."),
		at(20, "G", finding.Medium, "The index runs past the slice when empty."),
	}) {
		got = append(got, fmt.Sprint(f.StartLine, " ", f.Severity))
	}
	if want := []string{"3 high", "20 medium", "7 low"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
