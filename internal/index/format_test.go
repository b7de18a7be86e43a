package index

import (
	"flag"
	"os"
	"path/filepath"
	"reflect"
	"testing"

	"isolate-ls/internal/index/syntax"
	"isolate-ls/internal/index/table"
	"isolate-ls/internal/workspace"
)

var update = flag.Bool("update", false, "rewrite the sample of the index's format")

func entriesOf(t *table.Table) map[uint64]string {
	entries := map[uint64]string{}
	t.Each(func(key uint64, value []byte) { entries[key] = string(value) })
	return entries
}

// Files of one version are trusted without a second look, so whatever changes
// their content must change the version, and with it the sample's folder.
func TestTheSampleIsWhatThisVersionWrites(t *testing.T) {
	const path, text = "net/pool.py", "class TLSPool(Pool):\n    def redial_all(self):\n        \"\"\"Retries größere 404s.\"\"\"\n"
	var s scanner
	s.add(workspace.File{Path: path}, []byte(text))
	s.addSkipped(workspace.File{Path: "logo.dat"}, workspace.Binary)
	outline, err := syntax.Parse(t.Context(), path, text)
	if err != nil {
		t.Fatal(err)
	}
	var pack table.Builder
	pack.Add(0, encodeOutline(outline, text))
	for suffix, written := range map[string]*table.Table{wordsSuffix: s.table(), outlinesSuffix: pack.Table()} {
		sample := filepath.Join("testdata", versionFolder, "sample"+suffix)
		if *update && (os.MkdirAll(filepath.Dir(sample), 0o700) != nil || written.Save(sample) != nil) {
			t.Fatal("cannot write", sample)
		}
		if stored, err := table.Open(sample); err != nil || !reflect.DeepEqual(entriesOf(stored), entriesOf(written)) {
			t.Errorf("%s is not what is written now (%v): raise formatVersion, and run with -update", sample, err)
		}
	}
}
