package job

import (
	"errors"
	"slices"
	"strings"
	"testing"
)

func TestSplitCommand(t *testing.T) {
	words, err := SplitCommand(` go  test -run='A|B' "it's" C:\dir $HOME "" `)
	if want := []string{"go", "test", "-run=A|B", "it's", `C:\dir`, "$HOME", ""}; err != nil || !slices.Equal(words, want) {
		t.Errorf("got %q and %v", words, err)
	}
	for line, want := range map[string]string{"make | tee": "no shell", `echo "a`: "not closed"} {
		if _, err := SplitCommand(line); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v", line, err)
		}
	}
}

func FuzzSplitCommand(f *testing.F) {
	f.Add(`go test -run 'A B' "C:\x y"z`)
	f.Add(`sh -c "a | b" '`)
	f.Fuzz(func(t *testing.T, line string) {
		words, err := SplitCommand(line)
		if _, ok := errors.AsType[*InputError](err); err != nil && !ok {
			t.Fatalf("refused with %v", err)
		}
		bare := strings.NewReplacer(`"`, "", `'`, "", " ", "", "\t", "", "\n", "", "\r", "", "\f", "").Replace
		if err == nil && bare(strings.Join(words, "")) != bare(line) {
			t.Errorf("%q lost or gained text", words)
		}
	})
}
