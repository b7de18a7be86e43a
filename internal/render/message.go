package render

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"isolate-ls/internal/result"
	"isolate-ls/internal/review"
)

// AnswerLength is how many characters of an answer a message shows.
const AnswerLength = 300

// Page is a result that is too long for a message, as plain text.
func Page(question string, res *result.Result) string {
	return strings.Join(paragraphsOf(question, res), "\n\n") + "\n"
}

func paragraphsOf(question string, res *result.Result) []string {
	var fields, places []string
	for _, name := range slices.Sorted(maps.Keys(res.Fields)) {
		fields = append(fields, OneLine(name+": "+res.Fields[name]))
	}
	for _, f := range res.Findings {
		if res.Kind == result.History {
			break // the answer names it
		}
		places = append(places, OneLine(fmt.Sprintf("%s:%d %s (%s) %s", f.Path, f.StartLine, f.Symbol, cmp.Or(StepLabel(f), string(f.State)), f.Why)))
	}
	verdict := labelOf(res) + res.Answer
	if res.Error != "" {
		return []string{OneLine(question), OneLine("Error: " + res.Error)}
	}
	paragraphs := []string{OneLine(question), OneLine(verdict), strings.Join(fields, "\n"), strings.Join(places, "\n")}
	paragraphs = append(paragraphs, strings.Join(referenceLines(res), "\n"), strings.Join(commitLines(res), "\n"), Lines(res.Text), strings.Join(footnotes(res), "\n"))
	if res.Run != nil {
		paragraphs = append(paragraphs, "Log: "+res.Run.Log)
	}
	paragraphs = append(paragraphs, OneLine("Work done: "+Receipt(res.Receipt)))
	for _, each := range res.Results {
		paragraphs = append(paragraphs, paragraphsOf(fmt.Sprintf("── Line %d: %s", each.Line, each.Question), each)...)
	}
	return slices.DeleteFunc(paragraphs, func(paragraph string) bool { return paragraph == "" })
}

// FindSummary is the message at the end of a find.
func FindSummary(query string, found *result.Result) string {
	var text string
	switch {
	case found.Outside != nil || found.Receipt.Cause == result.NoName:
		return Clip(found.Answer, AnswerLength)
	case found.Status == result.NotFound && len(found.Findings) > 0:
		text = fmt.Sprintf("nothing fits %s; the nearest is %s.", Quoted(query), NameAt(found.Findings[0].Place))
	case found.Status == result.NotFound:
		text = fmt.Sprintf("nothing fits %s.", Quoted(query))
	case len(found.Findings) == 0:
		text = fmt.Sprintf("the search for %s was cut short: %s.", Quoted(query), found.Receipt.Reason)
	default:
		text = fmt.Sprintf("hypothesis for %s: %s.", Quoted(query), NameAt(found.Findings[0].Place))
	}
	return text + " " + Clip(found.Answer, AnswerLength)
}

// ReviewSummary is the message at the end of a review.
func ReviewSummary(subject string, found *result.Result) string {
	const namedInMessage = 3
	count := review.Count(len(found.Findings), "finding")
	answer := strings.TrimSpace(Clip(found.Answer, AnswerLength) + " " + Clip(strings.Join(gapLines(found, "", namedInMessage), ". "), AnswerLength))
	text := fmt.Sprintf("%s in %s.", count, Quoted(subject))
	switch {
	case len(found.Findings) == 0:
		return answer // it says whether a review was made
	case found.Status == result.Partial:
		text = fmt.Sprintf("the review of %s was cut short, with %s: %s.", Quoted(subject), count, found.Receipt.Reason)
	}
	return text + " " + answer
}
