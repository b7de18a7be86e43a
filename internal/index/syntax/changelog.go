package syntax

import "strings"

// withEntries cuts the sections of each release into their list items. An entry
// is a window that goes by its section's trail of headings.
func withEntries(text string, symbols []Symbol) []Symbol {
	all := make([]Symbol, 0, len(symbols))
	moved, versioned := make([]int, len(symbols)), make([]bool, len(symbols))
	for at, symbol := range symbols {
		versioned[at] = symbol.Kind == Section && (symbol.Parent >= 0 && versioned[symbol.Parent] || HeadingVersion(symbol.Name) != "")
		if symbol.Parent >= 0 {
			symbol.Parent = moved[symbol.Parent]
		}
		moved[at], all = len(all), append(all, symbol)
		if !versioned[at] {
			continue
		}
		body := Span{lineEnd(text, symbol.NameAt.End), symbol.Range.End}
		if at+1 < len(symbols) {
			body.End = min(body.End, symbols[at+1].Range.Start)
		}
		// Under the starred headings of a GNU NEWS file, entries have no bullets.
		for _, item := range listItems(text, body, strings.HasSuffix(text[symbol.Range.Start:symbol.NameAt.Start], "* ")) {
			all = append(all, Symbol{Kind: Window, Qualified: symbol.Qualified, Range: item, Parent: moved[at]})
		}
	}
	if len(all) > maxSymbols {
		return symbols
	}
	return all
}

// listItems returns the outermost items in body, each with the lines that continue it.
func listItems(text string, body Span, paragraphs bool) (items []Span) {
	open, itemIndent, afterBlank := false, 0, false
	for at := body.Start; at < body.End; {
		end := min(lineEnd(text, at), body.End)
		line := trim(text, Span{at, end})
		content, indent := line.of(text), line.Start-at
		if fence := fenceOf(content); fence != "" {
			end = min(fenceEnd(text, end, fence, indent), body.End)
			line = trim(text, Span{line.Start, end})
		}
		switch {
		case content == "":
		case (isBullet(content) || paragraphs && afterBlank) && (!open || indent <= itemIndent):
			items, open, itemIndent = append(items, line), true, indent
		case open && (indent > itemIndent || !afterBlank):
			items[len(items)-1].End = line.End
		default:
			open = false
		}
		at, afterBlank = end+1, content == ""
	}
	return items
}

func isBullet(line string) bool {
	marker, rest, _ := strings.Cut(line, " ")
	return rest != "" && (marker == "-" || marker == "*" || marker == "+" || marker == "o" || marker == "•")
}
