package overview

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"math"
	"path"
	"slices"
	"strings"

	"isolate-ls/internal/index"
	"isolate-ls/internal/parallel"
)

const (
	// partBytes is about what a part takes, without a summary.
	partBytes = 300
	// parsedFiles is how many files of a part are parsed for its definitions.
	parsedFiles = 5
	// Past the first fewParts, a part under one in minorShare of the leader's weight is only named.
	fewParts, minorShare = 12, 100
	// A program counts as imported by one in programShare of the files that import the most imported part.
	programShare = 32
	maxItems     = 12
)

func (m *Map) outlineFolder(ctx context.Context, view *index.View, files []index.File) error {
	own, aside := mainFiles(files)
	s := takeSurvey(ctx, view, m.Path, own)
	wanted := max(2, m.Bytes/(partBytes+m.summaryRoom()))
	groups := divide(m.Path, s.own, wanted)
	members := map[*Part][]*file{}
	for _, g := range groups {
		part := partOf(g)
		m.parts, members[part] = append(m.parts, part), g.files
	}
	major := m.order(members, s.link(members))

	m.whole = &Part{Name: cmp.Or(m.Path, ".") + "/", size: sizeOf(own) + " of " + languagesOf(s.own)}
	for _, part := range m.parts {
		m.whole.lines += part.lines
	}
	m.whole.about = aboutFolder(view, cmp.Or(m.Path, "."), s.own)
	m.noun, m.legend = "parts", "Parts, with what they import (→) and their most used definitions:"
	if !slices.ContainsFunc(own, func(f index.File) bool { return isCode(f.Path) }) {
		m.legend = "Parts, with their headings:"
	}
	m.entries, m.asides, m.ReadBytes = m.entryPoints(view, s), m.describeAside(aside), s.readBytes
	if s.unread > 0 {
		m.caveat = fmt.Sprintf("Uses and imports are from a sample: %d of %d files were not read.", s.unread, len(s.all))
	}
	m.shown = min(major, wanted)
	var work parallel.Group
	for _, part := range m.parts[:m.shown] {
		work.Go(func() error { return s.describe(ctx, view, part, members[part]) })
	}
	m.types = s.mainTypes(ctx, view, m.Path)
	if err := work.Wait(); err != nil {
		return err
	}
	m.settle()
	m.Subjects = m.parts[:m.shown]
	return nil
}

// mainFiles picks the source code. Where there is next to none, as in a folder
// of tests or documents, it picks the kind that there is most of.
func mainFiles(files []index.File) (own, aside []index.File) {
	lines := map[index.Role]int{}
	for _, f := range files {
		lines[roleOf(f)] += f.Lines + 1
	}
	role := index.RoleSource
	if lines[role] == 0 || lines[role]*20 < lines[index.RoleDocument] {
		role = mostCommon(lines)[0]
	}
	for _, f := range files {
		if roleOf(f) == role {
			own = append(own, f)
		} else {
			aside = append(aside, f)
		}
	}
	return own, aside
}

// roleOf counts as data what no parser reads, such as a Makefile or a style sheet.
func roleOf(f index.File) index.Role {
	if f.Role == index.RoleSource && !isCode(f.Path) {
		return index.RoleData
	}
	return f.Role
}

func mostCommon[K cmp.Ordered](counts map[K]int) []K {
	return slices.SortedFunc(maps.Keys(counts), func(a, b K) int { return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b)) })
}

func sizeOf(files []index.File) string {
	lines := 0
	for _, f := range files {
		lines += f.Lines
	}
	return counted(len(files), "files") + ", " + counted(lines, "lines")
}

// languagesOf names those with at least a tenth of the leader's lines.
func languagesOf(files []*file) string {
	lines := map[string]int{}
	for _, f := range files {
		lines[f.language.Name] += f.Lines
	}
	names := mostCommon(lines)
	least := lines[names[0]] / 10
	return strings.Join(slices.DeleteFunc(names, func(name string) bool { return lines[name] < least }), ", ")
}

