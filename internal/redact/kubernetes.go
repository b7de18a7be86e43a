package redact

import (
	"regexp"
	"strings"
)

var (
	secretKind = regexp.MustCompile(`^\\?"?:? *\\?["']?Secret\\?["']?(\s|,|\}|$)`)
	secretData = regexp.MustCompile(`\b(?:data|stringData|binaryData)\\?"?: *`)
	flowValue  = regexp.MustCompile(`: *\\?["']?([^\s"'\\,{}]+)`)
)

// maskSecretData masks every value of a Kubernetes Secret, whatever its key. It
// reads the whole document, as the data may come before the kind.
func (r *redactor) maskSecretData(start, end int) int {
	if !secretKind.MatchString(r.ahead(end)) {
		return end
	}
	// The next turn starts after this document, and so looks back no further than its end.
	from, to := strings.LastIndex(r.text[:start], "\n---")+1, len(r.text)
	if length := strings.Index(r.text[end:], "\n---"); length >= 0 {
		to = end + length
	}
	done := from
	for _, match := range secretData.FindAllStringIndex(r.text[from:to], -1) {
		key, value := from+match[0], from+match[1]
		if key < done || !r.isInSecret(key, value) {
			continue
		}
		if rest := r.restOfLine(value); hasPrefixIn(rest, "{") && len(rest) > 1 && rest[1] != '{' {
			done = r.maskFlowValues(value)
		} else if strings.Trim(rest, "{ ") == "" || hasPrefixIn(rest, "#") {
			done = r.maskBlockValues(value, len(strings.TrimSuffix(r.lineBefore(key), `"`)))
		}
	}
	return to
}

var kindKey = regexp.MustCompile(`^(- )?"?kind"?:`)

// isInSecret tells a Secret's data from that of a ConfigMap in the same list, or
// in a document that only refers to a Secret. If it finds no kind beside the
// data, it takes it for a Secret's.
func (r *redactor) isInSecret(key, value int) bool {
	column := len(strings.TrimSuffix(r.lineBefore(key), `"`))
	isSecret := func(line string) (yes, known bool) {
		if indentOf(line) != column || !kindKey.MatchString(strings.TrimLeft(line, blanks)) {
			return false, false
		}
		return strings.HasSuffix(strings.TrimRight(line, whitespace+quotes+","), "Secret") && !strings.Contains(line, "lSecret"), true
	}
	above := strings.Split(r.text[max(0, key-recordReach):key], "\n")
	for at := len(above) - 1; at >= 0 && !strings.HasPrefix(above[at], "---"); at-- {
		if yes, known := isSecret(above[at]); known {
			return yes
		}
		if lead := len(above[at]) - len(strings.TrimLeft(above[at], blanks)); lead < column && strings.TrimSpace(above[at]) != "" {
			break
		}
	}
	for line := range strings.Lines(r.text[value:min(len(r.text), value+recordReach)]) {
		if yes, known := isSecret(line); known || strings.HasPrefix(line, "---") {
			return yes || !known
		}
	}
	return true
}

func (r *redactor) maskFlowValues(start int) (end int) {
	values, _, _ := strings.Cut(r.text[start:], "}")
	for _, match := range flowValue.FindAllStringSubmatchIndex(values, -1) {
		r.maskUnlessTemplate(start+match[2], start+match[3])
	}
	return start + len(values)
}

func (r *redactor) maskBlockValues(at, column int) (end int) {
	keyColumn := -1
	for start, line := range r.linesBelow(at, column) {
		at = start + spanOf(r.text[start:], func(b byte) bool { return !isLineEnd(b) })
		indent := len(r.lineBefore(start))
		if hasPrefixIn(line, "#") || strings.HasPrefix(line, "{{") {
			continue
		}
		if keyColumn < 0 || indent <= keyColumn {
			key, _, _ := strings.Cut(line, ":")
			keyColumn, start = indent, min(at, r.skip(start+len(key)+1, blanks))
		}
		if value := strings.TrimRight(r.text[start:at], blanks+","); !opensBlock(value) {
			inner := strings.Trim(value, `"'`)
			start = r.skip(start, `"'`)
			r.maskUnlessTemplate(start, min(at, start+len(inner)))
		}
	}
	return at
}

func (r *redactor) maskUnlessTemplate(start, end int) {
	if start >= end {
		return
	}
	if value := r.text[start:end]; !strings.Contains(value, "{{") && !hasPrefixIn(value, "$<") && (r.format != source || !strings.ContainsAny(value, "(.")) {
		r.mask(start, end)
	}
}

// maskLiterals masks the values that Kustomize makes a Secret of.
func (r *redactor) maskLiterals(start, end int) int {
	for at, line := range r.linesBelow(end, len(r.lineBefore(start))) {
		if key, value, ok := strings.Cut(line, "="); ok && strings.HasPrefix(key, "- ") && !strings.Contains(value, "/") {
			r.maskUnlessTemplate(at+len(key)+1, at+len(key)+1+len(strings.TrimRight(value, quotes)))
		}
		end = at
	}
	return end
}
