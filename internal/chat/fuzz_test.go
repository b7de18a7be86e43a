package chat

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// FuzzJournal checks that whatever opens as a conversation can be shown and sent on.
func FuzzJournal(f *testing.F) {
	samples, _ := filepath.Glob("testdata/v*/*" + journalSuffix)
	for _, sample := range samples {
		content, err := os.ReadFile(sample)
		if err != nil {
			f.Fatal(err)
		}
		f.Add(content)
	}
	path := filepath.Join(f.TempDir(), "fuzzed")
	f.Fuzz(func(t *testing.T, content []byte) {
		if err := os.WriteFile(path, content, 0o600); err != nil {
			t.Fatal(err)
		}
		c := &conversation{journal: &journal{path: path}}
		if c.journal.read(c) != nil {
			return
		}
		if c.explore().String() == "" || c.journal.size > int64(len(content)) || c.frozen != nil && len(c.request().Messages) != len(c.messages) {
			t.Errorf("it opens as %+v", c)
		}
		for _, each := range c.held {
			each.job.forModel()
		}
	})
}

func FuzzNote(f *testing.F) {
	f.Add("**Decided:** a\n1. b\n## Next steps\n• c\x1b\nprose")
	f.Fuzz(func(t *testing.T, reply string) {
		note, _ := shapeNote(reply)
		for line := range strings.Lines(note) {
			if line != "\n" && !strings.HasPrefix(line, "- ") && !noteHeading.MatchString(strings.TrimSpace(line)) {
				t.Errorf("%q is neither a heading nor a bullet", line)
			}
		}
	})
}
