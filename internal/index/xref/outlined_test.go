package xref_test

import (
	"slices"
	"testing"

	"isolate-ls/internal/index"
	"isolate-ls/internal/index/xref"
	"isolate-ls/internal/workspace/workspacetest"
)

// Each case is a name, a file that defines it, and one that uses it on its second line.
func TestLanguagesWithNoGrammarHaveReferences(t *testing.T) {
	for _, c := range [][4]string{
		{"var.size", ".tf", "variable \"size\" {\n}\n", "locals {\n  n = var.size\n}\n"},
		{"Get-Size", ".ps1", "function Get-Size {\n}\n", "function f {\n  Get-Size\n}\n"},
		{"pool-size", ".clj", "(defn pool-size [] 1)\n", "(defn f []\n  (pool-size))\n"},
		{"grow", ".m", "@implementation Pool\n- (void)grow:(int)n {\n}\n@end\n", "void run(Pool *p) {\n  [p grow:1];\n}\n"},
		{"List.add", ".zig", "pub fn List(T: type) type {\n  return struct {\n    pub fn add() void {}\n  };\n}\n", "fn f() void {\n  all.add();\n}\n"},
		{"var.zone", ".tf", "variable \"zone\" {}\n", "locals {\n  n = var.zone\n}\n"},
		{"data.image.base", ".tf", "data \"image\" \"base\" {\n}\n", "locals {\n  n = data.image.base.id\n}\n"},
		{"grow:by:", ".m", "@interface Pool ()\n- (void)grow:(int)n by:(int)m;\n@end\n@implementation Pool\n- (void)grow:(int)n by:(int)m {\n}\n@end\n", "void run(Pool *p) {\n  [p grow:1 by:2];\n}\n"},
		{"trim", ".m", "function [a, b] = trim(x)\nend\n", "function run()\n  trim(1);\nend\n"},
		{"Lease", ".graphql", "type Lease {\n  id: ID\n}\n", "type Pool {\n  all: [Lease!]\n}\n"},
		{"touch", ".sql", "create function touch() returns trigger as $$ $$;\n", "select 1;\ncreate trigger t before update on a execute function touch();\n"},
		{"drain", ".sql", "CREATE PROCEDURE `drain`() BEGIN END;\n", "SELECT 1;\nCALL drain();\n"},
	} {
		view, err := index.Open("").View(t.Context(), workspacetest.Snapshot(t, map[string]string{"a" + c[1]: c[2], "b" + c[1]: c[3]}), nil)
		if err != nil {
			t.Fatal(err)
		}
		graph := xref.New(view)
		found, _, err := graph.Lookup(t.Context(), c[0], nil)
		if err != nil || len(found) != 1 {
			t.Errorf("%s has %d definitions, error %v", c[0], len(found), err)
			continue
		}
		references, _, err := graph.References(t.Context(), found[0], xref.Options{})
		if err != nil || !slices.ContainsFunc(references, func(r xref.Reference) bool {
			return r.Document.Path == "b"+c[1] && r.Document.Line(r.At.Start) == 2
		}) {
			t.Errorf("%s has the references %v, error %v", c[0], references, err)
		}
	}
}

// Each name is used on the second line of a file.
func TestWhatIsDeclaredTwiceOrUsedInMarkupHasReferences(t *testing.T) {
	const header, body = "@interface Pool : NSObject\n- (void)drain;\n@end\n", "#import \"a.h\"\n@implementation Pool\n- (void)drain {\n}\n@end\n"
	objectiveC := map[string]string{"a.h": header, "a.m": body, "b.m": "#import \"a.h\"\nvoid run(Pool *p) { [p drain]; }\n"}
	for _, c := range []struct {
		name, definedIn, usedIn string
		files                   map[string]string
	}{
		{"drain", "a.m", "b.m", objectiveC},
		{"Pool", "a.m", "b.m", objectiveC},
		{"drain", "a.ml", "b.ml", map[string]string{"a.mli": "val drain : int -> int\n", "a.ml": "let[@inline] drain n = n\n", "b.ml": "let run () =\n  A.drain 1\n"}},
		{"drain", "a.vue", "a.vue", map[string]string{"a.vue": "<template>\n<a @click=\"drain\"/>\n</template>\n<script>\nexport default { methods: {\n  drain() {},\n} }\n</script>\n"}},
		{"drain", "a.vue", "a.vue", map[string]string{"a.vue": "<template><a :b='[\n  drain()]'/></template>\n<script setup>\nfunction drain() {}\n</script>\n"}},
		{"drain", "a.py", "b.ipynb", map[string]string{"a.py": "def drain(): pass\n", "b.ipynb": `{"cells": [{"cell_type": "code", "source": ["from a import *\n",` + "\n" + `"%time drain()"]}]}`}},
	} {
		view, err := index.Open("").View(t.Context(), workspacetest.Snapshot(t, c.files), nil)
		if err != nil {
			t.Fatal(err)
		}
		graph := xref.New(view)
		found, _, err := graph.Lookup(t.Context(), c.name, nil)
		if err != nil || len(found) != 1 || found[0].Source.Path != c.definedIn {
			t.Errorf("%s of %s has %d definitions, error %v", c.name, c.definedIn, len(found), err)
			continue
		}
		references, _, err := graph.References(t.Context(), found[0], xref.Options{})
		if err != nil || !slices.ContainsFunc(references, func(r xref.Reference) bool { return r.Document.Path == c.usedIn && r.Document.Line(r.At.Start) == 2 }) {
			t.Errorf("%s of %s has the references %v, error %v", c.name, c.definedIn, references, err)
		}
	}
}
