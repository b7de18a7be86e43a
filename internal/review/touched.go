package review

import (
	"cmp"
	"context"
	"path"
	"slices"
	"strings"
	"unicode"

	"isolate-ls/internal/index"
	"isolate-ls/internal/index/syntax"
	"isolate-ls/internal/index/words"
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
	how       string
	uses      []index.Use
	overrides []index.Definition
	// unread counts the files that may use it and were not looked into.
	unread int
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
					all = append(all, &touch{Definition: d, how: removed})
				}
				if !survives || seen[now.Symbol] {
					continue
				}
				d, seen[now.Symbol] = now, true
			}
			all = append(all, &touch{Definition: d, how: s.howChanged(d)})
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

// lookUp finds what depends on the definition.
func (t *touch) lookUp(ctx context.Context, view *index.View) error {
	if t.IsTest() || t.Name == "" || t.Kind == syntax.Module || t.Kind == syntax.Impl || t.how == "" && !t.Kind.Callable() {
		return nil
	}
	found, err := view.Definitions(ctx, t.Name, t.Source.Path, nil)
	if err != nil {
		return err
	}
	namesakes := slices.DeleteFunc(found.Definitions, func(d index.Definition) bool {
		return d.Declaration || !sameFamily(d.Source, t.Source) || d.Qualified == t.Qualified && sameFolder(d.Source, t.Source)
	})
	uses, unread, err := view.Uses(ctx, t.Name, t.Source.Path, nil)
	if err != nil {
		return err
	}
	t.uses, t.unread = slices.DeleteFunc(uses, func(use index.Use) bool { return !t.mayBeMeant(use, namesakes) }), unread
	// Calls come first, and among them those that name the definition's type.
	slices.SortStableFunc(t.uses, func(a, b index.Use) int { return t.likelihood(b) - t.likelihood(a) })
	if t.Kind.Callable() && t.Owner != "" && t.how != "" {
		t.overrides, err = view.Overrides(ctx, t.Definition, nil)
	}
	return err
}

func (t *touch) likelihood(use index.Use) (points int) {
	if use.IsCall {
		points += 2
	}
	if t.Owner != "" && strings.Contains(use.In.Source.Text[use.In.Range.Start:use.In.Range.End], t.Owner) {
		points++
	}
	return points
}

// mayBeMeant drops the uses that plainly belong to something else of that name.
func (t *touch) mayBeMeant(use index.Use, namesakes []index.Definition) bool {
	source := use.In.Source
	qualifier, qualified := qualifierOf(source.Text[:use.At.Start])
	switch {
	case use.In.Symbol == t.Symbol || !sameFamily(source, t.Source):
		return false
	case source.Language == "go":
		return t.mayBeMeantInGo(source, qualifier, qualified) && (t.breaks() || t.isNear(source, namesakes))
	case !qualified && slices.ContainsFunc(namesakes, func(d index.Definition) bool { return d.Source == source }):
		return source.Path == t.Source.Path
	}
	return t.breaks() || t.isNear(source, namesakes)
}

// mayBeMeantInGo applies Go's rules of scope, where a folder is a package.
func (t *touch) mayBeMeantInGo(source *index.Source, qualifier string, qualified bool) bool {
	inPackage := sameFolder(source, t.Source)
	switch {
	case !inPackage && !unicode.IsUpper([]rune(t.Name)[0]):
		return false
	case t.Owner != "":
		return qualified
	case !qualified:
		return inPackage
	}
	// The qualifier is the package's name, or one that the file gave an import.
	return strings.Contains("\n"+t.Source.Text, "\npackage "+qualifier+"\n") || strings.Contains("\n"+t.Source.Text, "\npackage "+qualifier+" ") ||
		strings.Contains(source.Text, qualifier+` "`)
}

// isNear reports whether a file has to do with the definition rather than with
// one of its namesakes: it names its type or its file, or lies beside it.
func (t *touch) isNear(source *index.Source, namesakes []index.Definition) bool {
	if len(namesakes) == 0 || source.Path == t.Source.Path {
		return true
	}
	if t.Owner != "" {
		return strings.Contains(source.Text, t.Owner)
	}
	return sameFolder(source, t.Source) || strings.Contains(source.Text, stemOf(t.Source.Path)) ||
		strings.Contains(source.Text, path.Base(path.Dir(t.Source.Path)))
}

// qualifierOf returns the word before the dot, arrow or colons that text ends in.
func qualifierOf(text string) (word string, qualified bool) {
	// A chain of calls may break after its dot, but so does a comment's sentence.
	if before := strings.TrimRight(text, " \t\n"); !strings.Contains(before[strings.LastIndexByte(before, '\n')+1:], "// ") {
		text = before
	}
	for _, link := range []string{".", "->", "::"} {
		if before, ok := strings.CutSuffix(text, link); ok && !strings.HasSuffix(before, ".") {
			start := len(before)
			for start > 0 && words.IsWordByte(before[start-1]) {
				start--
			}
			return before[start:], true
		}
	}
	return "", false
}

func sameFolder(a, b *index.Source) bool { return path.Dir(a.Path) == path.Dir(b.Path) }

// families joins the languages that call each other's code by its own name.
var families = map[string]string{"cpp": "c", "typescript": "javascript", "tsx": "javascript", "kotlin": "java", "scala": "java"}

func sameFamily(a, b *index.Source) bool {
	return cmp.Or(families[a.Language], a.Language) == cmp.Or(families[b.Language], b.Language)
}
