package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
)

// A lookup is a case of bench/questions.jsonl.
type lookup struct {
	Repo, Rev, Query string
	Hints            []string
	// Symbols are the right definitions; none if the right answer is "not found".
	Symbols []struct{ Path, Name string }
}

// loadLookups takes all of a repository's questions, and makes up the number with
// the question that tends to follow one: how is that used?
func loadLookups(file, repo string) (lookups []lookup, err error) {
	content, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	for line := range bytes.Lines(content) {
		var l lookup
		if err := json.Unmarshal(line, &l); err != nil {
			return nil, fmt.Errorf("%s: %w", file, err)
		}
		if l.Repo == repo {
			lookups = append(lookups, l)
		}
	}
	for _, l := range lookups {
		if len(l.Symbols) > 0 {
			l.Query, l.Hints, l.Symbols = "how is "+l.Symbols[0].Name+" used", nil, l.Symbols[:1]
			lookups = append(lookups, l)
		}
	}
	if len(lookups) < lookupCount {
		return nil, fmt.Errorf("%s has too few questions about %s", file, repo)
	}
	return lookups[:lookupCount], nil
}
