package chat

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

func TestListResumeAndDelete(t *testing.T) {
	r := newRig(t, callsThenSays(delegating("backoff")))
	r.send("The first question.", "/new other", "/find Pool.redial", "/list")
	r.expect(r.shown(Listing), "work ", "1 turn   The first question.", "other ", "0 turns  /find Pool.redial")
	r.expect(fmt.Sprint(Recent(r.engine())), "The first question.", "/find Pool.redial")
	r.refuse("/new work", "exists")
	r.send("/resume")
	events, err := History(r.engine(), r.session.Name())
	r.must(err)
	if len(events) != 3 || events[0].Kind != Typed || !events[1].Delegated || events[2].Text != "All right.\n\n" {
		t.Errorf("got %+v", events)
	}
	folder := filepath.Dir(r.path("work"))
	for _, path := range []string{folder, r.path("work")} {
		if info, err := os.Stat(path); err != nil || info.Mode().Perm()&0o077 != 0 && runtime.GOOS != "windows" {
			t.Errorf("%s is not private: %v", path, err)
		}
	}
	r.send("/delete other", "/delete work")
	r.must(r.session.Close())
	if left, err := os.ReadDir(folder); len(left) > 0 || err != nil {
		t.Errorf("%v is left (%v)", left, err)
	}
	r.refuse("Hello?", "closed")
}

func TestASecondWriterIsRefused(t *testing.T) {
	r := newRig(t, saysOK)
	r.send("One.")
	_, err := Open(r.engine(), Options{Name: "work"})
	r.expectError(err, "open in another terminal or editor")
	r.expectError(Delete(r.engine(), "work"), "open in another")

	first := r.session
	r.session = nil
	r.open(Options{Name: "other"})
	r.refuse("/resume work", "open in another")
	r.must(first.Close())
	r.send("/resume work", "Two.")
	r.expectUnbroken()
}

func TestWhatCannotBeOpenedIsLeftAlone(t *testing.T) {
	r := newRig(t, saysOK)
	r.send("One.")
	r.must(r.session.Close())
	good := r.stored("work")
	for reason, content := range map[string]string{
		"version 2, from a newer": strings.Replace(good, `"version":1`, `"version":2`, 1),
		"not a conversation":      "Dear diary\n",
		"line 2 is damaged":       strings.Replace(good, `{"frozen"`, `{frozen`, 1),
		"line 4 is damaged":       strings.Replace(good, `"kept":0`, `"kept":7`, 1),
	} {
		r.must(os.WriteFile(r.path("work"), []byte(content), 0o600))
		_, err := Open(r.engine(), Options{Name: "work"})
		r.expectError(err, reason)
		all, err := List(r.engine())
		r.must(err)
		if r.expect(Table(all), reason); r.stored("work") != content {
			t.Errorf("%s, but the file was changed", reason)
		}
	}
	r.must(os.WriteFile(r.path("work"), []byte(good), 0o600))
	r.write("empty.md", "\n")
	r.write("binary.md", "\x00\x01\x02\xff\x00\x00\x00\x07\x00")
	for reason, options := range map[string]Options{
		"only a new one": {Name: "work", From: "AGENTS.md"}, "tools are frozen": {Name: "work", Inline: true}, "cannot name": {Name: "a/b"},
		"none.md": {From: "none.md"}, "is empty": {From: "empty.md"}, "binary data": {From: "binary.md"},
	} {
		_, err := Open(r.engine(), options)
		r.expectError(err, reason)
	}
	r.env["XDG_STATE_HOME"] = filepath.Join(r.root, "state")
	_, err := Open(r.engine(), Options{})
	r.expectError(err, "inside the workspace")
}
