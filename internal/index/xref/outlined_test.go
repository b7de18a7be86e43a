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
