package finding

import (
	"path"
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
	selves     = []string{"self", "this", "cls", "Self", "static", "super", "base", "parent"}
)

// A call is the one thing that a forwarder does.
type call struct{ qualifier, name string }

// forwardedCall returns the call that is d's whole body, if there is one.
func forwardedCall(d index.Definition) (call, bool) {
	body := syntax.Span{Start: d.Signature.End, End: d.Range.End}
	if d.Doc.Start >= body.Start {
		body.Start = max(body.Start, d.Doc.End)
	}
	if !d.Kind.Callable() || d.Declaration || body.End <= body.Start || body.End-body.Start > maxForwarderBytes {
		return call{}, false
	}
	var code []string
	for _, t := range tokens.Split(d.Source.Language, d.Source.Path, d.Source.Text, body) {
		if !t.Comment && (len(code) > 0 || !slices.Contains(beforeCall, t.Text)) {
			code = append(code, t.Text)
		}
	}
	for len(code) > 0 && slices.Contains(afterCall, code[len(code)-1]) {
		code = code[:len(code)-1]
	}
	if len(code) > maxForwarderTokens {
		return call{}, false
	}
	return parseCall(code)
}

// parseCall accepts a.b().c(…) and its like, but not arguments that hold code of their own.
func parseCall(code []string) (c call, ok bool) {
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
				return call{}, false
			}
		case isWord && wantsName:
			c, wantsName = call{c.name, text}, false
		case len(text) == 1 && strings.ContainsAny(text, ".:->$"):
			wantsName = true
		default:
			return call{}, false
		}
	}
	return c, c.name != "" && code[len(code)-1] == ")"
}

// forwardTarget follows a chain of forwarders to the body at its end.
func (x *examination) forwardTarget() (index.Definition, bool) {
	chain := []index.Definition{x.subject}
	for range maxHops {
		from := chain[len(chain)-1]
		c, forwards := forwardedCall(from)
		if !forwards {
			break
		}
		target, found := x.resolve(c, from)
		if !found || slices.Contains(chain, target) {
			break
		}
		chain = append(chain, target)
	}
	return chain[len(chain)-1], len(chain) > 1
}

// resolve names the callee only where one definition is clearly meant.
func (x *examination) resolve(c call, from index.Definition) (index.Definition, bool) {
	found := x.nearby(c.name, from.Source, x.files)
	bodies := slices.DeleteFunc(found.Definitions, func(d index.Definition) bool {
		return d == from || d.Declaration || sortOf(d) != syntax.Function || d.IsTest() && !from.IsTest()
	})
	isSelf := slices.Contains(selves, c.qualifier) || from.Source.Language == "go" && strings.Contains(beforeName(from), "("+c.qualifier+" ")
	isInherited := func(d index.Definition) bool { return slices.Contains(x.basesOf(from), d.Owner) }
	isOwn := func(d index.Definition) bool {
		return d.Owner == from.Owner && path.Dir(d.Source.Path) == path.Dir(from.Source.Path)
	}
	isFree := func(d index.Definition) bool { return d.Owner == "" }
	var preferences []func(index.Definition) bool
	switch {
	case isSelf:
		preferences = append(preferences, isOwn, isInherited)
	case c.qualifier == "":
		hasImplicitSelf := !from.Source.Lang().ExplicitSelf
		preferences = append(preferences,
			func(d index.Definition) bool {
				return d.Source == from.Source && (isFree(d) || hasImplicitSelf && isOwn(d))
			},
			func(d index.Definition) bool {
				return isFree(d) && path.Dir(d.Source.Path) == path.Dir(from.Source.Path)
			},
			func(d index.Definition) bool { return isFree(d) && found.Complete && from.Source.Language != "go" })
	default:
		preferences = append(preferences,
			func(d index.Definition) bool { return strings.EqualFold(d.Owner, strings.Trim(c.qualifier, "_")) },
			func(d index.Definition) bool {
				stem := strings.TrimSuffix(path.Base(d.Source.Path), path.Ext(d.Source.Path))
				return isFree(d) && (stem == c.qualifier || path.Base(path.Dir(d.Source.Path)) == c.qualifier)
			},
			// A short name on an unknown receiver is likely the standard library's.
			func(d index.Definition) bool {
				return !isFree(d) && found.Complete && len(bodies) == 1 && (len(c.name) >= 10 || c.name == from.Name)
			})
	}
	for _, isMeant := range preferences {
		meant := slices.DeleteFunc(slices.Clone(bodies), func(d index.Definition) bool { return !isMeant(d) })
		if len(meant) > 1 {
			// Of overloads, the one with the most parameters tends to do the work.
			fullest := slices.MaxFunc(meant, func(a, b index.Definition) int { return a.Arity() - b.Arity() })
			return fullest, !slices.ContainsFunc(meant, func(d index.Definition) bool { return d.Source != fullest.Source || d.Qualified != fullest.Qualified })
		}
		if len(meant) == 1 {
			return meant[0], true
		}
	}
	return index.Definition{}, false
}
