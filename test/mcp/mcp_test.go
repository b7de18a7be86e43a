// Package mcp_test drives the built program on stdio, as an agent does.
package mcp_test

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"isolate-ls/test/harness"
)

func TestMain(m *testing.M) { harness.Main(m) }

func TestAnAgentFindsFromASubfolder(t *testing.T) {
	server := exec.Command(harness.Server(t), "mcp")
	var log strings.Builder
	server.Dir, server.Stderr = filepath.Join(harness.Project(t), filepath.Dir(harness.Target)), &log
	server.Env = append(harness.Environ(t), "ISOLATE_MODEL=scripted", "ISOLATE_BASE_URL="+harness.Model(t).URL)
	session, err := sdk.NewClient(&sdk.Implementation{Name: "test"}, nil).Connect(t.Context(), &sdk.CommandTransport{Command: server}, nil)
	if err != nil {
		t.Fatal(err)
	}
	result, err := session.CallTool(t.Context(), &sdk.CallToolParams{Name: "find", Arguments: map[string]any{"query": harness.Question, "depth": "deep"}})
	// Close ends the server's input, and returns how it exited.
	if closeErr := session.Close(); err != nil || closeErr != nil {
		t.Fatal(err, closeErr, &log)
	}
	text := result.Content[0].(*sdk.TextContent).Text
	for _, part := range []string{"Hypothesis", fmt.Sprintf("\n%s:%d-", harness.Target, harness.TargetLine), harness.Why} {
		if !strings.Contains(text, part) {
			t.Errorf("%q is missing from:\n%s", part, text)
		}
	}
	if !strings.Contains(log.String(), "scripted, 2 calls") {
		t.Errorf("the log has no receipt: %q", &log)
	}
}

func TestANamedRootMustExist(t *testing.T) {
	server := exec.Command(harness.Server(t), "mcp", "--root", filepath.Join(t.TempDir(), "gone"))
	server.Env = harness.Environ(t)
	if output, _ := server.CombinedOutput(); server.ProcessState.ExitCode() != 2 || !strings.Contains(string(output), "gone") {
		t.Errorf("%v: %s", server.ProcessState, output)
	}
}
