package search

import (
	"regexp"
	"slices"
	"strings"
)

// How much each part of a pasted report counts, where its prose counts 1.
const (
	titleWeight  = 6.0
	pastedWeight = 0.25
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
	if strings.HasPrefix(title, "Traceback (") {
		title = gistOfTraceback(body)
	}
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

// gistOfTraceback stands in for the title of a bare Python traceback, which
// ends with what other languages put first: the error and the innermost frame.
func gistOfTraceback(frames string) string {
	gist := frames[strings.LastIndexByte(frames, '\n')+1:]
	for _, frame := range slices.Backward(findPlaces(frames)) {
		if frame.function != "" {
			return gist + " " + frame.function
		}
	}
	return gist
}

// gistOfReport returns what to embed of a report: its title, and its prose without what was pasted into it.
func gistOfReport(text string) (title, prose string) {
	title, body, _ := strings.Cut(strings.TrimSpace(text), "\n")
	if strings.HasPrefix(title, "Traceback (") {
		title = gistOfTraceback(body)
	}
	var pasted []string
	fenced, own := false, strings.Fields(title)
	for line := range strings.Lines(boilerplate.ReplaceAllString(body, "")) {
		switch {
		case strings.HasPrefix(strings.TrimSpace(line), "```"):
			fenced = !fenced
		case fenced || pastedLine.MatchString(line):
			pasted = append(pasted, strings.Fields(line)...)
		default:
			own = append(own, strings.Fields(line)...)
		}
	}
	return title, strings.Join(append(own, pasted...), " ")
}
