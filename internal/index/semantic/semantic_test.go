package semantic

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"isolate-ls/internal/index"
	"isolate-ls/internal/index/embed/embedtest"
	"isolate-ls/internal/workspace/workspacetest"
)

var shop = map[string]string{
	"cart.py":      "def add_item(cart):\n    cart.grow()\n\ndef total_price(cart):\n    return cart.sum()\n",
	"mail.py":      "def send_receipt(order):\n    post(order)\n",
	"test_cart.py": "def test_total():\n    pass\n",
	"README.md":    "# Shop\n",
}

func viewOf(t *testing.T, files map[string]string, changes ...string) *index.View {
	t.Helper()
	files = maps.Clone(files)
	for pair := range slices.Chunk(changes, 2) {
		files[pair[0]] = pair[1]
	}
	view, err := index.Open("").View(t.Context(), workspacetest.Snapshot(t, files), nil)
	if err != nil {
		t.Fatal(err)
	}
	return view
}

// fill opens the folder anew, as another process would, and returns what it had to embed.
func fill(t *testing.T, dir string, view *index.View) []string {
	t.Helper()
	model := &embedtest.Scripted{}
	x := Open(dir, model)
	if err := x.Fill(t.Context(), view, Fill{}); err != nil {
		t.Error(err)
	}
	if coverage := x.Coverage(view); coverage.Covered != coverage.Total {
		t.Errorf("covered %+v", coverage)
	}
	return model.Take()
}

func functions(count int) map[string]string {
	var text strings.Builder
	for n := range count {
		fmt.Fprintf(&text, "def step%d():\n    run()\n", n)
	}
	return map[string]string{"big.py": text.String(), "small.py": "def tiny():\n    run()\n"}
}

func TestOnlyWhatChangedIsEmbedded(t *testing.T) {
	dir := t.TempDir()
	if texts := fill(t, dir, viewOf(t, shop)); len(texts) != 3 {
		t.Errorf("at first: %q", texts)
	}
	edited := "import os\n\n" + strings.Replace(shop["cart.py"], "grow", "extend", 1)
	if texts := fill(t, dir, viewOf(t, shop, "cart.py", edited)); len(texts) != 1 || !strings.Contains(texts[0], "extend") {
		t.Errorf("after an edit: %q", texts)
	}
	if texts := fill(t, dir, viewOf(t, shop)); len(texts) != 0 {
		t.Errorf("back on the first branch: %q", texts)
	}
}

func TestASearchFindsTheUnchangedPartOfAnEditedFile(t *testing.T) {
	dir, model := t.TempDir(), &embedtest.Scripted{}
	fill(t, dir, viewOf(t, shop))
	edited := strings.Replace(shop["cart.py"], "grow", "extend", 1)
	view := viewOf(t, shop, "cart.py", edited)
	all, err := Open(dir, model).Compare(t.Context(), view, []string{"total price"})
	if err != nil {
		t.Fatal(err)
	}
	file, _ := view.FileNumber("cart.py")
	if !slices.Equal(all[0].Starts[file], []int32{int32(strings.Index(edited, "def total"))}) || all[0].Cosines[file][0] < 0.5 {
		t.Errorf("starts %v, cosines %v", all[0].Starts[file], all[0].Cosines[file])
	}
	if texts := model.Take(); len(texts) != 1 {
		t.Errorf("a search embedded more than its query: %q", texts)
	}
}

func TestAStoppedFillGoesOnWithinAFile(t *testing.T) {
	dir, view, stop := t.TempDir(), viewOf(t, functions(700)), errors.New("stopped")
	model := &embedtest.Scripted{Before: func(count int) error { return map[bool]error{true: stop}[count == 300] }}
	if err := Open(dir, model).Fill(t.Context(), view, Fill{}); !errors.Is(err, stop) {
		t.Fatal(err)
	}
	if texts := fill(t, dir, view); len(texts) != 401 {
		t.Errorf("%d more were embedded", len(texts))
	}
}

func TestTwoProcessesShareTheWork(t *testing.T) {
	dir, view := t.TempDir(), viewOf(t, functions(700))
	var counts [2]int
	var group sync.WaitGroup
	for at := range counts {
		group.Go(func() { counts[at] = len(fill(t, dir, view)) })
	}
	if group.Wait(); counts[0]+counts[1] != 701 {
		t.Errorf("embedded %v", counts)
	}
}

func TestDamagedVectorsAreMadeAgain(t *testing.T) {
	dir, view := t.TempDir(), viewOf(t, shop)
	fill(t, dir, view)
	packs, _ := filepath.Glob(filepath.Join(dir, "*", "*"+packSuffix))
	for _, pack := range packs {
		if err := os.WriteFile(pack, []byte("not a table at all"), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	if texts := fill(t, dir, view); len(texts) != 3 {
		t.Errorf("embedded %q", texts)
	}
}

func TestPacksAreMergedAndUnusedRecordsDropped(t *testing.T) {
	s := openStore(t.TempDir())
	large := newRecord().with(7, 0, make(vector, spareBytes+1<<20))
	for key := range uint64(3 * maxSmallPacks) {
		if err := s.add(map[uint64]record{key: newRecord().with(key+100, 0, quantize([]float32{1}))}); err != nil {
			t.Fatal(err)
		}
	}
	if len(s.packs) > maxSmallPacks || len(s.byFile) != 3*maxSmallPacks {
		t.Errorf("%d records in %d packs", len(s.byFile), len(s.packs))
	}
	if err := errors.Join(s.add(map[uint64]record{999: large}), s.compact(map[uint64]bool{1: true})); err != nil || len(s.byFile) != 1 || s.vectorOf(101) == nil {
		t.Errorf("%d records are left, error %v", len(s.byFile), err)
	}
}

func TestAPassageIsPlainMaskedWords(t *testing.T) {
	token := "ghp_" + strings.Repeat("a1B2c3", 6)
	texts := fill(t, t.TempDir(), viewOf(t, map[string]string{"net/pool.go": `package net

// redial waits longer each time.
func (p *Pool) redial(maxWait int) error {
	// The peer may be down.
	if maxWait > p.maxWait {
		return fail("gave up on it", "` + token + `")
	}
	return nil
}
`}))
	want := "pool redial (net pool). redial waits longer each time.\nmax wait error The peer may be down fail gave up on it"
	if len(texts) != 1 || !strings.HasPrefix(texts[0], want) || strings.Contains(strings.ToLower(strings.ReplaceAll(texts[0], " ", "")), "a1b2c3") {
		t.Errorf("got %q", texts)
	}
}
