package resolve

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"isolate-ls/internal/index"
	"isolate-ls/internal/index/xref/facts"
)

var includeLine = regexp.MustCompile(`^\s*#\s*(?:include|import)\s*["<]([^">]+)[">]`)

// includes returns the files of the workspace that a file includes itself.
func (r *Resolver) includes(file string) []string {
	return once(r.ctx, r.files, key{what: "includes", a: file}, func() (included []string) {
		for line := range strings.Lines(r.files.Text(file)) {
			if !strings.Contains(line, "#") {
				continue
			}
			match := includeLine.FindStringSubmatch(line)
			if match == nil {
				continue
			}
			if beside := joined(folderOf(file), match[1]); r.files.exists(beside) {
				included = append(included, beside)
			} else if others := r.files.named(r.ctx, strings.TrimLeft(match[1], "./")); len(others) > 0 {
				included = append(included, nearestPath(others, file))
			}
		}
		return included
	})
}

// included returns a file and all that it includes, however indirectly.
func (r *Resolver) included(file string) map[string]bool {
	return once(r.ctx, r.files, key{what: "included", a: file}, func() map[string]bool {
		seen := map[string]bool{file: true}
		for queue := []string{file}; len(queue) > 0; queue = queue[1:] {
			for _, header := range r.includes(queue[0]) {
				if !seen[header] {
					seen[header], queue = true, append(queue, header)
				}
			}
		}
		return seen
	})
}

// throughHeaders chooses among the declarations of a name by what the asking
// file includes. Where that is a prototype, the bodies come with it.
func (r *Resolver) throughHeaders(decls []*facts.Decl, q query) []value {
	from := q.use.Scope.File.Path
	included := r.included(from)
	seen := filter(decls, func(d *facts.Decl) bool { return included[d.File().Path] })
	if len(seen) == 0 {
		// A header may lean on what was included before it.
		found := r.meanings(nearest(decls, from), q, nil)
		if extension := path.Ext(from); strings.HasPrefix(extension, ".c") {
			return guessed(found)
		}
		return found
	}
	if !slices.ContainsFunc(seen, func(d *facts.Decl) bool { return !d.Has(facts.Prototype) }) {
		bodies := filter(decls, func(d *facts.Decl) bool { return !d.Has(facts.Prototype) })
		stem := func(d *facts.Decl) string { return strings.TrimSuffix(d.File().Path, path.Ext(d.File().Path)) }
		bodies = prefer(bodies, func(d *facts.Decl) bool { return stem(d) == stem(seen[0]) })
		bodies = slices.Clone(prefer(bodies, func(d *facts.Decl) bool { return r.files.Role(d.File().Path) == r.files.Role(seen[0].File().Path) }))
		slices.SortStableFunc(bodies, func(a, b *facts.Decl) int {
			return cmp.Compare(index.Nearness(from, b.File().Path), index.Nearness(from, a.File().Path))
		})
		seen = append(bodies, seen...)
	}
	return r.meanings(seen, q, nil)
}

// bodiesOf returns the definitions that a C or C++ prototype stands for.
func (r *Resolver) bodiesOf(prototype *facts.Decl) []*facts.Decl {
	file := prototype.File()
	owner := prototype.Owner()
	var candidates []*facts.Decl
	if owner != nil {
		candidates = filter(r.files.declarations(r.ctx, file.Rules, prototype.Name, owner.Name), func(d *facts.Decl) bool {
			return d.Owner() != nil && d.Owner().Kind == facts.Extension && r.Extended(d.Owner()) == owner
		})
	} else {
		candidates = filter(r.files.shared(r.ctx, file.Rules, prototype.Scope.Namespace, prototype.Name), func(d *facts.Decl) bool {
			return d.File() == file || !d.Has(facts.Private)
		})
	}
	candidates = filter(candidates, func(d *facts.Decl) bool {
		return d.Kind == prototype.Kind && !d.Has(facts.Prototype) && (len(d.Params) == len(prototype.Params) || strings.HasSuffix(d.File().Path, ".c"))
	})
	return prefer(candidates, func(d *facts.Decl) bool { return sameParams(d, prototype) })
}
