package process

import (
	"strings"
	"testing"
)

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
