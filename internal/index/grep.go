package index

import (
	"bytes"
	"cmp"
	"context"
	"regexp"
	resyntax "regexp/syntax"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"isolate-ls/internal/workspace"
)

// Pattern is a regular expression over single lines.
type Pattern struct {
	expression *regexp.Regexp
	// Every match holds one of the literals, which are in lower case. Looking
	// for them first is many times quicker than the expression.
	literals [][]byte
	// needs rules out most files without a match before they are read.
	needs need
}

// CompilePattern reads RE2 syntax. A pattern with no capitals ignores case.
func CompilePattern(pattern string) (*Pattern, error) {
	parsed, err := resyntax.Parse(pattern, resyntax.Perl)
	if err != nil {
		return nil, err
	}
	if !strings.ContainsFunc(escapes.ReplaceAllString(pattern, ""), unicode.IsUpper) {
		pattern = "(?i)" + pattern
	}
	expression, err := regexp.Compile(pattern)
	parsed = parsed.Simplify()
	return &Pattern{expression, requiredLiterals(parsed), needOf(parsed)}, err
}

var escapes = regexp.MustCompile(`\\.`)

// requiredLiterals returns strings of which any match holds one, or nil.
func requiredLiterals(expression *resyntax.Regexp) (literals [][]byte) {
	shortest := func(literals [][]byte) int {
		if literals == nil {
			return 0
		}
		return len(slices.MinFunc(literals, func(a, b []byte) int { return len(a) - len(b) }))
	}
	switch expression.Op {
	case resyntax.OpLiteral:
		if slices.Max(expression.Rune) < utf8.RuneSelf {
			return [][]byte{bytes.ToLower([]byte(string(expression.Rune)))}
		}
	case resyntax.OpCapture, resyntax.OpPlus:
		return requiredLiterals(expression.Sub[0])
	case resyntax.OpConcat:
		for _, part := range expression.Sub {
			if found := requiredLiterals(part); shortest(found) > shortest(literals) {
				literals = found
			}
		}
	case resyntax.OpAlternate:
		for _, choice := range expression.Sub {
			found := requiredLiterals(choice)
			if found == nil {
				return nil
			}
			literals = append(literals, found...)
		}
	default:
	}
	return literals
}

// Lines returns the offset of the first match in each matching line.
func (p *Pattern) Lines(text string) []int {
	var offsets []int
	p.each([]byte(text), new([]byte), func(offset int) bool {
		offsets = append(offsets, offset)
		return true
	})
	return offsets
}

func (p *Pattern) each(text []byte, lower *[]byte, visit func(offset int) bool) {
	next := make([]int, len(p.literals)) // where each literal next stands
	if p.literals != nil {
		*lower = appendLower((*lower)[:0], text)
	}
	for at := range next {
		next[at] = -1
	}
	for start := 0; start < len(text); {
		if p.literals != nil {
			for at, literal := range p.literals {
				if next[at] < start {
					next[at] = indexFrom(*lower, literal, start)
				}
			}
			found := slices.Min(next)
			if found == len(text) {
				return
			}
			start += bytes.LastIndexByte(text[start:found], '\n') + 1
		}
		end := indexFrom(text, []byte("\n"), start)
		if match := p.expression.FindIndex(text[start:end]); match != nil && !visit(start+match[0]) {
			return
		}
		start = end + 1
	}
}

// indexFrom returns len(text) if sought is not there.
func indexFrom(text, sought []byte, from int) int {
	if found := bytes.Index(text[from:], sought); found >= 0 {
		return from + found
	}
	return len(text)
}

var asciiLower = func() (table [256]byte) {
	for b := range table {
		if table[b] = byte(b); 'A' <= b && b <= 'Z' {
			table[b] += 'a' - 'A'
		}
	}
	return table
}()

// appendLower folds ASCII only, so that offsets stay the same.
func appendLower(lower, text []byte) []byte {
	lower = append(lower, text...)
	for at, b := range lower {
		lower[at] = asciiLower[b]
	}
	return lower
}

// Grep returns the files in scope whose redacted text has a matching line,
// source first and then by path.
func (v *View) Grep(ctx context.Context, pattern *Pattern, scope Scope) ([]string, error) {
	var files []int
	for at, file := range v.files {
		if scope.Contains(file.Path) && v.meets(at, pattern.needs) {
			files = append(files, at)
		}
	}
	slices.SortFunc(files, func(a, b int) int { return cmp.Or(cmp.Compare(v.roles[a], v.roles[b]), a-b) })
	paths := make([]string, len(files))
	buffers := make([]struct{ text, lower []byte }, workerCount)
	err := shareOut(ctx, workerCount, len(files), func(worker, at int) {
		file, own := v.files[files[at]], &buffers[worker]
		text, err := v.snapshot.Scan(file, &own.text)
		// The second test keeps a pattern from probing a secret.
		if err == nil && pattern.matches(text, &own.lower) &&
			pattern.matches([]byte(workspace.NewDocument(file.Path, string(text)).Redacted()), &own.lower) {
			paths[at] = file.Path
		}
	})
	return slices.DeleteFunc(paths, func(path string) bool { return path == "" }), err
}

func (p *Pattern) matches(text []byte, lower *[]byte) (matches bool) {
	p.each(text, lower, func(int) bool {
		matches = true
		return false
	})
	return matches
}
