package history

import (
	"strings"

	"isolate-ls/internal/index"
)

// A definition counts as extracted if another lost this share of its code, and that is more than a line or two.
const (
	extractedShare      = 0.5
	leastExtractedPairs = 20
)

// sides is a file before and after a commit. Either may be nil.
type sides struct{ before, after *index.Source }

// donor returns the definition that lost most of d's code in the commit that added d.
func donor(files []sides, d index.Definition) (best index.Definition, found bool) {
	wanted, count := wordPairs(d)
	if isFile(d) || count < leastExtractedPairs {
		return best, false
	}
	most := int(extractedShare * float64(count))
	for _, file := range files {
		for _, candidate := range peers(file.before, d) {
			lost, _ := sharedPairs(candidate, wanted)
			if lost < most {
				continue
			}
			if rest, remains := namesake(file.after, candidate); remains {
				kept, _ := sharedPairs(rest, wanted)
				lost -= kept
			}
			if lost >= most { // of nested definitions the inner comes later, and wins
				best, found, most = candidate, true, lost
			}
		}
	}
	return best, found
}

// A lineSet is the lines that were extracted, and what they replaced. It tells
// the commits that changed them from the rest of their donor's history.
type lineSet map[string]bool

// linesOf leaves out lines too short to tell apart, such as a closing bracket.
func linesOf(text string) lineSet {
	lines := lineSet{}
	for line := range strings.Lines(text) {
		if line = strings.TrimSpace(line); len(line) >= leastTellingBytes {
			lines[line] = true
		}
	}
	return lines
}

// follow reports whether a commit wrote any of the lines, and whether any is
// older than it. It adds the lines that such a commit took away.
func (s lineSet) follow(commit *Commit) (wrote, hasOlder bool) {
	before, after := linesOf(commit.Before.Text), linesOf(commit.After.Text)
	for line := range after {
		wrote = wrote || s[line] && !before[line]
	}
	for line := range before {
		if wrote && !after[line] {
			s[line] = true
		}
		hasOlder = hasOlder || s[line]
	}
	return wrote, hasOlder
}
