package redact

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"
)

const (
	shortestWord     = 4
	shortestPassword = 6
	shortestPlain    = 8
	shortestRandom   = 16
)

// weighValue weighs a value by how little it is like anything but a credential.
func weighValue(value string) weight {
	value = value[:min(len(value), reach)]
	switch {
	case len(value) < shortestWord, isPattern(value), isArtifact(value):
		return none
	case isAlgorithm(value):
		return none
	case isNoise(value), isRandom(value), isPlainlyPassword(value[strings.LastIndexByte(value, '/')+1:]) && strings.Count(value, "/") < 2:
		return strong
	case changesIn(value) >= max(4, len(value)*2/5) && !isTemplate(value) && consistsOf(value, isVisible) && !isTimestamp(value):
		return medium // whatever signs a generator has put in
	case strings.Contains(value, "{") && isPasswordLike(strings.Trim(unbraced.ReplaceAllString(value, ""), "$")), isBracedPassword(value):
		return medium
	case isReference(value), isPlaceholder(value):
		return none
	case strings.ContainsAny(value, whitespace):
		return weighPhrase(value)
	case isPasswordLike(value), strings.Count(value, ":") == 1 && isPasswordLike(value[strings.IndexByte(value, ':')+1:]): // or user:password
		return medium
	case isLabel(value):
		return none
	}
	return weak
}

// messageWords are found in what a program says about a password.
var messageWords = set(`password passwords passphrase token key must should cannot can not no too is are was be been has have
	required invalid incorrect wrong missing enter please least characters match matches your you this that the of to for or if
	short long weak strong empty blank valid expired error failed option flag argument parameter`)

// weighPhrase tells a passphrase from a message or a piece of an expression.
func weighPhrase(value string) weight {
	fields := strings.Fields(value)
	switch {
	case hasPrefixIn(value, whitespace+",)+.;"), hasSuffixIn(value, whitespace+".:?,("), strings.ContainsAny(value, brackets+"=|/"):
		return none
	case len(fields) == 2 && consistsOf(fields[0], isLetter) && isRandom(fields[1]): // "Token 9944b0…"
		return strong
	case len(fields) >= shortestMnemonic && !slices.ContainsFunc(fields, isUnlikeMnemonic):
		return medium
	case isLower(value[0]) && hasWordIn(value, boasts) && strings.Contains(value, "secret"):
		return medium
	case hasWordIn(value, messageWords), !isASCII(value), strings.Contains(value, "-") && count(value, isDigit) > 0 && len(fields) > 2:
		return none
	case isUpper(value[0]) && count(value, isDigit) == 0:
		return none
	}
	return weak
}

// A wallet's recovery phrase is twelve or more short words, and has no grammar.
const shortestMnemonic = 12

func isUnlikeMnemonic(word string) bool {
	return len(word) < 3 || len(word) > 8 || !consistsOf(word, isLower) || word == "the" || word == "and"
}

// isLabel recognises a word that is shown to people, or that names a thing:
// "db_password" and "dbPassword" do, and "mysecretpassword" is one.
func isLabel(value string) bool {
	if !isASCII(value) && count(value, isDigit) == 0 && !isLower(value[0]) || count(value, isAlnum) == 0 || hasSuffixIn(value, ":") ||
		(hasSuffixIn(value, "=") || strings.Contains(value, "|")) && (isCapitals(value) || count(value, isUpper) < 2) {
		return true
	}
	all := words(value)
	switch {
	case len(all) == 1:
		return messageWords[all[0]] || technicalWords[all[0]] && count(value, isDigit) > 0
	case hasWordIn(value, boasts), count(value, isDigit) > 0 && !isCapitals(value):
		return false
	}
	return isCapitals(value) && strings.Contains(value, "_") ||
		slices.ContainsFunc(all, func(word string) bool { return weighWord(word, nil) != none || messageWords[word] && len(word) > 3 })
}

// boasts make "super-secret-key" somebody's key, and not the name of one.
var boasts = set("my super very top dev insecure secure strong")

// technicalWords take a number without becoming a password.
var technicalWords = set(`sha md utf ucs iso latin cp windows base int uint float bytes vec array aes des rsa ed ec ecdsa secp p x hs rs es ps
	argon pbkdf pkcs blake chacha hmac scram oauth xoauth auth saml krb ntlm tls tlsv ssl http ipv socks v rfc win python sqlite mysql postgres redis
	user username client server host localhost db node service app field key token item value arg param name id col text`)

// isTechnical leaves out the short words, which random letters spell by chance.
func isTechnical(word string) bool { return len(word) > 2 && technicalWords[word] }

// isPasswordLike recognises the mixtures of letters, digits and signs that
// people and password managers make, and not names that have a number.
func isPasswordLike(value string) bool {
	all, numerals := words(value), count(value, isDigit)
	switch {
	case len(value) < shortestPassword, len(all) == 0, isAddress(value), hasPrefixIn(value, ",);."):
		return false
	case isScrambled(value) && !isTechnical(all[0]):
		return true
	case strings.ContainsAny(value, brackets+`/\:=|,`), technicalWords[all[0]], strings.HasPrefix(value, "0x"):
		return false
	case strings.ContainsAny(strings.TrimRight(value[1:], "*"), "!#$%^&*@+~"):
		return numerals > 0 || count(value, isUpper) > 0 && count(value, isLower) > 0
	case strings.ContainsAny(value, "-_."):
		return count(value, isLetter) > 3 && (len(suffixOf(value, isDigit)) >= 2 && count(value, isLower) > 0 && !strings.Contains(value, ".") ||
			slices.ContainsFunc(strings.FieldsFunc(value, isSeparator), isLeet))
	}
	return numerals > 0 && isAlnum(value[0]) && count(value, isLetter) >= 3 && !slices.ContainsFunc(all, isTechnical)
}

