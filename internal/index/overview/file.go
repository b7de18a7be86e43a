package overview

import (
	"context"
	"fmt"
	"slices"

	"github.com/cespare/xxhash/v2"

	"isolate-ls/internal/index"
	"isolate-ls/internal/index/syntax"
	"isolate-ls/internal/lang"
)

const (
	// lineBytes is about what a definition or a section takes, without a summary.
	lineBytes     = 110
	maxTitleBytes = 110
)

func (m *Map) outlineFile(ctx context.Context, view *index.View, f index.File) error {
	source, err := view.Source(ctx, f.Path)
	if err != nil {
		return err
	}
	m.ReadBytes = len(source.Text)
	m.whole = &Part{
		Name: f.Path, Files: []string{f.Path}, Digest: source.Hash, lines: f.Lines,
		size: counted(f.Lines, "lines") + " of " + source.Language, about: aboutSource(source),
	}
	if source.Lang().IsCode() && !source.AsText {
		m.outlineCode(takeSurvey(ctx, view, f.Path, []index.File{f}).counter(ctx, fileBudget), source)
		m.shown = min(len(m.parts), m.Bytes/lineBytes)
	} else {
		m.outlineDocument(source)
		m.shown = min(len(m.parts), m.Bytes/(lineBytes+m.summaryRoom()))
	}
	if len(m.parts) == 0 {
		m.caveat = fmt.Sprintf("It has no %s to list.", m.noun)
	}
	if len(m.parts) == 0 || m.parts[0].Section.Source == nil {
		m.Subjects = []*Part{m.whole}
	}
	if m.settle(); m.Subjects == nil {
		m.Subjects = m.parts[:m.shown]
	}
	return nil
}

func (m *Map) outlineCode(s *counter, source *index.Source) {
	f := s.own[0]
	f.part = m.whole
	m.noun, m.legend, m.ReadBytes = "definitions", "Definitions, most used first, with their members:", s.readBytes
	if f.mainLine > 0 {
		m.entries = []item{{f.Path, f.mainLine, "main"}}
	}
	definitions := s.topLevel(f, source)
	members := map[string][]ranked{}
	for at := range source.Symbols {
		d := source.Definition(at)
		if d.Kind.Callable() && d.Owner == "" && d.Parent >= 0 && !d.Test {
			// Routes, and the functions in an object, belong to what holds them.
			if holder := outermost(d); d.Kind == syntax.Route || isValue(holder) {
				members[holder.Name] = append(members[holder.Name], ranked{d, 0})
			}
		}
		if !d.Kind.Callable() || d.Owner == "" || d.Test || slices.ContainsFunc(definitions, func(top ranked) bool { return top.Definition == d }) {
			continue
		}
		member := ranked{d, s.memberUsage(f, d)}
		if slices.ContainsFunc(definitions, func(top ranked) bool { return top.Name == d.Owner }) {
			members[d.Owner] = append(members[d.Owner], member)
		} else if d.Parent < 0 || source.Symbols[d.Parent].Kind == syntax.Impl {
			definitions = append(definitions, member) // its type is in another file
		}
	}
	slices.SortStableFunc(definitions, byUsage)
	for _, d := range definitions {
		start, end := d.Lines()
		part := &Part{
			Name: fmt.Sprintf("%s:%d", f.Path, itemOf(d.Definition, "").line), title: clip(d.Head(), maxTitleBytes),
			about: commentSentence(source.Lang().Readable(source.Redacted()[d.Doc.Start:d.Doc.End])), label: d.Qualified, inOrder: true,
			lines: end - start + 1,
		}
		slices.SortStableFunc(members[d.Name], byUsage)
		for _, member := range members[d.Name] {
			part.items = append(part.items, itemOf(member.Definition, member.Name))
		}
		m.parts = append(m.parts, part)
	}
}

// outermost returns the definition around d that is in nothing but namespaces.
func outermost(d index.Definition) index.Definition {
	for d.Parent >= 0 && d.Source.Symbols[d.Parent].Kind != syntax.Module {
		d = d.Source.Definition(d.Parent)
	}
	return d
}

func (m *Map) outlineDocument(source *index.Source) {
	m.noun, m.legend = "sections", "Sections, with their subsections:"
	if source.Lang().Class == lang.Config {
		m.noun, m.legend = "keys", "Keys, with those inside them:"
	}
	sections := unwrap(sectionsOf(source, -1))
	for at := range source.Symbols {
		// The last match is the innermost.
		if d := source.Definition(at); m.Line > 0 && isHeading(d) {
			if start, end := d.Lines(); start <= m.Line && m.Line <= end {
				m.whole, sections = sectionPart(section{d, at}), sectionsOf(source, at)
				m.whole.items = nil
			}
		}
	}
	for _, section := range sections {
		m.parts = append(m.parts, sectionPart(section))
	}
}

func sectionPart(s section) *Part {
	d, below := s.Definition, sectionsOf(s.Source, s.number)
	start, end := d.Lines()
	ownEnd := d.Range.End
	if len(below) > 0 {
		ownEnd = below[0].Range.Start
	}
	about := commentSentence(d.Source.Redacted()[d.Doc.Start:d.Doc.End])
	if d.Kind == syntax.Section {
		about = firstSentence(d.Source.Redacted()[d.Signature.End:ownEnd])
	}
	return &Part{
		items: headingItems(below),
		Name:  fmt.Sprintf("%s:%d", d.Source.Path, start), Section: d, Digest: xxhash.Sum64String(d.Source.Text[d.Range.Start:d.Range.End]), inOrder: true,
		title: headingOf(d), size: counted(end-start+1, "lines"), lines: end - start + 1, about: about,
	}
}

// A section is a heading with its number among its file's symbols.
type section struct {
	index.Definition
	number int
}

func isHeading(d index.Definition) bool { return d.Kind == syntax.Section || d.Kind == syntax.Key }

// sectionsOf returns the sections right below the symbol parent, or with -1 those at the top.
func sectionsOf(source *index.Source, parent int) (sections []section) {
	for at := parent + 1; at < len(source.Symbols) && source.Symbols[at].Parent >= parent; at++ {
		if d := source.Definition(at); isHeading(d) && d.Parent == parent {
			sections = append(sections, section{d, at})
		}
	}
	return sections
}

// unwrap goes below a title that holds the whole document.
func unwrap(sections []section) []section {
	for len(sections) == 1 {
		below := sectionsOf(sections[0].Source, sections[0].number)
		if len(below) == 0 {
			break
		}
		sections = below
	}
	return sections
}

func headingOf(d index.Definition) string {
	if d.Kind == syntax.Key {
		return clip(d.Source.Redacted()[d.NameAt.Start:d.NameAt.End], maxTitleBytes)
	}
	return clip(syntax.Unmarked(d.Source.Redacted()[d.NameAt.Start:d.NameAt.End]), maxTitleBytes)
}

func headingItems(sections []section) (items []item) {
	for _, each := range sections {
		items = append(items, itemOf(each.Definition, headingOf(each.Definition)))
	}
	return items
}
