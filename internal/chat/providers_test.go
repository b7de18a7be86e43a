package chat

import (
	"net/http"
	"strings"
	"testing"

	"isolate-ls/internal/model/modeltest"
)

func TestAChatThatHoldsUnsignedThinkingGoesOn(t *testing.T) {
	r := newRig(t, func(request modeltest.Request) modeltest.Reply {
		switch {
		case request.Turn == 0:
			return modeltest.Reply{Body: `{"choices":[{"finish_reason":"length","message":{"content":"",` +
				`"reasoning_details":[{"type":"reasoning.text","text":"Cut thought","format":"anthropic-claude-v1"}]}}]}`}
		case strings.Contains(string(request.Body), "Cut thought"):
			return modeltest.Fail(http.StatusBadRequest, "Provider returned error")
		}
		return saysOK(request)
	})
	r.env["ISOLATE_MODEL"] = "openrouter/anthropic/claude"
	r.send("Think hard.")
	r.expect(r.stored("work"), "Cut thought")
	r.open(Options{Name: "work"})
	r.send("Go on.", "And on.")
	r.expect(r.shown(Text), "All right.")
	r.expectUnbroken()
}

func TestAnUnknownFinishIsNoticed(t *testing.T) {
	r := newRig(t, modeltest.Turns(modeltest.Reply{Text: "Half an", Finish: "OTHER"}))
	r.send("Where?")
	r.expect(r.shown(Notice), `"OTHER"`)
}
