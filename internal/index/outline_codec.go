package index

import (
	"isolate-ls/internal/index/syntax"
	"isolate-ls/internal/index/table"
)

func spansOf(s *syntax.Symbol) [4]*syntax.Span {
	return [...]*syntax.Span{&s.Range, &s.NameAt, &s.Signature, &s.Doc}
}

func textsOf(s *syntax.Symbol) [4]*string {
	return [...]*string{&s.Name, &s.Qualified, &s.Owner, &s.Condition}
}

// encodeOutline writes each span relative to the one before, to keep it short.
func encodeOutline(outline *syntax.Outline) []byte {
	var out table.Encoder
	out.Text(outline.Language)
	out.Int(len(outline.ErrorAt))
	for _, offset := range outline.ErrorAt {
		out.Int(offset)
	}
	out.Int(len(outline.Symbols))
	previous := 0
	for at := range outline.Symbols {
		symbol := &outline.Symbols[at]
		for _, text := range textsOf(symbol) {
			out.Text(*text)
		}
		for _, span := range spansOf(symbol) {
			out.Int(span.Start - previous)
			out.Int(span.End - span.Start)
			previous = span.Start
		}
		out.Int(int(symbol.Kind))
		out.Int(symbol.Parent)
		out.Flags(symbol.Declaration, symbol.Deprecated, symbol.Test)
		out.Int(len(symbol.Supers))
		for _, super := range symbol.Supers {
			out.Text(super)
		}
	}
	return out.Bytes
}

func decodeOutline(encoded []byte) *syntax.Outline {
	in := table.Decoder{Bytes: encoded}
	outline := &syntax.Outline{Language: in.Text()}
	for range in.Int() {
		outline.ErrorAt = append(outline.ErrorAt, in.Int())
	}
	outline.Symbols = make([]syntax.Symbol, in.Int())
	previous := 0
	for at := range outline.Symbols {
		symbol := &outline.Symbols[at]
		for _, text := range textsOf(symbol) {
			*text = in.Text()
		}
		for _, span := range spansOf(symbol) {
			span.Start = previous + in.Int()
			span.End = span.Start + in.Int()
			previous = span.Start
		}
		symbol.Kind = syntax.Kind(in.Int())
		symbol.Parent = in.Int()
		in.Flags(&symbol.Declaration, &symbol.Deprecated, &symbol.Test)
		for range in.Int() {
			symbol.Supers = append(symbol.Supers, in.Text())
		}
	}
	return outline
}
