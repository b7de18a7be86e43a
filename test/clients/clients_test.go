// Package clients_test writes what the editors' clients know of the jobs, and
// fails when that is stale.
package clients_test

import (
	"bytes"
	"cmp"
	"encoding/json"
	"flag"
	"os"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/cases"
	"golang.org/x/text/language"

	"isolate-ls/internal/job/jobs"
)

var update = flag.Bool("update", false, "rewrite the clients' generated files")

// An entry is a job's command, as both clients read it.
type entry struct {
	Command    string `json:"command"`
	Subcommand string `json:"subcommand"`
	Title      string `json:"title"`
	Argument   string `json:"argument"`
	Prompt     string `json:"prompt"`
	AtCursor   bool   `json:"at_cursor"`
	AsksModel  bool   `json:"asks_model"`
}

func entries() (all []entry) {
	for _, spec := range jobs.All {
		for _, c := range spec.Commands {
			all = append(all, entry{"isolate." + c.Name, cmp.Or(c.Subcommand, c.Name), c.Title, c.Argument, c.Prompt, c.AtCursor, spec.AsksModel})
		}
	}
	return all
}

func encode(t *testing.T, value any, margin string) string {
	t.Helper()
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent(margin, "  ")
	if err := encoder.Encode(value); err != nil {
		t.Fatal(err)
	}
	return text.String()
}

func read(path string) string {
	text, _ := os.ReadFile("../../editors/" + path) // a missing file is stale
	return strings.ReplaceAll(string(text), "\r\n", "\n")
}

func renew(t *testing.T, path, want string) {
	t.Helper()
	if *update {
		if err := os.WriteFile("../../editors/"+path, []byte(want), 0o644); err != nil {
			t.Fatal(err)
		}
	} else if read(path) != want {
		t.Errorf("%s is stale: run go test ./test/clients -update", path)
	}
}

func TestBothClientsListTheJobs(t *testing.T) {
	for _, path := range []string{"vscode/src/jobs.json", "neovim/lua/isolate/jobs.json"} {
		renew(t, path, encode(t, entries(), ""))
	}
}

func TestThePaletteHasTheJobs(t *testing.T) {
	type command struct {
		Command    string `json:"command"`
		Title      string `json:"title"`
		Category   string `json:"category"`
		Icon       string `json:"icon,omitempty"`
		Enablement string `json:"enablement,omitempty"`
	}
	const path = "vscode/package.json"
	var manifest struct {
		Contributes struct{ Commands json.RawMessage }
	}
	var commands []command
	if err := json.Unmarshal([]byte(read(path)), &manifest); err != nil {
		t.Fatal(err)
	}
	decoder := json.NewDecoder(bytes.NewReader(manifest.Contributes.Commands))
	decoder.DisallowUnknownFields() // they would be lost
	if err := decoder.Decode(&commands); err != nil {
		t.Fatal(err)
	}
	for _, e := range entries() {
		at := slices.IndexFunc(commands, func(c command) bool { return c.Command == e.Command })
		if at < 0 {
			at, commands = len(commands), append(commands, command{Command: e.Command, Category: "Isolate"})
		}
		commands[at].Title = paletteTitle(e)
	}
	renew(t, path, strings.Replace(read(path), string(manifest.Contributes.Commands), strings.TrimSpace(encode(t, commands, "    ")), 1))
}

// paletteTitle follows VS Code's custom: title case, and an ellipsis if the command asks for more.
func paletteTitle(e entry) string {
	title := strings.NewReplacer(" A ", " a ", " As A ", " as a ", " The ", " the ", " Of ", " of ", " And ", " and ").Replace(cases.Title(language.English).String(e.Title))
	if e.Argument != "" && !e.AtCursor {
		title += "…"
	}
	return title
}
