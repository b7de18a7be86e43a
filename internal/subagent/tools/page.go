package tools

import (
	"cmp"
	"fmt"
	"strings"

	"isolate-ls/internal/index"
	"isolate-ls/internal/index/syntax"
	"isolate-ls/internal/redact"
)

// maxLineRunes keeps one minified line from filling a page.
const maxLineRunes = 240

// Page is bounded text for a model, with a record of what it shows of the
// workspace. All workspace text reaches a model through one.
type Page struct {
	// Shown maps each file whose content is on the page to the spans shown.
	Shown map[string][]syntax.Span
	// Failed says that the page holds only an error, for a call that was wrong.
	Failed bool

	// bodies holds the definitions that are shown with their code.
	bodies []*syntax.Symbol
	text   strings.Builder
	limit  int
	// free is how much of the text does not count towards the limit.
	free int
}

// NewPage returns an empty page of the box's size.
func (b *Box) NewPage() *Page { return NewPage(cmp.Or(b.MaxBytes, DefaultBytes)) }

// NewPage returns an empty page that is full at limit bytes.
func NewPage(limit int) *Page { return &Page{Shown: map[string][]syntax.Span{}, limit: limit} }

func (p *Page) String() string { return strings.TrimSuffix(p.text.String(), "\n") }

// Full reports whether the writer should stop, and say how to go on.
func (p *Page) Full() bool { return p.text.Len()-p.free >= p.limit }

// Limit returns how many bytes fill the page.
func (p *Page) Limit() int { return p.limit }

// Extend lets the page take limit bytes more than it holds now.
func (p *Page) Extend(limit int) { p.free = p.text.Len() + limit - p.limit }

// Renew stops counting what is on the page so far, such as a long question
// that must go whole.
func (p *Page) Renew() { p.free = p.text.Len() }

// Note adds a line of our own words.
func (p *Page) Note(format string, values ...any) {
	fmt.Fprintf(&p.text, format+"\n", values...)
}

// Excerpt adds a span of a file, redacted and otherwise as it is.
func (p *Page) Excerpt(source *index.Source, span syntax.Span) {
	p.Shown[source.Path] = append(p.Shown[source.Path], span)
	p.Note("%s", source.Redacted()[span.Start:span.End])
}

// Line adds one numbered line of a file.
func (p *Page) Line(source *index.Source, line int) {
	start, end := source.LineSpan(line)
	p.numbered(source, line, "", syntax.Span{Start: start, End: end})
}

// Match adds the numbered line at offset, unindented. Of a long line it shows
// the part around offset.
func (p *Page) Match(source *index.Source, offset int) {
	line := source.Line(offset)
	p.numbered(source, line, "", aroundOffset(source.TrimmedLine(line), offset))
}

// aroundOffset drops the start of a long line, so that offset is in what is shown.
func aroundOffset(span syntax.Span, offset int) syntax.Span {
	if offset-span.Start > maxLineRunes/2 && span.End-span.Start > maxLineRunes {
		span.Start = offset - maxLineRunes/4
	}
	return span
}

func (p *Page) numbered(source *index.Source, line int, indent string, span syntax.Span) {
	p.Shown[source.Path] = append(p.Shown[source.Path], span)
	text := source.Redacted()[span.Start:min(span.End, span.Start+4*maxLineRunes+1)]
	p.Note("%d| %s%s", line, indent, Shorten(strings.ToValidUTF8(text, ""), maxLineRunes))
}

// place adds where a definition is, for the lines that follow.
func (p *Page) place(d index.Definition) {
	start, end := d.Lines()
	p.Note("%s", strings.TrimSpace(fmt.Sprintf("%s:%d-%d %s", d.Source.Path, start, end, d.Label())))
}

// Heading adds a definition's place and signature, after lead.
func (p *Page) Heading(lead string, d index.Definition) {
	start, end := d.Lines()
	heading := fmt.Sprintf("%s%s:%d-%d", lead, d.Source.Path, start, end)
	if head := d.Head(); d.Kind.Prose() || head == "" {
		heading += " " + d.Label()
	} else if strings.Contains(head, d.Owner) {
		heading += " " + head
	} else {
		heading += " " + head + " (in " + redact.Text(d.Owner) + ")"
	}
	p.Shown[d.Source.Path] = append(p.Shown[d.Source.Path], d.Signature)
	p.Note("%s", strings.TrimSpace(heading))
}

// Shorten cuts text to at most limit characters, and marks the cut.
func Shorten(text string, limit int) string {
	count := 0
	for at := range text {
		if count++; count > limit {
			return text[:at] + "…"
		}
	}
	return text
}
