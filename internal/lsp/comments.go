package lsp

import (
	"strings"

	"isolate-ls/internal/index/syntax"
	"isolate-ls/internal/lang"
)

// commentStyle reads the comments of a buffer's language.
type commentStyle struct{ *lang.Language }

// commentStyleOf goes by the editor's name for the language, or else by the file's extension.
func commentStyleOf(language, extension string) commentStyle {
	if l := lang.Named(language); l.Class != lang.Text {
		return commentStyle{l}
	}
	return commentStyle{lang.Of(extension)}
}

// plainBuffer gives a buffer the line ends that the scanner expects, at the same offsets.
var plainBuffer = strings.NewReplacer("\r\n", " \n", "\r", "\n", byteOrderMark, "   ")

// commentAt finds the comment that holds offset. Line comments that stand
// alone are joined into paragraphs, which an empty one ends.
func (c commentStyle) commentAt(text string, offset int) (syntax.Span, bool) {
	text = plainBuffer.Replace(text)
	var found syntax.Span
	goesOn := false
	for region := range c.Scan(text) {
		if region.Kind == lang.String {
			continue
		}
		comment := text[region.Start:region.End]
		before := strings.TrimRight(text[:region.Start], " \t")
		isLine := (before == "" || strings.HasSuffix(before, "\n")) && !strings.Contains(comment, "\n") && c.prose(comment) != ""
		switch {
		case goesOn && isLine && len(before) == found.End+1:
			found.End = region.End
		case region.Start > offset || found.End > 0 && offset <= found.End:
			return found, found.End > 0 && offset <= found.End
		default:
			found = syntax.Span{Start: region.Start, End: region.End}
		}
		goesOn = isLine
	}
	return found, found.End > 0 && offset <= found.End
}

// prose is a comment without its markers, on one line.
func (c commentStyle) prose(comment string) string {
	if from, to, end := c.CommentAt(comment, 0); end == len(comment) {
		comment = comment[from:to]
	}
	var words []string
	for line := range strings.Lines(strings.TrimSuffix(strings.TrimPrefix(comment, `"""`), `"""`)) {
		words = append(words, strings.Fields(strings.TrimLeft(line, " \t/*#!-;%"))...)
	}
	return strings.Join(words, " ")
}
