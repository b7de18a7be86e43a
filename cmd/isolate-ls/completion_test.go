package main

import (
	"strings"
	"testing"
)

func TestCompletion(t *testing.T) {
	// The last word of each line is the one being typed.
	for line, want := range map[string]string{
		"rev":                        "nothing review",
		"--que":                      "nothing --query",
		"review --fa":                "nothing --fail-on",
		"map --format ":              "nothing text json mermaid",
		"review --format=s":          "nothing --format=sarif",
		"--no-cache --depth q":       "nothing quick",
		"--root ":                    "folders",
		"--root=sr":                  "folders",
		"ask --file ":                "files",
		"review --staged ":           "files",
		"fleet ":                     "files",
		"ask ":                       "nothing",
		"--query ":                   "nothing",
		"--query --root ":            "nothing",
		"--query rev rev":            "nothing",
		"run -- go test --for":       "files",
		"completion ":                "nothing bash zsh fish powershell",
		"no-such-command --bogus=x ": "nothing",
	} {
		words := strings.Split(line, " ")
		last := len(words) - 1
		stdout, _ := newShell(t, nil).run(0, append([]string{"completion", "--word=" + words[last], "--"}, words[:last]...)...)
		var got []string
		for row := range strings.Lines(stdout) {
			got = append(got, strings.Fields(row)[0])
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%q: got %q, want %q", line, got, want)
		}
	}
}

func TestEachShellHasAScript(t *testing.T) {
	s := newShell(t, nil)
	for name := range scriptExtensions {
		if script, _ := s.run(0, "completion", name); !strings.Contains(strings.ToLower(script), "isolate-ls in "+name) {
			t.Errorf("%s got\n%s", name, script)
		}
	}
	if _, stderr := s.run(2, "completion", "tcsh"); !strings.Contains(stderr, "bash, zsh, fish or powershell") {
		t.Errorf("got %q", stderr)
	}
}
