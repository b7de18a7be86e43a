package workspace

import "strings"

// A Ruling is what an ignore file says of a path. A greater one hides more.
type Ruling int

// The rulings.
const (
	Reincluded Ruling = iota - 1
	Unmentioned
	Ignored
)

// RulingOn reads the text of an ignore file, for a file at path below its folder.
func RulingOn(text, path string) Ruling {
	patterns, ruling, walked := parsePatterns(text, false), Unmentioned, ""
	for name := range strings.SplitSeq(path, "/") {
		walked = joinPath(walked, name)
		if p := lastMatch(patterns, walked, name, walked != path); p != nil && p.negated {
			ruling = Reincluded
		} else if p != nil {
			return Ignored
		}
	}
	return ruling
}

// MatchesFile reports whether a pattern of a .gitattributes file is about the
// file at path below its folder. Matching a folder says nothing of its files.
func MatchesFile(pattern, path string) bool {
	p, ok := parsePattern(pattern, false)
	_, name := splitPath(path)
	return ok && !p.negated && p.matches(path, name, false)
}
