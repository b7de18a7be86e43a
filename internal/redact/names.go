package redact

import "strings"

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

var stringTypes = set("string str String SecretStr bytes")

// nameBeforeType finds the name in `password: str =` or `password string =`.
func nameBeforeType(text, typeName string) string {
	text = strings.TrimSuffix(strings.TrimRight(text, " \t"), typeName)
	return nameBefore(strings.TrimRight(strings.TrimSuffix(text, "'static "), " &:"))
}

// nameOfPair finds the name in `name: PASSWORD, value:` or `key="password" value=`.
func nameOfPair(text string) string {
	const around = " \t\r\n,\"'"
	return nameBefore(strings.TrimRight(strings.TrimSuffix(strings.TrimRight(text, around), "value"), around))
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
	if strings.HasSuffix(name, "_KEY") && !strings.Contains(name, "PUB") {
		return max(maybeSecret, sensitivityOf(strings.ToLower(name)))
	}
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
