package search

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"isolate-ls/internal/index"
	"isolate-ls/internal/index/syntax"
	"isolate-ls/internal/index/words"
)

const namePattern = `[\pL_$][\pL\pN_$]*(?:(?:\.|::|:|#|->)[\pL_$][\pL\pN_$]*)*`

var (
	anyName   = regexp.MustCompile(namePattern)
	wholeName = regexp.MustCompile("^`?" + namePattern + "[?!]?(?:\\(\\))?`?$")
)

const (
	maxMentions = 200
	// minTypoLength keeps short names from matching their many neighbours.
	minTypoLength = 6
	maxTypoLength = 64
)

// A mention is a name that the query spells the way code would.
type mention struct {
	written string // the last component, as typed
	name    string // folded
	owner   string // the folded component before it, if any
	// qualifier is set when the name only leads to another, as Pool in Pool.redial.
	qualifier bool
	corrected bool
	// weight is how telling the name is, up to 1.
	weight float64
}

func findMentions(texts []string, s shape) []mention {
	var mentions []mention
	for _, text := range texts {
		text = words.Segment(text)
		for _, at := range anyName.FindAllStringIndex(text, -1) {
			components := index.NameComponents(text[at[0]:at[1]])
			if s != shapeName && len(components) == 1 && !looksLikeCode(text, at[0], at[1]) {
				continue
			}
			owner := ""
			for i, written := range components {
				m := mention{written: written, name: words.Fold(written), owner: owner, qualifier: i < len(components)-1}
				if m.name != "" && len(mentions) < maxMentions && !slices.Contains(mentions, m) {
					mentions = append(mentions, m)
				}
				owner = m.name
			}
		}
	}
	return mentions
}

func looksLikeCode(text string, start, end int) bool {
	name, before := text[start:end], strings.TrimRight(text[:start], " ")
	if len(words.Split(name)) > 1 || strings.HasPrefix(name, "_") {
		return true
	}
	if strings.HasPrefix(text[end:], "(") || strings.HasPrefix(text[end:], "`") {
		return true
	}
	startsSentence := before == "" || strings.ContainsAny(before[len(before)-1:], ".?!\n")
	return len(name) > 1 && unicode.IsUpper([]rune(name)[0]) && !startsSentence
}

// correctTypos respells each name of the query that occurs nowhere, if a name
// one slip away is declared somewhere.
func (v searcher) correctTypos(q *question) {
	if q.shape == shapeReport {
		return
	}
	for at := range q.mentions {
		m := &q.mentions[at]
		if len(m.name) < minTypoLength || len(m.name) > maxTypoLength || v.FilesNaming(m.name, nil).All.Any() {
			continue
		}
		for _, typo := range words.Typos(m.name) {
			if v.isDeclared(typo) {
				if number, known := q.byKey[words.Stem(m.name)]; known {
					q.concepts[number].forms = formsOf(typo, words.Stem(typo))
				}
				m.name, m.corrected = typo, true
				break
			}
		}
	}
}

func (v searcher) isDeclared(folded string) (declared bool) {
	v.EachPosting(words.TermOf(folded), func(_ int, p index.Posting) { declared = declared || p.Has(index.PostingDeclared) })
	return declared
}

// fit says how well a symbol answers to the mention, from 0 to 1.
func (m *mention) fit(file string, symbol *syntax.Symbol) float64 {
	fit := 0.6
	if symbol.Name == m.written {
		fit += 0.15
	}
	switch {
	case m.owner == "":
	case m.ownedBy(file, symbol):
		fit += 0.25
	default:
		fit -= 0.2
	}
	if m.qualifier {
		fit /= 2
	}
	return fit
}

// ownedBy reports whether the mention's qualifier is the symbol's type, or
// if it has none the file or folder that makes its module.
func (m *mention) ownedBy(file string, symbol *syntax.Symbol) bool {
	for component := range strings.SplitSeq(strings.TrimSuffix(symbol.Qualified, symbol.Name), ".") {
		if words.Fold(component) == m.owner {
			return true
		}
	}
	return symbol.Owner == "" && m.namesModuleOf(file)
}

func (m *mention) namesModuleOf(file string) bool {
	return words.Fold(fileStem(file)) == m.owner || words.Fold(path.Base(path.Dir(file))) == m.owner
}

// filesDeclaring returns the files that declare a bare name, if they are few or
// are in the module that it gives, as in io.Reader. The name's words may be too
// common, or the file too long, to bring them up.
func (v searcher) filesDeclaring(q *question, scope index.Scope) (files []int) {
	const few = 4
	for _, m := range q.mentions {
		if q.shape != shapeName || m.qualifier {
			continue
		}
		declaring := v.FilesNaming(m.name, scope).Declaring
		areFew := declaring.Count() <= few
		for file := range declaring.EachSet() {
			if areFew || m.owner != "" && m.namesModuleOf(v.Path(int(file))) {
				files = append(files, int(file))
			}
		}
	}
	return files
}

var folderModules = words.Set("__init__ index init mod")

// moduleName is what other code calls a file: its stem, or its folder's name
// if the file stands for the folder.
func moduleName(file string) string {
	if stem := fileStem(file); !folderModules[stem] || path.Dir(file) == "." {
		return stem
	}
	return path.Base(path.Dir(file))
}

func fileStem(file string) string {
	name := path.Base(file)
	return strings.TrimSuffix(name, path.Ext(name))
}
