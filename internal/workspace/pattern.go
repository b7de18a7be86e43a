package workspace

import "strings"

// A pattern is one line of an ignore file.
type pattern struct {
	segments   []segment
	negated    bool
	folderOnly bool
	anchored   bool // matches the path from the ignore file's folder, not just a name
}

// parsePatterns reads an ignore file. With foldCase the patterns expect paths
// that went through lowerASCII.
func parsePatterns(text string, foldCase bool) []pattern {
	// Git cannot read the UTF-16 that PowerShell writes, but its author meant it.
	if wideEncoding([]byte(text)) != nil {
		text, _ = Decode([]byte(text))
	}
	var patterns []pattern
	for line := range strings.SplitSeq(strings.TrimPrefix(text, byteOrderMark), "\n") {
		if p, ok := parsePattern(strings.TrimSuffix(line, "\r"), foldCase); ok {
			patterns = append(patterns, p)
		}
	}
	return patterns
}

// parsePattern reports false for a line that can match nothing.
func parsePattern(line string, foldCase bool) (p pattern, ok bool) {
	if strings.HasPrefix(line, "#") {
		return p, false
	}
	line, _, _ = strings.Cut(line, "\x00")
	line, p.negated = strings.CutPrefix(trimTrailingSpaces(line), "!")
	line, p.folderOnly = strings.CutSuffix(line, "/")
	p.anchored = strings.Contains(line, "/")
	if line = strings.TrimPrefix(line, "/"); line == "" {
		return p, false
	}
	p.segments, ok = parseGlob(line, foldCase)
	return p, ok
}

// trimTrailingSpaces keeps a space that a backslash escapes.
func trimTrailingSpaces(line string) string {
	trimmed := strings.TrimRight(line, " ")
	backslashes := len(trimmed) - len(strings.TrimRight(trimmed, `\`))
	if backslashes%2 == 1 && len(trimmed) < len(line) {
		return line[:len(trimmed)+1]
	}
	return trimmed
}

// lastMatch returns the pattern that decides a path, or nil. Name is the
// path's last element.
func lastMatch(patterns []pattern, path, name string, isFolder bool) *pattern {
	for i := len(patterns) - 1; i >= 0; i-- {
		if patterns[i].matches(path, name, isFolder) {
			return &patterns[i]
		}
	}
	return nil
}

func (p *pattern) matches(path, name string, isFolder bool) bool {
	switch {
	case p.folderOnly && !isFolder:
		return false
	case p.anchored:
		return matchPath(p.segments, path)
	}
	return p.segments[0].matches(name)
}

// lowerASCII folds case as git does, leaving other bytes alone.
func lowerASCII(text string) string {
	var lowered []byte
	for i := range len(text) {
		if isUpper(text[i]) {
			if lowered == nil {
				lowered = []byte(text)
			}
			lowered[i] = toLower(text[i])
		}
	}
	if lowered == nil {
		return text
	}
	return string(lowered)
}

func isUpper(b byte) bool  { return 'A' <= b && b <= 'Z' }
func isLower(b byte) bool  { return 'a' <= b && b <= 'z' }
func isDigit(b byte) bool  { return '0' <= b && b <= '9' }
func isLetter(b byte) bool { return isUpper(b) || isLower(b) }
func isAlnum(b byte) bool  { return isLetter(b) || isDigit(b) }

func toLower(b byte) byte {
	if isUpper(b) {
		return b + 'a' - 'A'
	}
	return b
}
