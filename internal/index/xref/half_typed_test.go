package xref_test

import (
	"strings"
	"testing"

	"isolate-ls/internal/index/xref"
)

// Each file has a line that is being typed at HERE, between two calls of Valve's shut.
var beingTyped = map[string]string{
	"a.py":   "class Tap:\n    def shut(self): pass\n\nclass Valve:\n    def shut(self): pass\n\nclass Pipe:\n    def stop(self, v: Valve):\n        v.shut()\n        HERE\n\n    def drain(self, v: Valve):\n        v.shut()\n",
	"a.ts":   "class Tap { shut() {} }\nclass Valve { shut() {} }\nclass Pipe {\n  stop(v: Valve) {\n    v.shut();\n    HERE\n  }\n  drain(v: Valve) {\n    v.shut();\n  }\n}\n",
	"a.rs":   "struct Tap;\nimpl Tap { fn shut(&self) {} }\nstruct Valve;\nimpl Valve { fn shut(&self) {} }\nimpl Tap {\n    fn stop(v: Valve) {\n        v.shut();\n        HERE\n    }\n    fn drain(v: Valve) {\n        v.shut();\n    }\n}\n",
	"a.go":   "package p\n\ntype Tap struct{}\n\nfunc (Tap) shut() {}\n\ntype Valve struct{}\n\nfunc (Valve) shut() {}\n\nfunc stop(v Valve) {\n\tv.shut()\n\tHERE\n}\n\nfunc drain(v Valve) {\n\tv.shut()\n}\n",
	"A.java": "class Tap { void shut() {} }\nclass Valve { void shut() {} }\nclass Pipe {\n  void stop(Valve v) {\n    v.shut();\n    HERE\n  }\n  void drain(Valve v) {\n    v.shut();\n  }\n}\n",
	"a.cs":   "class Tap { public void shut() {} }\nclass Valve { public void shut() {} }\nclass Pipe {\n  void stop(Valve v) {\n    v.shut();\n    HERE\n  }\n  void drain(Valve v) {\n    v.shut();\n  }\n}\n",
	"a.kt":   "class Tap {\n  fun shut() {}\n}\nclass Valve {\n  fun shut() {}\n}\nclass Pipe {\n  fun stop(v: Valve) {\n    v.shut()\n    HERE\n  }\n  fun drain(v: Valve) {\n    v.shut()\n  }\n}\n",
	"a.cc":   "struct Tap { void shut() {} };\nstruct Valve { void shut() {} };\nstruct Pipe {\n  void stop(Valve v) {\n    v.shut();\n    HERE\n  }\n  void drain(Valve v) {\n    v.shut();\n  }\n};\n",
}

func TestAHalfTypedLineCostsNoCallItsMeaning(t *testing.T) {
	for path, template := range beingTyped {
		for _, typed := range []string{"if (", "v.", "v.shut(", "log(v.shut(), ", "x = [1, ", "x = ", "for ", "log(\"a", "if (v) {", "log(1))"} {
			text := strings.Replace(template, "HERE", typed, 1)
			graph := xref.New(viewOf(t, map[string]string{path: text}))
			for at := range len(text) {
				if !strings.HasPrefix(text[at:], "v.shut(") {
					continue
				}
				answer, err := graph.Definition(t.Context(), path, at+len("v."))
				if err != nil || !answer.Sure || answer.Targets[0].Owner != "Valve" {
					t.Errorf("%s with %q: line %d is not sure to mean Valve's shut (%v)", path, typed, strings.Count(text[:at], "\n")+1, err)
				}
			}
		}
	}
}
