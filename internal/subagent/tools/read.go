package tools

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"isolate-ls/internal/index"
	"isolate-ls/internal/index/syntax"
	"isolate-ls/internal/index/words"
)

func (b *Box) read(ctx context.Context, args arguments, page *Page) error {
	if args.flag("before", false) {
		return b.readBefore(ctx, args, page)
	}
	source, err := b.Open(ctx, args["path"])
	if err != nil {
		return err
	}
	return page.read(source, args)
}

// readBefore reads a file as it was before the change under review.
func (b *Box) readBefore(ctx context.Context, args arguments, page *Page) error {
	name, err := b.clean(args["path"])
	old, changed := b.Before[name]
	switch {
	case err != nil:
		return err
	case b.Before == nil:
		return errors.New("no change is under review, so leave before out")
	case !changed:
		page.Note("No change to %s is under review. This is the file as it is now.", name)
		delete(args, "before")
		return b.read(ctx, args, page)
	case old == nil:
		return fmt.Errorf("%s is new in this change", name)
	}
	page.Note("Before the change:")
	err = page.read(old, args)
	// The file counts as sent, but no span of it does: today's text has other offsets.
	page.Shown[old.Path] = []syntax.Span{{}}
	return err
}

func (p *Page) read(source *index.Source, args arguments) error {
	start, end, count := max(1, args.number("start_line")), args.number("end_line"), source.LineCount()
	switch symbol := args["symbol"]; {
	case symbol != "":
		return p.symbol(source, symbol)
	case count == 0:
		p.Note("%s is empty.", source.Path)
	case start > count:
		return fmt.Errorf("%s has only %d lines", source.Path, count)
	case end != 0 && end < start:
		return fmt.Errorf("end_line %d is before start_line %d", end, start)
	default:
		p.Note("%s, %d lines", source.Path, count)
		p.Lines(source, start, min(count, cmp.Or(end, count)))
	}
	return nil
}

// Lines adds a range of a file, as far as it fits.
func (p *Page) Lines(source *index.Source, start, end int) {
	for line := start; line <= end; line++ {
		if p.Full() {
			p.Note("[cut: read %s with start_line=%d end_line=%d for the rest]", source.Path, line, end)
			return
		}
		p.Line(source, line)
	}
}

func (p *Page) symbol(source *index.Source, name string) error {
	definitions := named(source, name)
	if len(definitions) == 0 {
		return errNoSymbol(source, name)
	}
	for at, d := range definitions {
		start, end := d.Lines()
		if p.Full() {
			p.Note("[cut: %d more have that name, the next at lines %d-%d]", len(definitions)-at, start, end)
			break
		}
		p.place(d)
		if d.Doc.End > d.Doc.Start {
			start = min(start, source.Line(d.Doc.Start))
		}
		p.Lines(source, start, end)
	}
	return nil
}

func errNoSymbol(source *index.Source, name string) error {
	return fmt.Errorf("%s defines no %s. Use outline to see what it has, or refs to find that name", source.Path, name)
}

var lineSuffix = regexp.MustCompile(`^(.+):(\d+)$`)

// cutLine splits get:120, which picks one of several definitions. The line is 0 if there is none.
func cutLine(symbol string) (name string, line int) {
	match := lineSuffix.FindStringSubmatch(symbol)
	if match == nil {
		return symbol, 0
	}
	line, _ = strconv.Atoi(match[2]) // an overflow is in no definition
	return match[1], line
}

// preferLine keeps the definitions that hold a line, unless none does.
func preferLine(definitions []index.Definition, line int) []index.Definition {
	if holding := slices.DeleteFunc(slices.Clone(definitions), func(d index.Definition) bool {
		start, end := d.Lines()
		return line < start || line > end
	}); len(holding) > 0 {
		return holding
	}
	return definitions
}

// named returns the definitions that fit a symbol best: as spelled, or else in
// any style, or else whatever their owner.
func named(source *index.Source, symbol string) []index.Definition {
	name, line := cutLine(symbol)
	owner, simple := index.SplitName(name)
	for _, fits := range []func(*syntax.Symbol) bool{
		func(s *syntax.Symbol) bool {
			return s.Qualified == name || s.Name == name || s.Name == simple && s.Owner == owner
		},
		func(s *syntax.Symbol) bool { return words.Fold(s.Qualified) == words.Fold(name) },
		func(s *syntax.Symbol) bool { return words.Fold(s.Name) == words.Fold(simple) },
	} {
		var found []index.Definition
		for at := range source.Symbols {
			if source.Symbols[at].Name != "" && fits(&source.Symbols[at]) {
				found = append(found, source.Definition(at))
			}
		}
		if len(found) > 0 {
			return preferLine(found, line)
		}
	}
	return nil
}

func (b *Box) outline(ctx context.Context, args arguments, page *Page) error {
	source, err := b.Open(ctx, args["path"])
	if err != nil {
		return err
	}
	page.Note("%s, %d lines", source.Path, source.LineCount())
	// Names alone fit several times as many on a page as signatures do.
	const bytesPerSignature = 70
	brief := len(source.Symbols)*bytesPerSignature > page.limit
	depths, listed := make([]int, len(source.Symbols)), 0
	for at := range source.Symbols {
		d := source.Definition(at)
		if d.Parent >= 0 {
			depths[at] = depths[d.Parent] + 1
		}
		if d.Kind == syntax.Window {
			continue
		}
		start, end := d.Lines()
		if page.Full() {
			page.Note("[cut: %d more from line %d; search or grep with this path]", len(source.Symbols)-at, start)
			break
		}
		text := d.Head()
		if brief && !d.Kind.Prose() || text == "" {
			text = d.Label()
		}
		page.Shown[source.Path] = append(page.Shown[source.Path], d.Signature)
		page.Note("%s%d-%d %s", strings.Repeat(" ", depths[at]), start, end, text)
		listed++
	}
	if listed == 0 {
		page.Note("It has no definitions or headings. Use read or grep.")
	}
	return nil
}
