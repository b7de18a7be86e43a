package search

import (
	"math"
	"slices"
	"strings"

	"isolate-ls/internal/index"
	"isolate-ls/internal/index/syntax"
	"isolate-ls/internal/index/words"
	"isolate-ls/internal/lang"
)

// Between these lengths a function goes from passing a call on to doing something itself.
const fewLines, fullLines = 4, 16

// noteNature takes the signals of what a definition is, whatever the question.
func (c *candidate) noteNature(u chunk, q *question) {
	s, role := &c.signals, u.Source.Role
	s[signalSize] = math.Log1p(min(float64(u.size())/usualBytes, 8))
	if u.Kind.Callable() {
		first, last := u.Lines()
		s[signalLines] = math.Log(float64(min(max(last-first+1, fewLines), fullLines)) / fullLines)
		s[signalNested] = oneIf(u.Parent >= 0 && u.Source.Symbols[u.Parent].Kind.Callable())
	}
	s[signalDocumented] = oneIf(u.Doc.End > u.Doc.Start)
	s[signalDeclaration] = oneIf(u.Declaration)
	switch kind := u.Kind; {
	case kind == syntax.Constant || kind == syntax.Variable || kind == syntax.Macro:
		s[signalValue] = 1
	case kind.Prose():
		s[signalLoose] = oneIf(!u.Source.Role.IsProse())
	case !kind.Callable():
		// Behaviour is in functions, but a bare name is as likely a type's, and an implementer was asked for.
		s[signalType] = oneIf(q.shape != shapeName && s[signalImplements] == 0 || kind == syntax.Impl)
	}
	switch {
	case u.IsTest():
		s[signalTest] = oneIf(!q.asksFor[index.RoleTest])
	case q.asksFor[role]:
	case role == index.RoleData && (u.Kind != syntax.Window || topicsOf(u.Source.Path) != ""):
		s[signalConfiguration] = 1
	case role.IsProse():
		s[signalProse] = 1
	case role == index.RoleGenerated:
		s[signalGenerated] = 1
	case role != index.RoleSource:
		s[signalAside] = 1
	}
}

// noteNamesakes counts against a name that many candidates have, as each type's String method does.
func noteNamesakes(candidates []*candidate) {
	counts := make(map[string]int, len(candidates))
	for _, c := range candidates {
		if c.Kind.Callable() && !c.Declaration && !c.IsTest() {
			counts[c.Name]++
		}
	}
	for _, c := range candidates {
		if count := counts[c.Name]; count > 1 && c.Kind.Callable() {
			c.signals[signalNamesakes] = math.Log(float64(min(count, 20)))
		}
	}
}

// withoutKeywords drops the matches that are the language's own words: a
// question about a "default" is not answered by every switch.
func (q *question) withoutKeywords(source *index.Source, matches []match) []match {
	if q.shape == shapeName || !source.Lang().IsCode() {
		return matches
	}
	marksEachLine := slices.Equal(source.Lang().LineComments, []string{"//"})
	return slices.DeleteFunc(matches, func(m match) bool {
		at := int(m.offset)
		word, _ := words.Next(source.Text, at)
		if !words.IsKeyword(source.Text[at:word.End]) || at > 0 && source.Text[at-1] == '.' {
			return false
		}
		// Where comments are marked on each line, the line decides, which spares a scan of the file.
		if marksEachLine {
			head := lineBefore(source, at)
			return !strings.HasPrefix(head, "*") && !strings.ContainsAny(head, "\"'`/")
		}
		return source.RegionAt(at) == lang.NoRegion
	})
}

// lineBefore returns the start of an offset's line, without its indentation.
func lineBefore(source *index.Source, at int) string {
	const reach = 200
	before := source.Text[max(0, at-reach):at]
	return strings.TrimLeft(before[strings.LastIndexByte(before, '\n')+1:], " \t")
}

func isInString(source *index.Source, at int) bool {
	head := lineBefore(source, at)
	isComment := slices.ContainsFunc(source.Lang().LineComments, func(mark string) bool { return strings.HasPrefix(head, mark+" ") })
	return !isComment && source.RegionAt(at) == lang.String
}
