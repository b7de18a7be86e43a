package finding_test

import (
	"fmt"
	"strings"
	"testing"

	"isolate-ls/internal/finding"
)

func TestFollow(t *testing.T) {
	const (
		head   = "package p\n\n"
		redial = "func redial(delay int) int {\n\tdelay = double(delay, limit)\n\treturn delay\n}\n"
		other  = "func other() {}\n"
		loop   = "def total(items):\n    for item in items:\n        count(item)\n        flush(items)\n"
		closer = "    def close(self):\n        self.handle.release()\n"
		twice  = "def run(job):\n    prepare(job)\n    flush(job)\n    finish(job)\n    flush(job)\n    report(job)\n"
		stale  = "stale"
	)
	edit := func(text, old, new string) string { return strings.Replace(text, old, new, 1) }
	goFile := files{"a.go": head + redial}
	twins := files{"a.py": "class A:\n" + closer + "class B:\n" + closer}
	copies := files{"a.go": head + redial, "b/b.go": head + redial}
	for _, c := range []struct {
		name          string
		before, after files
		quote         string
		linesOnly     bool
		want          string
	}{
		{"lines inserted", goFile, files{"a.go": head + other + redial}, "double(", false, "a.go:4"},
		{"reformatted", goFile, files{"a.go": head + edit(redial, "(delay, limit)", "(\n\t\tdelay,\n\t\tlimit,\n\t)")}, "double(", false, "a.go:3"},
		{"CRLF", goFile, files{"a.go": strings.ReplaceAll(head+redial, "\n", "\r\n")}, "double(", false, "a.go:3"},
		{"file renamed", goFile, files{"x/b.go": head + redial}, "double(", false, "x/b.go:3"},
		{"function moved", goFile, files{"a.go": head, "b.go": head + other + redial}, "double(", false, "b.go:4"},
		{"token changed", goFile, files{"a.go": head + edit(redial, "limit", "most")}, "double(", false, stale},
		{"changed, with the old code elsewhere", goFile, files{"a.go": head + edit(redial, "limit", "most"), "old/a.go": head + redial}, "double(", false, stale},
		{"deleted", goFile, files{"b.go": head}, "double(", false, stale},
		{"moved to two places", goFile, files{"b/b.go": head + redial, "c/c.go": head + redial}, "double(", false, stale},
		{"deleted beside a copy", copies, files{"b/b.go": head + redial}, "double(", false, stale},
		{"deleted as the copy moves", copies, files{"c/c.go": head + redial}, "double(", false, stale},
		{"moved beside a copy", copies, files{"b/b.go": head + redial, "c.go": head + redial}, "double(", false, "c.go:3"},
		{"twins swapped", twins, files{"a.py": "class B:\n" + closer + "class A:\n" + closer}, "release", false, "a.py:5"},
		{"twin deleted", twins, files{"a.py": "class B:\n" + closer}, "release", false, stale},
		{"class renamed", files{"a.py": "class A:\n" + closer}, files{"a.py": "class C:\n" + closer}, "release", false, "a.py:2"},
		{"exact twin deleted", files{"a.py": "x = 1\n" + loop + "y = 2\n" + loop}, files{"a.py": "x = 1\ny = 2\n" + loop}, "count", false, stale},
		{"indent narrowed", files{"a.py": loop}, files{"a.py": strings.ReplaceAll(loop, "    ", "  ")}, "count", false, "a.py:1"},
		{"dedented out of a loop", files{"a.py": loop}, files{"a.py": edit(loop, "        flush", "    flush")}, "count", false, stale},
		{"a line dedented", files{"a.py": loop}, files{"a.py": edit(loop, "        flush", "    flush")}, "flush(items)", true, stale},
		{"a line beside an edit", files{"a.py": loop}, files{"a.py": edit(loop, "count(item)", "a()\n        b()")}, "flush(items)", true, "a.py:5"},
		{"a line extended", files{"a.py": loop}, files{"a.py": edit(loop, "flush(items)", "flush(items).wait()")}, "flush(items)", true, stale},
		{"a repeated line deleted", files{"a.py": twice}, files{"a.py": edit(twice, "    flush(job)\n", "")}, "flush(job)", true, stale},
		{"a repeated line shifted", files{"a.py": twice}, files{"a.py": "import os\n" + twice}, "flush(job)", true, "a.py:4"},
		{"a line of a long string", files{"a.py": "def f():\n    '''One.\n    Two.\n    '''\n"}, files{"a.py": "\ndef f():\n    '''One.\n    Two.\n    '''\n    g()\n"}, "Two.", true, "a.py:4"},
		{"a section refilled", files{"a.md": "# Use\n\nRun it twice daily.\n"}, files{"a.md": "Hi.\n\n# Use\n\nRun it\ntwice daily.\n"}, "twice", false, "a.md:3"},
		{"a window shifted", files{"a.conf": "retry:\n  limit: 3\n"}, files{"a.conf": "name: x\nretry:\n  limit: 3\n"}, "limit", false, "a.conf:2"},
		{"a window unnested", files{"a.conf": "retry:\n  limit: 3\n"}, files{"a.conf": "retry:\nlimit: 3\n"}, "limit", false, stale},
		{"a key shifted", files{"a.yml": "retry:\n  limit: 3\n"}, files{"a.yml": "name: x\nretry:\n  limit: 3\n"}, "limit", false, "a.yml:3"},
		{"a key unnested", files{"a.yml": "retry:\n  limit: 3\n"}, files{"a.yml": "retry:\nlimit: 3\n"}, "limit", false, stale},
	} {
		t.Run(c.name, func(t *testing.T) {
			before := viewOf(t, c.before)
			f := findingAt(t, before, before.Files(nil)[0].Path, c.quote)
			if c.linesOnly {
				f = narrowed(f)
			}
			anchor := finding.AnchorOf(before, f)
			now := follow(t, f, anchor, viewOf(t, c.after))
			got := fmt.Sprintf("%s:%d", now.Path, now.StartLine)
			if now.State == finding.Stale {
				got = stale
			}
			if got != c.want || got == stale && now.Note == "" || now.Quote != c.quote {
				t.Errorf("got %s, quote %q, note %q; want %s", got, now.Quote, now.Note, c.want)
			}
			if back := follow(t, f, anchor, before); back.State == finding.Stale || back.Range != f.Range {
				t.Errorf("back on the old code it is %s at %v, not at %v", back.State, back.Range, f.Range)
			}
		})
	}
}

