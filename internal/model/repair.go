package model

import (
	"encoding/json"
	"regexp"
	"strings"

	"github.com/kaptinlin/jsonrepair"
)

// Mending takes quadratic time on what a looping model writes, and cannot be
// cancelled, so it is tried only within bounds.
const (
	maxRepairBytes  = 16 << 10
	maxOpenBrackets = 64
	maxCandidates   = 64
)

// valueStart matches an opening bracket followed by what JSON, or a model's
// attempt at it, would have there. "[see below]" and "{braces}" do not match.
var valueStart = regexp.MustCompile(`\{\s*(?:["'“}]|/[/*]|[\w-]+\s*:)|\[\s*(?:["'“{\[\]\d-]|(?:true|false|null)\b)`)

// RepairJSON returns the first JSON object or array in a model's prose, mended
// if it has single quotes, bare keys, stray commas or missing closers. The
// content of a code fence comes before anything around it.
func RepairJSON(text string) (json.RawMessage, bool) {
	text = strings.TrimSpace(text)
	if json.Valid([]byte(text)) && (text[0] == '{' || text[0] == '[') {
		return json.RawMessage(text), true
	}
	if before, fenced, found := strings.Cut(text, "```"); found && !strings.Contains(before, "{") {
		if value, ok := firstValue(fenced); ok {
			return value, true
		}
	}
	return firstValue(text)
}

func firstValue(text string) (json.RawMessage, bool) {
	for range maxCandidates {
		match := valueStart.FindStringIndex(text)
		if match == nil {
			break
		}
		value, length := leadingValue(text[match[0]:])
		if value != nil {
			return value, true
		}
		text = text[match[0]+length:]
	}
	return nil, false
}

// leadingValue reads the value whose opening bracket starts text. It returns
// nil if that is past mending, and in any case the bytes that it spans.
func leadingValue(text string) (json.RawMessage, int) {
	length := valueLength(text)
	candidate := text[:length]
	if json.Valid([]byte(candidate)) {
		return json.RawMessage(candidate), length
	}
	return mend(candidate), length
}

// valueLength finds the bracket that closes the first one, or else the fence
// or tag that ends an unclosed value.
func valueLength(text string) int {
	depth := 0
	var openQuote, previous byte
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case openQuote != 0 && c == '\\':
			i++
		case openQuote != 0:
			if c == openQuote {
				openQuote = 0
			}
		case c == '"', c == '\'' && strings.IndexByte("{[,:", previous) >= 0:
			openQuote = c
		case c == '{', c == '[':
			depth++
		case c == '}', c == ']':
			if depth--; depth == 0 {
				return i + 1
			}
		case strings.HasPrefix(text[i:], "```"), strings.HasPrefix(text[i:], "</"):
			return i
		}
		if i < len(text) && text[i] > ' ' {
			previous = text[i]
		}
	}
	return len(text)
}

func mend(broken string) (mended json.RawMessage) {
	unclosed := strings.Count(broken, "{") + strings.Count(broken, "[") - strings.Count(broken, "}") - strings.Count(broken, "]")
	if len(broken) > maxRepairBytes || unclosed > maxOpenBrackets {
		return nil
	}
	defer func() {
		if recover() != nil {
			mended = nil
		}
	}()
	repaired, err := jsonrepair.Repair(escape.ReplaceAllStringFunc(broken, keepBackslash))
	repaired = strings.TrimSpace(repaired)
	if err != nil || !json.Valid([]byte(repaired)) || repaired[0] != broken[0] {
		return nil
	}
	return json.RawMessage(repaired)
}

var escape = regexp.MustCompile(`\\(?:u[[:xdigit:]]{4}|.)`)

// keepBackslash doubles the backslash of an escape that JSON lacks. jsonrepair
// would drop it, and turn the pattern \w+\( into w+(.
func keepBackslash(sequence string) string {
	if sequence == `\'` || json.Valid([]byte(`"`+sequence+`"`)) {
		return sequence
	}
	return `\` + sequence
}
