package find

import (
	"fmt"
	"slices"
	"strings"

	"isolate-ls/internal/finding"
	"isolate-ls/internal/index/words"
	"isolate-ls/internal/render"
	"isolate-ls/internal/result"
)

const (
	maxGuesses      = 3
	maxMissingNamed = 5
)

// FromIndex returns the index's own answer.
func (s *Search) FromIndex(cause result.Cause, reason string) *result.Result {
	ranking := s.Ranking
	res := result.New(result.Places, result.Found, cause, reason)
	res.WantsModel = cause == result.NoModel
	if !s.HasDelegated() {
		s.ReadBytes = ranking.ReadBytes
	}
	if s.site != nil {
		return s.fromSite(res)
	}
	count := min(len(ranking.Hits), s.Top)
	if ranking.Absent {
		count = min(count, maxGuesses)
	}
	for at, hit := range ranking.Hits[:count] {
		f := finding.FromHit(s.Query, hit)
		if f.Confidence = finding.Level(hit.Confidence); at == 0 && ranking.Sure != "" {
			f.Why = strings.ToUpper(ranking.Sure[:1]) + ranking.Sure[1:] + "."
		}
		if s.Explain {
			f.Explanation = hit.Shares
		}
		res.Findings = append(res.Findings, f)
	}
	if ranking.Absent {
		res.Status, res.Answer = result.NotFound, s.describeAbsence()
	} else {
		res.BestMatch, res.Answer = true, "The index's best match is "+render.NameIn(res.Findings[0].Place)+"."
	}
	return res
}

func (s *Search) describeAbsence() string {
	missing := s.Ranking.Missing[:min(len(s.Ranking.Missing), maxMissingNamed)]
	switch {
	case len(s.View.Files(s.Scope)) == 0:
		return "Nothing was searched: every file there is ignored or skipped, or there is none."
	case len(missing) == 0 && !hasSearchableWord(s.Query) && !slices.ContainsFunc(s.Hints, hasSearchableWord):
		return "The query has no word to search for: the index keeps no punctuation, long numbers or hashes."
	case len(s.Ranking.Hits) > 0 && s.Ranking.UsedVectors:
		return "Nothing here is close to that in meaning."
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

// Fallback returns the index's candidates for a run that was cut short.
func (s *Search) Fallback(depth result.Depth, cause result.Cause, reason string) *result.Result {
	res := s.FromIndex(cause, reason)
	res.Status, res.Receipt.Depth = result.Partial, depth
	return res
}

// PassedOver returns the index's leaders that the model did not report, so
// that asking a model never hides what asking none would have shown.
func (s *Search) PassedOver(reported []finding.Finding) []finding.Place {
	var places []finding.Place
	for _, hit := range s.Ranking.Hits[:min(len(s.Ranking.Hits), s.Top, maxGuesses)] {
		if f := finding.FromHit(s.Query, hit); !s.Ranking.Absent && !slices.ContainsFunc(reported, f.SamePlace) {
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
