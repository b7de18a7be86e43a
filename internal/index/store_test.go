package index_test

import (
	"bytes"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"

	"isolate-ls/internal/index"
	"isolate-ls/internal/index/search"
	"isolate-ls/internal/workspace"
	"isolate-ls/internal/workspace/workspacetest"
)

// settled waits until no file is too new for its stamp to be trusted, since
// such files are never stored.
func settled(t *testing.T, root string, buffers map[string]string) *workspace.Snapshot {
	t.Helper()
	for opened := workspacetest.Open(t, root); ; runtime.Gosched() {
		snapshot, err := opened.Snapshot(t.Context(), buffers)
		if err != nil {
			t.Fatal(err)
		}
		if !slices.ContainsFunc(snapshot.Files(), func(file workspace.File) bool { return file.Racy && !file.Unsaved }) {
			return snapshot
		}
	}
}

// runOnce does what one process would, and returns its answer and how many files it scanned.
func runOnce(t *testing.T, cache string, snapshot *workspace.Snapshot, query string) (answer string, scanned int) {
	t.Helper()
	var mu sync.Mutex
	view, err := index.Open(cache).View(t.Context(), snapshot, func(_, total int) {
		mu.Lock()
		defer mu.Unlock()
		scanned = total
	})
	if err != nil {
		t.Error(err)
		return "", 0
	}
	ranking := ranked(t, view, search.Query{Text: query})
	if err := view.SaveParses(); err != nil || view.SaveError != nil {
		t.Errorf("saving: %v, %v", err, view.SaveError)
	}
	for _, hit := range ranking.Hits {
		answer += fmt.Sprintln(hit.Source.Path, *hit.Symbol, hit.Score)
	}
	return answer + fmt.Sprint(ranking.Sure, view.Skipped(nil)), scanned
}

