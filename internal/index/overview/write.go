package overview

import (
	"cmp"
	"fmt"
	"path"
	"strings"
	"unicode"

	"isolate-ls/internal/redact"
)

const (
	maxEntries = 4
	maxNeeds   = 4
	// leastItems is how many items each part gets before another part gets lines.
	leastItems = 3
	// A map spends up to one in namesShare of its bytes on naming the parts that get no lines.
	namesShare = 8
)

// A layout is how much of each list is written.
type layout struct {
	items, namesBytes int
	// terse leaves out all that can be: the legend, descriptions, and what is aside.
	terse bool
}

func (m *Map) summaryRoom() int {
	if m.Summaries {
		return SummaryBytes
	}
	return 0
}

// settle decides which parts get lines. It leaves room for their summaries, so
// that none is paid for and then left out.
func (m *Map) settle() {
	reserved := m.Subjects
	if reserved == nil {
		reserved = m.parts[:m.shown]
	}
	for _, part := range reserved {
		part.Summary = strings.Repeat("x", m.summaryRoom())
	}
	for m.shown > 1 && len(m.write(layout{items: leastItems, namesBytes: m.Bytes / namesShare, terse: m.isTight()})) > m.Bytes {
		m.shown -= 1 + m.shown/50
	}
	for _, part := range reserved {
		part.Summary = ""
	}
}

func (m *Map) isTight() bool { return m.Bytes < 4*partBytes }

// String writes the map, redacted and within its bytes. It spends what is left on longer lists.
func (m *Map) String() string {
	const maxListed = 60
	best := layout{terse: true}
	fits := func(l layout) bool {
		if len(m.write(l)) > m.Bytes {
			return false
		}
		best = l
		return true
	}
	fits(layout{items: 1, terse: true})
	for items := 1; items <= maxListed && fits(layout{items, m.Bytes / namesShare, m.isTight()}); items++ {
		continue
	}
	for share := namesShare - 1; share > 0 && fits(layout{best.items, m.Bytes / share, best.terse}); share-- {
		continue
	}
	text := redact.Text(m.write(best))
	if notice := "\nCut: raise the budget.\n"; len(text) > m.Bytes {
		return clip(text, m.Bytes-len(notice)) + notice
	}
	return text
}

func (m *Map) write(l layout) string {
	var out strings.Builder
	line := func(lead, text string) {
		if text != "" {
			out.WriteString(lead + strings.Map(printable, text) + "\n")
		}
	}
	part := func(p *Part) {
		line("", joinSome("  ", p.Name, p.title, bracketed(p.size), m.needsOf(p)))
		if p.Summary != "" || !l.terse && (p == m.whole || p.about != m.whole.about) {
			line("  ", cmp.Or(clip(p.Summary, SummaryBytes), p.about))
		}
		line("  ", p.listItems(l.items))
	}
	part(m.whole)
	entries := maxEntries
	if l.terse {
		entries = 1
	}
	line("Entry points: ", listPlaces(m.entries, entries))
	line("Main types: ", listPlaces(m.types[:min(len(m.types), entries+1)], maxMainTypes))
	if out.WriteString("\n"); !l.terse && len(m.parts) > 0 {
		line("", m.legend)
	}
	for _, p := range m.parts[:m.shown] {
		part(p)
	}
	if rest := m.parts[m.shown:]; len(rest) > 0 {
		line("\nLeft out: ", m.listRest(rest, l.namesBytes))
	}
	if l.terse && len(m.asides) > 0 {
		line("Not mapped: ", "files of other kinds")
	} else {
		line("Not mapped: ", strings.Join(m.asides, ", "))
	}
	line("", m.caveat)
	return strings.TrimRight(out.String(), "\n") + "\n"
}

// printable keeps a file's name or a model's words from starting a line or steering a terminal.
func printable(r rune) rune {
	if unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) {
		return ' '
	}
	return r
}

func joinSome(separator string, texts ...string) (joined string) {
	for _, text := range texts {
		if joined != "" && text != "" {
			joined += separator
		}
		joined += text
	}
	return joined
}

func bracketed(text string) string {
	if text == "" {
		return ""
	}
	return "(" + text + ")"
}

func more(count int) string {
	if count <= 0 {
		return ""
	}
	return fmt.Sprintf("+%d more", count)
}

func (m *Map) needsOf(p *Part) string {
	if len(p.needs) == 0 {
		return ""
	}
	var names []string
	for _, needed := range p.needs[:min(len(p.needs), maxNeeds)] {
		names = append(names, m.shortName(needed))
	}
	return "→ " + joinSome(" ", strings.Join(names, " "), strings.TrimSuffix(more(len(p.needs)-maxNeeds), " more"))
}

// shortName is the end of a part's name, if no other part's ends the same.
func (m *Map) shortName(p *Part) string {
	short := p.Name[strings.LastIndexByte(strings.TrimSuffix(strings.TrimRight(p.Name, "/*"), "/src"), '/')+1:]
	for _, other := range m.parts {
		if other != p && strings.HasSuffix("/"+other.Name, "/"+short) {
			return p.Name
		}
	}
	return short
}

// listItems gives each file's place once, that of its first item.
func (p *Part) listItems(limit int) string {
	var paths []string
	byPath := map[string]string{}
	for _, each := range p.items[:min(len(p.items), limit)] {
		switch {
		case p.title != "":
			byPath[each.path] = joinSome(", ", byPath[each.path], fmt.Sprintf("%s :%d", each.name, each.line))
			paths = []string{each.path}
		case byPath[each.path] == "":
			paths, byPath[each.path] = append(paths, each.path), each.String()
		default:
			byPath[each.path] += ", " + each.name
		}
	}
	var text string
	for _, file := range paths {
		text = joinSome("; ", text, byPath[file])
	}
	if p.inOrder && limit > 0 {
		return joinSome(", ", text, more(len(p.items)-limit))
	}
	return text
}

func (i item) String() string { return fmt.Sprintf("%s:%d %s", i.path, i.line, i.name) }

func listPlaces(items []item, limit int) (text string) {
	for _, each := range items[:min(len(items), limit)] {
		text = joinSome("; ", text, each.String())
	}
	return joinSome("; ", text, more(len(items)-limit))
}

// listRest names as many parts as limit bytes allow, and counts them all.
func (m *Map) listRest(rest []*Part, limit int) string {
	var names string
	named := 0
	for _, p := range rest {
		name := p.Name
		if p.title != "" {
			name = clip(cmp.Or(p.label, p.title), maxTitleBytes/2) + " " + strings.TrimPrefix(path.Base(name), path.Base(m.Path))
		}
		if len(names)+len(name) > limit {
			break
		}
		names, named = joinSome(", ", names, name), named+1
	}
	if named > 0 {
		names = joinSome(", ", names, more(len(rest)-named))
	}
	return joinSome(": ", counted(len(rest), m.noun), names)
}
