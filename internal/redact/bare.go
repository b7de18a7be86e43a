package redact

import (
	"regexp"
	"strings"
)

// maskBare deals with an unquoted value, and reports whether it is data. If not,
// it may be an expression.
func (r *redactor) maskBare(n name, operator string, start int) (isData bool) {
	if len(operator) > 1 && operator[1] == '=' && isIn(operator[0], "=!") && r.format != data {
		return false
	}
	isTight := (operator == "=" || n.text == "pass") && start == n.end+1
	word := r.wordAt(start)
	switch {
	case r.format == data && isLineKey(n) && (!isTight || !isCapitals(n.text)):
		return r.maskRestOfLine(start, n.weight)
	case r.format == data && (isTight || operator == ":" && hasSuffixIn(strings.TrimRight(n.lead, blanks+quotes), "{,")), isTight && r.isSetting(n, start+len(word)):
		if hasPrefixIn(word, "$<") || strings.HasPrefix(word, "{{") {
			word = r.restOfLine(start)
		}
		return (r.format == data || !strings.ContainsAny(word, "([") || isScrambled(word)) && r.maskWord(start, word, n.weight)
	case isCode(word):
		return false
	}
	after := strings.TrimSpace(r.restOfLine(start + len(word)))
	w := min(n.weight, medium)
	switch {
	case isScrambled(word) && count(word, isDigit) > 0, hasPrefixIn(word, digits) && w == medium && len(word) >= shortestPassword:
		w = n.weight
	case r.format != source && operator == ":" && after == "" && isLineKey(n) && (isCapitals(n.text) || consistsOf(word, isLower) && hasPrefixIn(n.lead, blanks)):
		w = n.weight // YAML in a document or a log
	case hasPrefixIn(after, ",;)"), r.format == source && !isComment(n.lead) && (operator != ":" && !isTight || weighName(word) != none):
		return false
	}
	return r.maskWord(start, word, w)
}

// isSetting recognises NAME=value as a shell, a command line, a query or a
// connection string has it, where a program would have a keyword argument.
func (r *redactor) isSetting(n name, end int) bool {
	previous := suffixOf(strings.TrimSuffix(n.lead, " "), isVisible)
	return isCapitals(n.text) || hasPrefixIn(n.text, "-") || hasSuffixIn(n.lead, ";?&"+quotes) || previous == "export" ||
		strings.Contains(previous, "=") && !hasSuffixIn(previous, ",(") || nextSetting.MatchString(r.ahead(end)) ||
		hasSuffixIn(n.lead, ",") && strings.ContainsAny(previous, quotes) && strings.Contains(previous, ":")
}

var nextSetting = regexp.MustCompile(`^[;&,][A-Za-z][\w. ]*=`)

// isLineKey reports whether a name begins its line, which may be a list's item
// or commented out.
func isLineKey(n name) bool {
	return !strings.ContainsAny(strings.TrimLeft(n.lead, " \t-#;/*"+quotes), " =;?&{(,")
}

func isComment(lead string) bool {
	return hasPrefixIn(strings.TrimLeft(lead, blanks), "#*") || strings.Contains(lead, "// ") || strings.Contains(lead, "# ") || strings.Contains(lead, "-- ")
}

// isCode recognises an unquoted word that only a program would hold.
func isCode(word string) bool {
	return word == "" || !isAlnum(word[0]) || strings.ContainsAny(word, brackets) || strings.Contains(word, "*") && !isScrambled(word) || strings.Contains(word, "::") ||
		strings.Contains(word, ".") && !isRandom(word)
}

