package redact

import (
	"path"
	"slices"
	"strings"
)

const (
	longestValue = 4096
	brackets     = "()[]{}<>"
	quotes       = "\"'`"
)

var configurationExtensions = set(".yml .yaml .ini .cfg .conf .cnf .config .properties .env")

func isConfiguration(filePath string) bool {
	name := path.Base(strings.ToLower(filePath))
	return configurationExtensions[path.Ext(name)] || isDotenv(name)
}

// maskAssignments masks the values given to names that suggest a credential.
func (r *redactor) maskAssignments() {
	r.each("=", r.maskAssigned)
	r.each(":", r.maskAssigned)
	r.each("Bearer ", r.maskAuthorization)
	r.each("Basic ", r.maskAuthorization)
	r.each("#define ", r.maskDefine)
	r.each("</", r.maskElement)
}

// maskAssigned looks at the = or : that ends at after.
func (r *redactor) maskAssigned(after int) int {
	name := nameBefore(r.text[:after-1])
	level := sensitivityOf(name)
	if r.text[after-1] == '=' && level == harmless && stringTypes[name] {
		name = nameBeforeType(r.text[:after-1], name)
		level = sensitivityOf(name)
	}
	if name == "value" {
		level = sensitivityOf(nameOfPair(r.text[:after-1]))
	}
	if level == harmless || isPassedTest(r.text, after) {
		return after
	}
	start := after + spanOf(r.text[after:], func(b byte) bool { return b == '=' || b == '>' })
	start += spanOf(r.text[start:], isBlank)
	if end, quoted := r.maskQuoted(start, level); quoted {
		return end
	}
	if end, wrapped := r.maskWrapped(start, level); wrapped {
		return end
	}
	before := r.text[:after-1]
	switch {
	case r.configuration && level == plainlySecret && isLineKey(before):
		return r.maskRestOfLine(start)
	case r.configuration, start == after && r.text[after-1] == '=' && isDataKey(before, name):
		return r.maskBareData(start, level)
	}
	return r.maskBareCode(start, level)
}

// isPassedTest recognises a line of go test -v by the colon that ends at after.
func isPassedTest(text string, after int) bool {
	return strings.HasSuffix(text[:after], "--- PASS:") &&
		slices.ContainsFunc([]string{" Test", " Example", " Fuzz"}, func(kind string) bool { return strings.HasPrefix(text[after:], kind) })
}

// maskWrapped deals with a value that a formatter, or YAML's | or >, has put on the next line.
func (r *redactor) maskWrapped(start int, level sensitivity) (end int, wrapped bool) {
	marks := spanOf(r.text[start:], func(b byte) bool { return strings.IndexByte("|>-(\r", b) >= 0 })
	if !strings.HasPrefix(r.text[start+marks:], "\n") {
		return start, false
	}
	next := start + marks + 1
	next += spanOf(r.text[next:], isBlank)
	if r.configuration && level == plainlySecret && hasPrefixIn(r.text[start:], "|>") {
		return r.maskRestOfLine(next), true
	}
	if end = next + spanOf(r.text[next:], func(b byte) bool { return b > ' ' }); isPasswordLike(strings.Trim(r.text[next:end], quotes+",;")) {
		if end, quoted := r.maskQuoted(next, level); quoted {
			return end, true
		}
		return r.maskBareCode(next, level), true
	}
	return start, false
}

// isLineKey reports whether text ends in a line that holds just a key, which
// may be a list's item or commented out.
func isLineKey(text string) bool {
	const longestKey = 200
	text = text[max(0, len(text)-longestKey):]
	key := text[strings.LastIndexAny(text, "\r\n")+1:]
	return !strings.ContainsAny(strings.Trim(key, " \t-#;"), " =")
}

// isDataKey recognises NAME=value as a shell, a command line, a query or a
// connection string has it. Text ends just before the =.
func isDataKey(text, name string) bool {
	lead, adjacent := strings.CutSuffix(text, name)
	return adjacent && (name == strings.ToUpper(name) || strings.HasPrefix(name, "--") || hasSuffixIn(lead, ";?&"))
}

