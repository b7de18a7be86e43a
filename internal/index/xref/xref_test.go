package xref_test

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"
	"testing"

	"isolate-ls/internal/index"
	"isolate-ls/internal/index/xref"
)

func graphOf(t *testing.T, archive string) *xref.Graph {
	t.Helper()
	files, _ := readArchive(t, "testdata/"+archive+".txtar")
	return xref.New(viewOf(t, files))
}

func only(t *testing.T, graph *xref.Graph, name string) index.Definition {
	t.Helper()
	found, _, err := graph.Lookup(t.Context(), name, nil)
	if err != nil || len(found) != 1 {
		t.Fatalf("%s: %d definitions, %v", name, len(found), err)
	}
	return found[0]
}

func TestLookup(t *testing.T) {
	for archive, cases := range map[string]map[string]string{
		"go": {
			"Get": "Disk.Get Wrong.Get Store.Get", "(*Disk).Get": "Disk.Get", "store.Item.Close()": "Item.Close", "disk.Open": "Open Open",
			"Cached.Get": "Disk.Get", "store.Open": "", "item": "", "": "",
		},
		"rust":       {"Term::new": "Term.new", "grid::Cell::new": "Cell.new"},
		"typescript": {"toCents": "round"},
		"java":       {"shop.Item": "Item"},
	} {
		graph := graphOf(t, archive)
		for name, want := range cases {
			found, complete, err := graph.Lookup(t.Context(), name, nil)
			var labels []string
			for _, d := range found {
				labels = append(labels, d.Label())
			}
			if got := strings.Join(labels, " "); got != want || !complete || err != nil {
				t.Errorf("%q: got %q, complete %v, %v; want %q", name, got, complete, err, want)
			}
		}
	}
}

func describe(references []xref.Reference) string {
	var all []string
	for _, r := range references {
		all = append(all, fmt.Sprint(r.In, ":", r.Relation))
	}
	return strings.Join(all, " ")
}

func TestCalleesAndChains(t *testing.T) {
	graph := xref.New(viewOf(t, map[string]string{"a.go": `package p
type Sink interface{ Write() }
type File struct{}
func (File) Write() { flush() }
func flush() { flush() }
func long(s Sink) { short(s) }
func short(s Sink) { s.Write(); println() }
func start(s Sink) { long(s); short(s); long(s) }
`}))
	start, flush := only(t, graph, "start"), only(t, graph, "flush")
	if callees, err := graph.Callees(t.Context(), start); describe(callees) != "long:callee short:callee" || err != nil {
		t.Errorf("callees %s, %v", describe(callees), err)
	}
	if steps, complete, err := graph.Chain(t.Context(), start, flush); describe(steps) != "start:call short:dispatch File.Write:call" || !complete || err != nil {
		t.Errorf("chain %s, %v, %v", describe(steps), complete, err)
	}
	if steps, complete, err := graph.Chain(t.Context(), flush, start); steps != nil || !complete || err != nil {
		t.Errorf("chain back %s, %v, %v", describe(steps), complete, err)
	}
	if link, err := graph.Link(t.Context(), only(t, graph, "short"), only(t, graph, "File.Write")); link == nil || link.Relation != xref.Dispatch || err != nil {
		t.Errorf("link %v, %v", link, err)
	}
	if link, err := graph.Link(t.Context(), start, flush); link != nil || err != nil {
		t.Errorf("a link over several calls: %v, %v", link, err)
	}
}

func TestABoundedSearchSaysWhatItLeft(t *testing.T) {
	files := map[string]string{"a.py": "def dial(): pass\n"}
	for n := range 9 {
		files[fmt.Sprintf("sub/m%d.py", n)] = "import a\na.dial()\n"
	}
	graph := xref.New(viewOf(t, files))
	dial := only(t, graph, "dial")
	if found, unread, err := graph.References(t.Context(), dial, xref.Options{MaxFiles: 4}); len(found) != 3 || unread != 6 || err != nil {
		t.Errorf("%d found, %d unread, %v", len(found), unread, err)
	}
	if found, unread, err := graph.References(t.Context(), dial, xref.Options{Scope: index.Scope{"sub/m1.py"}}); len(found) != 1 || unread != 0 || err != nil {
		t.Errorf("in scope: %d found, %d unread, %v", len(found), unread, err)
	}
}

func TestPlacesThatHoldNoName(t *testing.T) {
	graph := xref.New(viewOf(t, map[string]string{"a.go": "package p\n", "empty.py": "", "notes.txt": "dial()\n"}))
	for _, path := range []string{"a.go", "empty.py", "notes.txt"} {
		for _, offset := range []int{-1, 0, 1000} {
			if _, err := graph.Definition(t.Context(), path, offset); !errors.Is(err, xref.ErrNoName) {
				t.Errorf("%s at %d: %v", path, offset, err)
			}
		}
	}
	if _, err := graph.Definition(t.Context(), "gone.go", 0); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a missing file: %v", err)
	}
}

func TestACancelledQuestionLeavesNoWrongAnswerBehind(t *testing.T) {
	const text = "def cancelled_once(): pass\ncancelled_once()\n"
	graph := xref.New(viewOf(t, map[string]string{"a.py": text}))
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	offset := strings.LastIndex(text, "cancelled_once")
	if _, err := graph.Definition(ctx, "a.py", offset); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelled: %v", err)
	}
	if answer, err := graph.Definition(t.Context(), "a.py", offset); !answer.Sure || err != nil {
		t.Errorf("afterwards: %+v, %v", answer, err)
	}
}

// FuzzHalfTyped asks about every word of a file. Its seeds are the fixtures, cut off in the middle of a line.
func FuzzHalfTyped(f *testing.F) {
	names, _ := filepath.Glob("testdata/*.txtar")
	for _, name := range names {
		files, _ := readArchive(f, name)
		for path, text := range files {
			if len(text) > 500 {
				f.Add(filepath.Ext(path), text[:len(text)*2/3])
			}
		}
	}
	f.Fuzz(func(t *testing.T, extension, text string) {
		if strings.ContainsAny(extension, "/\\\x00") || len(extension) > 8 {
			return
		}
		askEverywhere(t, viewOf(t, map[string]string{"a" + extension: text}), "a"+extension)
	})
}

func askEverywhere(t *testing.T, view *index.View, path string) {
	document, err := view.Snapshot().Read(path)
	if err != nil {
		return
	}
	graph := xref.New(view)
	for offset := 0; offset < len(document.Text); offset++ {
		answer, err := graph.Definition(t.Context(), path, offset)
		if err != nil {
			continue
		}
		if (len(answer.Targets) == 0) == (answer.Outside == nil) || answer.Sure && answer.Basis != xref.Resolved {
			t.Fatalf("at %d: %+v", offset, answer)
		}
		for _, target := range answer.Targets {
			target.Head()
			if _, _, err := graph.References(t.Context(), target, xref.Options{}); err != nil {
				t.Fatal(err)
			}
		}
		offset = max(offset, answer.At.End)
	}
}
