package engine

import (
	"errors"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"isolate-ls/internal/model/modeltest"
	"isolate-ls/internal/workspace/workspacetest"
)

func mapSummary(modeltest.Request) modeltest.Reply {
	return modeltest.Say(`{"summary": "It\u001b[2J does\nthings` + strings.Repeat(" again", 100) + `"}`)
}

func (r *rig) mapOf(request MapRequest) *Result {
	r.t.Helper()
	result, err := r.engine().Map(r.t.Context(), request)
	if err != nil {
		r.t.Fatal(err)
	}
	return result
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
			r := newRig(t, mapSummary)
			r.root = workspacetest.Write(t, files)
			text := r.mapOf(MapRequest{Depth: DepthIndex}).Text
			r.expectIn(text, "Entry points: app/", ")  → core/\n", ":5 Popular, Rare\n")
			r.expectRequests(0)
		})
	}
}

func TestMapKeepsItsBudgetAndSaysWhatItLeftOut(t *testing.T) {
	r := newRig(t, mapSummary)
	var guide, code strings.Builder
	for n := range 150 {
		r.write(fmt.Sprintf("pärt%03d/code.py", n), fmt.Sprintf("def work_%d():\n    pass\n", n))
		fmt.Fprintf(&guide, "## Chapter %d\n\nIt is all about thé thing.\n\n### Détail\n\n", n)
		fmt.Fprintf(&code, "def work_%d():\n    pass\n", n)
	}
	r.write("guide.md", guide.String())
	r.write("long.py", code.String())
	for _, path := range []string{"", "guide.md", "long.py"} {
		for _, budget := range []int{50, 120, 400, 1500} {
			for _, depth := range []Depth{DepthIndex, DepthAuto} {
				request := MapRequest{Path: path, Budget: budget, Depth: depth}
				result := r.mapOf(request)
				if len(result.Text) > 4*budget || result.Receipt.ReturnedTokens > budget || budget > 50 && !strings.Contains(result.Text, "Left out: ") {
					t.Errorf("%+v: %d bytes:\n%s", request, len(result.Text), result.Text)
				}
				if again := r.mapOf(request); again.Text != result.Text {
					t.Errorf("%+v: got\n%s\nand then\n%s", request, result.Text, again.Text)
				}
			}
		}
	}
}

func TestAnEditPaysOnlyForItsPart(t *testing.T) {
	r := newRig(t, mapSummary)
	first := r.mapOf(MapRequest{})
	r.expectRequests(2)
	if strings.Count(first.Text, "does things again") != 2 || strings.Count(first.Text, "again") > 2*summaryWords || strings.Contains(first.Text, "\x1b") {
		t.Errorf("got %q", first.Text)
	}
	if again := r.mapOf(MapRequest{}); !again.Receipt.Cached || again.Text != first.Text {
		t.Errorf("got %+v", again)
	}
	r.write("ui/colours.go", strings.Replace(rigColoursGo, "magenta", "cyan", 1))
	if sent := r.mapOf(MapRequest{}).Receipt.Sent; len(sent) != 1 || sent[0] != "ui/colours.go" {
		t.Errorf("sent %q", sent)
	}
	r.expectRequests(3)

	r.write("guide.md", "# One\n\nFirst.\n\n# Two\n\nSecond.\n")
	r.mapOf(MapRequest{Path: "guide.md"})
	r.write("guide.md", "# One\n\nFirst.\n\nAnd more.\n\n# Two\n\nSecond.\n")
	r.mapOf(MapRequest{Path: "guide.md"})
	r.expectRequests(6)
	r.mapOf(MapRequest{Path: "guide.md", NoCache: true})
	r.expectRequests(8)
}

func TestMapOutlivesAFailingModel(t *testing.T) {
	r := newRig(t, func(request modeltest.Request) modeltest.Reply {
		if strings.Contains(string(request.Body), "paintBorder") {
			return modeltest.Fail(http.StatusBadRequest, "no thanks")
		}
		return mapSummary(request)
	})
	result := r.mapOf(MapRequest{})
	r.expect(result, Partial)
	r.expectIn(result.Receipt.Reason, "1 of 2 summaries are missing")
	r.expectIn(result.Text, "paintBorder", "does things")
}

func TestMapIsRedacted(t *testing.T) {
	token := "ghp_" + strings.Repeat("aB3dE6", 6)
	r := newRig(t, func(modeltest.Request) modeltest.Reply { return modeltest.Say("It holds " + token) })
	r.write("keys/keys.py", `"""The key is `+token+` here."""`+"\n\ndef sign(key='"+token+"'):\n    pass\n")
	r.write("guide.md", "# Use "+token+"\n\nPass "+token+" to it.\n\n# More\n")
	for _, path := range []string{"", "keys", "keys/keys.py", "guide.md"} {
		for _, depth := range []Depth{DepthIndex, DepthAuto} {
			r.expectNotIn(r.mapOf(MapRequest{Path: path, Depth: depth}).Text, "aB3dE6")
		}
	}
	for _, request := range r.server.Requests() {
		r.expectNotIn(string(request.Body), "aB3dE6")
	}
}

func TestMapDrillsIntoWhatItNames(t *testing.T) {
	r := newRig(t, mapSummary)
	r.write("guide.md", "# Guide\n\n## Pools\n\n### Limits\n\n#### Idle\n\n## Logs\n")
	r.write("net/tls/tls.go", "package tls\n\nfunc Shake() {}\n")
	text := func(path string) string { return r.mapOf(MapRequest{Path: path, Depth: DepthIndex}).Text }
	r.expectIn(text("guide.md"), "guide.md:3  Pools", "Limits :5", "guide.md:9  Logs")
	r.expectIn(text("guide.md:3"), "guide.md:5  Limits", "Idle :7")
	r.expectNotIn(text("guide.md:3"), "Logs")
	r.expectIn(text("net"), "net/*  (2 files", "net/tls/")
	r.expectIn(text("net/*"), "net/pool.go")
	r.expectNotIn(text("net/*"), "Shake")
	unsaved := r.mapOf(MapRequest{Path: "new.go", Depth: DepthIndex, Buffers: map[string]string{"new.go": "package a\n\nfunc Fresh() {}\n"}})
	r.expectIn(unsaved.Text, "new.go:3  func Fresh()")
}

func TestMapRefusesBadInput(t *testing.T) {
	r := newRig(t, mapSummary)
	r.write(".env", "A=b\n")
	r.write("blobs/a.bin", "\x00\x01\x00")
	for want, request := range map[string]MapRequest{
		"no such file": {Path: "gone"}, "outside the root": {Path: "../"}, "skipped (secret)": {Path: ".env"},
		"no line 99": {Path: "net/pool.go:99"}, "from 50 to": {Budget: 3}, "depth must be": {Depth: "far"},
	} {
		var bad *InputError
		if _, err := r.engine().Map(t.Context(), request); !errors.As(err, &bad) || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v: got %v, want %q", request, err, want)
		}
	}
	r.expect(r.mapOf(MapRequest{Path: "blobs"}), NotFound)
}
