//go:build live

package chat

import (
	"os"
	"testing"
)

// TestLivePromptReuse needs the server that scripts/local-model starts, named by
// the two variables that it prints. The counts that it checks are the server's own.
func TestLivePromptReuse(t *testing.T) {
	r := newRig(t, nil)
	r.env["ISOLATE_MODEL"], r.env["ISOLATE_BASE_URL"] = os.Getenv("ISOLATE_MODEL"), os.Getenv("ISOLATE_BASE_URL")
	r.env["ISOLATE_LOOPBACK_ONLY"], r.env["ISOLATE_MAX_TURNS"], r.env["ISOLATE_TIMEOUT"] = "true", "3", "20m"
	r.env["ISOLATE_DEPTH"] = "index" // a subagent would take the slot that holds the chat's prompt
	say := func(input Input) {
		// A small model may call tools until it is stopped. The prefix must hold all the same.
		err := r.try(t.Context(), input)
		t.Logf("%s\n%s (%v)", input.Text, r.shown(Text), err)
	}
	say(Input{Text: "Say hello, in one word."})
	r.send("/find Pool.redial")
	say(Input{Text: "Name the function that was found, in one word."})
	r.write("AGENTS.md", "Use spaces.\n")
	r.open(Options{Name: "work"})
	say(Input{Text: "Which operator is selected? Answer in one word.", File: "net/pool.go", StartLine: 6, EndLine: 6})
	say(Input{Text: "Say goodbye, in one word."})

	exploration := r.explore()
	t.Logf("\n%s", exploration)
	if len(exploration.Turns) != 4 {
		t.Fatal("not every message was sent")
	}
	// A prompt ends with the opening of a reply, which a template may spell differently once it is filled in.
	const replyOpening = 8
	for _, turn := range exploration.Turns[1:] {
		if turn.Break != nil || turn.Cached == nil || turn.Reused == 0 || *turn.Cached < turn.Reused-replyOpening {
			t.Errorf("turn %d did not reuse the prompt before it", turn.Number)
		}
	}
}