// unbraced matches a marker before or after a password, as in Spring's {noop}.
var unbraced = regexp.MustCompile(`^\{[a-z]+\}|\{[a-z]+\}$`)

// isBracedPassword recognises ODBC's way to quote a password.
func isBracedPassword(value string) bool {
	inner := strings.TrimSuffix(strings.TrimPrefix(value, "{"), "}")
	return len(inner) == len(value)-2 && !strings.ContainsAny(inner, "_. ") && isPasswordLike(inner)
}

func isPasswordByte(b byte) bool { return isAlnum(b) || isIn(b, "!@#$%&*_-") }

// isPlainlyPassword recognises a password that needs no name: a short one from a
// generator, or one that a person has made to satisfy a policy.
func isPlainlyPassword(value string) bool {
	const shortestGenerated = 10
	return hasHumanSigns(value) || len(value) >= shortestGenerated && consistsOf(value, isAlnum) && count(value, isDigit) > 0 && isByChance(value) && isScrambled(value)
}

// hasHumanSigns recognises Winter!2024 and P@ssw0rd, and not react@18 or Foo#bar2.
func hasHumanSigns(value string) bool {
	if len(value) < shortestPlain || !isLetter(value[0]) || !consistsOf(value, isPasswordByte) || count(value, isDigit) == 0 || count(value, isLower) < 3 {
		return false
	}
	stem := strings.TrimRight(value, digits)
	return strings.Contains(value, "!") || hasSuffixIn(stem, "@#$") && len(value)-len(stem) >= 3 || hasSuffixIn(value, "@#$") || isUpper(value[0]) && value[1] == '@'
}

// isAlgorithm recognises a name such as PBKDF2WithHmacSHA256.
func isAlgorithm(value string) bool {
	if !isUpper(value[0]) {
		return false
	}
	all := words(value)
	return len(all) > 1 && isTechnical(all[0]) && slices.ContainsFunc(all[1:], isTechnical)
}

func isSeparator(r rune) bool { return r == '-' || r == '_' || r == '.' }

// isLeet recognises a word with digits for letters, such as s3cret.
func isLeet(word string) bool {
	all := words(word)
	return len(word) > 4 && len(all) > 0 && count(strings.Trim(word, digits), isDigit) > 0 && (len(all[0]) == 1 || !technicalWords[all[0]])
}

// changesIn counts the places where a word would not change its kind of character.
func changesIn(text string) (changes int) {
	for i := 1; i < len(text); i++ {
		if a, b := text[i-1], text[i]; isAlnum(a) && isAlnum(b) && (isDigit(a) != isDigit(b) || isLower(a) && isUpper(b)) {
			changes++
		}
	}
	return changes
}

// isScrambled reports whether even a short text is unlike words.
func isScrambled(text string) bool {
	changes := changesIn(text)
	return changes >= 3 && changes*10 >= count(text, isAlnum)*3 && !isTimestamp(text)
}

// isNoise recognises a long key that is drawn from all printable characters.
func isNoise(text string) bool {
	const shortest, fewestSigns = 32, 8
	if len(text) < shortest {
		return false
	}
	signs := 0
	for _, sign := range "!#$%&()*+,-./:;<=>?@[]^_{|}~" {
		if strings.ContainsRune(text, sign) {
			signs++
		}
	}
	return signs >= fewestSigns && changesIn(text)*5 >= count(text, isAlnum) && strings.Count(text, " ")*10 < len(text) &&
		!strings.Contains(text, "://")
}

// isRandom reports whether text looks generated: long, in the alphabet of hex
// or base64, and not made of words.
func isRandom(text string) bool {
	return len(text) >= shortestRandom && consistsOf(text, func(b byte) bool { return isBase64(b) || isIn(b, "_-.~:%") }) &&
		!isWordy(text) && changesIn(text) >= 3 && !isTimestamp(text) && !strings.Contains(text, "://") && !strings.HasPrefix(text, "arn:")
}

func isTimestamp(text string) bool {
	return consistsOf(text, func(b byte) bool { return isIn(b, digits+"-:.+TZ") })
}

func isASCII(text string) bool {
	return consistsOf(text, func(b byte) bool { return b < utf8.RuneSelf })
}

// isWordy reports whether text reads as words. Words keep to one kind of
// character for several at a time; generated text changes kind at every other.
func isWordy(text string) bool {
	changes, numerals, capitals, length := changesIn(text), count(text, isDigit), count(text, isUpper), count(text, isAlnum)
	evenlyCased := length >= shortestRandom && !strings.Contains(text, ".") &&
		capitals*3 >= length && (length-capitals-numerals)*5 >= length
	return numerals*3 <= length && !evenlyCased && (changes < 3 || changes*5 < length)
}
