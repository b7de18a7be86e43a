package redact

import (
	"encoding/base64"
	"strings"
)

const (
	shortestPassword = 4
	shortestBearer   = 12
	shortestRandom   = 16
)

// isSecretValue judges a literal that was given to a name of this sensitivity.
func isSecretValue(value string, level sensitivity) bool {
	if level == maybeSecret {
		// An authentication scheme may come first, as in "Token 9944b0…".
		scheme, credentials, _ := strings.Cut(value, " ")
		return isRandom(value) || len(scheme) < shortestRandom && isRandom(credentials)
	}
	return len(value) >= shortestPassword && !isPlaceholder(value) && !isMessage(value)
}

var placeholderWords = set(`true false null none nil yes no undefined required optional string
	password passwd passphrase secret apikey pass pwd token key value
	foo bar baz test dummy fake example redacted include omit same-origin`)

// isPlaceholder recognises what stands in for a credential: a template, a
// variable, a path, or the name of the thing, such as "x-api-key".
func isPlaceholder(value string) bool {
	lower := strings.ToLower(value)
	switch {
	case placeholderWords[lower], strings.Trim(lower, "x*.-_|>") == "":
		return true
	case strings.Count(value, ".") == 2 && strings.Trim(value, "^~.0123456789") == "": // a package's version
		return true
	case strings.Contains(value, "${"), strings.Contains(value, "{{"), strings.Contains(value, "#{"), strings.Contains(value, "$("):
		return true
	case hasPrefixIn(value, "<{[(%") && hasSuffixIn(value, ">}])%"), len(value) == 2 && value[0] == '%':
		return true
	case hasPrefixIn(value, "$%:/~") && isName(value[1:]), strings.HasPrefix(value, "%("):
		return true
	}
	// "db_password" and "dbPassword" name a thing; "mysecretpassword" is one.
	isCompound := strings.ContainsAny(value, "_-.") || value != lower
	return isName(value) && (isCompound && sensitivityOf(value) != harmless || strings.HasPrefix(lower, "your"))
}

// isName reports whether text is made of words alone, with no digit.
func isName(text string) bool {
	return spanOf(text, func(b byte) bool { return isLetter(b) || strings.IndexByte("_-./", b) >= 0 }) == len(text) && isWordy(text)
}

// isMessage tells a prompt or a piece of an expression from a passphrase.
func isMessage(value string) bool {
	if !strings.Contains(value, " ") {
		return hasPrefixIn(value, "+,)") && hasSuffixIn(value, "+,(")
	}
	lower := strings.ToLower(value)
	return hasPrefixIn(value, " ,)+") || hasSuffixIn(value, " .:?") || isUpper(value[0]) && !strings.ContainsAny(value, "0123456789") ||
		strings.Contains(lower, "password") || strings.Contains(lower, "secret")
}

// isBarePassword tells an unquoted hunter2 from a variable or a type.
func isBarePassword(value string) bool {
	const shortest = 6
	if len(value) < shortest || strings.ContainsAny(value, brackets+"._:*") || !isAlnum(value[0]) || sensitivityOf(value) != harmless {
		return false
	}
	return strings.ContainsAny(value, "0123456789") && !numericTypes[strings.ToLower(strings.TrimRight(value, "0123456789"))] &&
		!strings.Contains(value, "Array") && !strings.HasPrefix(value, "0x")
}

var numericTypes = set("int uint float bytes base")

// isEncodedLogin recognises user:password in base64, as Basic authentication sends it.
func isEncodedLogin(text string) bool {
	const shortest = 8
	login, err := base64.StdEncoding.DecodeString(text)
	return err == nil && len(text) >= shortest && strings.Contains(string(login), ":") && text != strings.ToLower(text)
}

// isRandom reports whether text looks generated: long, in the alphabet of hex
// or base64, and not made of words.
func isRandom(text string) bool {
	return len(text) >= shortestRandom && !isWordy(text) &&
		spanOf(text, func(b byte) bool { return isBase64(b) || strings.IndexByte("_-.~:%", b) >= 0 }) == len(text)
}

// isWordy reports whether text reads as words. Words keep to one kind of
// character for several at a time; generated text changes kind at every other.
func isWordy(text string) bool {
	changes, digits, capitals, length := 0, 0, 0, 0
	for i := range len(text) {
		if !isAlnum(text[i]) {
			continue
		}
		if length++; isDigit(text[i]) {
			digits++
		} else if isUpper(text[i]) {
			capitals++
		}
		if i > 0 && isAlnum(text[i-1]) && (isDigit(text[i-1]) != isDigit(text[i]) || isLower(text[i-1]) && isUpper(text[i])) {
			changes++
		}
	}
	evenlyCased := length >= shortestRandom && !strings.Contains(text, ".") &&
		capitals*3 >= length && (length-capitals-digits)*5 >= length
	return digits*3 <= length && !evenlyCased && (changes < 3 || changes*5 < length)
}
