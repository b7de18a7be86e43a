package process

import (
	"bytes"
	"regexp"
	"slices"
)

// A sign of failure is a pattern that is tried only on lines with its word, as
// a pattern is far slower than a search for a word.
type sign struct {
	word    []byte
	pattern *regexp.Regexp
}

func newSign(word, pattern string) sign { return sign{[]byte(word), regexp.MustCompile(pattern)} }

// Each pattern is anchored or begins with a literal, which keeps it quick.
var signs = []sign{
	newSign("FAIL", `^\s*(--- FAIL|FAIL\b)`),
	newSign("FAILED", `\bFAILED\b`),
	newSign("ERROR", `^\s*ERROR\b`),
	newSign("[ERROR]", `\[ERROR\]`),
	newSign("error", `error(\[\w+\]| [A-Z]+\d+)?:`),
	newSign("fatal", `fatal(\[\w+\]| [A-Z]+\d+)?:`),
	newSign("Error", `Error( \[\w+\])?: `),
	newSign("Error", `: \w*Error$`),
	newSign("Exception", `Exception( \[\w+\])?: `),
	newSign("panic", `^\s*panic:`),
	newSign("panicked at", `panicked at`),
	newSign("Traceback", `^\s*Traceback `),
	newSign("not ok", `^\s*not ok\b`),
	newSign(".go:", `^\s*\S+\.go:\d+:\d+: `),
	newSign(" error ", `^\s+\d+:\d+\s+error `),
	newSign("Failed ", `^\s*Failed \S+.* \[.*s\]$`),
	newSign("Failure", `^\s*Failure(/Error)?:`),
	newSign(") ", `^ {0,2}\d+\) \S`),
	newSign("___ ", `^_{3,} .* _{3,}$`),
	newSign("E   ", `^E {3}`),
	newSign("[E]", `\[E\]$`),
	newSign("not found", `^\S+: (line )?\d+: .*not found$`),
	newSign("✕", `^\s*✕ `),
	newSign("×", `^\s*× `),
	newSign("●", `^\s*● `),
	newSign("✖", `^\s*✖ `),
}

// otherTest starts the output of another test, or reports one that passed.
var otherTest = regexp.MustCompile(`^\s*(?:--- (?:PASS|SKIP)|=== (?:RUN|PAUSE|CONT|NAME)|(?:ok|PASS|Passed)\b|[✓✔√])`)

// continuesMessage reports whether a line looks like part of a longer message:
// it is indented, or a line of a diff.
func continuesMessage(line []byte) bool {
	if bytes.IndexByte(line, '\x1b') >= 0 {
		line = []byte(clean(line))
	}
	return len(line) > 1 && bytes.IndexByte([]byte(" \t+-<>|"), line[0]) >= 0 && !otherTest.Match(line)
}

// hasFailure reports whether any line of output looks like a failure.
func hasFailure(output []byte) bool {
	return slices.ContainsFunc(signs, func(s sign) bool { return s.isIn(output) })
}

func (s sign) isIn(output []byte) bool {
	for {
		at := bytes.Index(output, s.word)
		if at < 0 {
			return false
		}
		var line []byte
		line, output, _ = bytes.Cut(output[bytes.LastIndexByte(output[:at], '\n')+1:], []byte("\n"))
		line = line[:min(len(line), lineBytes)]
		if bytes.IndexByte(line, '\x1b') >= 0 || bytes.IndexByte(line, '\r') >= 0 {
			line = []byte(clean(line))
		}
		if s.pattern.Match(line) {
			return true
		}
	}
}
