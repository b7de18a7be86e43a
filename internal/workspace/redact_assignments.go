package workspace

import (
	"path"
	"strings"
)

// A sensitivity is what a name says about the value given to it.
type sensitivity int

const (
	harmless      sensitivity = iota
	maybeSecret               // "token" is also a lexer's word: the value must look random
	plainlySecret             // "password": any literal but a placeholder
)

// nameEndings are matched against a name in lower case with no separators.
var nameEndings = []struct {
	text  string
	level sensitivity
}{
	{"password", plainlySecret}, {"passwd", plainlySecret}, {"passphrase", plainlySecret}, {"dbpass", plainlySecret},
	{"secret", plainlySecret}, {"secretkey", plainlySecret}, {"apikey", plainlySecret}, {"accesskey", plainlySecret},
	{"secretkeybase", plainlySecret}, {"authtoken", plainlySecret}, {"accesstoken", plainlySecret}, {"apitoken", plainlySecret},
	{"token", maybeSecret}, {"pwd", maybeSecret}, {"pass", maybeSecret}, {"auth", maybeSecret},
	{"authorization", maybeSecret}, {"credential", maybeSecret}, {"credentials", maybeSecret},
	{"privatekey", maybeSecret}, {"accountkey", maybeSecret}, {"signingkey", maybeSecret}, {"encryptionkey", maybeSecret},
	{"masterkey", maybeSecret}, {"licensekey", maybeSecret}, {"subscriptionkey", maybeSecret}, {"appkey", maybeSecret},
	{"authkey", maybeSecret}, {"clientkeydata", maybeSecret},
}

const (
	longestValue = 4096
	quotes       = "\"'`"
)

var configurationExtensions = set(".yml .yaml .ini .cfg .conf .cnf .config .properties .env")

func isConfiguration(filePath string) bool {
	_, name := splitPath(strings.ToLower(filePath))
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
	if level == harmless {
		return after
	}
	start := after + spanOf(r.text[after:], func(b byte) bool { return b == '=' || b == '>' })
	start += spanOf(r.text[start:], isBlank)
	if end, quoted := r.maskQuoted(start, level); quoted {
		return end
	}
	// NAME=value, as a shell, a command line or a connection string has it.
	tight := start == after && strings.HasSuffix(r.text[:after], "=") && strings.HasSuffix(r.text[:after-1], name)
	lead := r.text[:max(0, after-1-len(name))]
	isData := tight && (name == strings.ToUpper(name) || strings.HasPrefix(name, "--") || hasSuffixIn(lead, ";?&"))
	return r.maskBare(start, level, isData)
}

var stringTypes = set("string str String SecretStr bytes")

// nameBeforeType finds the name in `password: str =` or `password string =`.
func nameBeforeType(text, typeName string) string {
	text = strings.TrimSuffix(strings.TrimRight(text, " \t"), typeName)
	return nameBefore(strings.TrimRight(strings.TrimSuffix(text, "'static "), " &:"))
}

// nameBefore returns the name that text ends with, past quotes and brackets.
func nameBefore(text string) string {
	const longestName = 64
	end := len(text)
	for end > 0 && strings.IndexByte(" \t\"'[]\\", text[end-1]) >= 0 {
		end--
	}
	start := end
	for start > 0 && end-start < longestName && (isAlnum(text[start-1]) || text[start-1] == '_' || text[start-1] == '-') {
		start--
	}
	return text[start:end]
}

func sensitivityOf(name string) sensitivity {
	var letters [16]byte
	start := len(letters)
	for i := len(name) - 1; i >= 0 && start > 0; i-- {
		if isLetter(name[i]) {
			start--
			letters[start] = toLower(name[i])
		}
	}
	tail := letters[start:]
	if len(tail) < 3 {
		return harmless
	}
	for _, ending := range nameEndings {
		if extra := len(tail) - len(ending.text); extra >= 0 && tail[extra] == ending.text[0] && string(tail[extra:]) == ending.text {
			return ending.level
		}
	}
	return harmless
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

// maskBare deals with an unquoted value, which in code is an expression.
func (r *redactor) maskBare(start int, level sensitivity, isData bool) int {
	value := r.text[start:]
	value = value[:spanOf(value, func(b byte) bool { return b > ' ' && strings.IndexByte(quotes+`;&,\`, b) < 0 })]
	end := start + len(value)
	switch {
	case r.configuration && level == plainlySecret && !isData:
		// The value runs to the end of the line, or to a comment.
		line := r.text[start:]
		line = line[:spanOf(line, func(b byte) bool { return b != '\n' && b != '\r' })]
		line, _, _ = strings.Cut(line, " #")
		if line = strings.TrimRight(line, " \t"); len(line) >= shortestPassword && !isPlaceholder(line) && line[0] != '#' {
			r.mask(start, start+len(line))
		}
		return start + len(line)
	case strings.ContainsAny(value, "()[]{}<>"):
		return end
	case isData || r.configuration:
		if isSecretValue(value, level) {
			r.mask(start, end)
		}
	case isRandom(value), level == plainlySecret && isBarePassword(value) && !hasPrefixIn(r.text[end:], ",;"):
		r.mask(start, end)
	}
	return end
}

// maskAuthorization masks the credentials after an HTTP authentication scheme.
func (r *redactor) maskAuthorization(start int) int {
	end := start + spanOf(r.text[start:], func(b byte) bool { return isBase64(b) || b == '-' || b == '_' || b == '.' })
	value := r.text[start:end]
	if isRandom(value) || len(value) >= 12 && !isWordy(value) {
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
