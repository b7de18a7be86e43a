package finding_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"isolate-ls/internal/finding"
)

var seeds = flag.Int("seeds", 60, "how many random histories the property test plays")

// The test plays on a model of a project that knows which function is which.
// Names and bodies come from small pools, so that identical twins are common.
type (
	statement struct {
		id, depth int
		callee    string
	}
	function struct {
		id   int
		name string
		body []statement
	}
	module struct {
		name      string
		padding   int
		wide      bool
		functions []*function
	}
	project struct {
		*rand.Rand
		python  bool
		modules []*module
		serial  int
	}
	// A spot is where a function or a statement was rendered, and what it says.
	spot struct {
		path, code string
		line       int
	}
)

func (p *project) next() int { p.serial++; return p.serial }

func (p *project) newStatement() statement {
	return statement{id: p.next(), callee: []string{"connect", "release", "measure"}[p.IntN(3)]}
}

func newProject(seed uint64) *project {
	p := &project{Rand: rand.New(rand.NewPCG(seed, 0)), python: seed%2 == 0}
	for range 3 {
		m := &module{name: fmt.Sprint("m", p.next())}
		for range 4 {
			f := &function{id: p.next(), name: []string{"handle", "dispatch", "resolve", "persist", "collect"}[p.IntN(5)]}
			for range 1 + p.IntN(2) {
				f.body = append(f.body, p.newStatement())
			}
			m.functions = append(m.functions, f)
		}
		p.modules = append(p.modules, m)
	}
	return p
}

// edit never recreates anchored code, as nobody could tell that from a move.
func (p *project) edit() {
	m := p.modules[p.IntN(len(p.modules))]
	if len(m.functions) == 0 {
		return
	}
	at := p.IntN(len(m.functions))
	f := m.functions[at]
	line := p.IntN(len(f.body))
	fresh := statement{id: p.next(), callee: fmt.Sprint("step", p.serial)}
	switch p.IntN(9) {
	case 0:
		m.padding += 1 + p.IntN(3)
	case 1:
		m.wide = !m.wide
	case 2:
		m.name = fmt.Sprint("m", p.next())
	case 3:
		// Twins that trade places within a file may leave it exactly as it was.
		to := p.modules[p.IntN(len(p.modules))]
		if to == m && slices.ContainsFunc(m.functions, func(other *function) bool { return other != f && other.name == f.name }) {
			return
		}
		m.functions = slices.Delete(m.functions, at, at+1)
		to.functions = slices.Insert(to.functions, p.IntN(len(to.functions)+1), f)
	case 4:
		m.functions = slices.Delete(m.functions, at, at+1)
	case 5:
		f.body[line] = fresh
	case 6:
		f.body = slices.Insert(f.body, line, fresh)
	case 7:
		f.body[line].depth = 1
	case 8:
		f.name = fmt.Sprint("renamed", p.next())
	}
}

func (p *project) render() (files, map[int]spot) {
	content, spots := files{}, map[int]spot{}
	for _, m := range p.modules {
		path, lines := m.name+".go", []string{"package p"}
		head, guard, unit, arguments := "func %s(item int) {", "if item > 0 {", "  ", "(item,1)"
		if p.python {
			path, lines, head, guard = m.name+".py", []string{"import os"}, "def %s(item):", "if item > 0:"
		}
		if m.wide {
			unit, arguments = "    ", "( item, 1 )"
		}
		lines = append(lines, make([]string, m.padding)...)
		for _, f := range m.functions {
			whole := spot{path, f.name, len(lines) + 1}
			lines = append(lines, fmt.Sprintf(head, f.name))
			for _, s := range f.body {
				if s.depth > 0 {
					lines = append(lines, unit+guard)
				}
				lines = append(lines, strings.Repeat(unit, 1+s.depth)+s.callee+arguments)
				spots[s.id] = spot{path, s.callee, len(lines)}
				if p.python {
					spots[s.id] = spot{path, fmt.Sprint(s.callee, s.depth), len(lines)}
				} else if s.depth > 0 {
					lines = append(lines, unit+"}")
				}
				whole.code += fmt.Sprint(" ", s.callee, s.depth)
			}
			if spots[f.id] = whole; !p.python {
				lines = append(lines, "}")
			}
		}
		content[path] = strings.Join(lines, "\n") + "\n"
	}
	return content, spots
}

// A pin is a finding on a function or on one of its statements.
type pin struct {
	finding.Finding
	anchor       finding.Anchor
	id, function int
}

func (p *project) pinAll(t *testing.T) (pins []pin) {
	content, spots := p.render()
	view := viewOf(t, content)
	for _, m := range p.modules {
		for _, f := range m.functions {
			for _, id := range []int{f.id, f.body[0].id} {
				source, err := view.Source(t.Context(), spots[id].path)
				if err != nil {
					t.Fatal(err)
				}
				line := source.TrimmedLine(spots[id].line)
				found := finding.New("", source.Enclosing(line), line)
				if id != f.id {
					found = narrowed(found)
				}
				pins = append(pins, pin{found, finding.AnchorOf(view, found), id, f.id})
			}
		}
	}
	return pins
}

func TestRandomEditsNeverLeaveAFindingOnTheWrongCode(t *testing.T) {
	var unchanged, followed int
	for seed := range uint64(*seeds) {
		p := newProject(seed)
		_, then := p.render()
		pins := p.pinAll(t)
		for step := range 8 {
			p.edit()
			content, now := p.render()
			view := viewOf(t, content)
			for _, pin := range pins {
				got, truth := follow(t, pin.Finding, pin.anchor, view), now[pin.id]
				isUnchanged := truth.code == then[pin.id].code
				if isUnchanged {
					unchanged++
				}
				switch {
				case got.State == finding.Stale:
				case isUnchanged && got.Path == truth.path && got.StartLine == truth.line:
					followed++
				case !tookItsPlace(pin, got, then, now):
					t.Fatalf("seed %d, step %d: %v went to %s:%d, but is now %v\n%+v\n%v", seed, step, then[pin.id], got.Path, got.StartLine, truth, pin.anchor, content)
				}
			}
		}
	}
	// Twins rightly cost many, but calling everything stale must not pass.
	if t.Logf("followed %d of %d on unchanged code", followed, unchanged); followed*10 < unchanged*7 {
		t.Error("too few were followed")
	}
}

// tookItsPlace reports whether got is in a function that has since been moved into the
// pinned one's file under its name, and says the same there. From the files alone,
// that cannot be told from an edit of the pinned one.
func tookItsPlace(pinned pin, got finding.Finding, then, now map[int]spot) bool {
	line, _ := got.Definition.Lines()
	for id, s := range now {
		if s.path == got.Path && s.line == line && id != pinned.function {
			says := s.code == then[pinned.id].code
			for _, statement := range now {
				says = says || statement.path == got.Path && statement.line == got.StartLine && statement.code == then[pinned.id].code
			}
			return says && got.Path == pinned.Path && then[id].path != pinned.Path && got.Symbol == pinned.Symbol
		}
	}
	return false
}
