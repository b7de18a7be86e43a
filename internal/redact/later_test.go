package redact_test

import (
	"testing"

	"isolate-ls/internal/redact"
)

// TestLaterForms measures both kinds of error on forms that no rule was made
// for. Run it with -v to see them. It fails only if either kind grows.
func TestLaterForms(t *testing.T) {
	const mostLeaked, mostSpoilt = 4, 2
	var secrets, leaked, ordinary, spoilt int
	for _, s := range readSamples(t, "testdata/later.txt", 2) {
		got := redact.File(s.path, s.text)
		if s.text == s.masked {
			if ordinary++; got != s.text {
				spoilt++
				t.Logf("masked: %s", got)
			}
			continue
		}
		secrets++
		for at := range len(got) {
			if s.masked[at] != s.text[at] && got[at] == s.text[at] {
				leaked++
				t.Logf("leaked: %s", got)
				break
			}
		}
	}
	t.Logf("%d of %d credentials leaked, and %d of %d ordinary lines were masked", leaked, secrets, spoilt, ordinary)
	if leaked > mostLeaked || spoilt > mostSpoilt {
		t.Errorf("want at most %d leaked and %d masked", mostLeaked, mostSpoilt)
	}
}
