package compat_test

import (
	"os/exec"
	"path/filepath"
	"regexp"
	"testing"

	"isolate-ls/test/harness"
)

// test/vscode holds the extension to its manifest, and this the manifest to the releases'.
func TestVSCode(t *testing.T) {
	seen := observe(t, "vscode")
	manifest := decode(t, read(t, filepath.Join(*source, "editors/vscode/package.json")))
	seen.note("extension", first(t, manifest, "publisher")+"."+first(t, manifest, "name"))
	for _, path := range []string{"commands.command", "views.isolate.id", "chatParticipants.name", "chatParticipants.commands.name", "mcpServerDefinitionProviders.id"} {
		seen.note(path, words(manifest, "contributes."+path)...)
	}
	for _, group := range pick(manifest, "contributes.configuration.properties") {
		for name, property := range group.(object) {
			seen.property("settings", name, property)
		}
	}
	for _, tool := range pick(manifest, "contributes.languageModelTools") {
		seen.schema("tool "+first(t, tool, "name"), pick(tool, "inputSchema"))
	}
}

var highlightOrEvent = regexp.MustCompile(`\bIsolate[A-Z]\w+`)

func TestNeovim(t *testing.T) {
	seen, u := observe(t, "neovim"), newUser(t)
	if _, err := exec.LookPath("nvim"); err != nil {
		harness.Unavailable(t, "Neovim is not on PATH")
	}
	plugin, err := filepath.Abs(*source)
	must(t, err)
	command := exec.CommandContext(t.Context(), "nvim", "--clean", "--headless", "-n", "-l", "neovim.lua", plugin, u.command(nil).Path)
	command.Env = u.env
	output, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	for subject, names := range decode(t, string(output)).(object) {
		seen.note(subject, words(names, "")...)
	}
	// test/neovim holds the plugin to its help file.
	seen.note("help", highlightOrEvent.FindAllString(read(t, filepath.Join(plugin, "editors/neovim/doc/isolate.txt")), -1)...)
}