func cacheFiles(t *testing.T, cache string) (paths []string) {
	t.Helper()
	err := filepath.WalkDir(cache, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			paths = append(paths, path)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return paths
}

func TestOnlyChangedFilesAreScannedAgain(t *testing.T) {
	files := shopFiles(t)
	root, cache := workspacetest.Write(t, files), t.TempDir()
	for _, want := range []int{len(files), 0} {
		if _, scanned := runOnce(t, cache, settled(t, root, nil), "redial"); scanned != want {
			t.Errorf("scanned %d files, want %d", scanned, want)
		}
	}
	// The same size, and likely the same second.
	workspacetest.WriteTo(t, root, map[string]string{"net/pool.go": strings.ReplaceAll(files["net/pool.go"], "redial", "rehook")})
	if answer, scanned := runOnce(t, cache, settled(t, root, nil), "rehook"); scanned != 1 || !strings.Contains(answer, "Pool.rehook") {
		t.Errorf("scanned %d files, answer %s", scanned, answer)
	}
}

// Invariant 10: the cache's history never shows in an answer.
func TestWarmAnswersEqualColdOnesThroughRandomEdits(t *testing.T) {
	files := shopFiles(t)
	files["logo.png"] = "\x00\x01binary"
	root, cache, random := workspacetest.Write(t, files), t.TempDir(), rand.New(rand.NewPCG(1, 2))
	queries := []string{"parse a route", "wait after a failed attempt", "total price", traceback}
	for step := range 40 {
		name := fmt.Sprintf("extra/f%d.py", random.IntN(25))
		if random.IntN(4) == 0 {
			_ = os.Remove(filepath.Join(root, name))
		} else {
			workspacetest.WriteTo(t, root, map[string]string{name: fmt.Sprintf("def parse_price_%d(route):\n    wait(failed)\n", step)})
		}
		snapshot, query := settled(t, root, nil), queries[step%len(queries)]
		warm, _ := runOnce(t, cache, snapshot, query)
		if cold, _ := runOnce(t, "", snapshot, query); warm != cold {
			t.Fatalf("step %d:\nwarm %s\ncold %s", step, warm, cold)
		}
	}
	if count := len(cacheFiles(t, cache)); count > 22 {
		t.Errorf("%d files have piled up in the cache", count)
	}
}

func TestADamagedCacheRebuildsItself(t *testing.T) {
	snapshot, cache := settled(t, workspacetest.Write(t, shopFiles(t)), nil), t.TempDir()
	want, all := runOnce(t, cache, snapshot, "total price")
	for _, path := range cacheFiles(t, cache) {
		if err := os.Remove(path); err != nil {
			t.Skip("a mapped file cannot be replaced here:", err)
		}
		if err := os.WriteFile(path, []byte("this is no index file"), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	for _, wantScanned := range []int{all, 0} {
		if got, scanned := runOnce(t, cache, snapshot, "total price"); got != want || scanned != wantScanned {
			t.Errorf("scanned %d, want %d; answer %s", scanned, wantScanned, got)
		}
	}
}

func TestManyShareOneCache(t *testing.T) {
	snapshot, cache := settled(t, workspacetest.Write(t, shopFiles(t)), nil), t.TempDir()
	want, _ := runOnce(t, "", snapshot, "total price")
	var group sync.WaitGroup
	for range 8 {
		group.Go(func() {
			for range 3 {
				if got, _ := runOnce(t, cache, snapshot, "total price"); got != want {
					t.Errorf("got %s\nwant %s", got, want)
				}
			}
		})
	}
	group.Wait()
}

func TestAnUnsavedBufferIsSearchedButNotKept(t *testing.T) {
	root, cache := workspacetest.Write(t, shopFiles(t)), t.TempDir()
	buffers := map[string]string{"shop/disk.py": "def defragment():\n    pass_over()\n"}
	if answer, _ := runOnce(t, cache, settled(t, root, buffers), "defragment"); !strings.Contains(answer, "defragment") {
		t.Errorf("with the buffer: %s", answer)
	}
	if answer, _ := runOnce(t, cache, settled(t, root, nil), "defragment"); strings.Contains(answer, "defragment") {
		t.Errorf("without it: %s", answer)
	}
}

func TestStoredParsesEqualFreshOnes(t *testing.T) {
	fixtures, err := filepath.Abs("../lang/testdata")
	if err != nil {
		t.Fatal(err)
	}
	snapshot, cache := settled(t, fixtures, nil), t.TempDir()
	var runs [2][]*index.Source
	for run := range runs {
		view, err := index.Open(cache).View(t.Context(), snapshot, nil)
		if err != nil {
			t.Fatal(err)
		}
		for _, file := range view.Files(nil) {
			source, err := view.Source(t.Context(), file.Path)
			if err != nil {
				t.Fatal(err)
			}
			runs[run] = append(runs[run], source)
		}
		if err := view.SaveParses(); err != nil {
			t.Fatal(err)
		}
	}
	if len(runs[0]) < 17 {
		t.Fatalf("only %d fixtures", len(runs[0]))
	}
	for at, fresh := range runs[0] {
		if stored := runs[1][at]; !reflect.DeepEqual(fresh.Outline, stored.Outline) {
			t.Errorf("%s:\nfresh  %v\nstored %v", fresh.Path, fresh.Outline, stored.Outline)
		}
	}
}

func TestRoles(t *testing.T) {
	want := map[string]index.Role{
		"src/latest.go": index.RoleSource, "src/main/java/com/example/App.java": index.RoleSource,
		"a/pool_test.go": index.RoleTest, "src/CartTest.java": index.RoleTest, "web/app.spec.ts": index.RoleTest,
		"tests/helper.py": index.RoleTest, "examples/run.py": index.RoleExample, "third_party/z/z.c": index.RoleVendored,
		"api.pb.go": index.RoleGenerated, "docs/guide.md": index.RoleDocument, "ci.yaml": index.RoleData, ".github/workflows/tests.yml": index.RoleData,
		"analysis/rain.ipynb": index.RoleSource, "doc/rain.ipynb": index.RoleExample, "page.html": index.RoleData, "rules.mk": index.RoleData,
	}
	for path, role := range want {
		if got := index.RoleOf(workspace.NewDocument(path, "x\n")); got != role {
			t.Errorf("%s is %v, want %v", path, got, role)
		}
	}
	if got := index.RoleOf(workspace.NewDocument("a.go", "// Code generated by x. DO NOT EDIT.\n")); got != index.RoleGenerated {
		t.Errorf("a marked file is %v", got)
	}
}

func TestFilesThatAreDamagedWhileInUseAreRebuilt(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows lets nobody truncate a mapped file")
	}
	snapshot := settled(t, workspacetest.Write(t, shopFiles(t)), nil)
	for name, damage := range map[string]func(whole []byte) []byte{
		"emptied": func([]byte) []byte { return nil }, "halved": func(whole []byte) []byte { return whole[:len(whole)/2] },
		"cut by a byte": func(whole []byte) []byte { return whole[:len(whole)-1] },
		"overwritten":   func(whole []byte) []byte { return bytes.Repeat([]byte{0xff}, len(whole)) },
	} {
		cache := t.TempDir()
		store := index.Open(cache)
		ask := func() (answer string) {
			view, err := store.View(t.Context(), snapshot, nil)
			if err != nil {
				t.Fatal(err)
			}
			for _, hit := range ranked(t, view, search.Query{Text: "total price"}).Hits {
				answer += fmt.Sprintln(hit.Source.Path, *hit.Symbol, hit.Score)
			}
			if err := view.SaveParses(); err != nil {
				t.Fatal(err)
			}
			return answer
		}
		want, files := ask(), cacheFiles(t, cache)
		for _, path := range files {
			whole, err := os.ReadFile(path)
			if err != nil || os.WriteFile(path, damage(whole), 0o600) != nil {
				t.Fatal("cannot damage", path)
			}
		}
		if got := ask(); got != want || want == "" || len(files) < 2 {
			t.Errorf("%s: got\n%s\nwant\n%s", name, got, want)
		}
		if _, scanned := runOnce(t, cache, snapshot, "total price"); scanned != 0 {
			t.Errorf("%s: the next process scans %d files", name, scanned)
		}
	}
}