// maskQuoted deals with a string literal at start, if there is one.
func (r *redactor) maskQuoted(start int, level sensitivity) (end int, quoted bool) {
	text := r.text[start:min(len(r.text), start+longestValue)]
	for _, opener := range []string{"[]byte(", "b", "r", "u", "@", `\`} {
		text = strings.TrimPrefix(text, opener)
	}
	if text == "" || strings.IndexByte(quotes, text[0]) < 0 {
		return start, false
	}
	start = min(len(r.text), start+longestValue) - len(text) + 1
	closer := text[:1]
	if r.text[start-2] == '\\' {
		closer = `\` + closer
	}
	for i := 1; i < len(text) && text[i] != '\n'; i++ {
		if strings.HasPrefix(text[i:], closer) {
			if isSecretValue(text[1:i], level) {
				r.mask(start, start+i-1)
			}
			return start + i - 1, true
		}
		if text[i] == '\\' {
			i++
		}
	}
	return start, true
}

// maskRestOfLine masks a value that runs to the line's end, or to a comment.
func (r *redactor) maskRestOfLine(start int) int {
	line := r.text[start:]
	line = line[:spanOf(line, func(b byte) bool { return b != '\n' && b != '\r' })]
	value, _, _ := strings.Cut(line, " #")
	value = strings.TrimRight(value, " \t,")
	if len(value) >= shortestPassword && value[0] != '#' && !isPlaceholder(value) {
		r.mask(start, start+len(value))
	}
	return start + len(value)
}

func (r *redactor) bareValue(start int) (value string, end int) {
	end = start + spanOf(r.text[start:], func(b byte) bool { return b > ' ' && strings.IndexByte(quotes+`;&,\`, b) < 0 })
	return r.text[start:end], end
}

func (r *redactor) maskBareData(start int, level sensitivity) int {
	value, end := r.bareValue(start)
	if (r.configuration || !strings.ContainsAny(value, brackets)) && isSecretValue(value, level) {
		r.mask(start, end)
	}
	return end
}

// maskBareCode masks an unquoted value only if it is unlike an expression.
func (r *redactor) maskBareCode(start int, level sensitivity) int {
	value, end := r.bareValue(start)
	if isRandom(value) || level == plainlySecret && isBarePassword(value) && !hasPrefixIn(r.text[end:], ",;") {
		r.mask(start, end)
	}
	return end
}

// maskAuthorization masks the credentials after an HTTP authentication scheme.
func (r *redactor) maskAuthorization(start int) int {
	end := start + spanOf(r.text[start:], func(b byte) bool { return isBase64(b) || b == '-' || b == '_' || b == '.' })
	if value := r.text[start:end]; len(value) >= shortestBearer && !isWordy(value) || isEncodedLogin(value) {
		r.mask(start, end)
	}
	return end
}

func (r *redactor) maskDefine(start int) int {
	end := start + spanOf(r.text[start:], func(b byte) bool { return isAlnum(b) || b == '_' })
	if level := sensitivityOf(r.text[start:end]); level != harmless {
		end, _ = r.maskQuoted(end+spanOf(r.text[end:], isBlank), level)
	}
	return end
}

// maskElement masks the text of <password>…</password>, from its closing tag.
func (r *redactor) maskElement(after int) int {
	name := r.text[after:]
	name = name[:spanOf(name, func(b byte) bool { return isAlnum(b) || b == '_' || b == '-' })]
	if level := sensitivityOf(name); level != harmless {
		end := after - len("</")
		start := strings.LastIndexAny(r.text[:end], "<>\n") + 1
		if strings.HasSuffix(r.text[:start], name+">") && isSecretValue(r.text[start:end], level) {
			r.mask(start, end)
		}
	}
	return after
}

func isBlank(b byte) bool { return b == ' ' || b == '\t' }

func hasPrefixIn(text, set string) bool { return text != "" && strings.IndexByte(set, text[0]) >= 0 }

func hasSuffixIn(text, set string) bool {
	return text != "" && strings.IndexByte(set, text[len(text)-1]) >= 0
}
