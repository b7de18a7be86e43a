package index_test

import (
	"fmt"
	"slices"
	"testing"

	"isolate-ls/internal/index"
	"isolate-ls/internal/workspace/workspacetest"
)

// relatedIn indexes files, and returns the first definition of name in path.
func relatedIn(t *testing.T, files map[string]string, path, name string) (*index.View, index.Definition) {
	t.Helper()
	view, err := index.Open("").View(t.Context(), workspacetest.Snapshot(t, files), func(int, int) {})
	if err != nil {
		t.Fatal(err)
	}
	source, err := view.Source(t.Context(), path)
	if err != nil {
		t.Fatal(err)
	}
	return view, source.Named(name)[0]
}

func expectRelated(t *testing.T, found []index.Definition, err error, want ...string) {
	t.Helper()
	var labels []string
	for _, d := range found {
		labels = append(labels, d.Label())
	}
	if err != nil || !slices.Equal(labels, want) {
		t.Errorf("got %q, %v; want %q", labels, err, want)
	}
}

func TestSubtypesAndOverridesByName(t *testing.T) {
	view, send := relatedIn(t, map[string]string{
		"base.py":  "class Base(Leaf):\n    def send(self): return 1\n",
		"mid.py":   "class Mid(Base):\n    def other(self): return 2\n",
		"x/low.py": "class Leaf(Mid):\n    def send(self): return 3\n",
		"apart.py": "# Base\nclass Apart:\n    def send(self): return 4\n",
	}, "base.py", "send")
	base, _, err := view.OwnerOf(t.Context(), send)
	expectRelated(t, []index.Definition{base}, err, "Base")
	found, err := view.Subtypes(t.Context(), base, nil)
	expectRelated(t, found, err, "Mid", "Leaf")
	found, err = view.Subtypes(t.Context(), base, index.Scope{"mid.py"})
	expectRelated(t, found, err, "Mid")
	found, err = view.Overrides(t.Context(), send, nil)
	expectRelated(t, found, err, "Leaf.send")
}

func TestSubtypesByMethodsInGo(t *testing.T) {
	view, store := relatedIn(t, map[string]string{
		"store.go":     "package p\ntype Store interface {\n\tGet(k string)\n\tRemove(k string)\n}\n",
		"disk/type.go": "package disk\ntype Disk struct{}\n",
		"disk/get.go":  "package disk\nfunc (d Disk) Get(k string) { a() }\nfunc (d *Disk) Remove(k string) { a() }\n",
		"half/half.go": "package half\ntype Disk struct{}\nfunc (d Disk) Remove(k string) { a() }\n",
		"wide/wide.go": "package wide\ntype Wide struct{}\nfunc (w Wide) Get(a, b int) { a() }\nfunc (w Wide) Remove(k string) { a() }\n",
	}, "store.go", "Store")
	found, err := view.Subtypes(t.Context(), store, nil)
	if expectRelated(t, found, err, "Disk"); len(found) == 1 && found[0].Source.Path != "disk/type.go" {
		t.Errorf("it is in %s", found[0].Source.Path)
	}
}

func TestArity(t *testing.T) {
	for parameters, want := range map[string]int{"": 0, "a, b int": 2, "f func(a, b int), m map[a]b": 2, "\n\ta int,\n": 1} {
		if _, f := relatedIn(t, map[string]string{"a.go": "package p\nfunc (t T) f(" + parameters + ") (int, error) {}\n"}, "a.go", "f"); f.Arity() != want {
			t.Errorf("(%s) has %d", parameters, f.Arity())
		}
	}
}

func TestUsesLeaveOutCommentsStringsAndLongerNames(t *testing.T) {
	view, _ := relatedIn(t, map[string]string{
		"a.go":     "package p\n// dial opens.\nfunc dial() {}\nfunc open() {\n\tdial()\n\t// dial()\n\tlog(\"cannot dial now\")\n\tredial(dialer)\n}\n",
		"far/b.go": "package p\nvar hook = dial\n",
	}, "a.go", "dial")
	uses, unread, err := view.Uses(t.Context(), "dial", "a.go", nil)
	var got []string
	for _, use := range uses {
		got = append(got, fmt.Sprint(use.In.Label(), " ", use.In.Source.Line(use.At.Start), " ", use.IsCall))
	}
	if err != nil || unread != 0 || !slices.Equal(got, []string{"open 5 true", "hook 2 false"}) {
		t.Errorf("got %q, %d unread, %v", got, unread, err)
	}
}

func TestLookUpsSayWhenTheyAreCutShort(t *testing.T) {
	files := map[string]string{"a.py": "def dial(): pass\n", "other.rb": "def dial\nend\n"}
	for n := range 70 {
		files[fmt.Sprintf("m%d.py", n)] = "def dial(): pass\n"
	}
	view, dial := relatedIn(t, files, "a.py", "dial")
	if _, unread, err := view.Uses(t.Context(), "dial", "a.py", nil); unread == 0 || err != nil {
		t.Errorf("%d unread, %v", unread, err)
	}
	if found, err := view.Nearby(t.Context(), index.Nearby{Name: "dial", From: dial.Source, Files: 3}); len(found.Definitions) != 4 || found.Complete || err != nil {
		t.Errorf("%d found, complete %v, %v", len(found.Definitions), found.Complete, err)
	}
}
