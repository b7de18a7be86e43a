package process

import (
	"io"
	"strings"
	"testing"

	"isolate-ls/internal/workspace"
)

// FuzzOutput repeats any output until it is too long to be returned whole.
func FuzzOutput(f *testing.F) {
	f.Add("--- FAIL: TestA\n    my file.go:3:1: no\nFAIL\tpkg/a\t0.1s\n", uint16(1))
	f.Add("\x1b[31merror:\x1b[0m é\xff\r\n10%\r\x1b]0;a\a  File \"a.py\", line 3\na.ts(3,1)", uint16(900))
	f.Fuzz(func(t *testing.T, output string, times uint16) {
		output = strings.Repeat(output, min(int(times), 2*FullBytes/(len(output)+1)))
		log := Log{io.NewSectionReader(strings.NewReader(output), 0, int64(len(output)))}
		text, err := log.Failure(t.Context())
		last, lastErr := log.LastLine()
		// A byte that is not UTF-8 becomes three.
		if err != nil || lastErr != nil || len(text) > 4*FullBytes || strings.Contains(last, "\n") || workspace.Printable(text+last) != text+last {
			t.Fatalf("got %q, %v and %q, %v", text, err, last, lastErr)
		}
		for _, mention := range Mentions(text) {
			if len(mention.Paths) == 0 || !strings.Contains(text, mention.Paths[0]) {
				t.Errorf("%+v is not in the output", mention)
			}
		}
	})
}

func FuzzLogWriter(f *testing.F) {
	f.Add("a se", "cret, a secr")
	f.Fuzz(func(t *testing.T, first, second string) {
		var log strings.Builder
		w := &logWriter{to: &log, secrets: []string{"secret"}}
		for _, part := range []string{first, second} {
			_, _ = w.Write([]byte(part))
		}
		if w.flush(); log.String() != strings.ReplaceAll(first+second, "secret", "******") {
			t.Errorf("%q and %q gave %q", first, second, &log)
		}
	})
}
