package finding_test

import (
	"fmt"
	"strings"
	"testing"

	"isolate-ls/internal/finding"
	"isolate-ls/internal/index/xref"
)

func rivalsOf(f finding.Finding) string {
	var rivals []string
	for _, rival := range f.Rivals {
		rivals = append(rivals, fmt.Sprintf("%s %s:%d", rival.Relation, rival.Path, rival.StartLine))
	}
	return strings.Join(rivals, ", ")
}

func examined(t *testing.T, effort finding.Effort, content files, path, quote string) finding.Finding {
	t.Helper()
	view := viewOf(t, content)
	f := findingAt(t, view, path, quote)
	if err := effort.Examine(t.Context(), xref.New(view), &f); err != nil {
		t.Fatal(err)
	}
	return f
}

func TestRivalsAndCheckLines(t *testing.T) {
	method := func(class, body string) string {
		return "class " + class + ":\n    def send(self):\n        " + body + "\n"
	}
	family := files{
		"base.py": method("Base", "x = 1"), "mid.py": "from base import Base\nclass Mid(Base):\n    pass\n", "tls.py": method("Tls(mid.Mid)", "x = 2") + "import mid\n",
		"test_a.py": method("Fake(base.Base)", "x = 3") + "import base\n",
	}
	stores := files{
		"a.go": "package p\ntype Store interface {\n\tPut(key string)\n}\n",
		"b.go": "package p\ntype Disk struct{}\nfunc (d Disk) Put(key string) { d.n++ }\n",
		"c.go": "package p\ntype Memory struct{}\nfunc (m Memory) Put(key string) { m.n++ }\n",
	}
	const parse = "package p\nfunc Parse() { n++ }\n"
	copies := files{"p/a.go": parse, "vendor/p/a.go": parse, "gen/a.go": "// Code generated. DO NOT EDIT.\n" + parse}
	for _, c := range []struct {
		name          string
		content       files
		path, quote   string
		rivals, check string
	}{
		{"override, two generations down", family, "base.py", "x = 1", "override tls.py:2", "Tls.send overrides it"},
		{"overridden", family, "tls.py", "x = 2", "overridden base.py:2", ""},
		{"interface method", stores, "a.go", "Put", "implementation b.go:3, implementation c.go:3", "Disk.Put (and 1 more)"},
		{"interface", stores, "a.go", "Store", "implementation b.go:3, implementation c.go:3", "only declares"},
		{"implementer", stores, "b.go", "d.n++", "implementer c.go:3, declaration a.go:3", "Memory.Put implements"},
		{"trait", files{"a.rs": "trait T { fn go(&self); }\nimpl T for A { fn go(&self) { let a = 1; } }\nimpl T for B { fn go(&self) { let b = 1; } }\n"},
			"a.rs", "let a", "implementer a.rs:3, declaration a.rs:1", "B.go"},
		{"prototype", files{"a.h": "int dial(int n);\n", "a.c": "int dial(int n) { return n; }\n"}, "a.h", "dial", "implementation a.c:1", "the body is dial in a.c"},
		{"build tags", files{"a.go": "//go:build linux\n\n" + parse, "b.go": "//go:build !linux\n\n" + parse}, "a.go", "n++", "build_twin b.go:4", "linux"},
		{"ifdef", files{"a.c": "#ifdef FAST\nint f(void) { return 1; }\n#else\nint f(void) { return 2; }\n#endif\n"}, "a.c", "return 1", "build_twin a.c:4", "#ifdef FAST"},
		{"redefinition", files{"a.py": "def f():\n    x = 1\ndef f():\n    x = 2\n"}, "a.py", "x = 1", "redefinition a.py:3", "Line 3 defines f again"},
		{"overload", files{"A.java": "class A {\n void f(int a) { a++; }\n void f(long b) { b++; }\n}\n"}, "A.java", "a++", "overload A.java:3", "f(long b)"},
		{"copies", copies, "p/a.go", "n++", "vendored_copy vendor/p/a.go:2, generated_copy gen/a.go:3", "vendored copy"},
		{"original", copies, "vendor/p/a.go", "n++", "original p/a.go:2, generated_copy gen/a.go:3", "the maintained one is Parse in p/a.go"},
		{"deprecated copy", files{"p/a.go": parse, "old/b.go": "package p\n// Deprecated: no.\nfunc Parse() { m++ }\n"}, "p/a.go", "n++", "deprecated_copy old/b.go:3", "deprecated copy"},
		{"chain of forwarders", files{"a.go": "package p\nfunc Get(u string) error { return get(u, nil) }\nfunc get(u string, o any) error { return send(u) }\n", "b.go": "package p\nfunc send(u string) error {\n\tn++\n\treturn nil\n}\n"},
			"a.go", "Get", "delegate b.go:2", "the work is done in send"},
		{"forwarder to a library", files{"a.go": "package p\nfunc Has(s string) bool {\n\treturn strings.Contains(s, x)\n}\nfunc Contains() {}\n"}, "a.go", "Has", "", ""},
		{"arithmetic is no forwarding", files{"a.go": "package p\nfunc next(n int) int {\n\treturn most(n*2, 9)\n}\nfunc most() {}\n"}, "a.go", "next", "", ""},
		{"typedef is one body", files{"a.c": "typedef struct node { int a; } node;\n"}, "a.c", "int a", "", ""},
		{"named function value is one body", files{"a.js": "var a = function a() { n++; };\n"}, "a.js", "n++", "", ""},
		{"setter", files{"a.py": "class A:\n    @property\n    def n(self):\n        x = 1\n    @n.setter\n    def n(self, v):\n        x = 2\n"}, "a.py", "x = 1", "", ""},
		{"branch", files{"a.py": "def f(n):\n    if n > 3:\n        for i in n:\n            retry(i)\n"}, "a.py", "retry", "", "Line 4 runs only under `if n > 3` (line 2)"},
		{"guard", files{"a.py": "def f(n):\n    if off:\n        return\n    a = 1\n    retry(n)\n"}, "a.py", "retry", "", "Line 5 is not reached under `if off` (line 2)"},
		{"guard of another branch", files{"a.py": "def f(n):\n    for i in n:\n        if off:\n            return\n    retry(n)\n"}, "a.py", "retry", "", ""},
		{"half a condition", files{"a.js": "function f(n) {\n  if (n > 3 ||\n    n < 0) {\n    retry(n)\n  }\n}\n"}, "a.js", "retry", "", ""},
		{"a branch in a string", files{"a.py": "def f(n):\n    run('''\n    if n:\n''',\n        retry)\n"}, "a.py", "retry", "", ""},
		{"decorator", files{"a.py": "@cached\ndef f(n):\n    n += 1\n"}, "a.py", "n += 1", "", "`@cached` wraps it"},
		{"comment", files{"a.go": "package p\n// f retries.\nfunc f() {\n\tn++\n}\n"}, "a.go", "retries", "", ""},
		{"test", files{"a_test.go": "package p\nfunc TestF() { n++ }\n"}, "a_test.go", "n++", "", "TestF is test code"},
		{"prose", files{"a.md": "# Use\n\nIt retries.\n"}, "a.md", "retries", "", ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			if f := examined(t, finding.Usual, c.content, c.path, c.quote); rivalsOf(f) != c.rivals || !strings.Contains(f.Check, c.check) || c.check == "" && f.Check != "" {
				t.Errorf("rivals %q, check %q; want %q and %q", rivalsOf(f), f.Check, c.rivals, c.check)
			}
		})
	}
}

