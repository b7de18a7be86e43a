package index

import (
	"regexp"
	"strings"
)

// How much each part of a pasted report counts, where its prose counts 1.
const (
	titleWeight  = 3.0
	pastedWeight = 0.5
)

var (
	// boilerplate is what issue templates add: their comments, links, and lists of versions.
	boilerplate = regexp.MustCompile(`(?s:<!--.*?-->)|https?://\S+|(?m:^[\s*-]*[\w. -]{1,30}(?::|==|\s)\s*(?:v?\d+\.\d+\S*|None)\s*$)`)
	pastedLine  = regexp.MustCompile(`^(?:\s{2,}|\t|>>>|\$ |In \[|Out\[|Traceback|File ")`)
)

// addReport weighs a report's title above its prose, and that above the code
// and logs pasted into it.
func (q *question) addReport(text string, weight float64) {
	title, body, _ := strings.Cut(text, "\n")
	q.addText(title, titleWeight*weight)
	q.titleConcepts = len(q.concepts)
	fenced := false
	for line := range strings.Lines(boilerplate.ReplaceAllString(body, "")) {
		switch {
		case strings.HasPrefix(strings.TrimSpace(line), "```"):
			fenced = !fenced
		case fenced || pastedLine.MatchString(line):
			q.addWords(line, pastedWeight*weight, false)
		default:
			q.addWords(line, weight, false)
		}
	}
}
