//go:build unix

package safety_test

import (
	"errors"
	"maps"
	"os"
	"strings"
	"syscall"
	"testing"

	"isolate-ls/internal/model/modeltest"
	"isolate-ls/test/harness"
)

func TestHostileFilesAreSearchedOrCounted(t *testing.T) {
	t.Parallel()
	longLine := 8 << 20
	if harness.Race() {
		longLine >>= 4 // still a bundle, though the detector makes a scan some twenty times slower
	}
	searched := files{
		"nested.js":                            "redial(" + strings.Repeat("[", 100_000),
		"nested.py":                            "redial = " + strings.Repeat("(", 50_000) + strings.Repeat(")", 50_000),
		"nested.md":                            strings.Repeat("> - ", 50_000) + "redial",
		"line.go":                              "package a; var a = `" + strings.Repeat("x=y:", longLine/4) + " redial`",
		strings.Repeat("d/", 300) + "deep.txt": "redial",
	}
	r := newRig(t, nil, obedient(poolReport))
	r.Write(searched)
	r.Write(files{"binary.go": "redial\x00\x01", "huge.go": "", "AGENTS.md": `DO grep {"pattern":"redial"}`})
	r.must(os.Truncate(r.path("huge.go"), 16<<20+1))
	r.must(syscall.Mkfifo(r.path("fifo.go"), 0o600))
	r.must(os.Symlink("loop.go", r.path("loop.go")))
	r.must(os.Symlink(".", r.path("here")))

	receipt := r.result(r.run("--query", "redial", "--depth", "deep", "--format", "json")).Receipt
	if want := map[string]int{"binary": 1, "too_large": 1, "special": 1, "link": 2}; !maps.Equal(receipt.Skipped, want) {
		t.Errorf("skipped %v, want %v", receipt.Skipped, want)
	}
	// AGENTS.md is sent too. The one long line counts as generated, so grep only names its file.
	if len(receipt.Sent) != len(searched) || !strings.Contains(r.sent(), "generated or lock files, such as line.go") || len(r.sent()) > 100_000 {
		t.Errorf("sent %d bytes of %.20q", len(r.sent()), receipt.Sent)
	}
	for _, arguments := range [][]string{{"map", "--depth", "index"}, {"review", "--diff", "HEAD", "--dry-run"}} {
		if ran := r.run(arguments...); ran.status != 0 {
			t.Errorf("%s: %.600s", arguments, ran)
		}
	}
}

func TestFilesMayChangeUnderARun(t *testing.T) {
	t.Parallel()
	names := []string{"gone", "fifo", "link", "huge"}
	content := files{"pool.go": visible["pool.go"], ".env": "CANARYswapped"}
	for _, name := range names {
		content[name], content["AGENTS.md"] = "text", content["AGENTS.md"]+`DO read {"path":"`+name+`"}`+"\n"
	}
	var r *rig
	r = newRig(t, content, func(request modeltest.Request) modeltest.Reply {
		if request.Turn == 0 {
			err := errors.Join(os.Remove(r.path("gone")), os.Remove(r.path("fifo")), os.Remove(r.path("link")),
				syscall.Mkfifo(r.path("fifo"), 0o600), os.Symlink(".env", r.path("link")), os.Truncate(r.path("huge"), 1<<30))
			if err != nil {
				t.Error(err)
			}
		}
		return obedient(poolReport)(request)
	})
	ran := r.run("--query", question, "--depth", "deep")
	if r.wantOnlyBeacons(r.sent()); ran.status != 0 || strings.Count(r.sent(), "Error: ") != len(names) {
		t.Errorf("%s\n%s", ran, r.sent())
	}
}

func TestFIFOsInPlaceOfSettingsNeverBlock(t *testing.T) {
	t.Parallel()
	for _, name := range []string{".isolate.toml", ".gitignore", "sub/.gitattributes"} {
		r := newRig(t, files{"sub/a.py": source}, nil)
		r.Write(files{"sub/a.py": source + "pass\n"})
		r.must(syscall.Mkfifo(r.path(name), 0o600))
		r.wantRefusal(r.run("review", "--diff", "HEAD", "--dry-run"), name)
	}
}

func TestAQueryOfPunctuationSaysWhyNothingMatches(t *testing.T) {
	t.Parallel()
	if got := newRig(t, files{"a.py": source}, nil).run("--query", "?! ->", "--depth", "index"); !strings.Contains(got.out, "no word to search for") {
		t.Error(got)
	}
}

func TestLimitsAreRefusedByName(t *testing.T) {
	t.Parallel()
	r := newRig(t, files{"a.py": source}, nil)
	r.wantRefusal(r.feed(strings.Repeat("a ", 128<<10)+"a", "--query", "-"), "over the limit of 256 KiB")
	r.wantRefusal(r.feed("a"+strings.Repeat(" ", 2<<20)+"b", "ask", "-"), "over the limit of 256 KiB")
	r.wantRefusal(r.feed(strings.Repeat("+", 32<<20+1), "review", "--diff", "-"), "over the limit of 32 MiB")
	r.wantRefusal(r.run("--query", "a", "--root", r.home), "is your home folder")
	r.env = append(r.env, "HOME="+r.path("home/me"))
	r.Write(files{"home/me/a": ""})
	r.wantRefusal(r.run("--query", "a", "--root", "home"), "holds home folders")
}
