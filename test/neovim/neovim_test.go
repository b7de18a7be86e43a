// Package neovim tests the server and the plugin in real, headless Neovim.
package neovim

import (
	"bytes"
	"context"
	"encoding/json"
	"os/exec"
	"testing"
	"time"

	"isolate-ls/test/harness"
)

func TestMain(m *testing.M) { harness.Main(m) }

// runScript runs a Lua script in a Neovim with no configuration. The script gets
// input as JSON in its first argument, and writes output as JSON.
func runScript(t *testing.T, script string, input map[string]any, output any) {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), 10*time.Minute)
	defer cancel()
	nvim := func(arguments ...string) *exec.Cmd {
		command := exec.CommandContext(ctx, "nvim", append([]string{"--clean", "--headless", "-n"}, arguments...)...)
		command.Env = harness.Environ(t)
		command.WaitDelay = 5 * time.Second
		return command
	}
	if err := nvim("-c", `if has("nvim-0.11") | quit | else | cquit | endif`).Run(); err != nil {
		harness.Unavailable(t, "Neovim 0.11 or later is not on PATH: "+err.Error())
	}

	input["server"] = harness.Server(t)
	encoded, err := json.Marshal(input)
	if err != nil {
		t.Fatal(err)
	}
	command := nvim("-l", script, string(encoded))
	var stderr bytes.Buffer
	command.Stderr = &stderr
	stdout, err := command.Output()
	if err == nil {
		err = json.Unmarshal(stdout, output)
	}
	if err != nil {
		t.Fatalf("%s: %v\n%s\n%s", script, err, stdout, &stderr)
	}
}
