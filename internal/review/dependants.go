package review

import (
	"context"
	"path"
	"slices"
	"strings"
	"unicode"

	"isolate-ls/internal/index"
	"isolate-ls/internal/index/syntax"
	"isolate-ls/internal/index/words"
)

// lookUp finds what depends on the definition.
func (t *touch) lookUp(ctx context.Context, view *index.View) error {
	if t.IsTest() || t.Name == "" || t.Kind == syntax.Module || t.Kind == syntax.Impl || t.how == "" && !t.Kind.Callable() {
		return nil
	}
	found, err := view.Definitions(ctx, t.Name, t.Source.Path, nil)
	if err != nil {
		return err
	}
	if t.breaks() {
		if t.declarations, err = t.declarationsAmong(ctx, view, found.Definitions); err != nil {
			return err
		}
	}
	namesakes := slices.DeleteFunc(found.Definitions, func(d index.Definition) bool {
		return d.Declaration || !d.Source.SharesLanguage(t.Source) || d.Qualified == t.Qualified && sameFolder(d.Source, t.Source)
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

func (t *touch) declarationsAmong(ctx context.Context, view *index.View, sameName []index.Definition) ([]index.Definition, error) {
	owner, hasOwner, err := view.OwnerOf(ctx, t.Definition)
	return slices.DeleteFunc(slices.Clone(sameName), func(d index.Definition) bool {
		isBase := hasOwner && slices.Contains(owner.Supers, d.Owner)
		declares := d.Declaration && (d.Owner == "") == (t.Owner == "")
		return !d.Source.SharesLanguage(t.Source) || !isBase && !declares
	}), err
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
	case use.In.Symbol == t.Symbol || !source.SharesLanguage(t.Source):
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
		// A variable may have an import's name, so a use that may break is kept.
		isImport := strings.Contains(source.Text, "\t\""+qualifier+"\"\n") || strings.Contains(source.Text, "/"+qualifier+"\"\n")
		return qualified && (t.breaks() || !isImport)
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
