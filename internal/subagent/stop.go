package subagent

import (
	"fmt"

	"isolate-ls/internal/model"
)

// A StopReason says why a run ended without a whole answer. It is empty if it has one.
type StopReason string

// The reasons for which a run stops.
const (
	OutOfTurns  StopReason = "out_of_turns"
	OutOfTokens StopReason = "out_of_tokens"
	OutOfTime   StopReason = "out_of_time"
	ContextFull StopReason = "context_full" // the brief alone leaves no room
	ReplyCut    StopReason = "reply_cut"    // the provider ended a reply early
	NoProgress  StopReason = "no_progress"  // the model kept repeating itself
	BadAnswer   StopReason = "bad_answer"   // the answer did not pass our checks
	ModelFailed StopReason = "model_failed" // see Outcome.Fault
)

// A stopError ends a run early, for a reason that is no failure of the provider.
type stopError struct {
	reason  StopReason
	message string
}

func (e *stopError) Error() string { return e.message }

func stop(reason StopReason, format string, values ...any) *stopError {
	return &stopError{reason, fmt.Sprintf(format, values...)}
}

var errOutOfTime = stop(OutOfTime, "out of time (the timeout setting)")

func (o *Outcome) stopped(cause *stopError) { o.Stop, o.Shortfall = cause.reason, cause.message }

func (s *session) outOfRunTokens() *stopError {
	return stop(OutOfTokens, "out of budget: %d tokens a run (max_run_tokens)", s.MaxTokens)
}

func (s *session) outOfCommandTokens() *stopError {
	return stop(OutOfTokens, "out of budget: %d tokens a command (max_command_tokens)", s.Meter.Limit)
}

func isIncomplete(reply model.Reply) bool { return reply.Truncated || reply.UnknownFinish != "" }

// endedEarly names what ended an incomplete reply, and the setting that would help.
func (s *session) endedEarly(reply model.Reply) *stopError {
	const cut = "the model's reply was cut at %d tokens, thinking included: %s, or lower reasoning_effort"
	switch {
	case !reply.Truncated:
		return stop(ReplyCut, "the provider ended the model's reply with %q", reply.UnknownFinish)
	case s.replyLimit < s.window.maxReplyTokens:
		return stop(ReplyCut, cut, s.replyLimit, fmt.Sprintf("give the model a larger context than %d", s.window.tokens))
	}
	return stop(ReplyCut, cut, s.replyLimit, "raise max_reply_tokens")
}
