package syntax

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"isolate-ls/internal/lang"
)

var update = flag.Bool("update", false, "rewrite the golden outlines")

const fixtureFolder = "../../lang/testdata"

// fixtures returns the text of every language's fixture, by name.
func fixtures(tb testing.TB) map[string]string {
	tb.Helper()
	entries, err := os.ReadDir(fixtureFolder)
	if err != nil {
		tb.Fatal(err)
	}
	texts := map[string]string{}
	for _, entry := range entries {
		if !entry.IsDir() {
			texts[entry.Name()] = readFile(tb, filepath.Join(fixtureFolder, entry.Name()))
		}
	}
	return texts
}

func readFile(tb testing.TB, path string) string {
	tb.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		tb.Fatal(err)
	}
	return strings.ReplaceAll(string(data), "\r\n", "\n")
}

func mustParse(tb testing.TB, path, text string) *Outline {
	tb.Helper()
	outline, err := Parse(tb.Context(), path, text)
	if err != nil {
		tb.Fatal(err)
	}
	if err := checkInvariants(text, outline); err != nil {
		tb.Fatalf("%s: %v", path, err)
	}
	return outline
}

func TestGoldenOutlines(t *testing.T) {
	for name, text := range fixtures(t) {
		t.Run(name, func(t *testing.T) {
			got := render(text, mustParse(t, name, text))
			golden := filepath.Join("testdata", "golden", name+".txt")
			if *update {
				if err := os.WriteFile(golden, []byte(got), 0o600); err != nil {
					t.Fatal(err)
				}
			}
			if want := readFile(t, golden); got != want {
				t.Errorf("the outline differs from %s; run with -update and read the diff. Got:\n%s", golden, got)
			}
		})
	}
}

func TestEveryQueryCompiles(t *testing.T) {
	for _, l := range lang.All {
		if l.Grammar != nil {
			if _, err := queries[l](); err != nil {
				t.Errorf("%s: %v", l.Name, err)
			}
		}
	}
}

func lineOf(text string, offset int) int { return strings.Count(text[:offset], "\n") + 1 }

func render(text string, outline *Outline) string {
	lines := []string{outline.Language}
	if outline.AsText {
		lines = append(lines, "as text")
	}
	for _, at := range outline.ErrorAt {
		lines = append(lines, fmt.Sprint("error on line ", lineOf(text, at)))
	}
	for _, s := range outline.Symbols {
		line := fmt.Sprintf("%d-%d %s %s", lineOf(text, s.Range.Start), lineOf(text, s.Range.End), s.Kind, s.Qualified)
		for i := s.Parent; i >= 0; i = outline.Symbols[i].Parent {
			line = "  " + line
		}
		add := func(present bool, detail string) {
			if present {
				line += " | " + detail
			}
		}
		add(!s.Signature.empty(), oneLine(s.Signature.of(text)))
		add(s.Owner != "", "owner "+s.Owner)
		add(len(s.Supers) > 0, "supers "+strings.Join(s.Supers, " "))
		add(!s.Doc.empty(), "doc "+oneLine(s.Doc.of(text)))
		add(s.Condition != "", "under "+s.Condition)
		add(s.Declaration, "declaration")
		add(s.Deprecated, "deprecated")
		add(s.Test, "test")
		lines = append(lines, strings.TrimRight(line, " "))
	}
	return strings.Join(lines, "\n") + "\n"
}
