package neovim

import (
	"os/exec"
	"testing"

	"isolate-ls/internal/workspace/workspacetest"
	"isolate-ls/test/harness"
)

func TestPluginAsksARealLanguageServer(t *testing.T) {
	if _, err := exec.LookPath("gopls"); err != nil {
		harness.Unavailable(t, "gopls is not on PATH")
	}
	shareGoCaches(t)
	t.Setenv("GO_TELEMETRY_CHILD", "2") // or gopls starts a process that outlives it
	scenario(t, "peers", map[string]any{"patience_ms": 60_000, "root": workspacetest.Write(t, map[string]string{
		".isolate.toml": "", "go.mod": "module house\n\ngo 1.22\n",
		"door.go":   "package main\n\ntype Door struct{}\n\nfunc (Door) Close() {}\n",
		"window.go": "package main\n\ntype Window struct{}\n\nfunc (Window) Close() {}\n\nfunc air() { Window{}.Close() }\n",
		"main.go":   "package main\n\nimport \"strings\"\n\nfunc main() {\n\tvar door Door\n\t_ = \"😀é\"; door.Close()\n\t_ = strings.TrimSpace(\"\")\n}\n",
	})})
}
