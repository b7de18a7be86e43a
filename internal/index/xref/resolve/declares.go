package resolve

import (
	"iter"
	"strings"

	"isolate-ls/internal/index/words"
	"isolate-ls/internal/index/xref/facts"
)

// These tests of a file's text are far cheaper than a parse, and only choose which files get one.

// beforeAUse holds the words that no declared name follows.
var beforeAUse = words.Set("and assert await case else extends go defer if implements import in is new not or raise return throw typeof while with yield")

// beforeADeclaration holds the keywords that an owner may follow, before the name.
var beforeADeclaration = words.Set("class def defmodule func function module namespace")

// lineParts returns, for each place where a name stands in code, its line before and after it.
func lineParts(text, name string) iter.Seq2[string, string] {
	const reach = 300
	return func(yield func(before, after string) bool) {
		for at := range facts.Occurrences(text, name) {
			before := text[max(0, at-reach):at]
			before = before[strings.LastIndexByte(before, '\n')+1:]
			after, _, _ := strings.Cut(text[at+len(name):min(len(text), at+len(name)+reach)], "\n")
			head := strings.TrimLeft(before, " \t")
			if !strings.HasPrefix(head, "//") && !strings.HasPrefix(head, "* ") && !yield(before, strings.TrimSpace(after)) {
				return
			}
		}
	}
}

// MayDeclare reports whether a name stands anywhere in text as a declared one may.
func MayDeclare(text, name string) bool {
	for before, after := range lineParts(text, name) {
		if looksDeclared(before, after) {
			return true
		}
	}
	return false
}

func startsWithAny(text, signs string) bool { return text != "" && strings.Contains(signs, text[:1]) }

func looksDeclared(before, after string) bool {
	indented := startsWithAny(before, " \t")
	before = strings.TrimSpace(before)
	assigned := startsWithAny(after, "=:") && !strings.HasPrefix(after, "==") && !strings.HasPrefix(after, "::")
	if before == "" {
		isCall := strings.HasPrefix(after, "(") && indented && strings.HasSuffix(after, ");") && !strings.Contains(after, "):")
		return !isCall && !startsWithAny(after, ".[-+")
	}
	first, _, _ := strings.Cut(before, " ")
	switch last := before[len(before)-1]; {
	case strings.EqualFold(first, "create") || last == '"' && !indented && strings.Contains(after, "{"), // SQL and Terraform
		first == "function" && last == '=',         // MATLAB
		strings.HasPrefix(first, "let["),           // OCaml
		last == ')' && startsWithAny(before, "-+"): // Objective-C
		return true
	case words.IsWordByte(last):
		return !beforeAUse[before[strings.LastIndexAny(before, " \t(!")+1:]]
	case last == '.' || last == ':':
		return assigned && last == '.' || beforeADeclaration[first] || strings.Contains(before, "fun ") ||
			strings.HasSuffix(before, "::") && !strings.ContainsAny(before, "(=") && !strings.HasSuffix(after, ";")
	case last == '(' && !indented && before == strings.ToUpper(before): // a macro that defines it
		return true
	case last == '{' || last == ',' || last == ';' || last == '(':
		return assigned || startsWithAny(after, "?") || last != '(' && (startsWithAny(after, "}") || strings.HasSuffix(after, ";") && strings.Contains(before, "}"))
	case strings.HasSuffix(before, "->") || strings.HasSuffix(before, "=>") || strings.HasSuffix(before, "&&"):
		return false
	default:
		return strings.IndexByte("*&>])}~?#", last) >= 0 && (after == "" || startsWithAny(after, "(;=,[{<)")) && (!strings.Contains(before, "=") || !indented)
	}
}

// mayDeclareAtTop is MayDeclare, but stricter for C, where a type is far more often used than declared.
func mayDeclareAtTop(text, name string, rules *facts.Rules) bool {
	if rules.Modules != facts.Headers {
		return MayDeclare(text, name)
	}
	for before, after := range lineParts(text, name) {
		head := strings.TrimSpace(before)
		isUseAsType := after != "" && (words.IsWordByte(after[0]) || startsWithAny(after, "*&")) && !strings.HasPrefix(after, "final")
		if strings.HasPrefix(head, "#") && strings.HasSuffix(head, "define") ||
			!isUseAsType && (looksDeclared(before, after) || strings.HasPrefix(head, "enum") || strings.HasPrefix(head, "typedef")) {
			return true
		}
	}
	return false
}

// mayExtend reports whether text may give a name to a type that it does not declare.
func mayExtend(text, name string) bool {
	for before, after := range lineParts(text, name) {
		if strings.HasSuffix(before, ".") && strings.Contains(before, "fun ") || strings.Contains(after, "(this ") {
			return true
		}
	}
	for at := range facts.Occurrences(text, "fn "+name) {
		head, _, _ := strings.Cut(text[strings.LastIndex(text[:at], "impl")+1:at], "{")
		_, target, isTrait := strings.Cut(head, " for ")
		word, ok := words.Next(target, 0)
		if isTrait && ok && !facts.HasWord(text, "struct "+target[word.Start:word.End]) && !facts.HasWord(text, "enum "+target[word.Start:word.End]) {
			return true
		}
	}
	return false
}
