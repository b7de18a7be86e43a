package redact

import (
	"regexp"
	"slices"
	"strings"
)

var placeholderWords = set(`true false null none nil yes no undefined optional string text number boolean bool object bytes
	apikey pass token key value hidden masked redacted hashed encrypted sensitive filtered
	test dummy fake example todo unset unknown default auto always never enabled disabled inherit include omit same-origin
	read write basic bearer plain prompt nullable confirmed mandatory present bcrypt`)

var (
	// blankWords are found in what the reader is meant to replace.
	blankWords = set("your yours here placeholder insert replace xxx xxxx xxxxx")
	artifact   = regexp.MustCompile(`^([~^<>=v ]*|[@a-z/-]+@)\d+\.[\dx]+(\.[\dx]+)?([-+/][\w./+-]+|\(.*)?$|^sha(1|256|384|512)[-:]|^[\w./-]+\.(txt|json|ya?ml|pem|key|crt|jks|p12|html?|css|php|[jt]sx?|md|png|svg)$`)
)

// isPlaceholder recognises a keyword, or a blank to be filled in.
func isPlaceholder(value string) bool {
	lower := strings.ToLower(value)
	return placeholderWords[strings.TrimRight(lower, "!*")] || stems[lower] == strong || strings.Trim(lower, "x*.-_|>•") == "" || strings.HasSuffix(value, "...") ||
		count(value, isDigit) == 0 && (strings.HasPrefix(lower, "your") || hasWordIn(value, blankWords))
}

// isArtifact recognises a version, a checksum or a file's name.
func isArtifact(value string) bool {
	return (strings.Contains(value, ".") || strings.HasPrefix(value, "sha")) && artifact.MatchString(value)
}

var reference = regexp.MustCompile("^(?:" + strings.Join([]string{
	`(<.*>|\{.*\}|\[.*\]|\(.*\)|%.*%|@[\w.-]+@|__\w+__)$`,
	`%[-+#.*\d]*[a-z](\W*$|.*%[a-z])`,        // a format
	`[+.]\s*\$?[\w.]+\s*[+.]$|\.\$`,          // what stands between two literals
	`[A-Za-z_][\w.:]*(\(.*\)|\[.*\]|\(|\[)$`, // a call, or ENC[…]
	`(\.{0,2}|~)/[\w./-]*$|[A-Za-z]:\\`,      // a path
	`[a-z][a-z+]*://|(arn|vault|env|file|ref|classpath|secret|ssm|id|workspace|npm)[:=]`,
	`!(Ref|Sub|GetAtt|ImportValue|vault|secret|env|include)\b`,
}, "|") + ")")

// isReference recognises what says where a credential is, in place of holding it.
func isReference(value string) bool {
	if hasPrefixIn(value, "$%:@*&") && consistsOf(value[1:], func(b byte) bool { return isNameByte(b) || isIn(b, ":>$/") }) &&
		(isCapitals(value) || changesIn(value) < 2 || count(value, isDigit) == 0) {
		return true // a variable
	}
	isPath := strings.ContainsAny(value, `./\`) && consistsOf(value, func(b byte) bool { return isLetter(b) || isIn(b, `_-./\`) })
	return isPath && !isScrambled(value) || isTemplate(value) || !consistsOf(value, isAlnum) && reference.MatchString(value)
}

// isPattern recognises a regular expression.
func isPattern(value string) bool {
	if !strings.ContainsAny(value, `[(\`) {
		return false
	}
	for _, sign := range []string{"(?=", "(?:", "(?i", "a-z", "A-Z", "0-9]", "[^", `\d+`, `\w+`, `\s*`, `\s+`, `\S+`, "(.*", "(.+"} {
		if strings.Contains(value, sign) {
			return true
		}
	}
	return false
}

var address = regexp.MustCompile(`^([\w.+-]+@)?[a-z\d-]+(\.[a-z\d-]+)*(\.[a-z]{2,}(:\d+)?|:\d+)$`)

// isAddress recognises a host or a mailbox.
func isAddress(value string) bool {
	return strings.ContainsAny(value, ".:") && address.MatchString(value)
}

var interpolation = regexp.MustCompile(`\{(\$?[a-zA-Z_][\w.]*|\d?)\}`)

// isTemplate recognises a value that a program fills in.
func isTemplate(value string) bool {
	return strings.ContainsAny(value, "{(<") && (interpolation.MatchString(value) ||
		slices.ContainsFunc([]string{"${", "{{", "#{", "$(", `\(`, "<%", "<?", "%(", "{%"}, func(mark string) bool { return strings.Contains(value, mark) }))
}
