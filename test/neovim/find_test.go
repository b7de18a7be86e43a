package neovim

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"isolate-ls/test/harness"
)

// outcome is the editor after the code action. Lines count from 1, and columns
// in bytes from 0.
type outcome struct {
	Action       string
	File         string
	Line, Column int
	Mode         string
	Markers      []struct {
		Column                    int
		Source, Severity, Message string
	}
	Progress []string
	ExitCode int `json:"exit_code"`
}

// findFrom runs the code action with the cursor on some text of the project,
// and checks that it lands on the marked definition.
func findFrom(t *testing.T, text string, settings map[string]any) outcome {
	t.Helper()
	root := harness.Project(t)
	var got outcome
	runScript(t, "find.lua", map[string]any{"file": filepath.Join(root, harness.Caller), "cursor": text, "settings": settings}, &got)

	if want := "Find where `" + text + "` is implemented"; got.Action != want {
		t.Errorf("the action is %q, want %q", got.Action, want)
	}
	column := len(harness.TargetPrefix)
	if filepath.Clean(got.File) != filepath.Join(root, harness.Target) || got.Line != harness.TargetLine || got.Column != column || got.Mode != "n" {
		t.Fatalf("the cursor is not on the definition: %+v", got)
	}
	if len(got.Markers) != 1 {
		t.Fatalf("the line has the markers %+v", got.Markers)
	}
	marker := got.Markers[0]
	if marker.Column != column || marker.Source != "isolate" || marker.Severity != "HINT" || !strings.HasPrefix(marker.Message, "Hypothesis: "+harness.Name) {
		t.Errorf("the marker is %+v", marker)
	}
	if got.ExitCode != 0 {
		t.Errorf("the server exited with status %d", got.ExitCode)
	}
	return got
}

func TestCodeActionThroughTheIndexAlone(t *testing.T) {
	findFrom(t, harness.Name, map[string]any{})
}

func TestCodeActionThroughASubagent(t *testing.T) {
	model := harness.Model(t)
	got := findFrom(t, harness.Question, harness.Settings(model))

	if !strings.Contains(got.Markers[0].Message, harness.Why) {
		t.Errorf("the marker is not the subagent's: %q", got.Markers[0].Message)
	}
	if !slices.ContainsFunc(got.Progress, func(step string) bool { return strings.Contains(step, harness.Search) }) {
		t.Errorf("progress does not name the tool call: %q", got.Progress)
	}
	if requests := model.Requests(); len(requests) != 2 {
		t.Errorf("the model got %d requests, want 2", len(requests))
	}
}
