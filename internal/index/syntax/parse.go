package syntax

import (
	"context"
	"errors"
	"strings"
	"time"

	"isolate-ls/internal/lang"
)

// The bounds of size and shape come first, since they give the same answer on
// every machine. The time bound is for what they miss.
const (
	maxCodeBytes   = 4 << 20
	maxConfigBytes = 256 << 10 // a larger one is data
	maxTokens      = 500_000   // a tree takes up to 300 bytes for each
	maxNesting     = 500
	maxSymbols     = 50_000
	maxProseLines  = 100_000 // each may be a section
	maxErrors      = 8
	baseTimeout    = 4 * time.Second
	timeoutPerByte = 4 * time.Microsecond

	// A file is minified when lines longer than longLine hold more than
	// minifiedBytes and nine tenths of it.
	longLine      = 2000
	minifiedBytes = 16 << 10
)

var errBeyondBounds = errors.New("beyond the parser's bounds")

// Parse outlines text, which is the content of the file at path. It is safe
// for concurrent use, and fails only with the error of ctx.
func Parse(ctx context.Context, path, text string) (*Outline, error) {
	return parseWithin(ctx, baseTimeout+time.Duration(len(text))*timeoutPerByte, path, text)
}

func parseWithin(ctx context.Context, timeout time.Duration, path, text string) (*Outline, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	l := lang.Detect(path, text)
	outline := &Outline{Language: l.Name}
	inner, code := l.Extract(text)
	if l.Class == lang.Document || l.Class == lang.Text {
		outline.Symbols = readProse(l, path, text)
		outline.AsText = len(outline.Symbols) == 0 && skipSpace(text, 0) < len(text)
	} else if found, err := read(ctx, inner, timeout, code); err == nil {
		outline.Symbols, outline.ErrorAt = assemble(inner, path, code, found), found.firstErrors()
	} else if ctx.Err() != nil {
		return nil, ctx.Err()
	} else {
		outline.AsText, outline.TimedOut = true, !errors.Is(err, errBeyondBounds)
	}
	if outline.AsText {
		outline.Symbols = windows(text)
	}
	return outline, nil
}

// readProse returns nothing for a document that is beyond the bounds.
func readProse(l *lang.Language, path, text string) []Symbol {
	switch {
	case l.Class == lang.Text && (!IsPlainDocument(path) || strings.HasPrefix(text, "#!")):
		return windows(text)
	case strings.Count(text, "\n") > maxProseLines:
		return nil
	case l.Class == lang.Text:
		return plainSections(text)
	}
	return sectionReaders[l.Name](text)
}

// read gathers the facts of a source file, unless it is beyond the bounds.
func read(ctx context.Context, l *lang.Language, timeout time.Duration, text string) (*facts, error) {
	// A notebook is mostly pictures, which are blank here.
	if len(text) > maxCodeBytes && len(text)-strings.Count(text, "  ")*2 > maxCodeBytes || l.Class == lang.Config && len(text) > maxConfigBytes || isMinified(text) || nestsTooDeep(text) {
		return nil, errBeyondBounds
	}
	found := &facts{}
	source := []byte(text)
	if prepass := prepasses[l.Name]; prepass != nil {
		prepass(text, source, found)
	}
	if l.Grammar != nil && countTokens(source) > maxTokens {
		return nil, errBeyondBounds
	}
	// Compiling comes first, so that a language's first files are not charged for it.
	q, err := queries[l]()
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	switch {
	case q != nil:
		if err := q.run(ctx, source, found); err != nil {
			return nil, err
		}
		if l.Layout.Rules != nil && len(found.firstErrors()) > 0 {
			recoverDefinitions(ctx, l, text, found)
		}
	case l.Layout.Rules != nil:
		outlineByRules(ctx, l, text, found)
	}
	if l.IsCode() {
		findRoutes(l, text, found)
	}
	if len(found.definitions) > maxSymbols {
		return nil, errBeyondBounds
	}
	return found, ctx.Err()
}

// countTokens counts words and signs, those in comments and strings too.
func countTokens(source []byte) int {
	count, inWord := 0, false
	for _, c := range source {
		word := isWordByte(c)
		if word && !inWord || !word && !isSpace(c) {
			count++
		}
		inWord = word
	}
	return count
}

func isMinified(text string) bool {
	long := 0
	for line := range strings.Lines(text) {
		if len(line) > longLine {
			long += len(strings.TrimSpace(line)) // what was blanked around embedded code does not count
		}
	}
	return long > minifiedBytes && long > len(text)/10*9
}

// nestsTooDeep counts brackets without regard to strings or comments. Stray
// ones there would add up over a long file, so a closing brace at the start of
// a line, which ends a top-level definition, starts the count again.
func nestsTooDeep(text string) bool {
	depth := 0
	for i := range len(text) {
		switch text[i] {
		case '(', '[', '{':
			if depth++; depth > maxNesting {
				return true
			}
		case ')', ']', '}':
			if depth > 0 && text[i] == '}' && text[i-1] == '\n' {
				depth = 0
			}
			depth = max(depth-1, 0)
		}
	}
	return false
}
