// Package redact tells which files hold only credentials, and masks the
// credentials in all other text.
package redact

import (
	"strings"
)

const maskByte = '*'

// Text masks keys, tokens, passwords, the bodies of private keys and the
// credentials in URLs with asterisks. The result has the same length and the
// same line ends as text.
func Text(text string) string { return redact(text, false) }

// File is Text for the content of a file. In a configuration file it also masks
// bare passwords that Text could not tell from code.
func File(path, text string) string { return redact(text, isConfiguration(path)) }

// A redactor copies its text only once there is something to mask.
type redactor struct {
	text          string
	configuration bool // bare values are data, not code
	masked        []byte
}

func redact(text string, configuration bool) string {
	r := redactor{text: text, configuration: configuration}
	r.maskPrivateKeys()
	r.maskURLCredentials()
	r.maskKnownTokens()
	r.maskAssignments()
	r.maskNearby()
	if r.masked == nil {
		return text
	}
	return string(r.masked)
}

// mask hides a range, whose ends must be at character boundaries.
func (r *redactor) mask(start, end int) {
	if r.masked == nil {
		r.masked = []byte(r.text)
	}
	for i := start; i < end; i++ {
		if r.masked[i] != '\n' && r.masked[i] != '\r' {
			r.masked[i] = maskByte
		}
	}
}

// each calls visit with the offset after each occurrence of marker. The search
// goes on from the offset that visit returns.
func (r *redactor) each(marker string, visit func(after int) int) {
	for at := 0; ; {
		found := strings.Index(r.text[at:], marker)
		if found < 0 {
			return
		}
		at = visit(at + found + len(marker))
	}
}

// maskPrivateKeys masks the base64 after each PEM header, however the source
// quotes, escapes or indents it. Code that only mentions a header has none.
func (r *redactor) maskPrivateKeys() {
	const longestLabel = len("-----BEGIN SSH2 ENCRYPTED PRIVATE KEY")
	for _, label := range []string{"PRIVATE KEY", "TESTING KEY"} {
		r.each(label, func(after int) int {
			if !strings.Contains(r.text[max(0, after-longestLabel):after], "BEGIN ") {
				return after
			}
			return r.maskKeyBody(after + spanOf(r.text[after:], func(b byte) bool { return isUpper(b) || b == ' ' }))
		})
	}
}

func (r *redactor) maskKeyBody(at int) int {
	const (
		shortestLine = 32
		longestGap   = 200 // room for headers such as Proc-Type, or deep indentation
	)
	last, inBody := at, false
	for at < len(r.text) && at-last < longestGap {
		if r.text[at] == '\\' {
			at += 2
			continue
		}
		length := spanOf(r.text[at:], isBase64)
		run := r.text[at : at+length]
		switch {
		case run == "END" && r.text[at-1] <= '-':
			if inBody {
				r.maskShortRuns(last, at)
			}
			return at
		case length >= shortestLine && (inBody || !isWordy(run)):
			r.mask(at, at+length)
			last, inBody = at+length, true
		}
		at += max(length, 1)
	}
	return last
}

// maskShortRuns masks the last line of a key, which may be of any length.
func (r *redactor) maskShortRuns(start, end int) {
	for at := start; at < end; at++ {
		if r.text[at] == '\\' {
			at++
		} else if length := spanOf(r.text[at:end], isBase64); length > 1 {
			r.mask(at, at+length)
			at += length - 1
		}
	}
}

func isBase64(b byte) bool { return isAlnum(b) || b == '+' || b == '/' || b == '=' }

// maskURLCredentials masks the password of scheme://user:password@host, or a
// token that stands alone before the @.
func (r *redactor) maskURLCredentials() {
	r.each("://", func(start int) int {
		authority := r.text[start:]
		authority = authority[:spanOf(authority, func(b byte) bool { return b > ' ' && strings.IndexByte("/\"'`<>\\,", b) < 0 })]
		end := strings.LastIndexByte(authority, '@')
		if end < 0 {
			return start
		}
		user, password, hasPassword := strings.Cut(authority[:end], ":")
		if isRandom(user) {
			r.mask(start, start+len(user))
		}
		if hasPassword && password != "" && !isPlaceholder(password) {
			r.mask(start+len(user)+1, start+end)
		}
		return start + end
	})
}
