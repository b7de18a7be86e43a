package syntax

import (
	"context"
	"errors"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"isolate-ls/internal/lang"
)

func TestDefinitionsSurviveASyntaxError(t *testing.T) {
	for _, c := range []struct {
		path, text string
		errorLine  int
	}{
		{"a.go", "package a\nfunc before() {}\nfunc broken() { x := := 1 }\nfunc after() {}\n", 3},
		{"a.py", "def before(): pass\ndef broken(): x = = 1\ndef after(): pass\n", 2},
		{"a.c", "void before() {}\nvoid broken() {\n  if (x) {\n}\nvoid after() {}\n", 2},
		{"a.lua", "function before() end\nend\nfunction after() end\n", 2},
	} {
		outline := mustParse(t, c.path, c.text)
		for _, name := range []string{"before", "after"} {
			if !slices.ContainsFunc(outline.Symbols, func(s Symbol) bool { return s.Qualified == name }) {
				t.Errorf("%s lost %s:\n%s", c.path, name, render(c.text, outline))
			}
		}
		if len(outline.ErrorAt) == 0 || lineOf(c.text, outline.ErrorAt[0]) != c.errorLine {
			t.Errorf("%s: want the first error on line %d:\n%s", c.path, c.errorLine, render(c.text, outline))
		}
	}
}

func TestSyntaxNewerThanTheGrammarIsRepaired(t *testing.T) {
	for path, text := range map[string]string{
		"a.ts":    "export type * from 'b';\ninterface Box<in out T, out U> { get(): T }\n",
		"a.kt":    "fun interface Box {\n  fun get()\n}\n",
		"a.swift": "struct Box: ~Copyable {\n  func get() throws(Failure) { #expect(true) }\n}\n",
	} {
		outline := mustParse(t, path, text)
		if len(outline.ErrorAt) > 0 || len(outline.Symbols) != 2 || outline.Symbols[1].Qualified != "Box.get" {
			t.Errorf("%s:\n%s", path, render(text, outline))
		}
	}
}

func TestFilesBeyondABoundBecomeWindows(t *testing.T) {
	repeat := strings.Repeat
	for bound, c := range map[string]struct{ path, text string }{
		"size":        {"a.lua", repeat("-- a comment\n", maxCodeBytes/10)},
		"tokens":      {"a.js", "x = [\n" + repeat("1,\n", maxTokens/2) + "]"},
		"minified":    {"a.js", repeat("function f(){};", minifiedBytes/10)},
		"nesting":     {"a.py", "x = " + repeat("[\n", maxNesting+1) + repeat("]", maxNesting+1)},
		"tree depth":  {"a.js", "a\n" + repeat(".b()\n", 2000)},
		"error width": {"a.rb", repeat("if a\n", maxErrorWidth)},
		"definitions": {"a.lua", repeat("a = 1\n", maxSymbols+1)},
		"headings":    {"a.md", repeat("# a\n", maxSymbols+1)},
	} {
		t.Run(bound, func(t *testing.T) {
			outline, err := parseWithin(t.Context(), time.Hour, c.path, c.text)
			if err != nil || !outline.AsText {
				t.Fatalf("not read as text; error %v", err)
			}
			checkWindows(t, c.text, outline.Symbols)
		})
	}
}

func TestRunningOutOfTimeIsNoError(t *testing.T) {
	const text = "package a\nfunc f() {}\n"
	outline, err := parseWithin(t.Context(), 0, "a.go", text)
	if err != nil || !outline.AsText || outline.Language != "go" {
		t.Fatalf("got %+v, %v", outline, err)
	}
	checkWindows(t, text, outline.Symbols)
}

func TestWindows(t *testing.T) {
	for name, c := range map[string]struct {
		text string
		want int
	}{
		"blank":         {" \n\n", 0},
		"lines":         {strings.Repeat("a line\n", 3*windowLines), 3},
		"one long line": {"a" + strings.Repeat("é", 4<<20), 8<<20/windowBytes + 1},
	} {
		t.Run(name, func(t *testing.T) {
			outline := mustParse(t, "notes", c.text)
			if len(outline.Symbols) != c.want || outline.AsText {
				t.Errorf("got %d windows, want %d; AsText is %v", len(outline.Symbols), c.want, outline.AsText)
			}
			checkWindows(t, c.text, outline.Symbols)
		})
	}
}

// checkWindows wants bounded windows with only white space between them.
func checkWindows(t *testing.T, text string, symbols []Symbol) {
	t.Helper()
	covered := 0
	for _, s := range symbols {
		piece := s.Range.of(text)
		if s.Kind != Window || len(piece) > windowBytes || strings.Count(piece, "\n") >= windowLines {
			t.Fatalf("%+v is not a bounded window", s)
		}
		if skipSpace(text, covered) != s.Range.Start {
			t.Fatalf("text is lost after offset %d", covered)
		}
		covered = s.Range.End
	}
	if skipSpace(text, covered) != len(text) {
		t.Fatalf("text is lost after offset %d", covered)
	}
}

// lateCancel is cancelled by the first look at its Done channel, which Parse
// takes only once it has started on a file.
type lateCancel struct {
	context.Context
	cancel context.CancelFunc
}

func (c lateCancel) Done() <-chan struct{} {
	c.cancel()
	return c.Context.Done()
}

func TestCancellationLeavesLaterParsesAlone(t *testing.T) {
	text := fixtures(t)["pool.go"]
	want := mustParse(t, "pool.go", text)
	for range 200 {
		ctx, cancel := context.WithCancel(t.Context())
		if _, err := Parse(lateCancel{ctx, cancel}, "pool.go", text); !errors.Is(err, context.Canceled) {
			t.Fatalf("a cancelled parse returned %v", err)
		}
		ctx, cancel = context.WithCancel(t.Context())
		got, err := Parse(ctx, "pool.go", text)
		cancel()
		if err != nil || !reflect.DeepEqual(got, want) {
			t.Fatalf("the next parse returned %+v, %v", got, err)
		}
	}
}

func TestConcurrentParsesAgree(t *testing.T) {
	for name, text := range fixtures(t) {
		var outlines [4]*Outline
		var group sync.WaitGroup
		for i := range outlines {
			group.Go(func() { outlines[i], _ = Parse(t.Context(), name, text) })
		}
		group.Wait()
		want := mustParse(t, name, text)
		for _, got := range outlines {
			if !reflect.DeepEqual(got, want) {
				t.Errorf("%s: got %+v, want %+v", name, got, want)
			}
		}
	}
}

func BenchmarkParse(b *testing.B) {
	for name, text := range fixtures(b) {
		b.Run(name, func(b *testing.B) {
			mustParse(b, name, text)
			b.SetBytes(int64(len(text)))
			for b.Loop() {
				if _, err := Parse(b.Context(), name, text); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func BenchmarkCompileQuery(b *testing.B) {
	for _, l := range lang.All {
		if l.Grammar == nil {
			continue
		}
		b.Run(l.Name, func(b *testing.B) {
			for b.Loop() {
				q, err := compileQuery(l)
				if err != nil {
					b.Fatal(err)
				}
				q.compiled.Close()
			}
		})
	}
}
