package vscode

import (
	"encoding/json"
	"strings"
	"testing"

	"isolate-ls/internal/chat"
	"isolate-ls/internal/toolcall"
)

type object = map[string]any

func renewContribution(t *testing.T, name string, want any) {
	t.Helper()
	contributions := decode[struct{ Contributes map[string]json.RawMessage }](t, read(t, manifestPath)).Contributes
	key := `"` + name + `": `
	renew(t, key+string(contributions[name]), key+encode(t, want, "    "))
}

func TestManifestHasTheChatsCommands(t *testing.T) {
	var commands []object
	for _, c := range chat.Commands() {
		commands = append(commands, object{"name": c.Name, "description": strings.TrimSpace(c.Summary + " " + c.Arguments)})
	}
	renewContribution(t, "chatParticipants", []object{{
		"id": "isolate.chat", "name": "isolate", "fullName": "Isolate", "isSticky": true, "commands": commands,
		"description": "Ask about the code",
	}})
}

func TestManifestHasTheServersTools(t *testing.T) {
	var tools []object
	for _, tool := range toolcall.Tools() {
		tools = append(tools, object{
			"name": "isolate_" + tool.Name, "toolReferenceName": "isolate_" + tool.Name, "displayName": "Isolate: " + tool.Tool.Title,
			"modelDescription": tool.Tool.Description, "inputSchema": toolcall.Schema(tool),
			"icon": "$(telescope)", "canBeReferencedInPrompt": true, "when": "isWorkspaceTrusted",
		})
	}
	renewContribution(t, "languageModelTools", tools)
}