func TestLinesThatAreJoinedToOthersDoNotGrow(t *testing.T) {
	before := viewOf(t, files{"a.rs": "fn f() {\n    if a {\n        b\n    } else {\n        c\n    }\n}\n"})
	f := narrowed(findingAt(t, before, "a.rs", "b } else {"))
	now := follow(t, f, finding.AnchorOf(before, f), viewOf(t, files{"a.rs": "fn f() {\n    if a { b } else { c }\n}\n"}))
	if got := now.Document.Text[now.Range.Start:now.Range.End]; got != "b } else {" || now.State == finding.Stale {
		t.Errorf("it is %s on %q", now.State, got)
	}
}

func TestReplacementIsDroppedOnceItsTextIsLaidOutAnew(t *testing.T) {
	const code = "def f(a):\n    return g(a,1)\n"
	before := viewOf(t, files{"a.py": code})
	f := narrowed(findingAt(t, before, "a.py", "return g(a,1)"))
	f.Replacement = new("return g(a,2)")
	anchor := finding.AnchorOf(before, f)
	if now := follow(t, f, anchor, viewOf(t, files{"a.py": "\n" + code})); now.Replacement == nil || now.QuoteAt.Start != f.QuoteAt.Start+1 {
		t.Errorf("after a shift: %+v", now)
	}
	if now := follow(t, f, anchor, viewOf(t, files{"a.py": strings.Replace(code, ",", ", ", 1)})); now.Replacement != nil || now.Quote != "return g(a, 1)" {
		t.Errorf("after reformatting: %+v", now)
	}
}
