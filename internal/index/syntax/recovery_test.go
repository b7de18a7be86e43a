package syntax

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func callables(text string, outline *Outline) (found []string) {
	for _, s := range outline.Symbols {
		if s.Kind.Callable() {
			found = append(found, fmt.Sprintf("%s %d-%d", s.Qualified, lineOf(text, s.Range.Start), lineOf(text, s.Range.End)))
		}
	}
	return found
}

func TestKnownNewSyntaxIsNoError(t *testing.T) {
	for _, c := range []struct{ path, text, want string }{
		{
			"a.cs", "static class Box\n{\n    extension<T>(List<T> all) where T : class\n    {\n        public bool Empty => true;\n        public T Get() { return all[0]; }\n    }\n}\n",
			"Box.Empty 5-5, Box.Get 6-6",
		},
		{
			"a.kt", "class Box {\n    context(log: Log)\n    fun put() = $$\"a $$b\"\n    fun get() = when (a) {\n        is A if a.b > 1 -> 0..<2\n    }\n}\n",
			"Box.put 2-3, Box.get 4-6",
		},
	} {
		outline := mustParse(t, c.path, c.text)
		if got := strings.Join(callables(c.text, outline), ", "); got != c.want || len(outline.ErrorAt) > 0 {
			t.Errorf("%s:\n%s", c.path, render(c.text, outline))
		}
	}
}

// The constructs are made up, as the next version's will be to the grammars.
func TestUnknownSyntaxCostsNoDefinition(t *testing.T) {
	for path, heads := range map[string][3]string{
		"a.kt": {"class Box", "fun first()", "fun second()"}, "a.swift": {"class Box", "func first()", "func second()"},
		"a.cs": {"class Box", "void first()", "void second()"}, "a.java": {"class Box", "void first()", "void second()"},
		"a.scala": {"class Box", "def first() =", "def second() ="}, "a.rs": {"impl Box", "fn first()", "fn second()"},
		"a.ts": {"class Box", "first()", "second()"}, "a.php": {"<?php class Box", "function first()", "function second()"},
	} {
		for _, construct := range []string{"match a { is ?b => { c |> d } }", "let <[ a ]> := \\ { b ; ; } when", "for ~~ in { a: -> } else else"} {
			text := strings.Replace(heads[0], "<?php ", "<?php\n", 1) + " {\n  " + heads[1] + " {\n    " + construct + "\n  }\n  " + heads[2] + " {\n  }\n}\n"
			first := lineOf(text, strings.Index(text, "first"))
			want := []string{fmt.Sprintf("Box.first %d-%d", first, first+2), fmt.Sprintf("Box.second %d-%d", first+3, first+4)}
			got := callables(text, mustParse(t, path, text))
			if !slices.Contains(got, want[0]) || !slices.Contains(got, want[1]) {
				t.Errorf("%s with %q: got %q", path, construct, got)
			}
		}
	}
}

func TestALargeNotebookKeepsItsOutline(t *testing.T) {
	text := `{"cells": [{"cell_type": "code", "outputs": ["` + strings.Repeat("A", maxCodeBytes) + `"], "source": ["def plot():\n", "    pass"]}]}`
	if got := callables(text, mustParse(t, "a.ipynb", text)); !slices.Equal(got, []string{"plot 1-1"}) {
		t.Errorf("got %q", got)
	}
}
