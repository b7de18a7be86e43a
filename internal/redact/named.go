package redact

import (
	"regexp"
	"strings"
)

// A name is a variable, key, option or function that suggests a credential.
type name struct {
	text       string
	start, end int
	weight     weight
	lead       string // its line, up to it
	quoted     bool
}

// maskNamed masks what is given to the name that a stem is part of.
func (r *redactor) maskNamed(start, end int) int {
	if rest := r.text[end:]; len(rest) > 1 && isLower(rest[0]) && (rest[0] != 's' || isLower(rest[1])) {
		return start // author, passed
	}
	if r.format == source && r.isPlainCode(start, end) {
		return end
	}
	n := r.nameAround(start, end)
	switch {
	case isLoginCall(n.text) && r.argumentsAt(n.end) > 0:
		r.maskArguments(r.argumentsAt(n.end), max(n.weight, weak))
	case n.weight == weak && !r.hasRandomNear(n): // as for nearly every key and session
	case n.weight != none:
		r.maskGiven(n)
	}
	if n.weight == strong || n.weight == medium && r.format == source && hasPrefixIn(r.text[n.end:], " ") && hasPrefixIn(r.text[n.end+1:], quotes) {
		r.maskNeighbours(n)
	}
	return n.end
}

// argumentsAt returns where the arguments of a call to a name, or to a method
// of it, start. It returns 0 if there is no call.
func (r *redactor) argumentsAt(end int) int {
	rest := r.ahead(end)
	if length := spanOf(rest, isNameByte); hasPrefixIn(rest[length:], "(") {
		return end + length + 1
	}
	return 0
}

var neighbour = regexp.MustCompile(`"[^"\s]+"|'[^'\s]+'`)

// maskNeighbours is the last resort for a form that no rule knows. It masks a
// literal that follows a name on its line and looks like a password, or that
// comes before it and looks generated.
func (r *redactor) maskNeighbours(n name) {
	start := n.start - len(n.lead)
	line := r.text[start : n.end+len(r.restOfLine(n.end))]
	if !strings.ContainsAny(line, digits) || n.quoted && hasPrefixIn(r.ahead(n.end+1), ",") { // or a list of names
		return
	}
	for _, match := range neighbour.FindAllStringIndex(line, -1) {
		w := medium
		if start+match[0] < n.start {
			w = weak
		}
		holdsName := start+match[0] < n.start && n.start < start+match[1]
		if !holdsName && !hasPrefixIn(line[match[1]:], ":") && !strings.HasPrefix(line[match[1]:], " =>") {
			r.maskValue(start+match[0]+1, start+match[1]-1, weightUnder(line[:match[0]], w))
		}
	}
}

// isPlainCode dismisses most names of a program at little cost: no literal
// stands on their line, and the line does not go on below.
func (r *redactor) isPlainCode(start, end int) bool {
	rest := r.restOfLine(end)
	after := rest[spanOf(rest, isNameByte):]
	return len(rest) < reach && !strings.ContainsAny(after, quotes+digits+"<") && !hasPrefixIn(after, "=:") && !hasSuffixIn(after, `=(|?:\[>`) &&
		!strings.Contains(after, "()") && !hasPrefixIn(r.text[r.skip(end+len(rest), whitespace):], quotes+"|?") && !strings.ContainsAny(r.lineBefore(start), quotes)
}

func (r *redactor) nameAround(start, end int) name {
	n := name{start: start - len(suffixOf(r.text[max(0, start-reach/2):start], isNameByte))}
	tail := r.ahead(end)
	tail = strings.TrimRight(tail[:spanOf(tail, isNameByte)], ".")
	if dot := strings.LastIndexByte(tail, '.'); dot >= 0 && hasPrefixIn(r.text[end+len(tail):], "(") {
		tail = tail[:dot] // password.equals(…)
	}
	if n.start > 0 && r.text[n.start-1] == '\\' && n.start < start && isIn(r.text[n.start], "nrt") {
		n.start++
	}
	n.end = end + len(tail)
	if hyphen := strings.IndexByte(tail, '-'); hyphen >= 0 && strings.HasSuffix(r.text[:n.start], "${") && isCapitals(tail[:hyphen]) {
		n.end = end + hyphen // ${PASSWORD-default}
	}
	n.text, n.lead = r.text[n.start:n.end], r.lineBefore(n.start)
	n.weight = weighName(n.text)
	if n.quoted = hasPrefixIn(strings.TrimPrefix(r.text[n.end:], `\`), quotes); n.quoted && hasSuffixIn(n.lead, blanks) {
		n.weight = min(n.weight, medium) // the last word of a message
	}
	switch lower := strings.ToLower(n.text); {
	case r.format == translation:
		n.weight = min(n.weight, medium)
	case n.text == "PASS" && strings.HasPrefix(r.text[n.end:], ":"): // a test's verdict
		n.weight = none
	case r.format == data && n.weight == medium && strings.HasSuffix(lower, "_pass") && hasPrefixIn(r.text[r.skip(n.end, blanks):], ":="):
		n.weight = strong
	case n.weight == medium && (strings.HasSuffix(lower, "_pwd") || strings.HasSuffix(lower, "_pw")), lower == "pass" && strings.Contains(n.lead, " -pass"): // OpenSSL's
		n.weight = strong
	case (lower == "pass" || lower == "pwd" || lower == "pw") && hasWordIn(r.text[max(0, start-reach/4):n.start], userWords):
		n.weight = strong
	}
	return n
}

var userWords = set("user username uid login")
