// Package redact tells which files hold only credentials, and masks the
// credentials in all other text.
//
// A credential gives itself away by its form (tokens.go, keys.go), by its place
// (urls.go, commands.go, kubernetes.go), or by the name that it is given to
// (named.go, given.go). There the name (names.go) and the value (values.go) are each
// weighed, and the more one says, the less the other has to.
//
// The rules read text, not syntax trees: they also serve logs, messages, formats
// with no grammar, and the commands and configuration inside string literals. An
// outline holds only definitions, and a parse takes far longer than these rules.
// docs/benchmarks.md compares them with the rules of gitleaks.
//
// Time is linear, because a rule either looks no further than reach, or masks
// what it has read, or tells the scanner to go on from where it stopped.
package redact

import "strings"

const (
	maskByte = '*'
	// reach is how many bytes around a clue a rule looks at.
	reach = 256
)

// Text masks keys, tokens, passwords, the bodies of private keys and the
// credentials in URLs with asterisks. The result has the same length and the
// same line ends as text.
func Text(text string) string { return (&redactor{text: text}).run() }

// File is Text for the content of a file, whose path says whether an unquoted
// word is data or code.
func File(path, text string) string {
	r := &redactor{text: text, format: formatOf(path)}
	r.maskLoneValue(path)
	r.maskColumns(path)
	return r.run()
}

// Command masks a program's arguments, each of which may name the next.
func Command(arguments []string) []string {
	line := (&redactor{text: strings.Join(arguments, " "), format: data}).run()
	masked, start := make([]string, len(arguments)), 0
	for at, argument := range arguments {
		masked[at] = line[start : start+len(argument)]
		if strings.Contains(argument, " ") && hasPrefixIn(masked[at], "*") { // a password with blanks
			masked[at] = strings.Repeat("*", len(argument))
		}
		start += len(argument) + len(" ")
	}
	return masked
}

// A redactor copies its text only once there is something to mask.
type redactor struct {
	text   string
	format format
	masked []byte
}

func (r *redactor) run() string {
	r.scan()
	r.maskGenerated()
	if r.masked == nil {
		return r.text
	}
	return string(r.masked)
}

// mask hides a range, widened to whole characters.
func (r *redactor) mask(start, end int) {
	if start >= end {
		return
	}
	if r.masked == nil {
		r.masked = []byte(r.text)
	}
	for end < len(r.text) && isContinuation(r.text[end]) {
		end++
	}
	for start > 0 && isContinuation(r.text[start]) {
		start--
	}
	for i := start; i < end; i++ {
		if !isLineEnd(r.masked[i]) {
			r.masked[i] = maskByte
		}
	}
}

func (r *redactor) isMasked(at int) bool { return r.masked != nil && r.masked[at] != r.text[at] }

// ahead returns the text within reach from an offset on.
func (r *redactor) ahead(at int) string {
	return r.text[min(len(r.text), at):min(len(r.text), at+reach)]
}

// restOfLine returns what is within reach from an offset to the end of its line.
func (r *redactor) restOfLine(at int) string {
	line, _, _ := strings.Cut(r.ahead(at), "\n")
	return strings.TrimSuffix(line, "\r")
}

// lineBefore returns what is within reach from the start of a line to an offset.
func (r *redactor) lineBefore(at int) string {
	text := r.text[max(0, at-reach):at]
	return text[strings.LastIndexByte(text, '\n')+1:]
}

// skip returns the first offset from at on whose byte is not in set.
func (r *redactor) skip(at int, set string) int {
	text := r.ahead(at)
	return at + len(text) - len(strings.TrimLeft(text, set))
}
