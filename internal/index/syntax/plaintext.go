package syntax

import (
	"regexp"
	"slices"
	"strings"
)

// maxPlainHeadingBytes keeps a sentence from passing as a heading.
const maxPlainHeadingBytes = 100

var (
	plainDocument = regexp.MustCompile(`(?i)^(?:[^.]*(?:change|news|history|release|readme|manual|install|faq|spec)[^.]*|changelog\.\w+|.*\.te?xt)$`)
	// numberedHeading is "3.2.  Limits", but no line of a table of contents, which ends in a page number.
	numberedHeading = regexp.MustCompile(`^(\d+(?:\.\d+)*)\.? +\p{Lu}.*[^.,:;\d]$`)
	// releaseLead is the few words that may stand before the number on a release's own line.
	releaseLead = regexp.MustCompile(`^(?:(?:\* Noteworthy|-+\[|=+) )?(?:[\w'.+-]+ ){0,4}[(\[]?[vV]?\d+\.\d`)
)

// IsPlainDocument tells a text for people from other files of no known language.
func IsPlainDocument(path string) bool {
	name := baseName(path)
	return plainDocument.MatchString(name) && name != "CMakeLists.txt"
}

// plainSections finds headings where no markup says what they are: underlined
// lines, lines that name a release, and numbered titles that stand alone.
func plainSections(text string) []Symbol {
	headings := underlinedHeadings(text)
	underlined := len(headings)
	for at, next := 0, 0; at < len(text) && len(headings) <= maxSymbols; at = lineEnd(text, at) + 1 {
		for next < underlined && headings[next].span.End < at {
			next++
		}
		line := trim(text, Span{at, lineEnd(text, at)})
		isTaken := next < underlined && headings[next].span.Start <= line.End
		if isTaken || line.Start > at || line.empty() || line.End-at > maxPlainHeadingBytes || at > 1 && text[at-2] != '\n' {
			continue
		}
		if content := line.of(text); releaseLead.MatchString(content) && !strings.HasSuffix(content, ".") && HeadingVersion(content) != "" {
			headings = append(headings, heading{1, line, unstarred(text, line)})
		} else if strings.HasPrefix(content, "** ") {
			headings = append(headings, heading{2, line, unstarred(text, line)})
		} else if found := numberedHeading.FindStringSubmatch(content); found != nil && strings.HasPrefix(text[line.End:], "\n\n") {
			headings = append(headings, heading{min(strings.Count(found[1], ".")+1, maxHeadingLevel), line, line})
		}
	}
	slices.SortFunc(headings, func(a, b heading) int { return a.span.Start - b.span.Start })
	// Such notes are written by hand, so a release is above all else, however it is underlined.
	for at, h := range headings {
		if HeadingVersion(h.name.of(text)) != "" {
			headings[at].level = 0
		}
	}
	return sections(text, headings)
}

// unstarred drops the stars that mark a heading in a GNU NEWS file.
func unstarred(text string, line Span) Span {
	return Span{line.End - len(strings.TrimLeft(line.of(text), "* ")), line.End}
}
