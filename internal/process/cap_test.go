package process

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

var gapNote = regexp.MustCompile(`\[… (\d+) bytes of output were not kept\]\n`)

func TestALogKeepsTheHeadTheFailuresAndTheTail(t *testing.T) {
	small := limits{head: 1000, failures: 8 * marginBytes, tail: 1000}
	noise := strings.Repeat("--- PASS: TestErrorHandling (0.00s)\n", 10_000)
	for name, test := range map[string]struct {
		output string
		want   []string
		gaps   int
	}{
		"short":      {"start\n" + noise[:1900] + "end", nil, 0},
		"no failure": {"start\n" + noise + "end", nil, 1},
		"one line":   {"start" + strings.Repeat("x", 1<<20) + "end", nil, 1},
		"failures": {
			"start\n" + noise + "why\n--- FAIL: TestOne\nmore\n" + noise + "\x1b[31merror\x1b[0m: two\n" + noise + "end",
			[]string{noise[:9000] + "why\n--- FAIL: TestOne\nmore\n" + noise[:9000], "0m: two\n"}, 3,
		},
		"all fail": {"start\n" + strings.Repeat("error: more\n", 1<<17) + "end", nil, 1},
	} {
		var log strings.Builder
		w := &cappedWriter{to: &log, room: small}
		for piece := range slices.Chunk([]byte(test.output), 4093) {
			if _, err := w.Write(piece); err != nil {
				t.Fatal(err)
			}
		}
		if err := w.flush(); err != nil {
			t.Fatal(err)
		}
		got, noted := log.String(), 0
		notes := gapNote.FindAllStringSubmatch(got, -1)
		for _, note := range notes {
			count, _ := strconv.Atoi(note[1])
			noted += count
		}
		// The head may end inside a line, which its note then closes.
		extra := len(gapNote.ReplaceAllString(got, "")) + noted - len(test.output)
		if len(notes) != test.gaps || int64(noted) != w.leftOut || extra < 0 || extra > 1 || len(got) > small.failures+7*marginBytes {
			t.Errorf("%s: %d of %d bytes kept, %d left out, with the notes %q", name, len(got), len(test.output), w.leftOut, notes)
		}
		for _, part := range append(test.want, test.output[:small.head], test.output[len(test.output)-small.tail:]) {
			if !strings.Contains(got, part) {
				t.Errorf("%s: the log lacks %.60q", name, part)
			}
		}
	}
}
