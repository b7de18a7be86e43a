package overview

import (
	"cmp"
	"slices"
	"strings"

	"isolate-ls/internal/redact"
)

// A picture with more arrows than this is thinned out.
const readableImports = 20

// Structure is a map as data. Its JSON fields are public contract.
type Structure struct {
	Whole Node   `json:"whole"`
	Parts []Node `json:"parts"`
	// LeftOut names the parts that the budget had no room for.
	LeftOut []string `json:"left_out"`
	// Notes say what is not mapped, or not read.
	Notes []string `json:"notes"`
}

// Node is a part, or the whole.
type Node struct {
	// Name is a path to drill into. Title is the signature or heading of a part of a file.
	Name    string   `json:"name"`
	Title   string   `json:"title,omitempty"`
	Lines   int      `json:"lines"`
	Size    string   `json:"size"`
	About   string   `json:"about"`
	Imports []Import `json:"imports"`
	// Items are a part's main definitions or headings, and the whole's entry points.
	Items []Item `json:"items"`
}

// Import says that some of a part's files import another part.
type Import struct {
	Part  string `json:"part"`
	Files int    `json:"files"`
	// Indirect is set, in a crowded map, if the other imports lead there too. A picture leaves it out.
	Indirect bool `json:"indirect,omitempty"`
}

// Item is a named place.
type Item struct {
	Name string `json:"name"`
	Path string `json:"path"`
	Line int    `json:"line"`
}

// Structure returns the parts that String gives lines to.
func (m *Map) Structure() *Structure {
	s := &Structure{Whole: m.node(m.whole, m.entries), Parts: []Node{}, LeftOut: []string{}, Notes: []string{}}
	for _, part := range m.parts[:m.shown] {
		s.Parts = append(s.Parts, m.node(part, part.items))
	}
	for _, part := range m.parts[m.shown:] {
		s.LeftOut = append(s.LeftOut, part.Name)
	}
	if len(m.asides) > 0 {
		s.Notes = append(s.Notes, shown("Not mapped: "+strings.Join(m.asides, ", ")+"."))
	}
	if m.caveat != "" {
		s.Notes = append(s.Notes, m.caveat)
	}
	s.thinOut()
	return s
}

func shown(text string) string { return redact.Text(strings.Map(printable, text)) }

func (m *Map) node(p *Part, items []item) Node {
	n := Node{
		Name: p.Name, Title: shown(p.title), Lines: p.lines, Size: p.size, About: shown(cmp.Or(clip(p.Summary, SummaryBytes), p.about)),
		Imports: []Import{}, Items: []Item{},
	}
	if p != m.whole && p.Summary == "" && p.about == m.whole.about {
		n.About = ""
	}
	for _, needed := range p.needs {
		n.Imports = append(n.Imports, Import{Part: needed.Name, Files: p.imports[needed]})
	}
	for _, each := range items[:min(len(items), maxItems)] {
		n.Items = append(n.Items, Item{shown(each.name), each.path, each.line})
	}
	return n
}

// thinOut is a transitive reduction that drops the weakest imports first, and
// so also works where there are cycles.
func (s *Structure) thinOut() {
	type arrow struct {
		from string
		*Import
	}
	var arrows []arrow
	for _, part := range s.Parts {
		for at, each := range part.Imports {
			if slices.ContainsFunc(s.Parts, func(n Node) bool { return n.Name == each.Part }) {
				arrows = append(arrows, arrow{part.Name, &part.Imports[at]})
			}
		}
	}
	if len(arrows) <= readableImports {
		return
	}
	leaving := map[string][]*Import{}
	for _, each := range arrows {
		leaving[each.from] = append(leaving[each.from], each.Import)
	}
	var leads func(from, to string, seen map[string]bool) bool
	leads = func(from, to string, seen map[string]bool) bool {
		seen[from] = true
		return slices.ContainsFunc(leaving[from], func(next *Import) bool {
			return !next.Indirect && (next.Part == to || !seen[next.Part] && leads(next.Part, to, seen))
		})
	}
	slices.SortStableFunc(arrows, func(a, b arrow) int { return a.Files - b.Files })
	for _, each := range arrows {
		each.Indirect = true // so that the search goes round it
		each.Indirect = leads(each.from, each.Part, map[string]bool{})
	}
}
