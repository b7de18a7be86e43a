package subagent

import (
	"fmt"

	"isolate-ls/internal/model"
	"isolate-ls/internal/subagent/tools"
)

const (
	// maxReplyTokens leaves room for hidden reasoning, which counts as output.
	maxReplyTokens = 8192
	minPageBytes   = 800
	minShareBytes  = 150
	// pageOverrun is about what a full page still takes: its last line, and how to go on.
	pageOverrun = 250
	// Until the server has counted for us, assume dense text: numbered code
	// runs to about three bytes a token.
	cautiousBytesPerToken = 3.0
	// messageOverhead is the bytes' worth of markup that a template adds.
	messageOverhead = 24
	shedNotice      = "[removed to fit the context; call it again if you need it]"
)

// A window fits requests to a model's context, so that no server cuts one in silence.
type window struct {
	tokens        int // 0 if unknown
	bytesPerToken float64
}

func windowOf(profile model.Profile) window {
	return window{tokens: profile.ContextTokens, bytesPerToken: cautiousBytesPerToken}
}

// pageBytes lets the brief and a few tool results fit together.
func (w window) pageBytes() int {
	if w.tokens == 0 {
		return tools.DefaultBytes
	}
	return min(tools.DefaultBytes, max(minPageBytes, w.tokens/2))
}

func (w window) replyTokens() int {
	if w.tokens == 0 {
		return maxReplyTokens
	}
	return min(maxReplyTokens, w.tokens/6)
}

// learn corrects the estimate by the server's own count. It only ever grows
// more cautious, since a server that cuts a prompt also reports less.
func (w *window) learn(request model.Request, usage model.Usage) {
	if usage.Input != nil && *usage.Input > 0 {
		w.bytesPerToken = max(1, min(w.bytesPerToken, float64(sizeOf(request))/float64(*usage.Input)))
	}
}

// room is how many bytes a request may have.
func (w window) room() int { return int(float64(w.tokens-w.replyTokens()) * w.bytesPerToken) }

// shareOf sizes the results of one turn's calls so that they fit together.
// Otherwise the first would be shed before the model had seen them.
func (w window) shareOf(request model.Request, calls int) int {
	if w.tokens == 0 {
		return w.pageBytes()
	}
	free := w.room() - sizeOf(request) + sheddable(request.Messages) - len(lastTurnRequest)
	return min(w.pageBytes(), max(minShareBytes, free/calls-pageOverrun))
}

// fit sheds the oldest tool output until the request leaves room for a reply.
func (w window) fit(request model.Request) error {
	if w.tokens > 0 && !shed(request.Messages, sizeOf(request)-w.room()) {
		return shortfall(fmt.Sprintf("the job does not fit the model's context of %d tokens: give the model a larger one, or use depth quick", w.tokens))
	}
	return nil
}

// shed replaces tool results, oldest first, and reports whether that freed
// as many bytes as wanted.
func shed(messages []model.Message, wanted int) bool {
	for at := 0; at < len(messages) && wanted > 0; at++ {
		if message := &messages[at]; message.Role == model.ToolResult && len(message.Text) > len(shedNotice) {
			wanted -= len(message.Text) - len(shedNotice)
			message.Text = shedNotice
		}
	}
	return wanted <= 0
}

// shedHalf frees half of the tool output, and reports whether there was any.
func shedHalf(messages []model.Message) bool {
	total := sheddable(messages)
	return total > 0 && shed(messages, (total+1)/2)
}

func sheddable(messages []model.Message) int {
	total := 0
	for _, message := range messages {
		if message.Role == model.ToolResult {
			total += max(0, len(message.Text)-len(shedNotice))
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
