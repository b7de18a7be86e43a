package subagent

import (
	"cmp"

	"isolate-ls/internal/model"
	"isolate-ls/internal/subagent/tools"
)

const (
	// These limits on a reply leave room for thinking, which counts as output.
	// Hosted models refuse a limit above their own, which we do not know.
	hostedReplyTokens = 8192
	localReplyTokens  = 32768
	minPageBytes      = 800
	minShareBytes     = 150
	// pageOverrun is about what a full page still takes: its last line, and how to go on.
	pageOverrun = 250
	// Until the server has counted for us, assume dense text: numbered code
	// runs to about three bytes a token.
	cautiousBytesPerToken = 3.0
	// messageOverhead is the bytes' worth of markup that a template adds.
	messageOverhead = 24
	evictedNotice   = "[removed to fit the context; call it again if you need it]"
)

// A window fits requests to a model's context, so that no server cuts one in silence.
type window struct {
	tokens         int // 0 if unknown
	maxReplyTokens int
	bytesPerToken  float64
	// thinkingTokens is the model's thinking that is sent back with its messages.
	thinkingTokens int
	// evicted holds the messages whose tool output was removed.
	evicted map[int]bool
}

func windowOf(profile model.Profile) *window {
	usual := hostedReplyTokens
	if profile.Local && profile.ContextTokens > 0 {
		usual = localReplyTokens
	}
	return &window{
		tokens: profile.ContextTokens, maxReplyTokens: cmp.Or(profile.MaxReplyTokens, usual),
		bytesPerToken: cautiousBytesPerToken, evicted: map[int]bool{},
	}
}

// pageBytes lets the brief and a few tool results fit together.
func (w *window) pageBytes() int {
	if w.tokens == 0 {
		return tools.DefaultBytes
	}
	return min(tools.DefaultBytes, max(minPageBytes, w.tokens/2))
}

// reservedTokens is what a request must leave free for the reply.
func (w *window) reservedTokens() int { return min(w.maxReplyTokens, hostedReplyTokens, w.tokens/6) }

// replyTokens lets a reply have all that the request leaves free.
func (w *window) replyTokens(request model.Request) int {
	if w.tokens == 0 {
		return w.maxReplyTokens
	}
	free := w.tokens - int(float64(w.size(request))/w.bytesPerToken)
	return min(w.maxReplyTokens, max(free, w.reservedTokens()))
}

// stopUsingFreeRoom holds replies to the reserve from now on, and reports whether limit was more.
func (w *window) stopUsingFreeRoom(limit int) bool {
	if w.tokens == 0 || limit <= w.reservedTokens() {
		return false
	}
	w.maxReplyTokens = w.reservedTokens()
	return true
}

// learn corrects the estimate by the server's own count. It only ever grows
// more cautious, since a server that cuts a prompt also reports less.
func (w *window) learn(request model.Request, usage model.Usage) {
	if counted := countOr(usage.Input, 0) - w.thinkingTokens; counted > 0 {
		w.bytesPerToken = max(1, min(w.bytesPerToken, float64(sizeOf(request))/float64(counted)))
	}
}

// addThinking counts a reply's output that is not in its text or calls.
func (w *window) addThinking(reply model.Reply) {
	w.thinkingTokens += max(0, countOr(reply.Usage.Output, 0)-int(float64(sizeOfMessage(reply.Message))/w.bytesPerToken))
}

func (w *window) size(request model.Request) int {
	return sizeOf(request) + int(float64(w.thinkingTokens)*w.bytesPerToken)
}

// room is how many bytes a request may have.
func (w *window) room() int { return int(float64(w.tokens-w.reservedTokens()) * w.bytesPerToken) }

// shareOf sizes the results of one turn's calls so that they fit together.
// Otherwise the first would be evicted before the model had seen them.
func (w *window) shareOf(request model.Request, calls int) int {
	if w.tokens == 0 {
		return w.pageBytes()
	}
	free := w.room() - sizeOf(request) + evictable(request.Messages) - len(lastTurnRequest)
	return min(w.pageBytes(), max(minShareBytes, free/calls-pageOverrun))
}

// fit evicts thinking, then the oldest tool output, until the request leaves room for a reply.
func (w *window) fit(request model.Request) error {
	if w.tokens > 0 && w.size(request) > w.room() && !w.evict(request.Messages, sizeOf(request)-w.room()) {
		return stop(ContextFull, "the job does not fit the model's context of %d tokens: give the model a larger one, or use depth quick", w.tokens)
	}
	return nil
}

// makeRoom evicts all but the latest tool output, if the context is what limits a reply.
func (w *window) makeRoom(messages []model.Message) {
	if w.tokens == 0 || w.replyTokens(model.Request{Messages: messages}) == w.maxReplyTokens {
		return
	}
	latest := len(messages)
	for latest > 0 && messages[latest-1].Role != model.Assistant {
		latest--
	}
	w.evict(messages, evictable(messages[:latest]))
}

// evict replaces tool results, oldest first, and reports whether that freed as
// many bytes as wanted. Thinking always goes: it is bound to the old messages.
func (w *window) evict(messages []model.Message, wanted int) bool {
	model.DropThinking(messages)
	w.thinkingTokens = 0
	for at := 0; at < len(messages) && wanted > 0; at++ {
		if message := &messages[at]; message.Role == model.ToolResult && len(message.Text) > len(evictedNotice) {
			wanted -= len(message.Text) - len(evictedNotice)
			message.Text, w.evicted[at] = evictedNotice, true
		}
	}
	return wanted <= 0
}

// evictHalf frees half of the tool output, and reports whether there was any.
func (w *window) evictHalf(messages []model.Message) bool {
	total := evictable(messages)
	return total > 0 && w.evict(messages, (total+1)/2)
}

func evictable(messages []model.Message) int {
	total := 0
	for _, message := range messages {
		if message.Role == model.ToolResult {
			total += max(0, len(message.Text)-len(evictedNotice))
		}
	}
	return total
}

func sizeOf(request model.Request) int {
	size := len(request.System)
	for _, tool := range request.Tools {
		size += len(tool.Name) + len(tool.Description) + len(tool.Schema) + 4*messageOverhead
	}
	for _, message := range request.Messages {
		size += sizeOfMessage(message)
	}
	return size
}

func sizeOfMessage(message model.Message) int {
	size := len(message.Text) + messageOverhead
	for _, call := range message.ToolCalls {
		size += len(call.Name) + len(call.Arguments) + messageOverhead
	}
	return size
}
