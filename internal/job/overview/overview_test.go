package overview

import (
	"errors"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"isolate-ls/internal/job"
	"isolate-ls/internal/job/jobtest"
	"isolate-ls/internal/model/modeltest"
	"isolate-ls/internal/render"
	"isolate-ls/internal/result"
	"isolate-ls/internal/workspace/workspacetest"
)

func mapSummary(modeltest.Request) modeltest.Reply {
	return modeltest.Say(`{"summary": "It\u001b[2J does\nthings` + strings.Repeat(" again", 100) + `"}`)
}

func TestMapFollowsImports(t *testing.T) {
	for language, files := range map[string]map[string]string{
		"go": {
			"go.mod":    "module example.com/shop/v2\n",
			"core/a.go": "package core\n\nfunc Rare() { println(1, 2, 3) }\n\nfunc Popular() {}\n",
			"app/b.go":  "package main\n\nimport (\n\t\"example.com/shop/v2/core\"\n)\n\nfunc main() {\n\tcore.Popular() // not core.Rare\n\tother.Rare()\n}\n",
		},
		"python": {
			"core/__init__.py": "", "core/a.py": "def Rare():\n    return 1, 2, 3\n\n\ndef Popular(): pass\n",
			"app/__init__.py": "", "app/b.py": "from core.a import (\n    Popular,\n)\n\nif __name__ == '__main__':\n    Popular(Rare)\n",
		},
		"typescript": {
			"core/a.ts": "export function Rare() { return [1, 2, 3] }\n\n\n\nexport function Popular() {}\n", "core/c.ts": "\n",
			"app/b.ts": "import {\n  Popular,\n} from '../core/a.js'\nPopular()\n", "package.json": `{"bin": {"shop": "app/b.ts"}}`,
		},
		"rust": {
			"core/Cargo.toml": "[package]\nname = \"shop-core\"\n", "core/src/lib.rs": "pub fn Rare() { 1 + 2 + 3; }\n\n\n\npub fn Popular() {}\n",
			"app/main.rs": "use {\n    shop_core::{Popular},\n    std::io,\n};\nfn main() { Popular() }\n",
		},
		"c": {
			"core/a.h": "void Rare(void);\nvoid Popular(void);\n", "core/a.c": "void Rare(void) { 1 + 2 + 3; }\n\n\n\nvoid Popular(void) {}\n",
			"app/b.c": "#include \"a.h\"\nint main(void) {\n  Popular();\n}\n",
		},
	} {
		t.Run(language, func(t *testing.T) {
			r := jobtest.New(t, mapSummary)
			r.Root = workspacetest.Write(t, files)
			text := r.Run(&Request{Depth: result.DepthIndex}).Text
			r.ExpectIn(text, "Entry points: app/", ")  → core/\n", ":5 Popular, Rare\n")
			r.ExpectRequests(0)
		})
	}
}

func TestMapKeepsItsBudgetAndSaysWhatItLeftOut(t *testing.T) {
	r := jobtest.New(t, mapSummary)
	var guide, code strings.Builder
	for n := range 150 {
		r.Write(fmt.Sprintf("pärt%03d/code.py", n), fmt.Sprintf("def work_%d():\n    pass\n", n))
		fmt.Fprintf(&guide, "## Chapter %d\n\nIt is all about thé thing.\n\n### Détail\n\n", n)
		fmt.Fprintf(&code, "def work_%d():\n    pass\n", n)
	}
	r.Write("guide.md", guide.String())
	r.Write("long.py", code.String())
	for _, path := range []string{"", "guide.md", "long.py"} {
		for _, budget := range []int{50, 120, 400, 1500} {
			for _, depth := range []result.Depth{result.DepthIndex, result.DepthAuto} {
				request := Request{Path: path, Budget: budget, Depth: depth}
				res := r.Run(&request)
				if len(res.Text) > 4*budget || res.Receipt.ReturnedTokens > budget || budget > 50 && !strings.Contains(res.Text, "Left out: ") {
					t.Errorf("%+v: %d bytes:\n%s", request, len(res.Text), res.Text)
				}
				if again := r.Run(&request); again.Text != res.Text {
					t.Errorf("%+v: got\n%s\nand then\n%s", request, res.Text, again.Text)
				}
			}
		}
	}
}

func TestAnEditPaysOnlyForItsPart(t *testing.T) {
	r := jobtest.New(t, mapSummary)
	first := r.Run(&Request{})
	r.ExpectRequests(2)
	if strings.Count(first.Text, "does things again") != 2 || strings.Count(first.Text, "again") > 2*summaryWords || strings.Contains(first.Text, "\x1b") {
		t.Errorf("got %q", first.Text)
	}
	if again := r.Run(&Request{}); !again.Receipt.Cached || again.Text != first.Text {
		t.Errorf("got %+v", again)
	}
	r.Write("ui/colours.go", strings.Replace(jobtest.ColoursGo, "magenta", "cyan", 1))
	if sent := r.Run(&Request{}).Receipt.Sent; len(sent) != 1 || sent[0] != "ui/colours.go" {
		t.Errorf("sent %q", sent)
	}
	r.ExpectRequests(3)

	r.Write("guide.md", "# One\n\nFirst.\n\n# Two\n\nSecond.\n")
	r.Run(&Request{Path: "guide.md"})
	r.Write("guide.md", "# One\n\nFirst.\n\nAnd more.\n\n# Two\n\nSecond.\n")
	r.Run(&Request{Path: "guide.md"})
	r.ExpectRequests(6)
	r.Run(&Request{Path: "guide.md", NoCache: true})
	r.ExpectRequests(8)
}

