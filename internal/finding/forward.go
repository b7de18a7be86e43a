package finding

import (
	"cmp"
	"slices"
	"strings"

	"isolate-ls/internal/finding/tokens"
	"isolate-ls/internal/index"
	"isolate-ls/internal/index/syntax"
)

const (
	maxForwarderBytes  = 2000
	maxForwarderTokens = 80
	maxHops            = 3
)

var (
	beforeCall = []string{"{", ":", "=", ">", ",", "do", "return", "await", "try", "yield", "from", "then"}
	afterCall  = []string{";", "}", "?", ".", "await", "end"}
)

// forwardedCall returns where the callee is named, if one call is d's whole body.
func forwardedCall(d index.Definition) (offset int, forwards bool) {
	body := syntax.Span{Start: d.Signature.End, End: d.Range.End}
	if d.Doc.Start >= body.Start {
		body.Start = max(body.Start, d.Doc.End)
	}
	if !d.Kind.Callable() || d.Declaration || body.End <= body.Start || body.End-body.Start > maxForwarderBytes {
		return 0, false
	}
	var code []string
	var starts []int
	for _, t := range tokens.Split(d.Source.Language, d.Source.Path, d.Source.Text, body) {
		if !t.Comment && (len(code) > 0 || !slices.Contains(beforeCall, t.Text)) {
			code, starts = append(code, t.Text), append(starts, t.Start)
		}
	}
	for len(code) > 0 && slices.Contains(afterCall, code[len(code)-1]) {
		code = code[:len(code)-1]
	}
	if len(code) > maxForwarderTokens {
		return 0, false
	}
	if callee, ok := parseCall(code); ok {
		return starts[callee], true
	}
	return 0, false
}

// parseCall accepts a.b().c(…) and its like, but not arguments that hold code of their own.
func parseCall(code []string) (callee int, ok bool) {
	callee = -1
	depth, wantsName := 0, true
	for at, text := range code {
		switch isWord := tokens.IsWordByte(text[0]); {
		case text == "(":
			depth++
		case text == ")":
			depth--
		case depth > 0:
			multiplies := text == "*" && tokens.IsWordByte(code[at-1][0])
			if multiplies || slices.Contains([]string{"func", "function", "lambda", "for", ";", "+", "/", "%"}, text) {
				return 0, false
			}
		case isWord && wantsName:
			callee, wantsName = at, false
		case len(text) == 1 && strings.ContainsAny(text, ".:->$"):
			wantsName = true
		default:
			return 0, false
		}
	}
	return callee, callee >= 0 && code[len(code)-1] == ")"
}

// forwardTarget follows a chain of forwarders to the body at its end.
func (x *examination) forwardTarget() (index.Definition, bool) {
	chain := []index.Definition{x.subject}
	for range min(maxHops, x.files) {
		from := chain[len(chain)-1]
		offset, forwards := forwardedCall(from)
		if !forwards {
			break
		}
		target, found := x.callee(from, offset)
		if !found || slices.Contains(chain, target) {
			break
		}
		chain = append(chain, target)
	}
	return chain[len(chain)-1], len(chain) > 1
}

// callee names the function only where the graph is sure of it.
func (x *examination) callee(from index.Definition, offset int) (index.Definition, bool) {
	answer, err := x.graph.Definition(x.ctx, from.Source.Path, offset)
	if err != nil || !answer.Sure || x.err != nil {
		x.err = cmp.Or(x.err, x.ctx.Err())
		return index.Definition{}, false
	}
	target := answer.Targets[0]
	return target, !target.Declaration && sortOf(target) == syntax.Function && (!target.IsTest() || from.IsTest())
}
