package store

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"isolate-ls/internal/finding"
	"isolate-ls/internal/index"
	"isolate-ls/internal/workspace/workspacetest"
)

func recordNumber(n int) Record {
	return Record{ID: fmt.Sprintf("%08x", n), State: finding.Confirmed, Anchors: []finding.Anchor{{Path: "a.go"}}}
}

func add(t *testing.T, s *Store, n int) error {
	return s.Update(t.Context(), func(records []Record) []Record { return append(records, recordNumber(n)) })
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func read(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	must(t, err)
	return string(data)
}

// The sample was written by the first version. Never regenerate it: if this
// fails, the change would cost users their verdicts.
func TestTheFirstFormatOpensAndFollows(t *testing.T) {
	sample := read(t, "testdata/v1/verdicts.json")
	records, err := Open(workspacetest.Write(t, map[string]string{"verdicts.json": sample}), "").Verdicts(t.Context())
	if must(t, err); len(records) != 7 {
		t.Fatalf("%d records", len(records))
	}
	if again, _ := json.MarshalIndent(file{1, "/project", records}, "", " "); string(again) != strings.TrimSpace(strings.ReplaceAll(sample, "\r", "")) {
		t.Errorf("writing it again changes it:\n%s", again)
	}
	moved := map[string]string{}
	for _, r := range records {
		moved["moved/"+r.Anchors[0].Path] = "\n\n" + read(t, "testdata/v1/project/"+r.Anchors[0].Path)
	}
	view, err := index.Open("").View(t.Context(), workspacetest.Snapshot(t, moved), func(int, int) {})
	must(t, err)
	for _, r := range records {
		f, _, err := r.Follow(t.Context(), view)
		if must(t, err); f.State != r.State || f.StartLine != r.Anchors[0].StartLine+2 || f.Quote != r.Quote || QuestionKey(r.Question) != r.Asked {
			t.Errorf("%s is %s at %s:%d, quoting %q. %s", r.Question, f.State, f.Path, f.StartLine, f.Quote, f.Note)
		}
	}
}

func TestTheFirstHypothesisFormatOpens(t *testing.T) {
	sample := read(t, "testdata/v1/hypothesis.json")
	s := Open(workspacetest.Write(t, map[string]string{"hypotheses-1/c7c797e8.json": sample}), "")
	if records, err := s.Hypotheses("c7c"); err != nil || len(records) != 1 || records[0].Symbol != "Pool.redial" {
		t.Errorf("got %+v, %v", records, err)
	}
}

func TestADamagedFileIsSetAside(t *testing.T) {
	for _, damaged := range []string{"", `{"version":1,"records":[{"id":`, "null", "\x00\x00", `{"version":1,"records":[{"id":"00000001","state":"confirmed"}]}`} {
		s := Open(workspacetest.Write(t, map[string]string{"verdicts.json": damaged}), "")
		err := add(t, s, 1)
		aside, _ := filepath.Glob(s.VerdictsFile() + ".damaged-*")
		if len(aside) != 1 || read(t, aside[0]) != damaged || err == nil || !strings.Contains(err.Error(), aside[0]) {
			t.Fatalf("%q: set aside as %q, with error %v", damaged, aside, err)
		}
		must(t, add(t, s, 1))
	}
}

func TestANewerFormatIsLeftAlone(t *testing.T) {
	for _, newer := range []string{`{"version":2,"records":[]}`, `{"records":{"shape":"other"},"version":2}`, `{"records":[{"judged":"today"}],"version":2}`} {
		s := Open(workspacetest.Write(t, map[string]string{"verdicts.json": newer}), "")
		if err := add(t, s, 1); err == nil || !strings.Contains(err.Error(), "upgrade") || read(t, s.VerdictsFile()) != newer {
			t.Errorf("%s: %v", newer, err)
		}
	}
}

// TestWriterProcess is the child of the next test: it writes until it is
// killed, and prints each number once that is saved.
func TestWriterProcess(t *testing.T) {
	var first int
	if _, err := fmt.Sscan(os.Getenv("WRITER_FIRST"), &first); err != nil {
		return
	}
	for n := first; n < first+1000; n++ {
		must(t, add(t, Open(os.Getenv("WRITER_DIR"), ""), n))
		fmt.Println(n)
	}
}

func TestWritersThatRaceAndAreKilledLoseNoVerdict(t *testing.T) {
	dir := t.TempDir()
	saved := make([][]string, 6)
	var group sync.WaitGroup
	for writer := range saved {
		child := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^TestWriterProcess$")
		child.Env = append(os.Environ(), "WRITER_DIR="+dir, fmt.Sprint("WRITER_FIRST=", 1000*writer))
		out, err := child.StdoutPipe()
		must(t, err)
		must(t, child.Start())
		group.Go(func() {
			for lines := bufio.NewScanner(out); lines.Scan(); {
				if saved[writer] = append(saved[writer], lines.Text()); len(saved[writer]) == 10+writer {
					_ = child.Process.Kill()
				}
			}
			_ = child.Wait()
		})
	}
	group.Wait()
	records, err := Open(dir, "").Verdicts(t.Context())
	must(t, err)
	for _, line := range slices.Concat(saved...) {
		var n int
		if _, err := fmt.Sscan(line, &n); err != nil || !slices.ContainsFunc(records, func(r Record) bool { return r.ID == recordNumber(n).ID }) {
			t.Errorf("lost: %s", line)
		}
	}
	if len(records) < 10*len(saved) {
		t.Errorf("only %d were written", len(records))
	}
}

func TestHypothesesExpireAndVerdictsDoNot(t *testing.T) {
	s := Open(filepath.Join(t.TempDir(), "state"), "")
	must(t, add(t, s, 9))
	must(t, s.Offer([]Record{recordNumber(1), recordNumber(2)}))
	for _, path := range []string{s.hypothesisFile("00000001"), s.hypothesisFile("00000002"), filepath.Join(s.dir, "swept"), s.VerdictsFile()} {
		must(t, os.Chtimes(path, time.Time{}, time.Now().Add(-Lifetime-time.Hour)))
	}
	if found, err := s.Hypotheses("00000001"); len(found) != 0 || err != nil {
		t.Errorf("an expired one is found: %v, %v", found, err)
	}
	must(t, s.Offer([]Record{recordNumber(2)}))
	left, _ := os.ReadDir(s.hypothesesDir())
	found, _ := s.Hypotheses("0000")
	verdicts, _ := s.Verdicts(t.Context())
	if len(left) != 1 || len(found) != 1 || found[0].ID != "00000002" || len(verdicts) != 1 {
		t.Errorf("files %v, hypotheses %v, verdicts %v", left, found, verdicts)
	}
	must(t, filepath.Walk(s.dir, func(path string, info fs.FileInfo, err error) error {
		if err == nil && runtime.GOOS != "windows" && info.Mode().Perm()&0o077 != 0 {
			t.Errorf("%s is open to others: %v", path, info.Mode())
		}
		return err
	}))
}