func TestMapOutlivesAFailingModel(t *testing.T) {
	r := jobtest.New(t, func(request modeltest.Request) modeltest.Reply {
		if strings.Contains(string(request.Body), "paintBorder") {
			return modeltest.Fail(http.StatusBadRequest, "no thanks")
		}
		return mapSummary(request)
	})
	res := r.Run(&Request{})
	r.Expect(res, result.Partial)
	r.ExpectIn(res.Receipt.Reason, "1 of 2 summaries are missing")
	r.ExpectIn(res.Text, "paintBorder", "does things")
}

func TestMapIsRedacted(t *testing.T) {
	token := "ghp_" + strings.Repeat("aB3dE6", 6)
	r := jobtest.New(t, func(modeltest.Request) modeltest.Reply { return modeltest.Say("It holds " + token) })
	r.Write("keys/keys.py", `"""The key is `+token+` here."""`+"\n\ndef sign(key='"+token+"'):\n    pass\n")
	r.Write("guide.md", "# Use "+token+"\n\nPass "+token+" to it.\n\n# More\n")
	for _, path := range []string{"", "keys", "keys/keys.py", "guide.md"} {
		for _, depth := range []result.Depth{result.DepthIndex, result.DepthAuto} {
			r.ExpectNotIn(r.Run(&Request{Path: path, Depth: depth}).Text, "aB3dE6")
		}
	}
	for _, request := range r.Server.Requests() {
		r.ExpectNotIn(string(request.Body), "aB3dE6")
	}
}

func TestMapDrillsIntoWhatItNames(t *testing.T) {
	r := jobtest.New(t, mapSummary)
	r.Write("guide.md", "# Guide\n\n## Pools\n\n### Limits\n\n#### Idle\n\n## Logs\n")
	r.Write("net/tls/tls.go", "package tls\n\nfunc Shake() {}\n")
	text := func(path string) string { return r.Run(&Request{Path: path, Depth: result.DepthIndex}).Text }
	r.ExpectIn(text("guide.md"), "guide.md:3  Pools", "Limits :5", "guide.md:9  Logs")
	r.ExpectIn(text("guide.md:3"), "guide.md:5  Limits", "Idle :7")
	r.ExpectNotIn(text("guide.md:3"), "Logs")
	r.ExpectIn(text("net"), "net/*  (2 files", "net/tls/")
	r.ExpectIn(text("net/*"), "net/pool.go")
	r.ExpectNotIn(text("net/*"), "Shake")
	r.Buffers = map[string]string{"new.go": "package a\n\nfunc Fresh() {}\n"}
	unsaved := r.Run(&Request{Path: "new.go", Depth: result.DepthIndex})
	r.ExpectIn(unsaved.Text, "new.go:3  func Fresh()")
}

func TestMapRefusesBadInput(t *testing.T) {
	r := jobtest.New(t, mapSummary)
	r.Write(".env", "A=b\n")
	r.Write("blobs/a.bin", "\x00\x01\x00")
	for want, request := range map[string]Request{
		"no such file": {Path: "gone"}, "outside the root": {Path: "../"}, "skipped (secret)": {Path: ".env"},
		"no line 99": {Path: "net/pool.go:99"}, "from 50 to": {Budget: 3}, "depth must be": {Depth: "far"},
	} {
		var bad *job.InputError
		if _, err := request.Run(t.Context(), r.JobEnv()); !errors.As(err, &bad) || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v: got %v, want %q", request, err, want)
		}
	}
	r.Expect(r.Run(&Request{Path: "blobs"}), result.NotFound)
}

func TestTheMapIsDataAndAMermaidDiagram(t *testing.T) {
	r := jobtest.New(t, modeltest.Turns())
	// Each part imports all that come before it, which is 28 arrows where 7 say as much.
	for part := range 8 {
		var source strings.Builder
		for earlier := range part {
			fmt.Fprintf(&source, "import { f%d } from '../p%d/a.js';\n", earlier, earlier)
		}
		r.Write(fmt.Sprintf("web/p%d/a.js", part), source.String()+fmt.Sprintf("export function f%d() {}\n", part))
	}
	r.Write("web/a`b#c]/a.js", "export function odd() {}\n")
	res := r.Run(&Request{Path: "web", Depth: result.DepthIndex})
	imports := 0
	for _, part := range res.Map.Parts {
		imports += len(part.Imports)
	}
	drawn := render.Options{}.Result(res, render.Mermaid)
	if len(res.Map.Parts) != 9 || imports != 28 || strings.Count(drawn, " --> ") != 7 {
		t.Errorf("%d parts with %d imports are drawn as\n%s", len(res.Map.Parts), imports, drawn)
	}
	r.ExpectIn(drawn, "flowchart TD\n", `["web/p7/<br>1 file, 8 lines"]`, `["web/a#96;b#35;c#93;/<br>`, "Not drawn:<br>21 imports")
}