// wordAt returns the unquoted value at an offset, as far as it is within reach.
func (r *redactor) wordAt(start int) string {
	text := r.ahead(start)
	text = text[:spanOf(text, func(b byte) bool { return isVisible(b) && !isIn(b, quotes+`\`) })]
	text, _, _ = strings.Cut(text, "</")
	for at := range len(text) {
		if isIn(text[at], ";&,") && (nextSetting.MatchString(r.ahead(start+at)) || strings.HasPrefix(text[at:], "&amp;")) {
			return text[:at]
		}
	}
	if !strings.ContainsAny(text, "([{") {
		return strings.TrimRight(text, ";&,)]}")
	}
	return strings.TrimRight(text, ";,")
}

// maskWord is maskValue for a value that may go on beyond reach.
func (r *redactor) maskWord(start int, word string, w weight) bool {
	end := start + len(word)
	if !r.maskValue(start, end, w) {
		return false
	}
	if len(word) == reach {
		r.mask(end, end+spanOf(r.text[end:], func(b byte) bool { return isVisible(b) && !isIn(b, quotes) }))
	}
	return true
}

// yamlProperty matches an anchor or a type before a value.
var yamlProperty = regexp.MustCompile(`^(&[\w-]+|!!\w+|!unsafe) +`)

// maskRestOfLine masks a value that runs to the line's end, or to a comment.
func (r *redactor) maskRestOfLine(start int, w weight) bool {
	start += len(yamlProperty.FindString(r.restOfLine(start)))
	value := r.restOfLine(start)
	if hasPrefixIn(value, quotes) {
		l, closed := r.literalAt(start)
		return closed && r.maskValue(l.start, l.end, w)
	}
	for _, comment := range []string{" #", "\t#", " ;", " //"} {
		value, _, _ = strings.Cut(value, comment)
	}
	if value = strings.TrimRight(value, blanks+`,\`); strings.HasPrefix(value, "# ") {
		return false
	}
	// What follows the first word may be a command, or more settings.
	word := r.wordAt(start)
	if len(word) < len(value) && (nextSetting.MatchString(value[len(word):]) || value[len(word):] == ";" || hasPrefixIn(value[len(word):], quotes) && len(value) == len(word)+1) {
		value = word
	}
	return r.maskWord(start, value, w) || !hasPrefixIn(word, "${<") && r.maskWord(start, word, min(w, medium))
}

// proseWords come before an option that a sentence mentions.
var proseWords = set("the a an use using with without or and if when via pass that")

// maskAfterBlank masks the value in `--password …`, `requirepass …`,
// `#define PASSWORD "…"` and `the password is …`.
func (r *redactor) maskAfterBlank(n name, at int) {
	start := r.skip(at, blanks)
	isOption := hasPrefixIn(n.text, "-") && count(n.text, isLetter) > 2
	if rest := r.restOfLine(start); isOption && (rest == "" || rest == `\`) { // the next line, or the next item of a list
		start = r.skip(start, whitespace+`\`)
		if strings.HasPrefix(r.text[start:], "- ") {
			start += len("- ")
		} else if rest == "" {
			return
		}
	} else if start == at {
		return
	}
	w := min(n.weight, medium)
	lead := strings.TrimSpace(n.lead)
	previous := suffixOf(lead, isVisible)
	for _, link := range []string{"is: ", "is ", "| ", "to ", "--body ", "-b ", "--value ", "0 ", "7 "} {
		if strings.HasPrefix(r.text[start:], link) {
			start, previous = r.skip(start+len(link), blanks), "the"
		}
	}
	word := r.wordAt(start)
	isAlone := strings.Trim(r.restOfLine(start+len(word)), blanks+";") == ""
	switch {
	case proseWords[strings.ToLower(previous)] && !isCapitals(previous), hasPrefixIn(word, "-"):
	case hasPrefixIn(r.text[start:], `"'`) && (!isComment(n.lead) || previous == "#define") && (lead == "" || isCapitals(n.text) || r.format != unknown || isOption),
		isOption && (start == at+1 || strings.Contains(r.text[at:start], "\n")),
		r.format == data && isAlone && (lead == "" || isCapitals(n.text) && !isComment(n.lead) || previous == "set" || strings.Contains(lead, "login ")):
		w = n.weight
	}
	switch quote := r.skip(start, `@\`); {
	case hasPrefixIn(r.text[quote:], quotes):
		r.maskLiteral(quote, w)
	case hasPrefixIn(word, "-"):
	case w == strong, isOption, !isCode(strings.TrimSuffix(word, ".")) && (r.format != source || isComment(n.lead) || isScrambled(word) && count(word, isDigit) > 1):
		r.maskWord(start, strings.TrimSuffix(word, "."), w)
	}
}
