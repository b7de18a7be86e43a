package chat

import (
	"cmp"
	"slices"
)

const (
	maxReplyTokens = 8192
	// assumedRoom stands in for an unknown window, only to say when to compact.
	assumedRoom   = 128_000
	compactAdvice = "/compact goes on from a short note, and keeps this conversation"
)

func (x *exchange) replyTokens() int {
	window, set := x.profile.ContextTokens, x.profile.MaxReplyTokens
	switch {
	case window == 0:
		return cmp.Or(set, maxReplyTokens)
	case set > 0:
		return min(set, window/2)
	}
	return min(maxReplyTokens, window/4)
}

// room is how many tokens a request may have, or 0 if that is unknown.
func (x *exchange) room() int { return max(0, x.profile.ContextTokens-x.replyTokens()) }

// fits says whether the conversation can be sent with this many more bytes.
func (x *exchange) fits(bytes int) bool { return x.room() == 0 || x.c.tokensWith(bytes) <= x.room() }

func (x *exchange) waysToShrink() string {
	switch {
	case slices.ContainsFunc(x.c.held, held.isUnsaved):
		return "/save FILE sends a waiting result as its path alone"
	case len(x.c.messages) == 0:
		return "send less, or give the model a larger window"
	}
	return "send less, or " + compactAdvice
}

func (x *exchange) suggestCompaction() {
	const fullAtPercent = 70
	switch tokens := x.c.tokensWith(0); {
	case x.c.journal == nil:
	case x.room() > 0 && tokens*100 >= x.room()*fullAtPercent:
		x.notify("The conversation fills %d%% of the model's window: %s.", tokens*100/x.profile.ContextTokens, compactAdvice)
	case x.room() == 0 && tokens*100 >= assumedRoom*fullAtPercent:
		x.notify("The conversation has grown to about %d tokens: %s.", tokens, compactAdvice)
	}
}
