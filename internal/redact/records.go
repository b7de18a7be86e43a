package redact

import (
	"iter"
	"regexp"
	"strings"
)

// recordReach is how far from its name a value may stand in a block or a record.
const recordReach = 4 * reach

// indentOf returns the column of a line's content, after the dash of a list's item.
func indentOf(line string) int { return len(line) - len(strings.TrimLeft(line, " \t-")) }

// linesBelow yields the start and the content of each line after the one that
// holds at, while they are blank or indented further than a column.
func (r *redactor) linesBelow(at, column int) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		for {
			length := strings.IndexByte(r.text[at:], '\n')
			if length < 0 {
				return
			}
			line := at + length + 1
			at = r.skip(line, blanks)
			content := r.restOfLine(at)
			// YAML lets a list's dashes stand in the column of its key.
			isInside := at-line > column || at-line == column && strings.HasPrefix(content, "- ")
			if content != "" && (!isInside || !yield(at, content)) {
				return
			}
		}
	}
}

var blockOpener = regexp.MustCompile(`^([|>][-+]?\d?|<<[-~<]?["']?[A-Z_]+["']?|"""\\?|'''\\?|` + "`" + `)\s*$`)

// opensBlock recognises the start of text on the lines below: YAML's | and >, a
// here-document, or a string of several lines.
func opensBlock(rest string) bool {
	return hasPrefixIn(rest, "|><"+quotes) && blockOpener.MatchString(rest)
}

// maskBlock masks the lines of a block of text, if the first is a credential.
func (r *redactor) maskBlock(n name, at int) {
	column, w := -1, min(n.weight, medium)
	if hasPrefixIn(r.text[at:], "|>") && r.format != source {
		column, w = indentOf(n.lead), n.weight
	}
	for start, line := range r.linesBelow(at, column) {
		line = strings.TrimRight(line, quotes+blanks+";,")
		if strings.Contains(line, ": ") || !r.maskWord(start, line, w) {
			return
		}
	}
}

// maskBelow deals with a name whose line ends in its operator. A formatter has
// wrapped the value, or the name heads a list or a record.
func (r *redactor) maskBelow(n name, operator string, at int) {
	next := r.skip(at, whitespace)
	switch {
	case operator != ":" && r.format != data && (next == at || at != n.end+1):
		r.maskExpression(next, n.weight)
		return
	case operator != ":":
		return
	case r.format == source && hasPrefixIn(r.text[next:], quotes):
		r.maskLiteral(next, min(n.weight, medium))
	}
	r.maskRecord(n, at, true)
	w, column := min(n.weight, medium), -1
	for start, line := range r.linesBelow(at, indentOf(n.lead)) {
		if indent := len(r.lineBefore(start)); column < 0 {
			column = indent
		} else if indent > column && start < at+recordReach {
			continue
		}
		item, isItem := strings.CutPrefix(line, "- ")
		key, value, isPair := strings.Cut(item, ": ")
		switch {
		case start > at+recordReach:
			return
		case isPair && r.format != source && strings.HasSuffix(strings.ToLower(n.text), "s"): // passwords, by their users
			r.maskRestOfLine(start+len(line)-len(value), min(w, medium*weightUnder(key+":", w)))
		case !isPair && !isItem && start == next && r.format == data && !hasSuffixIn(line, ":"):
			r.maskRestOfLine(start, n.weight)
		case !isPair && (isItem || start == next) && r.format != source && !hasSuffixIn(line, ":"):
			r.maskRestOfLine(start+len(line)-len(item), w)
		}
	}
}

var (
	nextName   = regexp.MustCompile(`(?i)^(name|key)["']?\s*[:=]`)
	valueLabel = regexp.MustCompile(`(?i)^(value|default(_?value)?|secret_?string)\\?["']?\s*(=>|[:=(])[ \t]*\\?`)
	valueAbove = regexp.MustCompile(`(?:- |[{,]\s*"|[{ ])value"?\s*[:=] ?["']?([^\s"']+)["']?,?\s*"?(?:name|key)"?\s*[:=] ?["']?$`)
)

// isLabelled reports whether a line, up to a name, ends in `name: ` or its like.
func isLabelled(lead string) bool {
	lead = strings.TrimRight(lead[:len(lead)-len(suffixOf(lead, func(b byte) bool { return isWordByte(b) || b == '/' }))], blanks+quotes)
	label := strings.ToLower(suffixOf(strings.TrimRight(lead, ":= "+quotes), isLetter))
	return label == "param" || hasSuffixIn(lead, ":=") && (strings.HasSuffix(label, "name") || strings.HasSuffix(label, "key"))
}

