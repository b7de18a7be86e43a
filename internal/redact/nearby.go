package redact

import "strings"

// loginCalls end the names of functions that take a password among their arguments.
var loginCalls = []string{"login", "authenticate", "connect", "getconnection"}

// maskNearby masks values that are not assigned to a telling name, but stand
// near one or give themselves away. The evidence is weaker, so none is a plain word.
func (r *redactor) maskNearby() {
	r.each(`"`, r.maskLiteral)
	r.each("'", r.maskLiteral)
	for _, lead := range []string{"--", "ENV "} {
		r.each(lead, r.maskAfterBlank)
	}
	for _, lead := range []string{"PASSWORD '", "IDENTIFIED BY '"} {
		r.each(lead, func(after int) int {
			end, _ := r.maskQuoted(after-1, plainlySecret)
			return end
		})
	}
	r.each("-u ", r.maskLogin)
	r.each("--user ", r.maskLogin)
	r.each("@tcp(", func(after int) int {
		const longestLogin = 128
		from := max(0, after-longestLogin)
		r.maskLogin(from + strings.LastIndexAny(r.text[from:after], quotes+" \t\n=") + 1)
		return after
	})
}

// isPasswordLike needs a digit, and none of the signs of a name, a path or a sentence.
func isPasswordLike(value string) bool {
	return isBarePassword(value) && isLetter(value[0]) && !strings.ContainsAny(value, " /-=%\\") && !isPlaceholder(value) || isRandom(value)
}

func (r *redactor) maskLiteral(after int) int {
	if hasSuffixIn(r.text[:after-1], "(") {
		r.maskArguments(after)
	}
	return r.maskGenerated(after)
}

// maskArguments looks at the literals that open a call, as in setPassword("…"),
// login("me", "…") and getenv("DB_PASSWORD", "…").
func (r *redactor) maskArguments(after int) {
	callee := nameBefore(strings.TrimSuffix(r.text[:after-2], "="))
	level := sensitivityOf(callee)
	for _, ending := range loginCalls {
		if len(callee) >= len(ending) && strings.EqualFold(callee[len(callee)-len(ending):], ending) {
			level = maybeSecret
		}
	}
	const mostArguments = 4
	for at, position := after-1, 0; position < mostArguments && hasPrefixIn(r.text[at:], quotes); position++ {
		rest := r.text[at+1 : min(len(r.text), at+longestArgument)]
		value, _, closed := strings.Cut(rest, r.text[at:at+1])
		if !closed {
			break
		}
		// A first argument is more often a user, a host or a lexer's token.
		if level != harmless && (isRandom(value) || (level == plainlySecret || position > 0) && isPasswordLike(value)) {
			r.mask(at+1, at+1+len(value))
		} else if position == 0 && !strings.Contains(value, " ") {
			level = max(level, sensitivityOf(value))
		}
		at += len(value) + 2
		at += spanOf(r.text[at:], func(b byte) bool { return b == ',' || b == ' ' })
	}
}

const longestArgument = 200

// maskGenerated masks a whole literal that has the length and the alphabet of a
// key. Hexadecimal and base64 with its signs are left, as hashes are written so.
func (r *redactor) maskGenerated(start int) int {
	const shortest, longest = 32, 64
	end := start + spanOf(r.text[start:], isAlnum)
	value := r.text[start:end]
	if len(value) >= shortest && len(value) <= longest && strings.HasPrefix(r.text[end:], r.text[start-1:start]) && isScrambled(value) {
		r.mask(start, end)
	}
	return end
}

// isScrambled reports whether both cases and digits are mixed as by chance,
// where a name in camel case has far more small letters than capitals.
func isScrambled(text string) bool {
	changes, small := 0, 0
	for i := 1; i < len(text); i++ {
		if isDigit(text[i]) != isDigit(text[i-1]) || isUpper(text[i]) != isUpper(text[i-1]) {
			changes++
		}
		if isLower(text[i]) {
			small++
		}
	}
	isBeyondHex := strings.ContainsAny(text, "ghijklmnopqrstuvwxyz") && strings.ContainsAny(text, "GHIJKLMNOPQRSTUVWXYZ")
	return isBeyondHex && changes*5 >= len(text)*2 && small*8 < len(text)*5
}

// maskAfterBlank masks the value in `--password hunter2` and `ENV PASSWORD hunter2`.
func (r *redactor) maskAfterBlank(start int) int {
	end := start + spanOf(r.text[start:], func(b byte) bool { return isAlnum(b) || b == '_' || b == '-' })
	level := sensitivityOf(r.text[start:end])
	if level == harmless || !strings.HasPrefix(r.text[end:], " ") {
		return end
	}
	if end, quoted := r.maskQuoted(end+1, level); quoted {
		return end
	}
	return r.maskBareCode(end+1, level)
}

// maskLogin masks the password of user:password, as curl and MySQL's drivers take it.
func (r *redactor) maskLogin(start int) int {
	start += spanOf(r.text[start:min(len(r.text), start+1)], func(b byte) bool { return b == '"' || b == '\'' })
	login, end := r.bareValue(start)
	login, _, isAddress := strings.Cut(login, "@tcp(")
	user, password, _ := strings.Cut(login, ":")
	if isPasswordLike(password) || isAddress && isSecretValue(password, plainlySecret) {
		r.mask(start+len(user)+1, start+len(login))
	}
	return end
}
