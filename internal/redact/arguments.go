package redact

import "strings"

// checks take literals that are to be compared or shown, and not to log in with.
var checks = set(`assert equal equals eq expect test check verify match contains has replace format printf sprintf errorf fatalf
	log hash digest sum md sha commit checkout path join`)

// maskUnnamed masks a literal that is passed to a function whose name says
// nothing, as in FTP("host", "me", "…"). With no name to go by, the value must
// be a password beyond doubt, or look like one and follow what may be a user.
func (r *redactor) maskUnnamed(start, end int) int {
	const longest = 64
	rest := r.text[end:min(len(r.text), end+longest)]
	value := rest[:spanOf(rest, isPasswordByte)]
	if len(value) < shortestPassword || !hasPrefixIn(rest[len(value):], r.text[end-1:end]) || !strings.ContainsAny(value, digits) {
		return end
	}
	lead := r.lineBefore(start + 1)
	callee, earlier, isCall := enclosingCall(lead)
	if !isCall || hasWordIn(callee, checks) {
		return end
	}
	user := strings.TrimSuffix(earlier, ",")
	followsUser := hasSuffixIn(user, quotes) && mayBeUser(suffixOf(user[:len(user)-1], func(b byte) bool { return !isIn(b, quotes) }))
	isPassword := consistsOf(value, isAlnum) && weighValue(value) >= medium && (len(suffixOf(value, isDigit)) >= 2 || changesIn(value) >= 3)
	if hasHumanSigns(value) || earlier != "" && isPlainlyPassword(value) || followsUser && isPassword {
		r.mask(end, end+len(value))
	}
	return end
}

// maskAroundSign masks a word such as Winter!2024 wherever it stands, but in a
// program only as a whole literal.
func (r *redactor) maskAroundSign(at int) {
	const longest = 32
	if at == 0 || !isAlnum(r.text[at-1]) {
		return
	}
	start := at - len(suffixOf(r.text[max(0, at-longest):at], isPasswordByte))
	end := at + spanOf(r.text[at:min(len(r.text), at+longest)], isPasswordByte)
	word, before, after := r.text[start:end], r.text[:start], r.text[end:]
	isQuoted := hasSuffixIn(before, `"'`) && hasPrefixIn(after, `"'`)
	isBare := r.format != source && hasSuffixIn(before, blanks+":=`") && (after == "" || hasPrefixIn(after, whitespace+"`"))
	endsSentence := strings.IndexByte(word, '!') == len(word)-1 && len(suffixOf(word[:len(word)-1], isDigit)) < 2
	if (isQuoted || isBare) && !endsSentence && hasHumanSigns(word) && (isUpper(word[0]) || len(suffixOf(word, isDigit)) > 3) {
		r.mask(start, end)
	}
}

// enclosingCall returns the function whose arguments a line ends in, and those so far.
func enclosingCall(line string) (callee, arguments string, found bool) {
	depth := 0
	for at := len(line) - 1; at >= 0; at-- {
		switch {
		case isIn(line[at], ")]}"):
			depth++
		case !isIn(line[at], "([{"):
		case depth > 0:
			depth--
		default:
			callee = suffixOf(line[:at], isNameByte)
			return callee, line[at+1:], line[at] == '(' && callee != ""
		}
	}
	return "", "", false
}

func mayBeUser(text string) bool {
	return len(text) >= 2 && isLetter(text[0]) && count(text, isDigit) <= 2 && consistsOf(text, func(b byte) bool { return isNameByte(b) || b == '@' })
}

// maskAfterUser masks the password of ("admin", "…") and {"admin": "…"}.
func (r *redactor) maskAfterUser(_, end int) int {
	if at := r.skip(end, ",: "); at > end && hasPrefixIn(r.text[at:], quotes) {
		r.maskLiteral(at, medium)
	}
	return end
}

// maskArguments masks the literals among a call's arguments. The first of
// several is more often a user, a host or a key's name.
func (r *redactor) maskArguments(start int, w weight) {
	isFirst := true
	r.eachLiteral(start, true, func(quote int, l literal) {
		lead := r.text[max(start, quote-reach/4):quote]
		switch isOnly := hasPrefixIn(r.text[l.after:], ")"); {
		case hasPrefixIn(r.text[l.after:], ":"):
		case isFirst && quote == start && isOnly && hasWordIn(suffixOf(r.lineBefore(start-1), isWordByte), getters):
			r.maskValue(l.start, l.end, weak)
		case isFirst && quote == start && isOnly:
			r.maskValue(l.start, l.end, w)
		case isFirst && quote == start && w < strong:
			r.maskValue(l.start, l.end, weak)
		default:
			r.maskValue(l.start, l.end, weightUnder(lead, medium))
		}
		isFirst = false
	})
}

// getters take the name of a credential.
var getters = set("get read load fetch find lookup delete remove has prompt ask require")
