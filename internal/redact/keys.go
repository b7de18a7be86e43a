package redact

import (
	"encoding/base64"
	"regexp"
	"strings"
)

// maskPrivateKey masks the base64 after a PEM header, however the source
// quotes, escapes or indents it. Code that only mentions a header has none.
func (r *redactor) maskPrivateKey(start, end int) int {
	const longestLead = len("-----BEGIN SSH2 ENCRYPTED ")
	if !strings.Contains(r.text[max(0, start-longestLead):start], "BEGIN ") {
		return end
	}
	return r.maskKeyBody(end + spanOf(r.ahead(end), func(b byte) bool { return isUpper(b) || b == ' ' }))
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

// maskEncodedKey masks a PEM file that is itself in base64, unless it is public.
func (r *redactor) maskEncodedKey(start, end int) int {
	const headerLength = 48
	end += spanOf(r.text[end:], isBase64)
	header, _ := base64.StdEncoding.DecodeString(r.text[start:min(end, start+headerLength)]) // what it could decode will do
	if strings.Contains(string(header), "PRIVATE") {
		r.mask(start, end)
	}
	return end
}

var privateMember = regexp.MustCompile(`\b(?:d|p|q|dp|dq|qi|k)["']?\s*:\s*["']([\w-]{20,})`)

// maskWebKeys masks the private members of all JSON Web Keys in the text.
func (r *redactor) maskWebKeys(_, _ int) int {
	for _, match := range privateMember.FindAllStringSubmatchIndex(r.text, -1) {
		r.mask(match[2], match[3])
	}
	return len(r.text)
}
