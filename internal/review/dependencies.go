package review

import (
	"cmp"
	"context"
	"errors"
	"path"
	"regexp"
	"slices"
	"strings"

	"isolate-ls/internal/index"
	"isolate-ls/internal/index/syntax"
	"isolate-ls/internal/index/xref"
	"isolate-ls/internal/lang"
	"isolate-ls/internal/redact"
	"isolate-ls/internal/subagent/tools"
)

const (
	// maxNames bounds the look-ups for one part.
	maxNames = 200
	// maxVariants is how many definitions of one name a brief shows.
	maxVariants = 4
	// A definition up to these many lines is shown whole, and a longer one by its head.
	shortFunction, shortOther = 16, 6
	docLines                  = 3
)

// The ranks of what a line uses. The first are shown first.
const (
	differsByBuild = iota
	called
	constant
	mentioned
)

// A dependency is something that a line under review uses.
type dependency struct {
	// definitions has several if it differs by platform, or has several implementations.
	definitions []index.Definition
	section     *section
	isGuess     bool
	rank        int
}

// qualifiedName captures a name. What leads to it tells one Close from another.
var qualifiedName = regexp.MustCompile(`(?:[\pL_$][\pL\pN_$]*(?:\.|->|::))?([\pL_$][\pL\pN_$]*)`)

// dependencies resolves the names on the sections' reviewed lines, and the
// constants on the lines around them.
func (s *Subject) dependencies(ctx context.Context, sections []*section) (all []dependency, err error) {
	asked := map[[2]string]bool{}
	for _, isReviewed := range []bool{true, false} {
		for _, section := range sections {
			for _, r := range section.rows {
				if r.removed || r.reviewed != isReviewed || !section.current.Lang().IsCode() {
					continue
				}
				start, end := section.current.LineSpan(r.line)
				text := section.current.Text[start:min(end, start+tools.MaxReviewedLine)]
				for _, match := range qualifiedName.FindAllStringSubmatchIndex(text, -1) {
					key, name, offset := [2]string{section.current.Path, text[match[0]:match[1]]}, text[match[2]:match[3]], start+match[2]
					if asked[key] || len(asked) == maxNames || !isReviewed && name != strings.ToUpper(name) || section.current.RegionAt(offset) != lang.NoRegion {
						continue
					}
					asked[key] = true
					d, err := s.dependencyAt(ctx, section, offset, strings.HasPrefix(text[match[1]:], "("))
					if err != nil {
						return nil, err
					}
					if len(d.definitions) > 0 && (isReviewed || d.rank == differsByBuild) {
						all = append(all, d)
					}
				}
			}
		}
	}
	isForTest := func(d dependency) int { return map[bool]int{true: 1}[d.section.current.Role == index.RoleTest] }
	slices.SortStableFunc(all, func(a, b dependency) int { return cmp.Or(isForTest(a)-isForTest(b), a.rank-b.rank) })
	return all, nil
}

// dependencyAt has no definitions for a local name, one from outside, or a weak guess.
func (s *Subject) dependencyAt(ctx context.Context, in *section, offset int, isCall bool) (dependency, error) {
	answer, err := s.graph.Definition(ctx, in.current.Path, offset)
	if errors.Is(err, xref.ErrNoName) || err == nil && (answer.Local || len(answer.Targets) == 0) {
		return dependency{}, nil
	} else if err != nil {
		return dependency{}, err
	}
	first := answer.Targets[0]
	d := dependency{definitions: answer.Targets, section: in, isGuess: answer.Basis == xref.ByName, rank: mentioned}
	switch {
	case first.Kind == syntax.Module:
		return dependency{}, nil
	case first.Kind.Callable() || isCall:
		d.rank = called
	case first.Owner == "":
		if first.Kind == syntax.Constant || first.Kind == syntax.Macro {
			d.rank = constant
		}
		variants, err := s.variantsOf(ctx, first)
		if err != nil || len(variants) > 1 {
			return dependency{definitions: variants, section: in, rank: differsByBuild}, err
		}
	}
	if d.isGuess && (len(d.definitions) > 1 || d.rank == mentioned) {
		return dependency{}, nil
	}
	return d, nil
}

// variantsOf returns a definition with those that take its place in other builds.
func (s *Subject) variantsOf(ctx context.Context, d index.Definition) ([]index.Definition, error) {
	imports, inHeader := d.Source.Lang().Imports, func(d index.Definition) bool { return strings.HasPrefix(path.Ext(d.Source.Path), ".h") }
	namesakes := d.Source.Named(d.Name)
	if imports == lang.GoImports || imports == lang.PathImports || d.Condition != "" {
		found, err := s.view.Definitions(ctx, d.Name, d.Source.Path, nil)
		if err != nil {
			return nil, err
		}
		namesakes = found.Definitions
	}
	return slices.DeleteFunc(namesakes, func(other index.Definition) bool {
		switch {
		case other.Qualified != d.Qualified || other.Declaration || other.IsTest() != d.IsTest() || other.Source.Lang().Family != d.Source.Lang().Family:
			return true
		case imports == lang.GoImports: // a package can have two only under different constraints
			return path.Dir(other.Source.Path) != path.Dir(d.Source.Path)
		}
		return other.Source != d.Source && (d.Condition == "" || other.Condition == "") && (!inHeader(d) || !inHeader(other))
	}), nil
}

// writeDependencies adds those that the page does not show yet, within about room bytes.
func writeDependencies(page *tools.Page, all []dependency, room int) {
	start := len(page.String())
	for _, dependency := range all {
		definitions := notOn(page, dependency.definitions)
		for at, d := range definitions {
			used := len(page.String()) - start
			if used == 0 {
				page.Note("\n== What that code uses")
			}
			if used > room || at == maxVariants || at == 2 && dependency.rank != differsByBuild {
				break
			}
			writeDefinition(page, d, dependency.remarkOn(d), d.Range.End-d.Range.Start < room/2)
		}
	}
}

func (dependency dependency) remarkOn(d index.Definition) (remark string) {
	if dependency.rank == differsByBuild {
		remark = " (one of several definitions)"
	} else if dependency.isGuess {
		remark = " (by name alone)"
	}
	if d.Condition != "" {
		remark += " under " + tools.Shorten(redact.Text(strings.Join(strings.Fields(d.Condition), " ")), 120)
	}
	return remark
}

// writeDefinition shows the start of its comment, and then all of it or its head.
func writeDefinition(page *tools.Page, d index.Definition, remark string, mayBeWhole bool) {
	source := d.Source
	first, last := d.Lines()
	page.Note("%s %s%s", source.Path, d.Label(), remark)
	short := shortOther
	if d.Kind.Callable() || d.Kind == syntax.Macro {
		short = shortFunction
	}
	shown := lines{first, last}
	if last-first >= short || !mayBeWhole {
		shown.first = source.Line(d.Signature.Start)
		shown.last = min(source.Line(max(d.Signature.Start, d.Signature.End-1)), shown.first+shortOther)
	}
	comment := lines{}
	if d.Doc.End > d.Doc.Start && !shown.holds(source.Line(d.Doc.Start)) {
		comment.first = source.Line(d.Doc.Start)
		comment.last = min(source.Line(d.Doc.End-1), comment.first+docLines-1)
	}
	for line := extentOf(d).first; line <= max(shown.last, comment.last); line++ {
		if shown.holds(line) || comment.holds(line) {
			page.Line(source, line)
		}
	}
	if max(shown.last, comment.last) < last {
		page.Note("…")
	}
}
