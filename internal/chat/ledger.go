package chat

import (
	"slices"
	"strings"

	"isolate-ls/internal/cache"
	"isolate-ls/internal/model"
	"isolate-ls/internal/result"
	"isolate-ls/internal/subagent"
	"isolate-ls/internal/subagent/tools"
)

// A ledger counts a conversation's tokens: as the provider did where it said,
// and else by their bytes.
type ledger struct {
	turns []Turn
	// prefix, sentTokens and window belong to the last request.
	prefix             cache.Prefix
	sentTokens, window int
	// unsentBytes is what has been appended since.
	unsentBytes int
}

func (l *ledger) startTurn(typed string) {
	l.turns = append(l.turns, Turn{Number: len(l.turns) + 1, Title: titleOf(typed)})
}

func (l *ledger) turn() *Turn { return &l.turns[len(l.turns)-1] }

func (l *ledger) countRequest(r request) {
	next, turn := slices.Concat(l.prefix[:r.Kept], r.Added), l.turn()
	if _, broke := next.After(l.prefix); broke != nil {
		l.sentTokens, turn.Break = subagent.EstimateTokens(next[:r.Kept].Bytes()), broke
		turn.Reused = min(turn.Reused, l.sentTokens)
	}
	if turn.Requests++; turn.Requests == 1 {
		turn.Reused = l.sentTokens
	}
	l.sentTokens += subagent.EstimateTokens(r.Added.Bytes())
	l.prefix, l.window, l.unsentBytes, turn.New = next, r.Window, 0, l.sentTokens-turn.Reused
}

func (l *ledger) countMessage(m model.Message, counted *usage) {
	l.unsentBytes += len(m.Text)
	for _, call := range m.ToolCalls {
		l.unsentBytes += len(call.Name) + len(call.Arguments)
	}
	if counted == nil {
		return
	}
	turn := l.turn()
	if turn.Requests == 1 {
		turn.Cached = counted.Cached
	}
	if counted.Input != nil && *counted.Input > 0 {
		l.sentTokens, turn.Reused = *counted.Input, min(turn.Reused, *counted.Input)
		turn.New = l.sentTokens - turn.Reused
	}
}

func (l *ledger) countJob(j *finished) {
	if j == nil {
		return
	}
	l.turn().KeptOut += max(0, tokensRead(j.Result)-subagent.EstimateTokens(len(j.forModel())))
	l.countSent(j.Result.Receipt.Sent)
	for _, f := range j.findings() {
		l.countSent([]string{f.Path})
	}
}

// tokensRead leaves out what the index parsed, which no chat would have read instead.
func tokensRead(r *result.Result) (tokens int) {
	for _, each := range r.Results {
		tokens += tokensRead(each)
	}
	if len(r.Results) == 0 && (r.Receipt.Depth != result.DepthIndex || r.Run != nil) {
		return r.Receipt.ReadTokens
	}
	return tokens
}

func (l *ledger) countSent(paths []string) {
	l.turn().Sent = slices.Compact(slices.Sorted(slices.Values(slices.Concat(l.turn().Sent, paths))))
}

// denseBytesPerToken errs on the side of a full window: some servers cut a long prompt in silence.
const denseBytesPerToken = 3

// tokensWith returns the size of the next request, if it had this many more bytes.
func (l *ledger) tokensWith(bytes int) int {
	return l.sentTokens + (l.unsentBytes+bytes)/denseBytesPerToken
}

func titleOf(text string) string {
	const maxRunes = 100
	return tools.Shorten(strings.Join(strings.Fields(text), " "), maxRunes)
}
