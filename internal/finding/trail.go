package finding

import (
	"strings"

	"isolate-ls/internal/finding/tokens"
	"isolate-ls/internal/index"
	"isolate-ls/internal/index/syntax"
)

// Trail is where an anchor leads in one view.
type Trail struct {
	// Definition encloses Range. Its Source is nil if the file is gone.
	Definition index.Definition
	Range      syntax.Span
	// Intact says that Range has the very tokens that were anchored. If not,
	// Rewritten says that it is the same definition with other tokens; otherwise
	// it is only where the code used to be.
	Intact, Rewritten bool
	// Note says how the code has moved, or why it is not intact.
	Note string
}

// Place moves f, as it was remembered with anchor a, to the end of the trail. A
// stale finding keeps the quote that it had.
func (t Trail) Place(a Anchor, f *Finding) {
	f.Note = t.Note
	if !t.Intact {
		f.State, f.Replacement = Stale, nil
	}
	source := t.Definition.Source
	if source == nil {
		f.Path, f.StartLine, f.EndLine = a.Path, a.StartLine, a.EndLine
		return
	}
	symbol := f.Symbol
	f.Definition, f.Place = t.Definition, PlaceOf(t.Definition)
	f.Range, f.StartLine, f.EndLine = t.Range, source.Line(t.Range.Start), source.Line(max(t.Range.Start, t.Range.End-1))
	if !t.Intact && !t.Rewritten {
		f.Symbol, f.QuoteAt = symbol, f.Focus
		return
	}
	f.Signature, f.QuoteAt = t.Definition.Head(), t.quoteAt(a, f.Quote)
	f.QuoteAt.End = f.QuoteAt.Start + quoteLength(source.Redacted()[f.QuoteAt.Start:f.QuoteAt.End])
	if now := source.Redacted()[f.QuoteAt.Start:f.QuoteAt.End]; t.Intact && now != f.Quote {
		// A replacement fits only the very text that it was written for.
		f.Quote, f.Replacement = now, nil
	}
	if a.Part != nil {
		f.Focus = f.QuoteAt
	}
}

// quoteAt finds the quote again, or else the line that it began on.
func (t Trail) quoteAt(a Anchor, quote string) syntax.Span {
	source, within := t.Definition.Source, t.Range
	if doc := t.Definition.Doc; a.QuoteAfter < 0 && doc.End > doc.Start {
		within.Start = min(within.Start, doc.Start)
	}
	for _, span := range occurrences(source.Redacted()[within.Start:within.End], strings.TrimSpace(quote)) {
		span = syntax.Span{Start: within.Start + span.Start, End: within.Start + span.End}
		if !t.Intact || a.QuoteAfter < 0 || len(tokens.Letters(source.Text[within.Start:span.Start])) == a.QuoteAfter {
			if indent := quote[:len(quote)-len(strings.TrimLeft(quote, " \t"))]; strings.HasSuffix(source.Text[:span.Start], indent) {
				span.Start -= len(indent)
			}
			return span
		}
	}
	at := max(t.Range.Start, t.Definition.NameAt.Start)
	if t.Intact && a.QuoteAfter >= 0 {
		at = t.Range.Start
		for left := a.QuoteAfter; at < t.Range.End-1 && (left > 0 || !tokens.IsWordByte(source.Text[at])); at++ {
			if tokens.IsWordByte(source.Text[at]) {
				left--
			}
		}
	}
	return source.TrimmedLine(source.Line(at))
}
