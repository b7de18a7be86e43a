package harness

import (
	"slices"
	"strings"
	"testing"

	"isolate-ls/internal/model"
	"isolate-ls/internal/model/modeltest"
)

// What the scripted chat is told, and what it answers.
const (
	// Stall makes it wait until it is cancelled.
	Stall = "take your time"
	// Answer follows its one delegation, and names a line of Caller.
	Answer = "The pause doubles.\n\nIt is used at `" + Caller + ":3`."
	// Decision is in its compaction note.
	Decision = "The limit stays at a minute."
)

// Chatter starts a scripted model that delegates Question when asked it, and
// whose subagents are Model's. Any other message is answered with itself and its context.
func Chatter(t testing.TB) *modeltest.Server {
	t.Helper()
	return modeltest.NewServer(t, func(request modeltest.Request) modeltest.Reply {
		last := request.Messages[len(request.Messages)-1]
		switch {
		case !slices.Contains(request.Tools, "delegate"):
			return searchAndReport(request)
		case last.Role == model.ToolResult:
			return modeltest.Say(Answer)
		case strings.HasSuffix(last.Text, Question):
			return modeltest.Calls(modeltest.Call("delegate", map[string]any{"goal": Question}))
		case strings.HasSuffix(last.Text, Stall):
			<-request.Context.Done()
		case strings.Contains(last.Text, "Touched") && !strings.Contains(last.Text, Decision):
			return modeltest.Say("## Decided\n- " + Decision + "\n## Touched\n- " + Caller + "\n## Next\n- Test it.\n")
		}
		return modeltest.Say("Heard: " + last.Text)
	})
}
