package workspace

import (
	"path"
	"strings"
	"testing"
	"time"
)

// Where the two syntaxes coincide, the standard library is the oracle.
func FuzzPattern(f *testing.F) {
	f.Add("/a*/?[b-d]", "ax/yc")
	f.Add("!**/[[:alpha:]\\]]/**/ ", "a/b/c")
	f.Add(strings.Repeat("*a", 40)+"b*", strings.Repeat("a", 200))
	f.Add(strings.Repeat("**/a/", 40)+"b", strings.Repeat("a/", 200)+"c")
	f.Fuzz(func(t *testing.T, glob, file string) {
		_, name := splitPath(file)
		lastMatch(parsePatterns(glob, true), file, name, true)
		plain := func(text, allowed string) bool {
			return strings.Trim(text, allowed) == "" && path.Clean("/"+text) == "/"+text && text != ""
		}
		if !plain(glob, "abcdxy/*?") || !plain(file, "abcdxy/") || strings.Contains(glob, "**") {
			return
		}
		want, _ := path.Match(glob, file)
		if got := lastMatch(parsePatterns("/"+glob, false), file, name, false) != nil; got != want {
			t.Errorf("%q on %q = %v", glob, file, got)
		}
	})
}

func FuzzGitIndex(f *testing.F) {
	entry := strings.Repeat("\x00", 62)
	f.Add([]byte("DIRC\x00\x00\x00\x02\x00\x00\x00\x01" + entry + "a\x00link\x00\x00\x00\x10\x00\x00\x00\x01\x00\x00\x00\x01\x00\x00\x00\x00\xff\xff\xff\xff"))
	f.Add([]byte("DIRC\x00\x00\x00\x04\x00\x00\x00\x02" + entry + "\x00ab\x00" + entry + "\x01c\x00"))
	f.Fuzz(func(t *testing.T, data []byte) {
		paths, extensions := parseIndex(data, 20)
		blankDeleted(paths, findExtension(extensions, splitIndexLabel))
		if len(paths)*minIndexEntry > len(data) || strings.Contains(strings.Join(paths, ""), "\x00") {
			t.Errorf("%q lists %q", data, paths)
		}
	})
}

func FuzzGitConfig(f *testing.F) {
	f.Add("[a \"b\\\"\"] c = \"d\\n\" \\\n e ; f\n\tg\n[")
	f.Fuzz(func(t *testing.T, text string) {
		for key, value := range gitConfigEntries(text) {
			if _, name := splitPath(strings.ReplaceAll(key, ".", "/")); name == "" || len(value) > max(len(text), len("true")) {
				t.Errorf("%q yields %q = %q", text, key, value)
			}
		}
	})
}

func TestRacyWindowFollowsTheClock(t *testing.T) {
	fine, coarse := time.Unix(100, 1234567), time.Unix(100, 0)
	for _, c := range []struct {
		changed time.Time
		age     time.Duration
		racy    bool
	}{{fine, 5 * time.Millisecond, true}, {fine, time.Second, false}, {coarse, time.Second, true}, {coarse, 3 * time.Second, false}} {
		if e := (entry{changed: c.changed}); e.isRacy(c.changed.Add(c.age)) != c.racy {
			t.Errorf("%+v is wrong", c)
		}
	}
}
