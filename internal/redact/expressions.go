package redact

import (
	"regexp"
	"strings"
)

// maskValue masks a value if it and its name weigh enough. In a template it
// masks only the default.
func (r *redactor) maskValue(start, end int, w weight) (masked bool) {
	value := r.text[start:end]
	if w+weighValue(value) >= enough || w == strong && r.isLazyPassword(start, value) {
		r.mask(start, end)
		return true
	}
	if variable, ok := strings.CutPrefix(value, "${"); ok {
		variable = variable[:min(len(variable), reach)]
		r.maskShellDefault(start+len("${")+spanOf(variable, func(b byte) bool { return isWordByte(b) || b == '.' }), w)
	}
	if hasPrefixIn(value, "${<") {
		if match := templateDefault.FindStringSubmatchIndex(value[:min(len(value), reach)]); match != nil && w+weighValue(value[match[2]:match[3]]) >= enough {
			r.mask(start+match[2], start+match[3])
		}
	}
	return false
}

// isLazyPassword recognises `password: db_password` in configuration, which has
// no variable that the value could be the name of.
func (r *redactor) isLazyPassword(start int, value string) bool {
	return r.format == data && strings.Contains(value, "pass") && strings.ContainsAny(value, "_-") && !isPlaceholder(value) &&
		consistsOf(value, func(b byte) bool { return isLower(b) || b == '_' || b == '-' }) && strings.Contains(strings.ToLower(r.lineBefore(start)), "pass")
}

var templateDefault = regexp.MustCompile(`(?:\|\||\bor|\bdefault|\bd)[ (]+["']([^"']+)["']`)

// maskShellDefault masks the default of ${NAME:-default}, or of Spring's
// ${name:default}, given the end of the name. It reports whether there is one.
func (r *redactor) maskShellDefault(at int, w weight) bool {
	rest := r.restOfLine(at)
	length := strings.IndexByte(rest, '}')
	if length < 0 || !hasPrefixIn(rest, ":-=") {
		return false
	}
	value := strings.TrimPrefix(rest[:length], ":")
	if hasPrefixIn(value, "-=") {
		value = value[1:]
	}
	if bare := strings.Trim(value, quotes); !hasPrefixIn(value, "?+$") && w+weighValue(bare) >= enough {
		start := r.skip(at+length-len(value), quotes)
		r.mask(start, start+len(bare))
	}
	return true
}

// A literal is the content of a string, and the offset after its closing quote.
type literal struct{ start, end, after int }

// literalAt reads the string whose opening quote is at an offset. The quote may
// be escaped, as in JSON within a string.
func (r *redactor) literalAt(at int) (l literal, closed bool) {
	closer := r.text[at : at+1]
	l.start = at + 1
	if triple := r.text[at:min(len(r.text), at+3)]; strings.Count(triple, closer) == 3 {
		closer, l.start = triple, at+3
	} else if at > 0 && r.text[at-1] == '\\' {
		closer = r.text[at-1 : at+1]
	}
	for i := l.start; i < len(r.text) && r.text[i] != '\n'; i++ {
		if r.text[i] == closer[0] && strings.HasPrefix(r.text[i:], closer) {
			return literal{l.start, i, i + len(closer)}, true
		}
		if r.text[i] == '\\' && !strings.HasPrefix(r.text[i+1:], closer[1:]+`\`) || strings.HasPrefix(r.text[i:], `\\`) && len(closer) == 1 {
			i++
		}
	}
	return l, false
}

func (r *redactor) maskLiteral(at int, w weight) {
	if l, closed := r.literalAt(at); closed {
		r.maskValue(l.start, l.end, w)
	}
}

// maskExpression masks the literals in the expression that is given to a name.
// One that is the expression's value, or its fallback, has the name's whole
// weight. Any other must look like a password.
func (r *redactor) maskExpression(start int, w weight) {
	from, continues := start, false
	r.eachLiteral(start, false, func(quote int, l literal) {
		lead := strings.Trim(r.text[from:quote], whitespace+`\`)
		switch {
		case strings.HasPrefix(r.text[l.after:], " =>"): // a key
			continues = false
		case continues && strings.Trim(lead, "+.&") == "":
			r.mask(l.start, l.end)
		case from == start && strings.Trim(lead, "( ") == "", isDirect(lead), from == start && isStringPrefix(lead):
			continues = r.maskValue(l.start, l.end, w)
		case hasPrefixIn(r.text[l.after:], ":"):
			continues = false
		default:
			continues = r.maskValue(l.start, l.end, weightUnder(r.text[max(start, quote-reach/4):quote], min(w, medium)))
		}
		from = l.after
	})
}

// weightUnder lowers a weight for a literal that has a label of its own, as in
// {user: "…"}. If the label is telling, it gets its own turn.
func weightUnder(lead string, w weight) weight {
	label := strings.TrimRight(lead, whitespace+`\`)
	if !hasSuffixIn(label, ":=>") || strings.HasSuffix(label, " :") || strings.HasSuffix(label, "\t:") || strings.HasSuffix(label, "==") {
		return w
	}
	all := words(suffixOf(strings.TrimRight(label, ":=> "+quotes), isWordByte))
	switch {
	case len(all) == 0 || all[0] == "with":
		return w
	case aspects[all[len(all)-1]]:
		return none
	}
	return weak
}

// conversions pass their argument on as the value, or make it the default.
var conversions = set(`byte bytes string str some ptr from of secretstr secretstring default defaultvalue
	unwrap_or unwrap_or_else orelse getorelse or_else equals else or`)

// isDirect reports whether the code before a literal makes it the value.
func isDirect(lead string) bool {
	if strings.HasSuffix(lead, "||") {
		return true
	}
	lead = strings.TrimRight(lead, " (|_")
	if hasSuffixIn(lead, "=:") && !strings.HasSuffix(lead, "?:") {
		lead = strings.TrimRight(lead, "=: ")
	}
	return strings.HasSuffix(lead, "??") || strings.HasSuffix(lead, "?:") || conversions[strings.ToLower(suffixOf(lead, isWordByte))]
}

// isStringPrefix recognises the b of b"…", and its like in other languages.
func isStringPrefix(lead string) bool {
	return len(lead) <= 2 && strings.Trim(lead, "bBrRuUfLN8@#$") == ""
}

// eachLiteral visits the strings of the expression at start, or of all the
// arguments up to a closing bracket.
func (r *redactor) eachLiteral(start int, arguments bool, visit func(quote int, l literal)) {
	depth, last := 0, byte('=')
	for at := start; at < min(len(r.text), start+2*reach); at++ {
		b := r.text[at]
		switch {
		case isIn(b, quotes):
			l, closed := r.literalAt(at)
			if !closed {
				return
			}
			visit(at, l)
			at = l.after - 1
		case isIn(b, "([{"):
			if b == '{' && depth == 0 && last != '=' {
				return // a body
			}
			depth++
		case isIn(b, ")]}"):
			if depth--; depth < 0 {
				return
			}
		case b == ';', b == '#' && last != 'r' && !hasPrefixIn(r.text[at+1:], quotes), strings.HasPrefix(r.text[at:], "//"):
			return
		case depth > 0 || arguments:
		case b == ',', b == '=' && isWordByte(r.text[max(at, 1)-1]) && at > start: // the next argument or attribute
			return
		case b == '\n' && !isIn(last, `=+|?:\`) && !hasPrefixIn(r.text[r.skip(at, whitespace):], "|?:.+"):
			return
		}
		if isVisible(b) {
			last = b
		}
	}
}
