package finding

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/cespare/xxhash/v2"

	"isolate-ls/internal/index"
	"isolate-ls/internal/index/search"
	"isolate-ls/internal/index/syntax"
	"isolate-ls/internal/redact"
)

// A quote only has to pin the place down; more would be the search coming back.
const (
	maxQuoteLines = 4
	maxQuoteBytes = 320
)

// PlaceOf returns the whole of a definition, with the cursor on its name.
func PlaceOf(definition index.Definition) Place {
	place := Place{
		Path: definition.Source.Path, Symbol: definition.Label(),
		Document: definition.Source.Document, Range: definition.Range, Focus: definition.NameAt,
	}
	place.StartLine, place.EndLine = definition.Lines()
	if place.Focus.Start == place.Focus.End {
		place.Focus = definition.Source.TrimmedLine(place.StartLine)
	}
	return place
}

// New returns a hypothesis about definition, in answer to question. Its lines,
// signature and quote all come from the file, none from a model.
func New(question string, definition index.Definition, quoteAt syntax.Span) Finding {
	redacted := definition.Source.Redacted()
	quoteAt.End = quoteAt.Start + quoteLength(redacted[quoteAt.Start:quoteAt.End])
	f := Finding{
		State: Hypothesis, Confidence: Medium, Place: PlaceOf(definition), Definition: definition,
		Signature: definition.Head(), Quote: redacted[quoteAt.Start:quoteAt.End], QuoteAt: quoteAt, Rivals: []Rival{},
	}
	if definition.Kind == syntax.Window {
		f.Focus = quoteAt
	}
	identity := fmt.Sprint(question, "\x00", f.Path, "\x00", f.Symbol, "\x00", f.StartLine)
	f.ID = fmt.Sprintf("%08x", uint32(xxhash.Sum64String(identity)))
	return f
}

// FromHit returns the hypothesis that a hit of the index answers question.
func FromHit(question string, hit search.Hit) Finding {
	const maxWordsNamed = 6
	quoteAt := hit.Evidence
	if hit.IsEntry() || hit.Kind == syntax.Section && quoteAt.Start < hit.Signature.End {
		// An entry is its own answer, and a heading says nothing without what follows.
		quoteAt = hit.Range
	}
	f := New(question, hit.Definition, quoteAt)
	f.Why, f.quoteIsSample = "Its file is what the query names.", !hit.EvidenceIsExact
	if hit.ByMeaning {
		f.Why = "Close in meaning."
	}
	if hit.Implements {
		f.Why = "It extends or implements the type named."
	} else if len(hit.Matched) > 0 {
		lead := "Has the words "
		if hit.ByMeaning {
			lead = "Close in meaning, and has the words "
		}
		f.Why = lead + redact.Text(strings.Join(hit.Matched[:min(len(hit.Matched), maxWordsNamed)], ", ")) + "."
	}
	return f
}

func quoteLength(quote string) int {
	if lines := strings.SplitAfterN(quote, "\n", maxQuoteLines+1); len(lines) > maxQuoteLines {
		quote = quote[:len(quote)-len(lines[maxQuoteLines])]
	}
	if len(quote) > maxQuoteBytes {
		end := maxQuoteBytes
		for !utf8.RuneStart(quote[end]) {
			end--
		}
		quote = quote[:end]
	}
	return len(strings.TrimRight(quote, " \t\n"))
}
