package syntax

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"unicode/utf8"
)

func FuzzParse(f *testing.F) {
	for name, text := range fixtures(f) {
		f.Add(name, text)
	}
	f.Fuzz(func(t *testing.T, name, text string) {
		text = strings.ToValidUTF8(text, "?")
		checkEndpoints(t, name, text)
	})
}

// A buffer is searched while it is being typed, so every line of every fixture
// is in turn cut short and left out.
func TestHalfWrittenFilesKeepTheInvariants(t *testing.T) {
	for name, text := range fixtures(t) {
		t.Run(name, func(t *testing.T) {
			for at := 0; at < len(text); at = lineEnd(text, at) + 1 {
				end := lineEnd(text, at)
				mustParse(t, name, text[:runeStart(text, (at+end)/2)])
				mustParse(t, name, text[:at]+text[end:])
			}
		})
	}
}

func checkInvariants(text string, outline *Outline) error {
	for _, at := range outline.ErrorAt {
		if !isValid(text, Span{at, at}) {
			return fmt.Errorf("error offset %d is not in the text", at)
		}
	}
	var open []int
	for i, s := range outline.Symbols {
		for len(open) > 0 && outline.Symbols[open[len(open)-1]].Range.End <= s.Range.Start {
			open = open[:len(open)-1]
		}
		parent := -1
		if len(open) > 0 {
			parent = open[len(open)-1]
		}
		err := checkSymbol(text, s)
		switch {
		case i > 0 && s.Range.Start < outline.Symbols[i-1].Range.Start:
			err = errors.New("out of order")
		case s.Parent != parent:
			err = fmt.Errorf("starts inside symbol %d, which is not its parent", parent)
		case parent >= 0 && !outline.Symbols[parent].Range.contains(s.Range):
			err = errors.New("ends after its parent")
		}
		if err != nil {
			return fmt.Errorf("symbol %d, %+v: %w", i, s, err)
		}
		open = append(open, i)
	}
	return nil
}

func checkSymbol(text string, s Symbol) error {
	switch {
	case !isValid(text, s.Range) || !isValid(text, s.NameAt) || !isValid(text, s.Signature) || !isValid(text, s.Doc):
		return errors.New("a span is outside the text or splits a character")
	case s.Range.empty() || trim(text, s.Range) != s.Range:
		return errors.New("the range is empty or has white space at an end")
	case s.Kind == Window:
		return nil
	case !s.Range.contains(s.Signature) || !s.Signature.contains(s.NameAt):
		return errors.New("the name is not in the signature, or that not in the range")
	case s.Kind == Section && s.Name != "" && s.Name == Unmarked(s.NameAt.of(text)) && strings.HasSuffix(s.Qualified, s.Name):
		// A heading's name leaves out its links' addresses.
	case s.Kind == Route && s.Name != "" && s.Qualified == s.Name:
		// A route's name has its method and its router's prefix too.
	case s.Name == "" || s.Name != oneLine(s.NameAt.of(text)) || !strings.HasSuffix(s.Qualified, s.Name):
		return errors.New("the names disagree")
	}
	return nil
}

func isValid(text string, s Span) bool {
	onBoundary := func(at int) bool { return at == len(text) || utf8.RuneStart(text[at]) }
	return 0 <= s.Start && s.Start <= s.End && s.End <= len(text) && onBoundary(s.Start) && onBoundary(s.End)
}
