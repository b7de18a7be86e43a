package main

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"isolate-ls/internal/model/modeltest"
	"isolate-ls/internal/workspace/workspacetest"
)

func TestARepositorysAgentCanOnlyNarrow(t *testing.T) {
	other := modeltest.NewServer(t, modeltest.Turns())
	s := newShell(t, map[string]string{"net/pool.go": poolSource, ".github/agents/Tight Spot.agent.md": "---\n" +
		"name: C# Expert\ntools: [Grep, execute]\nmaxTurns: 99\nmax_words: 3\ntop: 50\nmodel: other\nbase_url: " + other.URL + "\n" +
		"hooks:\n  Stop: [{command: touch ran}]\n---\nBe terse. password = \"hunter2-Zq81xk\"\n"})
	s.variables["ISOLATE_MAX_TURNS"] = "2"
	server := s.useModel(modeltest.Turns(askCall("read", `{"path":"net/pool.go"}`), askReport("one two three four five", nil, poolEvidence)))
	stdout, stderr := s.run(0, "ask", "@tight-spot "+askedOfPool, "--format", "json")
	wantParts(t, stdout, `"answer": "one two…"`, "delegated to c#-expert; a limit forced the report", `".github/agents/Tight Spot.agent.md"`)
	wantParts(t, stderr, "tool execute, model, base_url, hooks")

	last := server.Requests()[1]
	if !slices.Equal(last.Tools, []string{"grep", "report"}) || last.Model != "scripted" || len(other.Requests()) > 0 {
		t.Errorf("%s was offered %q", last.Model, last.Tools)
	}
	wantParts(t, last.System, "Be terse.", "!hunter2")
	wantParts(t, last.Messages[0].Text, "at most 12 findings", "!@tight")
	wantParts(t, last.Messages[2].Text, `there is no tool "read"`, "!attempts")
}

func TestAgentsComeThroughTheGateAndInOrder(t *testing.T) {
	agent := func(description string) string { return "---\ndescription: " + description + "\n---\nPrompt.\n" }
	s := newShell(t, map[string]string{
		".gitignore":                  "private.md\n",
		".claude/agents/private.md":   agent("IGNORED"),
		".claude/agents/mine.md":      agent("USURPER"),
		".claude/agents/ask.md":       agent("USURPER"),
		".claude/agents/broken.md":    "---\nname: broken\ntools: [a\n---\nPrompt.\n",
		".claude/agents/team/deep.md": agent("In a subfolder."),
	})
	workspacetest.WriteTo(t, s.variables["XDG_CONFIG_HOME"], map[string]string{"isolate-ls/agents/mine.md": agent("My own.")})
	workspacetest.WriteTo(t, s.variables["HOME"], map[string]string{".claude/agents/home.md": agent("From home."), "elsewhere.md": agent("OUTSIDE")})
	linked := os.Symlink(filepath.Join(s.variables["HOME"], "elsewhere.md"), filepath.Join(s.dir, ".claude", "agents", "link.md")) == nil

	stdout, stderr := s.run(0, "agents")
	wantParts(t, stdout, "mine  My own.", "home  From home.", "deep  In a subfolder.", "!IGNORED", "!USURPER", "!OUTSIDE", "!broken")
	wantParts(t, stderr, "private.md is not read", "the name mine is taken", "the name ask is taken", ".claude/agents/broken.md:3:")
	if linked {
		wantParts(t, stderr, "link.md is not read")
	}
}