func TestACommonNameListsOnlyWhatIsRelated(t *testing.T) {
	content := files{"z/sub.py": "from m0 import C0\nclass Sub(C0):\n    def render(self):\n        y = 1\n"}
	for n := range 100 {
		content[fmt.Sprintf("m%d.py", n)] = fmt.Sprintf("class C%d:\n    def render(self):\n        x = 1\n", n)
	}
	for _, effort := range []finding.Effort{finding.Usual, finding.Thorough} {
		if got := rivalsOf(examined(t, effort, content, "m0.py", "x = 1")); got != "override z/sub.py:3" {
			t.Errorf("rivals %q", got)
		}
	}
}

func TestSpotCheckListsCallersBeforeTests(t *testing.T) {
	f := examined(t, finding.Thorough, files{
		"a.go": "package p\nfunc dial() { n++; dial() }\n", "a_test.go": "package p\nfunc TestDial() { dial() }\n",
		"z.go": "package p\n// dial is slow.\nfunc open() {\n\tdial()\n\tdial()\n}\n", "other.py": "dial()\n",
	}, "a.go", "n++")
	if len(f.Callers) != 2 || f.Callers[0].Symbol != "open" || f.Callers[0].StartLine != 4 || f.Callers[1].Symbol != "TestDial" {
		t.Errorf("callers %+v", f.Callers)
	}
}

func TestSpotCheckLeavesOutNamesakesAndCountsTheRest(t *testing.T) {
	code := "struct Term;\nimpl Term { fn new() -> Term { let n = 1; Term } }\nstruct Point;\nimpl Point { fn new() -> Point { Point } }\nfn other() { Point::new(); }\n"
	for n := range 8 {
		code += fmt.Sprintf("fn user%d() { Term::new(); }\n", n)
	}
	f := examined(t, finding.Thorough, files{"main.rs": code}, "main.rs", "let n")
	if len(f.Callers) != 5 || f.Callers[0].Symbol != "user0" || f.Callers[0].Remark() != "" || f.MoreCallers != 3 || f.CallersCut {
		t.Errorf("callers %+v and %d more", f.Callers, f.MoreCallers)
	}
}

func TestSpotCheckShowsAGuessAsOne(t *testing.T) {
	f := examined(t, finding.Thorough, files{"a.py": "class Pool:\n    def redial(self):\n        x = 1\ndef use(thing):\n    thing.redial()\n"}, "a.py", "x = 1")
	if len(f.Callers) != 1 || f.Callers[0].Remark() != "a guess by name" {
		t.Errorf("callers %+v", f.Callers)
	}
}

func TestWhatWasResolvedHasNoNamesakes(t *testing.T) {
	view := viewOf(t, files{"a.py": "def dial():\n    x = 1\n", "b.py": "def dial():\n    x = 2\n"})
	for basis, want := range map[xref.Basis]string{xref.Resolved: "", xref.ByName: "namesake b.py:1"} {
		f := findingAt(t, view, "a.py", "x = 1")
		f.Basis = basis
		if err := finding.Usual.Examine(t.Context(), xref.New(view), &f); err != nil || rivalsOf(f) != want {
			t.Errorf("%s: rivals %q, %v", basis, rivalsOf(f), err)
		}
	}
}

func TestAGivenCheckIsKept(t *testing.T) {
	view := viewOf(t, files{"a.py": "def f():\n    x = 1\ndef f():\n    x = 2\n"})
	f := findingAt(t, view, "a.py", "x = 1")
	f.Check = "Given."
	if err := finding.Usual.Examine(t.Context(), xref.New(view), &f); err != nil || f.Check != "Given." || len(f.Rivals) != 1 {
		t.Errorf("got %+v, %v", f, err)
	}
}
