package lsp

import (
	"slices"
	"strings"

	"isolate-ls/internal/index/syntax"
)

// commentStyle is how a language writes comments.
type commentStyle struct {
	line  []string
	block [][2]string // opener and closer
}

var slashComments = commentStyle{line: []string{"//"}, block: [][2]string{{"/*", "*/"}}}

// commentStyles lists the languages that differ from slashComments, each by
// the editors' language identifiers and by file extension.
var commentStyles = []struct {
	names string
	style commentStyle
}{
	{"python py pyi", commentStyle{line: []string{"#"}, block: [][2]string{{`"""`, `"""`}}}},
	{"ruby rb elixir ex exs shellscript sh bash zsh perl pl r yaml yml toml make makefile dockerfile cmake",
		commentStyle{line: []string{"#"}}},
	{"php terraform tf hcl", commentStyle{line: []string{"//", "#"}, block: slashComments.block}},
	{"lua", commentStyle{line: []string{"--"}, block: [][2]string{{"--[[", "]]"}}}},
	{"sql haskell hs elm", commentStyle{line: []string{"--"}, block: slashComments.block}},
	{"markdown md html xml", commentStyle{block: [][2]string{{"<!--", "-->"}}}},
}

func commentStyleOf(language, extension string) commentStyle {
	for _, name := range []string{language, strings.TrimPrefix(extension, ".")} {
		for _, row := range commentStyles {
			if slices.Contains(strings.Fields(row.names), name) {
				return row.style
			}
		}
	}
	return slashComments
}

// commentAt finds the comment that holds offset.
func (c commentStyle) commentAt(text string, offset int) (syntax.Span, bool) {
	for at := 0; at <= offset && at < len(text); {
		length := c.commentLength(text, at)
		if length == 0 {
			at += codeLength(text[at:])
			continue
		}
		if offset <= at+length {
			return syntax.Span{Start: at, End: at + length}, true
		}
		at += length
	}
	return syntax.Span{}, false
}

// commentLength measures the comment that starts at an offset, if one does. A
// marker glued to a word, as in a URL or a glob, starts none.
func (c commentStyle) commentLength(text string, at int) int {
	if at > 0 && !strings.ContainsRune(" \t\r\n;,(", rune(text[at-1])) && text[:at] != byteOrderMark {
		return 0
	}
	for _, block := range c.block {
		if body, ok := strings.CutPrefix(text[at:], block[0]); ok {
			if end := strings.Index(body, block[1]); end >= 0 {
				return len(block[0]) + end + len(block[1])
			}
		}
	}
	if _, ok := c.cutLineMarker(text[at:]); !ok {
		return 0
	}
	line, rest, _ := cutLine(text[at:])
	before := text[strings.LastIndexAny(text[:at], "\r\n")+1 : at]
	if strings.Trim(before, " \t"+byteOrderMark) != "" {
		return len(line)
	}
	return c.paragraphEnd(text, at+len(line), rest) - at
}

// paragraphEnd extends a line comment that ends at end over the comment lines
// that open rest, up to an empty one.
func (c commentStyle) paragraphEnd(text string, end int, rest string) int {
	for {
		line, after, _ := cutLine(rest)
		words, ok := c.cutLineMarker(strings.TrimSpace(line))
		if !ok || words == "" {
			return end
		}
		end, rest = len(text)-len(rest)+len(line), after
	}
}

func (c commentStyle) cutLineMarker(text string) (string, bool) {
	for _, marker := range c.line {
		if rest, ok := strings.CutPrefix(text, marker); ok {
			return rest, true
		}
	}
	return text, false
}

// codeLength is the length of the string literal that opens text, if it closes
// on the same line, and otherwise 1.
func codeLength(text string) int {
	quote := text[0]
	if quote != '"' && quote != '\'' && quote != '`' {
		return 1
	}
	for at := 1; at < len(text) && text[at] != '\n'; at++ {
		switch text[at] {
		case '\\':
			at++
		case quote:
			return at + 1
		}
	}
	return 1
}

// prose is a comment without its markers, on one line.
func (c commentStyle) prose(comment string) string {
	for _, block := range c.block {
		if body, ok := strings.CutPrefix(comment, block[0]); ok {
			comment = strings.TrimSuffix(body, block[1])
			break
		}
	}
	var words []string
	for line := range strings.Lines(comment) {
		words = append(words, strings.Fields(strings.TrimLeft(line, " \t/*#!-"))...)
	}
	return strings.Join(words, " ")
}
