package redact

import (
	"regexp"
	"strings"
)

var (
	// typed matches a declaration's type, up to its =.
	typed = regexp.MustCompile(`^(?:\s*:\s*[\w&\[*][\w&'\[\]<>?|.*: ]{0,40}?| +(?:string|\[\]byte|(?i:as string|n?varchar2?\(\w+\)|text)))\s*(:?=)[^=>]`)
	// property matches C#'s accessors, and getter the head of a function that returns at once.
	property = regexp.MustCompile(`^\s*\{ *get;[\w ;]*\}\s*=`)
	getter   = regexp.MustCompile(`^\((?:self)?\)[\w :>&'-]{0,24}(?:[{:]\s*return |=>? )`)
	// fallback matches what leads from a name that is looked up to the value used in its absence.
	fallback = regexp.MustCompile(`^[)\]]*\s*(\|\||\?\?|\?:|or\b|//|\| *default\(|\{|\.\w+\((\|_?\|)?)\s*["']`)
	inserted = regexp.MustCompile(`^[\w\s,"'` + "`" + `]*\)\s*(?i:values)\s*\(`)
)

var operators = []string{"===", "!==", "||=", "??=", "::=", "==", "!=", ":=", "?=", "+=", "=>", "<-", "=", ":"}

// maskGiven goes by what follows a name.
func (r *redactor) maskGiven(n name) {
	if strings.HasSuffix(n.lead, "${") && r.maskShellDefault(n.end, n.weight) || r.maskElement(n) {
		return
	}
	r.maskComparedBefore(n)
	at := n.end
	if n.quoted {
		at = r.skip(at, `\`) + 1
	}
	at = r.skipSubscript(r.skip(at, "]*"))
	next := r.skip(at, blanks)
	rest := r.ahead(next)
	if match := r.matchDeclaration(at); match > 0 {
		r.maskExpression(match, n.weight)
		return
	}
	for _, operator := range operators {
		if strings.HasPrefix(rest, operator) && !strings.HasPrefix(rest, "::") || strings.HasPrefix(rest, "::=") && operator == "::=" {
			r.maskAssigned(n, operator, next+len(operator))
			return
		}
	}
	if n.quoted || isLabelled(n.lead) {
		r.maskRecord(n, at, false)
	}
	switch {
	case hasPrefixIn(r.text[at:], "(") && !n.quoted:
		r.maskArguments(at+1, n.weight)
	case hasPrefixIn(rest, ",") && (n.quoted || hasSuffixIn(n.lead, ":{") || isCapitals(suffixOf(n.text, isWordByte))):
		r.maskPaired(n, next+1)
	case next > at && !n.quoted, hasPrefixIn(n.text, "-"):
		r.maskAfterBlank(n, at)
	case next > at && hasPrefixIn(rest, quotes): // setx "PASSWORD" "…"
		r.maskLiteral(next, min(n.weight, medium))
	}
	if !hasPrefixIn(rest, ")]|?o/{.,") {
		return
	}
	if match := fallback.FindStringSubmatch(r.ahead(at)); match != nil {
		w := n.weight
		if hasPrefixIn(match[1], "{/") && !hasPrefixIn(r.text[at:], "{") || hasPrefixIn(match[1], ".") && !isDirect(match[1]) {
			w = min(w, medium)
		}
		r.maskLiteral(at+len(match[0])-1, w)
	} else if hasPrefixIn(rest, ",)") && n.weight == strong {
		if match := inserted.FindString(rest); match != "" {
			r.maskArguments(next+len(match), medium)
		}
	}
}

// skipSubscript passes the size of a C array, and the mark of an optional member.
func (r *redactor) skipSubscript(at int) int {
	rest := r.ahead(at)
	if inner := strings.TrimPrefix(rest, "["); inner != rest && hasPrefixIn(inner[spanOf(inner, isWordByte):], "]") {
		return at + spanOf(inner, isWordByte) + len("[]")
	}
	if strings.HasPrefix(rest, "?:") {
		return at + 1
	}
	return at
}

// matchDeclaration returns where the value of a typed declaration starts, or 0.
func (r *redactor) matchDeclaration(at int) int {
	rest := r.ahead(at)
	switch {
	case r.format == data:
	case hasPrefixIn(rest, "("):
		if match := getter.FindString(rest); match != "" {
			return at + len(match)
		}
	case hasPrefixIn(rest, " :") && strings.Contains(r.restOfLine(at), "="):
		if match := typed.FindStringSubmatchIndex(rest); match != nil && hasPrefixIn(rest[match[3]:], blanks+quotes+"\r\n") {
			return at + match[3]
		}
		if match := property.FindString(rest); match != "" {
			return at + len(match)
		}
	}
	return 0
}

// bracketed matches the strings of Lua, Perl and Ruby that have no quotes.
var bracketed = regexp.MustCompile(`^(?:\[\[|qq?[{(]|%[qQ][{(])([^\s"',]+?)(?:\]\]|[})]);?$`)

// maskAssigned masks the value after an operator that ends at at.
func (r *redactor) maskAssigned(n name, operator string, at int) {
	if strings.HasPrefix(r.text[at:], "** ") { // Markdown's **Password:**
		at += len("**")
	}
	start := r.skip(at, blanks)
	rest := r.restOfLine(start)
	switch {
	case operator == ":" && !n.quoted && hasSuffixIn(n.lead, "?") || n.quoted && strings.HasSuffix(strings.TrimRight(n.lead, quotes+blanks), "?"):
		// a branch of a conditional
	case opensBlock(rest):
		r.maskBlock(n, start)
	case rest == "" || rest == `\`:
		r.maskBelow(n, operator, start+len(rest))
	case bracketed.MatchString(rest):
		inner := bracketed.FindStringSubmatchIndex(rest)
		r.maskValue(start+inner[2], start+inner[3], n.weight)
	case hasPrefixIn(rest, "{") && !strings.HasPrefix(rest, "{{") && start > at:
		r.maskRecord(n, start, true)
		r.maskExpression(start, min(n.weight, medium))
	case hasPrefixIn(strings.TrimPrefix(rest, `\`), quotes):
		r.maskExpression(start, n.weight)
	case !r.maskBare(n, operator, start):
		r.maskExpression(start, n.weight)
	}
}

// setters take a name and then its value, or the value to use in its absence.
var setters = set("define set setenv put putenv getenv env environ default property fetch config option setopt attribute add")

// maskPaired masks the second of ("DB_PASSWORD", "…"). Unless the call or the
// name says that it is a value, it may as well be the next of a list of names.
func (r *redactor) maskPaired(n name, at int) {
	start := r.skip(at, whitespace)
	if hasPrefixIn(r.text[start:], quotes) {
		if l, closed := r.literalAt(start); closed && hasPrefixIn(r.text[l.after:], ":") { // the next member of an object
			return
		}
	}
	call, isFirst := strings.CutSuffix(strings.TrimRight(r.text[max(0, n.start-reach/2):n.start], quotes+whitespace+":"), "(")
	callee := suffixOf(call, isNameByte)
	isSetter := isFirst && (hasWordIn(callee, setters) || callee != "" && n.quoted && isCapitals(n.text)) && !hasPrefixIn(n.text, "-")
	isSetter = isSetter || hasSuffixIn(n.lead, "{") // Erlang's tuple
	isOption := hasPrefixIn(n.text, "-") && !isFirst
	if next := r.ahead(start + 1); !isSetter && !isOption || hasPrefixIn(next, "-") {
		n.weight = min(n.weight, medium)
	}
	r.maskExpression(start, n.weight)
}

var comparedBefore = regexp.MustCompile(`["']([^"']+)["'](?:\.equals\(| ?[=!]==? ?)\$?$`)

// maskComparedBefore masks the literal of "…".equals(password).
func (r *redactor) maskComparedBefore(n name) {
	if end := strings.TrimRight(n.lead, " $"); strings.HasSuffix(end, "==") || strings.HasSuffix(end, "equals(") {
		if match := comparedBefore.FindStringSubmatchIndex(n.lead); match != nil {
			line := n.start - len(n.lead)
			r.maskValue(line+match[2], line+match[3], n.weight)
		}
	}
}
