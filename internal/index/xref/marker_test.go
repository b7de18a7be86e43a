package xref_test

import (
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"isolate-ls/internal/index"
	"isolate-ls/internal/index/xref"
	"isolate-ls/internal/index/xref/facts"
	"isolate-ls/internal/workspace/workspacetest"
)

// A marker stands in a comment, and speaks of the first place on its line that spells the name.
//
//	@is(name, label)           labels a definition
//	@def(name, label...)       the name is resolved, and these are its targets, in order
//	@decl(name, label)         this declaration is named beside the targets
//	@guess(name, label)        this leads, as a guess
//	@outside(name, module?)    the name is declared outside the workspace
//	@none(name)                no name stands there
//	@refs(name, label:kind...) the lines with these labels are all its references; a ? after the kind marks a guess
//	@line(label)               labels the line
var markerPattern = regexp.MustCompile(`@(is|def|decl|guess|outside|none|refs|line)\(([^)]*)\)`)

type marker struct {
	path         string
	line, offset int
	verb         string
	args         []string
}

func viewOf(t testing.TB, files map[string]string) *index.View {
	t.Helper()
	view, err := index.Open("").View(t.Context(), workspacetest.Snapshot(t, files), nil)
	if err != nil {
		t.Fatal(err)
	}
	return view
}

func readArchive(t testing.TB, name string) (files map[string]string, markers []marker) {
	t.Helper()
	archive, err := txtar.ParseFile(name)
	if err != nil {
		t.Fatal(err)
	}
	files = map[string]string{}
	for _, file := range archive.Files {
		files[file.Name] = string(file.Data)
		start, number := 0, 1
		for line := range strings.Lines(string(file.Data)) {
			for _, match := range markerPattern.FindAllStringSubmatch(line, -1) {
				m := marker{file.Name, number, start, match[1], strings.Split(match[2], ", ")}
				m.offset += slices.Collect(facts.Occurrences(line, m.args[0]))[0]
				markers = append(markers, m)
			}
			start, number = start+len(line), number+1
		}
	}
	return files, markers
}

func TestMarkers(t *testing.T) {
	names, _ := filepath.Glob("testdata/*.txtar")
	if len(names) == 0 {
		t.Fatal("there are no archives")
	}
	for _, name := range names {
		t.Run(strings.TrimSuffix(filepath.Base(name), ".txtar"), func(t *testing.T) {
			t.Parallel()
			files, markers := readArchive(t, name)
			graph := xref.New(viewOf(t, files))
			labels := map[string]string{}
			for _, m := range markers {
				if m.verb == "is" || m.verb == "line" {
					labels[fmt.Sprint(m.path, ":", m.line)] = m.args[len(m.args)-1]
				}
			}
			for _, m := range markers {
				if m.verb == "is" || m.verb == "line" {
					continue
				}
				if got, want := check(t, graph, m, labels), strings.Join(m.args[1:], ", "); got != want {
					t.Errorf("%s:%d: @%s(%s): got %q, want %q", m.path, m.line, m.verb, m.args[0], got, want)
				}
			}
		})
	}
}

// check returns what the rest of a marker's arguments should be.
func check(t *testing.T, graph *xref.Graph, m marker, labels map[string]string) string {
	labelOf := func(path string, line int) string {
		place := fmt.Sprint(path, ":", line)
		if label, ok := labels[place]; ok {
			return label
		}
		return place
	}
	name := func(d index.Definition) string { return labelOf(d.Source.Path, d.Source.Line(d.NameAt.Start)) }
	ask := graph.Definition
	if m.verb == "refs" {
		ask = graph.Declaration
	}
	answer, err := ask(t.Context(), m.path, m.offset)
	var got []string
	switch {
	case m.verb == "none" && errors.Is(err, xref.ErrNoName):
		return ""
	case err != nil:
		return err.Error()
	case answer.Outside != nil && m.verb == "outside":
		return answer.Outside.Module
	case answer.Outside != nil:
		return "outside"
	case m.verb == "decl" && answer.Declaration != nil:
		return name(*answer.Declaration)
	case m.verb == "guess" && answer.Basis == xref.ByName && !answer.Sure:
		return name(answer.Targets[0])
	case m.verb == "refs":
		references, _, err := graph.References(t.Context(), answer.Targets[0], xref.Options{})
		if err != nil {
			return err.Error()
		}
		for _, r := range references {
			got = append(got, labelOf(r.Document.Path, r.Document.Line(r.At.Start))+":"+string(r.Relation)+map[xref.Basis]string{xref.ByName: "?"}[r.Basis])
		}
		return strings.Join(got, ", ")
	case m.verb != "def" || answer.Basis != xref.Resolved:
		got = []string{"a target by " + string(answer.Basis)}
	}
	for _, target := range answer.Targets {
		got = append(got, name(target))
	}
	return strings.Join(got, ", ")
}
