package process

import (
	"regexp"
	"strconv"
	"strings"
	"unicode"
)

// A Mention is a line of a file that some output seems to name.
type Mention struct {
	// Paths are the ways to read the file's name, longest first, as it may hold spaces.
	Paths []string
	Line  int
	// Message is what the output says of it.
	Message string
	// Package is the Go package whose test printed it, with no folder.
	Package string
}

// lineNumber matches what follows a path in a.go:3:1, a.ts(3,1), A.java:[3,1] and File "a.py", line 3.
var lineNumber = regexp.MustCompile(`(?::\[?|\(|", line )(\d{1,7})(?:[:,]\d+)*[)\]]?:?`)

// Mentions lists the places that output names, in its order.
func Mentions(output string) (mentions []Mention) {
	lines := strings.Split(output, "\n")
	unclaimed := 0
	for at, line := range lines {
		if rest, ok := strings.CutPrefix(line, "FAIL\t"); ok {
			name, _, _ := strings.Cut(rest, "\t")
			for ; unclaimed < len(mentions); unclaimed++ {
				mentions[unclaimed].Package = name
			}
		}
		for _, match := range lineNumber.FindAllStringSubmatchIndex(line, -1) {
			number, _ := strconv.Atoi(line[match[2]:match[3]])
			if paths := pathsEnding(line[:match[0]]); len(paths) > 0 && number > 0 {
				mentions = append(mentions, Mention{Paths: paths, Line: number, Message: messageOf(lines, at, match[0], match[1])})
			}
		}
	}
	return mentions
}

func pathsEnding(text string) (paths []string) {
	const maxWords = 6
	for start := len(text); start > 0 && len(paths) < maxWords; start-- {
		start = strings.LastIndexAny(text[:start], " \t\"'([=") + 1
		path := strings.TrimPrefix(text[start:], "file://")
		if !strings.ContainsFunc(path, unicode.IsLetter) {
			break
		}
		paths = append([]string{path}, paths...)
	}
	return paths
}

// messageOf takes what follows the place. Rust puts it on the line above, or for a panic below.
func messageOf(lines []string, at, start, end int) string {
	line := lines[at]
	rest := strings.TrimSpace(line[end:])
	switch {
	case strings.HasPrefix(strings.TrimSpace(line[:start]), "--> ") && at > 0:
		return strings.TrimSpace(lines[at-1])
	case strings.Contains(line[:start], "*** ["): // make has its target follow the place
		return strings.TrimSpace(line)
	case line[end-1] == ':' && rest != "":
		return rest
	case line[end-1] == ':' && at+1 < len(lines) && strings.TrimSpace(lines[at+1]) != "":
		return strings.TrimSpace(lines[at+1])
	}
	return strings.TrimSpace(line)
}
