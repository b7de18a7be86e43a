package model

import (
	"net/http"
	"slices"
	"strings"
)

// An ending is what a finish reason means.
type ending int

const (
	endedWhole ending = iota
	endedAtLimit
	endedByFilter
	endedInBadCall
	endedInError
)

// finishReasons holds the reasons of all providers, in lower case. Gemini and
// gateways pass on the model's own reason in place of OpenAI's.
var finishReasons = map[ending][]string{
	endedWhole: {
		"", "stop", "tool_calls", "function_call", "end_turn", "tool_use", "stop_sequence", "eos", "eos_token", "complete",
	},
	endedAtLimit: {"length", "max_tokens", "model_length", "model_context_window_exceeded"},
	endedByFilter: {
		"content_filter", "refusal", "safety", "recitation", "blocklist", "prohibited_content", "spii", "sensitive", "guardrail_intervened",
	},
	endedInBadCall: {"function_call_filter", "malformed_function_call", "unexpected_tool_call"},
	endedInError:   {"error", "abort", "insufficient_system_resource", "network_error"},
}

// setFinish notes why the reply ended, or returns the fault that it ended in.
// A reason may have a detail after it, as in "content_filter: RECITATION".
func (r *Reply) setFinish(reason string) error {
	name, _, _ := strings.Cut(strings.ToLower(reason), ":")
	means := func(e ending) bool { return slices.Contains(finishReasons[e], strings.TrimSpace(name)) }
	switch {
	case means(endedWhole):
	case means(endedAtLimit):
		r.Truncated = true
	case means(endedByFilter):
		return declined("the provider's content filter stopped it (" + reason + ")")
	case means(endedInBadCall):
		return &Error{
			Kind: BadReply, Message: "the model wrote a tool call that its provider could not read (" + reason + ")",
			Remedy: "try again, or name another model", retries: maxRetries,
		}
	case means(endedInError):
		return serverFault(http.StatusOK, nil, []byte("the reply ended with "+reason))
	default:
		r.UnknownFinish = reason
	}
	return nil
}

// checkNotEmpty refuses a reply that an unknown reason left with nothing in it.
func checkNotEmpty(reply Reply) error {
	if reply.UnknownFinish == "" || strings.TrimSpace(reply.Message.Text) != "" || len(reply.Message.ToolCalls) > 0 {
		return nil
	}
	return &Error{
		Kind: BadReply, Message: "the provider ended an empty reply with " + reply.UnknownFinish,
		Remedy: "try again, or name another model",
	}
}