// maskRecord masks the value or the default in the record that a name heads, or
// is the name of. That is a variable of Terraform or Kubernetes, a parameter of
// CloudFormation, an option of a command, or a setting in XML.
func (r *redactor) maskRecord(n name, at int, heads bool) {
	column := indentOf(n.lead + n.text[:1])
	if heads {
		column++
	} else if r.maskValueAbove(n) {
		return
	}
	depth := 0
	for end := min(len(r.text), at+recordReach); at < end; at++ {
		switch b := r.text[at]; {
		case isIn(b, "([{"):
			depth++
		case isIn(b, ")]}"):
			if depth--; depth < 0 || depth == 0 && b == '}' && !strings.HasPrefix(r.text[at-1:], "}}") && !strings.HasPrefix(r.text[at:], "}}") {
				return
			}
		case depth == 0 && (b == ';' || b == '>' && r.text[at-1] != '='):
			return
		case b == '\n' && depth == 0:
			if indent := r.skip(at+1, blanks) - at - 1; indent < column || r.restOfLine(at+1+indent) == "" {
				return
			}
		case depth > 1 || !isIn(b|' ', "vdsnk") || isLetter(r.text[at-1]) && (!isUpper(b) || !isLower(r.text[at-1])):
		case !heads && depth == 0 && nextName.MatchString(r.ahead(at)):
			return
		default:
			if label := valueLabel.FindString(r.ahead(at)); label != "" {
				r.maskRecordValue(n, at+len(label))
				return
			}
		}
	}
}

func (r *redactor) maskRecordValue(n name, start int) {
	switch rest := r.restOfLine(start); {
	case opensBlock(rest):
		n.lead = r.lineBefore(start)
		r.maskBlock(n, start)
	case hasPrefixIn(rest, quotes) || r.format == source:
		r.maskExpression(start, n.weight)
	case strings.ContainsAny(r.lineBefore(start), "{,"):
		r.maskWord(start, r.wordAt(start), n.weight)
	default:
		r.maskRestOfLine(start, n.weight)
	}
}

var isSensitive = regexp.MustCompile(`^ *= *true\b`)

// maskSensitive masks the default of a Terraform variable that is marked as sensitive.
func (r *redactor) maskSensitive(start, end int) int {
	from := max(0, start-recordReach)
	if head := strings.LastIndex(r.text[from:start], "variable "); head >= 0 && isSensitive.MatchString(r.ahead(end)) && !strings.Contains(r.text[from+head:start], "\n}") {
		r.maskRecord(name{text: "variable", weight: strong}, from+head+len("variable"), true)
	}
	return end
}

// maskValueAbove deals with a record whose value comes before its name.
func (r *redactor) maskValueAbove(n name) bool {
	from := max(0, n.start-reach)
	before := r.text[from:n.start]
	if !strings.Contains(before, "value") || strings.HasPrefix(strings.TrimLeft(n.lead, blanks), "- ") {
		return false
	}
	match := valueAbove.FindStringSubmatchIndex(before)
	return match != nil && r.maskValue(from+match[2], from+match[3], n.weight)
}

var (
	elementText = regexp.MustCompile(`^(?:\s[^<>]*)?>\s*(?:<!\[CDATA\[(.*?)\]\]>|([^<>\s](?:[^<>\n]*[^<>\s])?))\s*</`)
	// nextElement matches from the end of a setting's name to the end of its value's tag.
	nextElement = regexp.MustCompile(`^(?:</[\w:-]+>|["'][^<>]*>)\s*<(?:[\w:-]*[vV]alue|string)\b`)
)

// maskElement masks a value in XML, and reports whether the name is a tag's.
func (r *redactor) maskElement(n name) bool {
	at, w, rest := n.end, n.weight, r.ahead(n.end)
	isTag := hasSuffixIn(n.lead, "<") || hasSuffixIn(n.lead, ":") && hasSuffixIn(strings.TrimRight(n.lead[:len(n.lead)-1], "abcdefghijklmnopqrstuvwxyz"), "<")
	switch {
	case isTag:
	case !strings.Contains(n.lead, "<"):
		return false
	case nextElement.MatchString(rest):
		at += len(nextElement.FindString(rest))
	case n.quoted && isLabelled(n.lead):
		if at++; strings.Contains(n.lead, "<string ") { // Android's, which may as well hold a label
			w = min(w, medium)
		}
	default:
		return false
	}
	match := elementText.FindStringSubmatchIndex(r.text[at:min(len(r.text), at+recordReach)])
	if match != nil {
		r.maskValue(at+max(match[2], match[4]), at+max(match[3], match[5]), w)
	} else if isTag && hasPrefixIn(rest, " ") {
		r.maskRecord(n, at, false)
	}
	return match != nil
}
