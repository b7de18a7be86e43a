package review

import (
	"cmp"
	"slices"

	"isolate-ls/internal/index"
	"isolate-ls/internal/index/xref"
	"isolate-ls/internal/subagent/tools"
)

// How many dependants of one definition a brief shows. All uses of one whose
// signature changed or that was removed are shown, as far as there is room.
const (
	fewCallers, fewTests = 4, 2
	maxHeadings          = 6
)

// writeSections adds the code under review.
func writeSections(page *tools.Page, sections []*section) {
	var open *file
	previous := 0
	for _, s := range sections {
		if s.file != open {
			open, previous = s.file, 0
			page.Note("\n== %s%s", s.source().Path, s.remark())
		}
		for _, r := range s.rows {
			if r.removed {
				page.Removed(s.old, r.line)
				continue
			}
			if previous > 0 && r.line > previous+1 {
				page.Note("…")
			}
			page.Reviewed(s.current, r.line, r.added)
			previous = r.line
		}
	}
}

func (f *file) remark() (text string) {
	switch {
	case f.current == nil && f.old.LineCount() > deletedLines:
		return " (deleted; only its start and the heads of its definitions are shown)"
	case f.current == nil:
		return " (deleted)"
	case f.old == nil && len(f.edits) > 0:
		return " (new)"
	case f.old != nil && f.old.Path != f.current.Path:
		text = " (renamed from " + f.old.Path + ")"
	}
	if f.mode != "" {
		text += " (" + f.mode + ")"
	}
	return text
}

// writeDependants adds the uses and overrides that the page does not show yet,
// those of the definitions that break their callers first. Those may take limit
// bytes, and the rest a quarter of that.
func writeDependants(page *tools.Page, all []*touch, limit int) {
	all = slices.Clone(all)
	// A common name goes last, or its namesakes' uses would crowd out the others'.
	slices.SortStableFunc(all, func(a, b *touch) int { return cmp.Or(rankOf(a)-rankOf(b), len(a.uses)-len(b.uses)) })
	start, passedOver := len(page.String()), 0
	for _, t := range all {
		room := limit / 4
		if t.breaks() {
			room = limit
		}
		isFull := func() bool { return len(page.String())-start > room }
		uses, more := t.usesToShow(page)
		overrides, declarations := notOn(page, t.overrides), notOn(page, t.declarations)
		switch {
		case t.unsought:
			passedOver++
		case len(uses)+len(overrides)+len(declarations) == 0:
		case isFull():
			passedOver++
		default:
			t.writeTitle(page)
			more += writeHeadings(page, "declared ", declarations) + writeHeadings(page, "override ", overrides) + writeUses(page, uses, isFull)
			if more > 0 || t.unread > 0 {
				page.Note("[there are more: use refs]")
			}
		}
	}
	if passedOver > 0 {
		page.Note("\n[no room for the callers of more definitions: use refs]")
	}
}

func notOn(page *tools.Page, definitions []index.Definition) []index.Definition {
	return slices.DeleteFunc(slices.Clone(definitions), func(d index.Definition) bool { return page.Shows(d.Source, d.NameAt.Start) })
}

// writeHeadings returns how many definitions it had no room for.
func writeHeadings(page *tools.Page, lead string, definitions []index.Definition) int {
	for _, d := range definitions[:min(len(definitions), maxHeadings)] {
		page.Heading(lead, d)
	}
	return max(0, len(definitions)-maxHeadings)
}

func rankOf(t *touch) int {
	return slices.Index([]string{redeclared, removed, changed, added, ""}, t.how)
}

func (t *touch) writeTitle(page *tools.Page) {
	if t.breaks() {
		page.Note("\n== Other uses of %s (%s)", t.Label(), t.how)
	} else {
		page.Note("\n== Other uses of %s", t.Label())
	}
}

// usesToShow returns the likeliest uses that are not on the page, and counts the rest.
func (t *touch) usesToShow(page *tools.Page) (shown []use, more int) {
	left := map[bool]int{false: fewCallers, true: fewTests}
	if t.how == "" {
		left = map[bool]int{false: fewCallers / 2, true: fewTests / 2}
	}
	for _, use := range t.uses {
		switch isTest := use.Test; {
		case page.Shows(use.in.Source, use.At.Start):
		case t.breaks() || left[isTest] > 0:
			shown = append(shown, use)
			left[isTest]--
		default:
			more++
		}
	}
	return shown, more
}

// writeUses returns how many uses it had no room for.
func writeUses(page *tools.Page, uses []use, isFull func() bool) int {
	open := ""
	for at, use := range uses {
		if isFull() {
			return len(uses) - at
		}
		if page.Shows(use.in.Source, use.At.Start) {
			continue
		}
		group := use.in.Source.Path + " " + use.in.Label()
		if use.Basis == xref.ByName {
			group += " (by name alone)"
		}
		if group != open {
			open = group
			page.Note("%s", group)
		}
		page.Match(use.in.Source, use.At.Start)
	}
	return 0
}
