package chat

import (
	"fmt"
	"strings"

	"isolate-ls/internal/model"
)

const (
	// maxIdleReplies is how many replies in a row may bring no call that is run.
	maxIdleReplies = 2
	// answerNow ends a tool's result, as withdrawing the tools would break the prefix.
	answerNow = "[You have no calls left for this message. Answer it now in plain words, from the results above.]"
)

// A callLog is what the model has called in one turn, so that one that never
// stops calling is stopped early, and its turn is not for nothing.
type callLog struct {
	made        map[string]bool
	idleReplies int
	// lookups are the results that only the model has seen, each under its call.
	lookups []string
}

// admit returns, for each of a reply's calls, why it is not run or "".
func (l *callLog) admit(reply model.Reply) (refusals []string) {
	l.idleReplies++
	for at, call := range reply.Message.ToolCalls {
		refusal := ""
		switch {
		case reply.Truncated && at == len(reply.Message.ToolCalls)-1:
			refusal = "Error: your reply was cut off in this call. Make it again, shorter."
		case at >= maxCallsAtOnce:
			refusal = fmt.Sprintf("Error: only %d calls run in one reply. Make this one again.", maxCallsAtOnce)
		case l.made[call.Key()]:
			refusal = "Error: you made this very call before, and its result is above. Answer from it, or try something else."
		default:
			l.made[call.Key()], l.idleReplies = true, 0
		}
		refusals = append(refusals, refusal)
	}
	return refusals
}

func (l *callLog) isCircling() bool { return l.idleReplies >= maxIdleReplies }

// listing gives the start of each of the first lookups.
func (l *callLog) listing() string {
	const mostLookups, mostLines = 8, 16
	var out strings.Builder
	for _, lookup := range l.lookups[:min(len(l.lookups), mostLookups)] {
		lines := strings.SplitN(lookup, "\n", mostLines+1)
		if len(lines) > mostLines {
			lines[mostLines] = "…"
		}
		fmt.Fprintf(&out, "%s\n", strings.Join(lines, "\n  "))
	}
	if more := len(l.lookups) - mostLookups; more > 0 {
		fmt.Fprintf(&out, "… and %d more\n", more)
	}
	return out.String()
}
