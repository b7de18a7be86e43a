package index

import (
	"isolate-ls/internal/index/syntax"
	"isolate-ls/internal/index/table"
)

func spansOf(s *syntax.Symbol) [4]*syntax.Span {
	return [...]*syntax.Span{&s.Range, &s.NameAt, &s.Signature, &s.Doc}
}

// textsOf lists a symbol's strings, each after those that guessText goes by.
func textsOf(s *syntax.Symbol) [4]*string {
	return [...]*string{&s.Name, &s.Owner, &s.Qualified, &s.Condition}
}

// guessText returns what one of a symbol's strings most likely is. A right
// guess is not stored, which makes outlines a third of the size.
func guessText(field int, symbols []syntax.Symbol, at int, text string) string {
	s, previous := &symbols[at], &symbols[max(0, at-1)]
	switch {
	case field == 0:
		return text[s.NameAt.Start:s.NameAt.End]
	case field == 2 && s.Parent >= 0:
		return symbols[s.Parent].Qualified + "." + s.Name
	case field == 2 && s.Owner != "":
		return s.Owner + "." + s.Name
	case field == 2:
		return s.Name
	case at == 0:
		return ""
	}
	return *textsOf(previous)[field]
}

// encodeOutline writes each span relative to the one before, to keep it short.
func encodeOutline(outline *syntax.Outline, text string) []byte {
	var out table.Encoder
	out.Text(outline.Language)
	out.Flags(outline.AsText)
	out.Int(len(outline.ErrorAt))
	for _, offset := range outline.ErrorAt {
		out.Int(offset)
	}
	out.Int(len(outline.Symbols))
	previous := 0
	for at := range outline.Symbols {
		symbol := &outline.Symbols[at]
		for _, span := range spansOf(symbol) {
			if out.Int(span.End - span.Start); span.End == span.Start {
				out.Int(span.Start) // nearly always 0
			} else {
				out.Int(span.Start - previous)
				previous = span.Start
			}
		}
		out.Int(int(symbol.Kind))
		out.Int(symbol.Parent)
		var spelt [4]bool
		for field, value := range textsOf(symbol) {
			spelt[field] = *value != guessText(field, outline.Symbols, at, text)
		}
		out.Flags(spelt[0], spelt[1], spelt[2], spelt[3], symbol.Declaration, symbol.Deprecated, symbol.Test, len(symbol.Supers) > 0)
		for field, value := range textsOf(symbol) {
			if spelt[field] {
				out.Text(*value)
			}
		}
		for number, super := range symbol.Supers {
			out.Text(super)
			out.Flags(number+1 < len(symbol.Supers))
		}
	}
	return out.Bytes
}

// decodeOutline needs the text that the outline was made from.
func decodeOutline(encoded []byte, text string) *syntax.Outline {
	in := table.Decoder{Bytes: encoded}
	outline := &syntax.Outline{Language: in.Text()}
	in.Flags(&outline.AsText)
	for range in.Int() {
		outline.ErrorAt = append(outline.ErrorAt, in.Int())
	}
	outline.Symbols = make([]syntax.Symbol, in.Int())
	previous := 0
	for at := range outline.Symbols {
		symbol := &outline.Symbols[at]
		for _, span := range spansOf(symbol) {
			size := in.Int()
			if span.Start = in.Int(); size != 0 {
				span.Start += previous
				previous = span.Start
			}
			span.End = span.Start + size
		}
		symbol.Kind, symbol.Parent = syntax.Kind(in.Int()), in.Int()
		var spelt [4]bool
		var moreSupers bool
		in.Flags(&spelt[0], &spelt[1], &spelt[2], &spelt[3], &symbol.Declaration, &symbol.Deprecated, &symbol.Test, &moreSupers)
		for field, value := range textsOf(symbol) {
			if spelt[field] {
				*value = in.Text()
			} else {
				*value = guessText(field, outline.Symbols, at, text)
			}
		}
		for ; moreSupers; in.Flags(&moreSupers) {
			symbol.Supers = append(symbol.Supers, in.Text())
		}
	}
	return outline
}
