package syntax

import (
	"regexp"
	"strings"
)

const versionPattern = `\d+\.(?:\d+|x\b)(?:\.(?:\d+|x\b))*(?:[-. ]?(?i:alpha|beta|rc|dev|pre)\.?\d*\b|[ab]\d+\b)?`

var (
	versionNumber = regexp.MustCompile(`(?:^|[\s(\[@])([vV]?)(` + versionPattern + `)|(?:^|\s)((?i:v|version ))(\d+)(?:$|[\s:,)])`)
	releaseWord   = regexp.MustCompile(`(?i)\b(version|released?|changes|new in|api)\b`)
	// afterRelease is what follows a release's number, and not a numbered section's.
	afterRelease = regexp.MustCompile(`^\]?(\s*$|\s*[(/]|\s+[-–—]\s+\d|,?\s+\d{4}|\))`)
	pathVersion  = regexp.MustCompile(`(?:^|/)(?:[a-zA-Z]+-)?(?:v?(` + versionPattern + `)|v(\d+))(?:/|\.[a-z]+$)`)
)

// unreleased is the version of the changes that have no number yet.
const unreleased = "unreleased"

// HeadingVersion returns the release that a heading names, or "". It takes
// "3.2 Limits" for a numbered section, and "Using TLS 1.3" for a topic.
func HeadingVersion(heading string) string {
	found := versionNumber.FindStringSubmatchIndex(heading)
	switch {
	case found == nil && strings.HasPrefix(strings.ToLower(strings.TrimLeft(heading, "[")), unreleased):
		return unreleased
	case found == nil:
		return ""
	case found[8] >= 0:
		return heading[found[8]:found[9]]
	}
	number, before, after := heading[found[4]:found[5]], heading[:found[0]], heading[found[5]:]
	marked := found[3] > found[2] || releaseWord.MatchString(before) || before != "" && releaseWord.MatchString(after)
	// After a name, a short number needs a date to be a release.
	telling := before == "" || after != "" || strings.Count(number, ".") > 1
	if marked || telling && afterRelease.MatchString(after) {
		return number
	}
	return ""
}

// PathVersion returns the release that a document's folder or name stands for,
// as in docs/v2/guide.md, and the path without it.
func PathVersion(path string) (version, rest string) {
	found := pathVersion.FindStringSubmatchIndex(path)
	if found == nil {
		return "", path
	}
	start, end := max(found[2], found[4]), max(found[3], found[5])
	return path[start:end], path[:start] + path[end:]
}

// VersionsIn returns the release numbers in a question.
func VersionsIn(text string) (versions []string) {
	for _, found := range versionNumber.FindAllStringSubmatch(strings.ReplaceAll(text, "?", " "), -1) {
		versions = append(versions, found[2]+found[4])
	}
	return versions
}
