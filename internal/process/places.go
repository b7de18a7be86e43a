package process

import (
	"net/url"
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

var (
	// lineNumber matches what follows a path, in the forms that TestMentions lists.
	lineNumber = regexp.MustCompile(`(?::\[?|:? ?\(|"?,? (?:on )?lines? |: ?line |"\},\{line,|#)(\d{1,7})(?:(?::|, ?)\d+)*[)\]]?:?|` +
		`: (\d{1,7}): |\.\w+( \d{1,7}):\d+`)
	// toolPrefix is what some tools put before a path.
	toolPrefix = regexp.MustCompile(`^(?:file://|psql:|webpack://[^/]*/)`)
	// dartPackage stands for a package's lib folder.
	dartPackage = regexp.MustCompile(`^package:\w+/`)

	// Linters name a file on a line of its own, with a row for each finding below it.
	fileHeading = regexp.MustCompile(`^(?:FILE: |\s*Line +|== \[)?([^\s:]+(?::\\)?[^:\t]*\.\w{1,10})(?:\] FAIL)?\s*$`)
	findingRow  = regexp.MustCompile(`^(?:\s+(\d{1,7})(?::\d+\s+|\s+\|\s+|\s{2,})|L: *(\d{1,7}) \| P: *\d+ \| *)(\S.*)`)
)

// Mentions lists the places that output names, in its order.
func Mentions(output string) (mentions []Mention) {
	lines := strings.Split(output, "\n")
	unclaimed, heading := 0, ""
	for at, line := range lines {
		if rest, ok := strings.CutPrefix(line, "FAIL\t"); ok {
			name, _, _ := strings.Cut(rest, "\t")
			for ; unclaimed < len(mentions); unclaimed++ {
				mentions[unclaimed].Package = name
			}
		}
		if row := findingRow.FindStringSubmatch(line); row != nil && heading != "" {
			if number, _ := strconv.Atoi(row[1] + row[2]); number > 0 {
				mentions = append(mentions, Mention{Paths: []string{heading}, Line: number, Message: strings.Join(strings.Fields(row[3]), " ")})
			}
			continue
		}
		if found := fileHeading.FindStringSubmatch(line); found != nil {
			heading = found[1]
		} else if strings.TrimSpace(line) == "" && len(mentions) > 0 && mentions[len(mentions)-1].Paths[0] == heading {
			heading = ""
		}
		for _, match := range lineNumber.FindAllStringSubmatchIndex(line, -1) {
			if match[6] >= 0 { // the extension belongs to the path
				match[0] = match[6]
			}
			number, _ := strconv.Atoi(strings.TrimSpace(line[max(match[2], match[4], match[6]):max(match[3], match[5], match[7])]))
			if paths := pathsEnding(line[:match[0]]); len(paths) > 0 && number > 0 {
				mentions = append(mentions, Mention{Paths: paths, Line: number, Message: messageOf(lines, at, match[0], match[1])})
			}
		}
	}
	return mentions
}

func pathsEnding(text string) (paths []string) {
	const maxWords = 12
	for start := len(text); start > 0 && len(paths) < maxWords; start-- {
		start = strings.LastIndexAny(text[:start], " \t\"'([=") + 1
		path := dartPackage.ReplaceAllString(toolPrefix.ReplaceAllString(text[start:], ""), "lib/")
		if unescaped, err := url.PathUnescape(path); err == nil && strings.HasPrefix(text[start:], "file://") {
			path = unescaped
		}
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
	case strings.HasSuffix(strings.TrimSpace(line[:end]), ":") && rest != "":
		return rest
	case line[end-1] == ':' && at+1 < len(lines) && strings.TrimSpace(lines[at+1]) != "":
		return strings.TrimSpace(lines[at+1])
	}
	return strings.TrimSpace(line)
}