func partOf(g *group) *Part {
	part := &Part{Name: g.name(), lines: g.lines, size: counted(g.lines, "lines")}
	if !g.isFile {
		part.size = counted(len(g.files), "files") + ", " + part.size
	}
	for _, f := range slices.SortedStableFunc(slices.Values(g.files), func(a, b *file) int { return b.Lines - a.Lines }) {
		f.part, part.Files, part.Digest = part, append(part.Files, f.Path), part.Digest*31+f.digest
	}
	return part
}

// link says what each part needs, and returns how many files import each.
func (s *survey) link(members map[*Part][]*file) (importers map[*Part]int) {
	owners := map[string]*Part{}
	for _, f := range s.own {
		owners[f.Path] = f.part
		for folder := f.folder; folder != "." && strings.HasPrefix(folder+"/", f.part.Name); folder = path.Dir(folder) {
			owners[folder] = f.part
		}
		if strings.HasSuffix(f.part.Name, "*") {
			owners[f.folder] = f.part
		}
	}
	importers = map[*Part]int{}
	for part, files := range members {
		counts := map[*Part]int{}
		for _, f := range files {
			needed := map[*Part]bool{}
			for _, target := range f.imports {
				if other := owners[target]; other != nil && other != part && !needed[other] {
					needed[other] = true
					counts[other]++
					importers[other]++
				}
			}
		}
		part.needs = slices.SortedFunc(maps.Keys(counts), func(a, b *Part) int { return cmp.Compare(a.Name, b.Name) })
		part.imports = counts
	}
	// The files of one Go package import nothing from each other, but their names tell.
	for _, f := range s.own {
		if f.language.Name == "go" && f.part.Name == f.Path {
			users := map[*file]bool{}
			for _, name := range f.declared {
				s.users(f, name, func(user *file) { users[user] = true })
			}
			importers[f.part] = len(users)
		}
	}
	return importers
}

// order puts first the parts that are both large and much imported. It returns
// how many are worth lines of their own.
func (m *Map) order(members map[*Part][]*file, importers map[*Part]int) (major int) {
	weights := map[*Part]float64{}
	most := 0
	for _, count := range importers {
		most = max(most, count)
	}
	for part, files := range members {
		lines, imported := 0, importers[part]
		for _, f := range files {
			// Nothing imports a program, which does not make it minor.
			if lines += f.Lines; f.mainLine > 0 {
				imported = max(imported, most/programShare)
			}
		}
		weights[part] = float64(lines) * math.Sqrt(float64(1+imported))
	}
	slices.SortStableFunc(m.parts, func(a, b *Part) int { return cmp.Compare(weights[b], weights[a]) })
	for at, part := range m.parts {
		slices.SortStableFunc(part.needs, func(a, b *Part) int {
			return cmp.Or(part.imports[b]-part.imports[a], cmp.Compare(weights[b], weights[a]))
		})
		if at < fewParts || weights[part]*minorShare > weights[m.parts[0]] {
			major++
		}
	}
	return major
}

// describeAside names each kind of file that is no part, with the folder that holds most of it.
func (m *Map) describeAside(files []index.File) (asides []string) {
	prefix := strings.TrimPrefix(m.Path+"/", "/")
	folders, totals := map[index.Role]map[string]int{}, map[index.Role]int{}
	for _, f := range files {
		role := roleOf(f)
		if totals[role]++; folders[role] == nil {
			folders[role] = map[string]int{}
		}
		if first, _, deeper := strings.Cut(f.Path[len(prefix):], "/"); deeper {
			folders[role][prefix+first+"/"]++
		}
	}
	for _, role := range slices.Sorted(maps.Keys(totals)) {
		aside := counted(totals[role], role.String()+" files")
		if homes := mostCommon(folders[role]); len(homes) > 0 && folders[role][homes[0]]*2 > totals[role] {
			aside += fmt.Sprintf(" (%d in %s)", folders[role][homes[0]], homes[0])
		}
		asides = append(asides, aside)
	}
	return asides
}
