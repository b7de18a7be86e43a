package main

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"isolate-ls/internal/model"
	"isolate-ls/internal/subagent"
)

// A reader is a scripted model that reads the same way as the chat or as a
// subagent, and a provider whose cache keeps every prefix that it was sent.
type reader struct {
	lookup
	reads int

	prefixes                               map[[sha256.Size]byte]bool
	requests, input, cached, subagentInput int
	firstContext, context                  int
	read, largestResult, numberedCall      int
}

func (*reader) Name() string { return "scripted reader" }

func (*reader) Profile(context.Context) model.Profile { return model.Profile{CallsTools: true} }

func (r *reader) Complete(_ context.Context, request model.Request) (model.Reply, error) {
	has := func(name string) bool {
		return slices.ContainsFunc(request.Tools, func(tool model.Tool) bool { return tool.Name == name })
	}
	usage := r.bill(request)
	if has("report") {
		r.subagentInput += *usage.Input
	} else {
		r.firstContext, r.context = cmp.Or(r.firstContext, *usage.Input), *usage.Input
	}
	rounds := roundsOf(request.Messages)
	reply := model.Message{Role: model.Assistant}
	switch {
	case has("delegate") && len(rounds) == 0:
		reply.ToolCalls = r.call("delegate", map[string]any{"goal": r.Query, "hints": append([]string{}, r.Hints...), "agent": "find"})
	case has("delegate"):
		r.largestResult, reply.Text = max(r.largestResult, tokensOf(rounds[0][0])), r.answer()
	default:
		if reply.ToolCalls = r.explore(rounds); len(reply.ToolCalls) > 0 {
			break
		}
		r.read += tokensOf(slices.Concat(rounds...)...)
		if has("report") {
			reply.ToolCalls = r.report(rounds[len(rounds)-1])
		} else {
			reply.Text = r.answer()
		}
	}
	return model.Reply{Message: reply, Usage: usage}, nil
}

// bill counts a request part by part, as cached for as long as it repeats an earlier one.
func (r *reader) bill(request model.Request) model.Usage {
	parts := []string{request.System}
	for _, tool := range request.Tools {
		parts[0] += tool.Name + tool.Description + string(tool.Schema)
	}
	for _, m := range request.Messages {
		part := string(m.Role) + m.Text
		for _, call := range m.ToolCalls {
			part += call.Name + string(call.Arguments)
		}
		parts = append(parts, part)
	}
	if r.prefixes == nil {
		r.prefixes = map[[sha256.Size]byte]bool{}
	}
	var prefix [sha256.Size]byte
	input, cached := 0, 0
	for _, part := range parts {
		prefix, input = sha256.Sum256(append(prefix[:], part...)), input+tokensOf(part)
		if r.prefixes[prefix] {
			cached = input
		}
		r.prefixes[prefix] = true
	}
	r.requests, r.input, r.cached = r.requests+1, r.input+input, r.cached+cached
	return model.Usage{Input: &input, Cached: &cached}
}

func tokensOf(texts ...string) int { return subagent.EstimateTokens(len(strings.Join(texts, ""))) }

// roundsOf returns the tool results since the last question, reply by reply.
func roundsOf(messages []model.Message) (rounds [][]string) {
	for _, m := range messages {
		switch m.Role {
		case model.User:
			rounds = nil
		case model.Assistant:
			rounds = append(rounds, nil)
		case model.ToolResult:
			rounds[len(rounds)-1] = append(rounds[len(rounds)-1], m.Text)
		}
	}
	return rounds
}

var (
	hitHeading = regexp.MustCompile(`(?m)^(\S+):(\d+)-(\d+) `)
	codeLine   = regexp.MustCompile(`(?m)^\d+\| \s*(\w.{20,160})$`)
)

// explore searches, reads the best hits, and then reads the right definitions and their references.
func (r *reader) explore(rounds [][]string) (calls []model.ToolCall) {
	switch len(rounds) {
	case 0:
		for _, query := range append([]string{r.Query}, r.Hints...) {
			calls = append(calls, r.call("search", map[string]any{"query": query})...)
		}
	case 1:
		for _, hit := range bestHits(rounds[0], r.reads) {
			calls = append(calls, r.call("read", map[string]any{"path": hit[1], "start_line": json.Number(hit[2]), "end_line": json.Number(hit[3])})...)
		}
	case 2:
		for _, symbol := range r.Symbols {
			calls = append(calls, r.call("read", map[string]any{"path": symbol.Path, "symbol": symbol.Name})...)
		}
		if len(r.Symbols) > 0 {
			calls = append(calls, r.call("refs", map[string]any{"symbol": r.Symbols[0].Name})...)
		}
	}
	return calls
}

// bestHits takes each search's first hit, then each one's second, and none twice.
func bestHits(searches []string, count int) (hits [][]string) {
	for rank := range count {
		for _, search := range searches {
			ranked := hitHeading.FindAllStringSubmatch(search, -1)
			if rank < len(ranked) && !slices.ContainsFunc(hits, func(hit []string) bool { return hit[0] == ranked[rank][0] }) {
				hits = append(hits, ranked[rank])
			}
		}
	}
	return hits[:min(len(hits), count)]
}

// report quotes the first line of code in each right definition.
func (r *reader) report(definitions []string) []model.ToolCall {
	findings := []map[string]string{}
	for at, symbol := range r.Symbols {
		if quote := codeLine.FindStringSubmatch(definitions[at]); quote != nil {
			findings = append(findings, map[string]string{"path": symbol.Path, "quote": quote[1], "why": "This is where that is done, and its callers rely on it."})
		}
	}
	return r.call("report", map[string]any{"answer": r.answer(), "findings": findings})
}

func (r *reader) answer() string {
	if len(r.Symbols) == 0 {
		return "Nothing in this code base does that: the nearest matches are about other things."
	}
	return fmt.Sprintf("That is done in %s, in %s. Check which of its callers your case goes through.", r.Symbols[0].Name, r.Symbols[0].Path)
}

func (r *reader) call(name string, arguments map[string]any) []model.ToolCall {
	encoded, _ := json.Marshal(arguments) // only texts and numbers
	r.numberedCall++
	return []model.ToolCall{{ID: fmt.Sprint("call", r.numberedCall), Name: name, Arguments: encoded}}
}
