package compat_test

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/cespare/xxhash/v2"
)

func digest(text string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(text)))[:12] }

// sample finds a stored format's sample in whichever package keeps it. Its
// digest is noted, so that a sample cannot be regenerated to make a test pass.
func sample(t *testing.T, seen *surface, name string) string {
	t.Helper()
	paths, _ := doublestar.FilepathGlob(filepath.Join(*source, "internal", "**", "testdata", name))
	if len(paths) != 1 {
		t.Fatalf("there must be one testdata/%s, but there are %q", name, paths)
	}
	seen.note("sample "+name, digest(read(t, paths[0])))
	return paths[0]
}

// state is where the first release kept a workspace's findings or chats.
func (u *user) state(kind string) string {
	return filepath.Join(u.folder("XDG_STATE_HOME"), kind, fmt.Sprintf("%016x", xxhash.Sum64String(u.root)))
}

func TestStoredFindings(t *testing.T) {
	seen := observe(t, "findings")
	verdicts := sample(t, seen, "v1/verdicts.json")
	noteFinding := func(subject string, result any) {
		for _, field := range []string{"id", "state", "path", "start_line", "symbol"} {
			for _, value := range words(pick(result, "findings")[0], field) {
				seen.note(subject, field+"="+value)
			}
		}
	}
	withProject := func() *user {
		u := newUser(t)
		must(t, os.CopyFS(u.root, os.DirFS(filepath.Join(filepath.Dir(verdicts), "project"))))
		return u
	}

	u := withProject()
	hypothesis := read(t, sample(t, seen, "v1/hypothesis.json"))
	id := first(t, decode(t, hypothesis), "records.id")
	write(t, filepath.Join(u.state("findings"), "hypotheses-1", id+".json"), hypothesis)
	noteFinding("check a hypothesis", u.json(nil, "check", id))
	noteFinding("confirm a hypothesis", u.json(nil, "confirm", id))

	u = withProject()
	write(t, filepath.Join(u.state("findings"), "verdicts.json"), read(t, verdicts))
	// A new verdict rewrites the file, which must lose none of the old.
	u.json(nil, "confirm", first(t, u.json(nil, "--query=Refund"), "findings.id"))
	for _, stored := range words(decode(t, read(t, verdicts)), "records.id") {
		noteFinding("check "+stored, u.json(nil, "check", stored))
	}
	noteFinding("ask again", u.json(nil, "--query=redial"))

	write(t, filepath.Join(u.root, "pool.go"), "package pool\n")
	stdout, _, status := u.run(nil, "", "check", id, "--format=json")
	seen.note("check a stale finding", fmt.Sprint("exit=", status), "note:"+typeOf(first(t, decode(t, stdout), "findings.note")))
	noteFinding("check a stale finding", decode(t, stdout))
}

var modelOfSample = regexp.MustCompile(`"value":"(\S+) at http`)

// A resumed conversation must send the bytes that the release would have sent,
// or every provider's cache of it is lost.
func TestStoredConversations(t *testing.T) {
	seen, u := observe(t, "conversations"), newUser(t)
	for _, api := range []string{"chat", "responses", "anthropic"} {
		stored := read(t, sample(t, seen, "v1/"+api+".jsonl"))
		write(t, filepath.Join(u.state("chats"), api+".jsonl"), stored)
		env := []string{"ISOLATE_MODEL=" + modelOfSample.FindStringSubmatch(stored)[1], "ISOLATE_API=" + api, "ISOLATE_BASE_URL=$URL/v1", "ISOLATE_API_KEY=KEY"}
		var body map[string]json.RawMessage
		must(t, json.Unmarshal([]byte(u.firstPost(env, "chat", "--name", api, "Go on.").body), &body))
		for name, value := range body {
			switch name {
			case "tools", "system", "instructions", "prompt_cache_key":
				seen.note(api, name+"="+digest(string(value)))
			case "messages", "input":
				var messages []json.RawMessage
				must(t, json.Unmarshal(value, &messages))
				for at, message := range messages[:len(messages)-1] {
					seen.note(api, fmt.Sprintf("%s[%02d]=%s", name, at, digest(string(message))))
				}
			}
		}
	}
}
