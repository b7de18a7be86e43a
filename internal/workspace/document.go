package workspace

import (
	"sort"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/cespare/xxhash/v2"

	"isolate-ls/internal/redact"
)

// A Document is a file's text: valid UTF-8 with no BOM, and \n for every line
// end. It is immutable and safe for concurrent use.
type Document struct {
	Path string
	Text string
	Hash uint64 // xxhash of Text

	linesOnce  sync.Once
	lineStarts []int
	redactOnce sync.Once
	redacted   string
}

// NewDocument makes a document of text, normalised as a file's would be.
func NewDocument(path, text string) *Document {
	if !utf8.ValidString(text) {
		text = string(mendUTF8([]byte(text)))
	}
	if strings.HasPrefix(text, byteOrderMark) || strings.Contains(text, "\r") {
		text = string(normalize([]byte(text)))
	}
	return newDocument(path, text)
}

func newDocument(path, normalized string) *Document {
	return &Document{Path: path, Text: normalized, Hash: xxhash.Sum64String(normalized)}
}

// LineCount returns the number of lines. A final newline does not begin
// another, and an empty document has none.
func (d *Document) LineCount() int {
	if d.Text == "" {
		return 0
	}
	return len(d.starts())
}

// Line returns the line, from 1, that holds a byte offset. An offset out of
// range gives the first or last line.
func (d *Document) Line(offset int) int {
	starts := d.starts()
	return max(1, sort.Search(len(starts), func(i int) bool { return starts[i] > offset }))
}

// Column returns the column, in characters from 1, of a byte offset.
func (d *Document) Column(offset int) int {
	start, _ := d.LineSpan(d.Line(offset))
	return utf8.RuneCountInString(d.Text[start:offset]) + 1
}

// LineSpan returns the byte offsets of a line, without its newline. A line out
// of range gives the first or last.
func (d *Document) LineSpan(line int) (start, end int) {
	starts := d.starts()
	line = min(max(line, 1), len(starts))
	if line < len(starts) {
		return starts[line-1], starts[line] - 1
	}
	return starts[line-1], len(strings.TrimSuffix(d.Text, "\n"))
}

// Redacted returns Text with its credentials masked. It has the same length
// and newlines, so every offset holds in both.
func (d *Document) Redacted() string {
	d.redactOnce.Do(func() { d.redacted = redact.File(d.Path, d.Text) })
	return d.redacted
}

func (d *Document) starts() []int {
	d.linesOnce.Do(func() {
		d.lineStarts = make([]int, 1, strings.Count(d.Text, "\n")+1)
		offset := 0
		for line := range strings.Lines(d.Text) {
			if offset += len(line); offset < len(d.Text) {
				d.lineStarts = append(d.lineStarts, offset)
			}
		}
	})
	return d.lineStarts
}
