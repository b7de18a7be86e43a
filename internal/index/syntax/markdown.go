package syntax

import "strings"

func markdownSections(text string) []Symbol {
	var (
		headings  []heading
		paragraph Span // the lines that an underline would make a heading
		inBlock   bool // within a list item, quote or table, where an underline is a rule
	)
	for at := skipFrontMatter(text); at < len(text) && len(headings) <= maxSymbols; {
		end := lineEnd(text, at)
		line := trim(text, Span{at, end})
		content := line.of(text)
		indented := line.Start-at > 3 || text[at] == '\t'
		fence := fenceOf(content)
		continued := paragraph
		paragraph = Span{}
		switch {
		case content == "":
			inBlock = false
		case fence != "":
			end = fenceEnd(text, end, fence, line.Start-at)
		case indented && continued.empty():
		case strings.HasPrefix(content, "<!--"):
			end = lineEnd(text, skipPast(text, line.Start, "-->"))
		case !indented && content[0] == '#' && atxLevel(content) > 0:
			headings = append(headings, heading{atxLevel(content), line, atxName(text, line)})
			inBlock = false
		case !indented && (content[0] == '=' || content[0] == '-') && isRule(content):
			if !continued.empty() {
				headings = append(headings, heading{strings.IndexByte("=-", content[0]) + 1, Span{continued.Start, line.End}, continued})
			}
		case inBlock || startsBlock(content):
			inBlock = true
		case continued.empty():
			paragraph = line
		default:
			paragraph = Span{continued.Start, line.End}
		}
		at = end + 1
	}
	return sections(text, headings)
}

func skipFrontMatter(text string) int {
	for _, mark := range [...]string{"---\n", "+++\n"} {
		if strings.HasPrefix(text, mark) {
			if i := strings.Index(text, "\n"+mark); i >= 0 {
				return i + 1 + len(mark)
			}
		}
	}
	return 0
}

// fenceOf returns the backticks or tildes with which a line opens a code block.
func fenceOf(line string) string {
	line = strings.TrimLeft(line, "-*+.0123456789 ") // the block may open a list item
	if !strings.HasPrefix(line, "```") && !strings.HasPrefix(line, "~~~") {
		return ""
	}
	info := strings.TrimLeft(line, line[:1])
	if line[0] == '`' && strings.Contains(info, "`") {
		return ""
	}
	return line[:len(line)-len(info)]
}

// fenceEnd returns the end of the line that closes a code block. A block in a
// list item also ends with the item.
func fenceEnd(text string, at int, fence string, indent int) int {
	for at < len(text) {
		end := lineEnd(text, at+1)
		line := strings.TrimSpace(text[at:end])
		if strings.HasPrefix(line, fence) && isRule(line) {
			return end
		}
		if indent > 3 && line != "" && !isSpace(text[at+1]) {
			return at
		}
		at = end
	}
	return at
}

func atxLevel(line string) int {
	level := len(line) - len(strings.TrimLeft(line, "#"))
	if level > maxHeadingLevel || level < len(line) && !isSpace(line[level]) {
		return 0
	}
	return level
}

func atxName(text string, line Span) Span {
	name := Span{line.Start + atxLevel(line.of(text)), line.End}
	if bare := strings.TrimRight(name.of(text), "#"); strings.HasSuffix(bare, " ") {
		name.End = name.Start + len(bare)
	}
	return trim(text, name)
}

func startsBlock(line string) bool {
	if line[0] == '>' || line[0] == '|' || line[0] == '<' {
		return true
	}
	marker, _, _ := strings.Cut(line, " ")
	number := strings.TrimLeft(marker, "0123456789")
	return marker == "-" || marker == "*" || marker == "+" || number != marker && (number == "." || number == ")")
}
