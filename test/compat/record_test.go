// Package compat_test fails when something that a release offered stops working.
//
// Each test uses the built program or a client's files as a script or a plugin
// would, and notes what it sees: exit statuses, JSON fields with their types,
// names. testdata/RELEASE holds what the same test saw of that release, and all
// of it must still be seen. Anything new is allowed. Ranking, confidence and
// wording for people are never noted.
//
// To add a release, extend the tests to what is new in it, and run:
//
//	go test ./test/compat -record VERSION -binary PROGRAM -source CHECKOUT
//
// Never edit an earlier release's files.
package compat_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"isolate-ls/test/harness"
)

var (
	record = flag.String("record", "", "write what is seen to testdata, as this `release`")
	binary = flag.String("binary", "", "test this `program` in place of a fresh build")
	source = flag.String("source", "../..", "read the clients and the stored samples from this `checkout`")
)

func TestMain(m *testing.M) { harness.Main(m) }

// A surface is what one test saw: for each subject, a set of facts of one word each.
// Its file has a line for each subject: the subject, a tab, and the facts.
type surface struct {
	mutex sync.Mutex
	facts map[string]map[string]bool
}

// observe returns an empty surface, which is held to every release when the test ends.
func observe(t *testing.T, name string) *surface {
	t.Helper()
	t.Parallel()
	seen := &surface{facts: map[string]map[string]bool{}}
	t.Cleanup(func() {
		if t.Failed() || t.Skipped() {
			return
		}
		if *record != "" {
			write(t, filepath.Join("testdata", *record, name+".txt"), seen.String())
		}
		releases, _ := filepath.Glob(filepath.Join("testdata", "*", name+".txt"))
		if len(releases) == 0 {
			t.Errorf("no release has a %s.txt", name)
		}
		for _, release := range releases {
			for _, loss := range seen.lacks(read(t, release)) {
				t.Errorf("%s: %s", release, loss)
			}
		}
	})
	return seen
}

func (s *surface) note(subject string, facts ...string) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	for _, fact := range facts {
		if s.facts[subject] == nil {
			s.facts[subject] = map[string]bool{}
		}
		s.facts[subject][strings.Join(strings.Fields(fact), "_")] = true
	}
}

// keywords are the fields whose values a program branches on.
var keywords = []string{"schema", "status", "state", "severity", "challenge", "depth", "kind", "job", "role", "exit_code", "ruleId", "level"}

// shape notes the name and type of every field in a JSON value.
func (s *surface) shape(subject string, value any) {
	switch value := value.(type) {
	case []any:
		for _, element := range value {
			s.note(subject+"[]", typeOf(element))
			s.shape(subject+"[]", element)
		}
	case map[string]any:
		for name, field := range value {
			s.note(subject, name+":"+typeOf(field))
			if kind := typeOf(field); slices.Contains(keywords, name) && (kind == "string" || kind == "number") {
				s.note(subject, fmt.Sprintf("%s=%v", name, field))
			}
			s.shape(subject+"."+name, field)
		}
	}
}

func typeOf(value any) string {
	switch value.(type) {
	case string:
		return "string"
	case float64:
		return "number"
	case bool:
		return "boolean"
	case []any:
		return "array"
	case map[string]any:
		return "object"
	}
	return "null"
}

func (s *surface) String() string {
	var text strings.Builder
	for _, subject := range slices.Sorted(maps.Keys(s.facts)) {
		fmt.Fprintf(&text, "%s\t%s\n", subject, strings.Join(slices.Sorted(maps.Keys(s.facts[subject])), " "))
	}
	return text.String()
}

// lacks says, for each subject of a release, which of its facts were not seen.
func (s *surface) lacks(release string) (losses []string) {
	for line := range strings.Lines(release) {
		subject, facts, _ := strings.Cut(line, "\t")
		lost := slices.DeleteFunc(strings.Fields(facts), func(fact string) bool {
			return s.facts[subject][fact] || fact == "symbol=" // a place may gain a name, as more is parsed
		})
		if len(lost) > 0 {
			losses = append(losses, fmt.Sprintf("%s no longer has %v; it has %v", subject, lost, slices.Sorted(maps.Keys(s.facts[subject]))))
		}
	}
	return losses
}

func TestOnlyALossFails(t *testing.T) {
	of := func(text string) *surface {
		seen := &surface{facts: map[string]map[string]bool{}}
		seen.shape("result", decode(t, text))
		return seen
	}
	release := of(`{"status": "found", "findings": [{"line": 1}]}`).String()
	for today, breaks := range map[string]bool{
		`{"status": "found", "findings": [{"line": 2, "new": true}], "more": {}}`: false,
		`{"status": "found", "findings": [{"start": 1}]}`:                         true,
		`{"status": "found", "findings": [{"line": "1"}]}`:                        true,
		`{"status": "ok", "findings": [{"line": 1}]}`:                             true,
	} {
		if losses := of(today).lacks(release); (len(losses) > 0) != breaks {
			t.Errorf("%s lost %q", today, losses)
		}
	}
}

func decode(t *testing.T, text string) (value any) {
	t.Helper()
	if err := json.Unmarshal([]byte(text), &value); err != nil {
		t.Fatalf("%v in:\n%s", err, text)
	}
	return value
}

// pick returns the values at a path such as "findings.id", going through every element of an array.
func pick(value any, path string) (values []any) {
	if array, isArray := value.([]any); isArray {
		for _, element := range array {
			values = append(values, pick(element, path)...)
		}
		return values
	}
	if path == "" {
		return []any{value}
	}
	name, rest, _ := strings.Cut(path, ".")
	if object, _ := value.(map[string]any); object[name] != nil {
		return pick(object[name], rest)
	}
	return nil
}

// words is pick, as text.
func words(value any, path string) (texts []string) {
	for _, picked := range pick(value, path) {
		texts = append(texts, fmt.Sprint(picked))
	}
	return texts
}

func first(t *testing.T, value any, path string) string {
	t.Helper()
	texts := words(value, path)
	if len(texts) == 0 {
		t.Fatalf("there is no %s in %v", path, value)
	}
	return texts[0]
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func read(t *testing.T, path string) string {
	t.Helper()
	content, err := os.ReadFile(path)
	must(t, err)
	return strings.ReplaceAll(string(content), "\r\n", "\n")
}

func write(t *testing.T, path, content string) {
	t.Helper()
	must(t, os.MkdirAll(filepath.Dir(path), 0o700))
	must(t, os.WriteFile(path, []byte(content), 0o600))
}
