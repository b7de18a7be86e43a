package engine

import (
	"fmt"
	"slices"
	"strings"

	"isolate-ls/internal/finding"
	"isolate-ls/internal/index/words"
)

const (
	// closeScore is how far behind the leader a hit may be and still be a real contender.
	closeScore      = 1.5
	maxGuesses      = 3
	maxMissingNamed = 5
)

// fromIndex returns the index's own answer.
func (l *lookup) fromIndex(reason string) *Result {
	ranking := l.ranking
	result := &Result{Status: Found, Receipt: Receipt{Depth: DepthIndex, Reason: reason}}
	if !l.asked {
		l.readBytes = ranking.ReadBytes
	}
	count := min(len(ranking.Hits), l.Top)
	if ranking.Absent {
		count = min(count, maxGuesses)
	}
	for at, hit := range ranking.Hits[:count] {
		f := finding.FromHit(l.Query, hit)
		switch {
		case at == 0 && ranking.Sure != "":
			f.Confidence, f.Why = finding.High, strings.ToUpper(ranking.Sure[:1])+ranking.Sure[1:]+"."
		case hit.Implements:
		case ranking.Absent || ranking.Sure != "" || ranking.Hits[0].Score-hit.Score > closeScore:
			f.Confidence = finding.Low
		}
		if l.Explain {
			f.Explanation = hit.Shares
		}
		result.Findings = append(result.Findings, f)
	}
	if ranking.Absent {
		result.Status, result.Answer = NotFound, l.describeAbsence()
	} else {
		result.Answer = bestMatch(result.Findings[0].Place)
	}
	return result
}

func bestMatch(place finding.Place) string { return "The index's best match is " + nameOf(place) + "." }

func nameOf(place finding.Place) string {
	if place.Symbol == "" {
		return fmt.Sprintf("line %d of %s", place.StartLine, place.Path)
	}
	return place.Symbol + " in " + place.Path
}

func (l *lookup) describeAbsence() string {
	missing := l.ranking.Missing[:min(len(l.ranking.Missing), maxMissingNamed)]
	switch {
	case len(l.view.Files(l.scope)) == 0:
		return "Nothing was searched: every file there is ignored or skipped, or there is none."
	case len(missing) == 0 && !hasSearchableWord(l.Query) && !slices.ContainsFunc(l.Hints, hasSearchableWord):
		return "The query has no word to search for: the index keeps no punctuation, long numbers or hashes."
	case len(missing) == 0:
		return "Nothing matches."
	case len(missing) == 1:
		return fmt.Sprintf("The word %q occurs in no source file.", missing[0])
	}
	quoted := make([]string, len(missing))
	for at, word := range missing {
		quoted[at] = fmt.Sprintf("%q", word)
	}
	return fmt.Sprintf("The words %s occur in no source file.", strings.Join(quoted, ", "))
}

// standIn returns the index's candidates for a run that was cut short.
func (l *lookup) standIn(depth Depth, reason string) *Result {
	result := l.fromIndex(reason)
	result.Status, result.Receipt.Depth = Partial, depth
	return result
}

// passedOver returns the index's leaders that the model did not report, so
// that asking a model never hides what asking none would have shown.
func (l *lookup) passedOver(reported []finding.Finding) []finding.Place {
	var places []finding.Place
	for _, hit := range l.ranking.Hits[:min(len(l.ranking.Hits), l.Top, maxGuesses)] {
		if f := finding.FromHit(l.Query, hit); !l.ranking.Absent && !slices.ContainsFunc(reported, f.SamePlace) {
			places = append(places, f.Place)
		}
	}
	return places
}

func hasSearchableWord(text string) bool {
	for word, ok := words.Next(text, 0); ok; word, ok = words.Next(text, word.End) {
		if written := text[word.Start:word.End]; !words.IsNoise(written) && len(words.Split(written)) > 0 {
			return true
		}
	}
	return false
}
