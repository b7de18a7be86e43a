package review

import (
	"strings"

	"isolate-ls/internal/index"
	"isolate-ls/internal/index/syntax"
)

// How a definition was touched. Under review in a module, it has none of these.
const (
	added      = "added"
	changed    = "changed"
	redeclared = "signature changed"
	removed    = "removed"
)

// A touch is a definition under review, with the code that depends on it.
type touch struct {
	index.Definition
	// section is the first that has a reviewed row of it.
	section   *section
	how       string
	uses      []use
	overrides []index.Definition
	// declarations are the prototypes and base methods that it has to match.
	declarations []index.Definition
	// unread counts the files that may use it and were not looked into.
	unread int
	// unsought says that the review had no time left to look for any of these.
	unsought bool
}

// breaks reports whether every use of the definition has to be checked.
func (t *touch) breaks() bool { return t.how == redeclared || t.how == removed }

// touches lists the definitions that the sections' reviewed rows lie in.
func touches(sections []*section) []*touch {
	var all []*touch
	seen := map[*syntax.Symbol]bool{}
	for _, s := range sections {
		for _, r := range s.rows {
			if !r.reviewed {
				continue
			}
			d, inside := definitionAt(s.sideOf(r), r.line)
			if !inside || seen[d.Symbol] {
				continue
			}
			seen[d.Symbol] = true
			if r.removed {
				now, survives := counterpart(d, s.current)
				if !survives {
					all = append(all, &touch{Definition: d, section: s, how: removed})
				}
				if !survives || seen[now.Symbol] {
					continue
				}
				d, seen[now.Symbol] = now, true
			}
			all = append(all, &touch{Definition: d, section: s, how: s.howChanged(d)})
		}
	}
	return all
}

func (f *file) howChanged(d index.Definition) string {
	old, existed := counterpart(d, f.old)
	switch {
	case len(f.edits) == 0:
		return ""
	case !existed:
		return added
	case d.Kind.Callable() && headOf(old) != headOf(d):
		return redeclared
	}
	return changed
}

// headOf is a signature in full, whatever its layout.
func headOf(d index.Definition) string {
	return strings.ReplaceAll(strings.Join(strings.Fields(d.Source.Text[d.Signature.Start:d.Signature.End]), ""), ",)", ")")
}

// counterpart finds a definition on a file's other side. Among overloads it
// prefers the one with the same signature.
func counterpart(d index.Definition, other *index.Source) (match index.Definition, found bool) {
	for at := 0; other != nil && at < len(other.Symbols); at++ {
		if each := other.Definition(at); each.Qualified == d.Qualified && (!found || headOf(each) == headOf(d)) {
			match, found = each, true
		}
	}
	return match, found
}
