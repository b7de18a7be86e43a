package vscode

import (
	"bytes"
	"encoding/json"
	"flag"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"isolate-ls/internal/config"
	"isolate-ls/internal/lsp"
)

var update = flag.Bool("update", false, "rewrite what the extension's manifest takes from the server")

const (
	manifestPath = "../../editors/vscode/package.json"
	jobsPath     = "../../editors/vscode/src/jobs.json"
	wiringPath   = "../../editors/vscode/src/extension.ts"
	manualPath   = "../../docs/editors.md"
)

type manifest struct {
	Contributes struct {
		Commands      []struct{ Command, Title string }
		Configuration []struct {
			ID         string
			Properties json.RawMessage
		}
	}
}

// A property is a setting as VS Code declares it.
type property struct {
	Order       int       `json:"order,omitempty"`
	Type        any       `json:"type"`
	Items       *property `json:"items,omitempty"`
	Enum        []string  `json:"enum,omitempty"`
	Minimum     *int      `json:"minimum,omitempty"`
	Default     any       `json:"default,omitempty"`
	Scope       string    `json:"scope,omitempty"`
	Description string    `json:"markdownDescription,omitempty"`
}

func read(t *testing.T, path string) string {
	t.Helper()
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(content), "\r\n", "\n")
}

func decode[T any](t *testing.T, text string) (value T) {
	t.Helper()
	if err := json.Unmarshal([]byte(text), &value); err != nil {
		t.Fatal(err)
	}
	return value
}

func propertyOf(t *testing.T, setting config.Setting, order int) property {
	t.Helper()
	p := property{Order: order, Type: "string", Enum: setting.Choices, Default: setting.Default, Scope: "machine", Description: setting.Doc}
	switch setting.Kind {
	case config.Text, config.URL:
	case config.Duration:
		p.Default = nil
	case config.Boolean:
		p.Type = "boolean"
	case config.Integer:
		p.Type, p.Minimum = "integer", &setting.Minimum
	case config.Number:
		p.Type, p.Minimum = "number", new(0)
	case config.Patterns:
		p.Type, p.Items = "array", &property{Type: "string"}
	default:
		t.Fatalf("%s is of the kind %q, which has no form in the manifest yet", setting.Name, setting.Kind)
	}
	if p.Enum != nil && p.Default == nil {
		// Else the settings editor would show the first choice as if it were in force.
		p.Enum, p.Default = append([]string{""}, p.Enum...), ""
	}
	if setting.Repository == config.MayAdd || setting.Repository == config.MayEnable {
		p.Scope = "window"
	}
	return p
}

// serverProperties leaves out the key and its command, which no settings file of the editor may hold.
func serverProperties(t *testing.T) string {
	t.Helper()
	properties := map[string]property{}
	for at, setting := range config.Table {
		if !setting.Secret {
			properties["isolate."+setting.Name] = propertyOf(t, setting, at+1)
		}
	}
	return encode(t, properties, "        ")
}

func encode(t *testing.T, value any, margin string) string {
	t.Helper()
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent(margin, "  ")
	if err := encoder.Encode(value); err != nil {
		t.Fatal(err)
	}
	return strings.TrimSpace(text.String())
}

func settingsOf(t *testing.T, group string) string {
	t.Helper()
	for _, each := range decode[manifest](t, read(t, manifestPath)).Contributes.Configuration {
		if each.ID == group {
			return string(each.Properties)
		}
	}
	t.Fatalf("the manifest has no settings group %s", group)
	return ""
}

func TestManifestHasTheServersSettings(t *testing.T) {
	renew(t, settingsOf(t, "isolate.server"), serverProperties(t))
}

// renew checks or rewrites a part of the manifest that comes from the server.
func renew(t *testing.T, got, want string) {
	t.Helper()
	if *update {
		if err := os.WriteFile(manifestPath, []byte(strings.Replace(read(t, manifestPath), got, want, 1)), 0o644); err != nil {
			t.Fatal(err)
		}
	} else if got != want {
		t.Errorf("%s is stale: run go test ./test/vscode -run Manifest -update", manifestPath)
	}
}

func TestManifestKeepsItsOwnSettingsFromAWorkspace(t *testing.T) {
	manual := read(t, manualPath)
	for name, p := range decode[map[string]property](t, settingsOf(t, "isolate.extension")) {
		if p.Scope != "machine" {
			t.Errorf("%s has the scope %q, so a workspace could set it", name, p.Scope)
		}
		if !strings.Contains(manual, "`"+name+"`") {
			t.Errorf("the manual does not mention %s", name)
		}
	}
}

func TestManifestServerAndManualAgreeOnCommands(t *testing.T) {
	declared := map[string]string{}
	for _, command := range decode[manifest](t, read(t, manifestPath)).Contributes.Commands {
		declared[command.Command] = command.Title
	}
	for _, command := range lsp.Commands {
		if declared[command.Name] == "" {
			t.Errorf("the manifest lacks the server's command %s", command.Name)
		}
	}

	documented := map[string]string{}
	for _, row := range regexp.MustCompile("(?m)^\\| ([^|]+) \\| `(isolate\\.\\w+)` \\|").FindAllStringSubmatch(read(t, manualPath), -1) {
		documented[row[2]] = row[1]
	}
	if !maps.Equal(documented, declared) {
		t.Errorf("the manual has the commands\n%v\nand the manifest\n%v", documented, declared)
	}

	var handled []string
	for _, entry := range regexp.MustCompile(`(?m)^ +"(isolate\.\w+)":`).FindAllStringSubmatch(read(t, wiringPath), -1) {
		handled = append(handled, entry[1])
	}
	for _, job := range decode[[]struct{ Command string }](t, read(t, jobsPath)) {
		handled = append(handled, job.Command)
	}
	handled = slices.Compact(slices.Sorted(slices.Values(handled)))
	if names := slices.Sorted(maps.Keys(declared)); !slices.Equal(handled, names) {
		t.Errorf("the extension handles\n%v\nand its manifest declares\n%v", handled, names)
	}
}
