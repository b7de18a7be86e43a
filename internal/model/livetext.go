package model

import (
	"strings"
	"unicode"
)

// callOpeners start text that may turn out to be a tool call. JSON counts only
// at the start of a line, or any code in an answer would stall the stream.
var callOpeners = []string{
	"<tool_call", "<tools>", "<function", "<|python_tag|>", "[TOOL_CALLS]",
	"\n```json", "\n{\"", "\n{'", "\n{\n", "\n[{",
}

// liveText passes streamed text on, holding back reasoning and whatever may be
// a tool call until the whole reply shows what it was.
type liveText struct {
	deliver    func(string)
	holdsCalls bool

	pending   string
	delivered strings.Builder
	thinking  bool
	held      bool // nothing more goes out before finish
}

func (l *liveText) started() bool { return l.delivered.Len() > 0 }

func (l *liveText) add(piece string) {
	if l.deliver == nil || l.held {
		return
	}
	l.pending += piece
	if !l.started() && !l.skipThinking() {
		return
	}
	safe := len(l.pending)
	if l.holdsCalls && l.started() {
		safe, l.held = beforeCall(l.pending)
	} else if l.holdsCalls {
		safe, l.held = beforeCall("\n" + l.pending)
		safe = max(safe-len("\n"), 0)
	}
	// Space waits for what follows, as it is dropped along with a call.
	ready := strings.TrimRightFunc(l.pending[:safe], unicode.IsSpace)
	l.pending = l.pending[len(ready):]
	l.held = l.held || len(l.pending) > maxPendingBytes
	l.emit(ready)
}

// maxPendingBytes keeps an endless run of space from being scanned again and again.
const maxPendingBytes = 4 << 10

// skipThinking drops leading space and reasoning, and says whether the answer has begun.
func (l *liveText) skipThinking() bool {
	if !l.thinking {
		l.pending = strings.TrimLeftFunc(l.pending, unicode.IsSpace)
		if l.thinking = strings.HasPrefix(l.pending, thinkOpen); !l.thinking {
			return !strings.HasPrefix(thinkOpen, l.pending)
		}
	}
	_, answer, closed := strings.Cut(l.pending, thinkClose)
	if !closed {
		l.pending = l.pending[max(0, len(l.pending)-len(thinkClose)):]
		return false
	}
	l.thinking, l.pending = false, strings.TrimLeftFunc(answer, unicode.IsSpace)
	return true
}

// beforeCall returns how much of text comes before a whole or partial opener,
// and whether the opener is whole.
func beforeCall(text string) (length int, opened bool) {
	for i := range len(text) {
		for _, opener := range callOpeners {
			if opened := strings.HasPrefix(text[i:], opener); opened || strings.HasPrefix(opener, text[i:]) {
				return i, opened
			}
		}
	}
	return len(text), false
}

// finish delivers what is still owed of the reply's final text.
func (l *liveText) finish(text string) {
	if l.deliver == nil {
		return
	}
	text = strings.TrimSpace(text)
	delivered := l.delivered.String()
	if rest, continues := strings.CutPrefix(text, delivered); continues {
		l.emit(rest)
	} else if l.held && !strings.Contains(delivered, text) {
		// What went out was later found to be reasoning or a call's wrapping.
		l.emit("\n" + text)
	} else if !l.held {
		l.emit(strings.TrimRightFunc(l.pending, unicode.IsSpace))
	}
}

func (l *liveText) emit(text string) {
	if text != "" {
		l.delivered.WriteString(text)
		l.deliver(text)
	}
}
