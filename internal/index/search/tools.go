package search

import (
	"context"
	"path"
	"slices"
	"strings"

	"isolate-ls/internal/index"
	"isolate-ls/internal/index/syntax"
	"isolate-ls/internal/index/words"
	"isolate-ls/internal/lang"
)

// No list can hold every tool, so the workspace says which words name one: a
// file of settings is called after it, as mkdocs.yml is, or has a table for it,
// as in [tool.ruff]. A word that the code defines something by names no tool.

// A tool is a word of the question, with the file that configures it.
type tool struct {
	name, file string
	// isTable says that the file configures other things too.
	isTable bool
}

// sharedSettings are the files in which many tools have a table.
var sharedSettings = words.Set("pyproject.toml setup.cfg tox.ini")

func (v searcher) noteTools(ctx context.Context, q *question, text string, scope index.Scope) {
	if q.shape != shapeQuestion {
		return
	}
	for _, each := range topicPhrases {
		if each.phrase.MatchString(text) {
			q.topics = append(q.topics, each.topic)
		}
	}
	for _, c := range q.concepts {
		if len(c.word) < 3 || words.IsEveryday(c.word) || !c.inQuestion {
			continue
		}
		var tools []tool
		var shared []string
		isDefined := false
		note := func(file int, p index.Posting) {
			switch name := v.Path(file); {
			case v.Role(file) == index.RoleSource && !strings.Contains(name, ".config."):
				isDefined = isDefined || p.Has(index.PostingDeclared|index.PostingInName|index.PostingInFolder)
			case !scope.Contains(name) || !mayBeConfiguration(v.Role(file)) || strings.Count(name, "/") > 1:
			case p.Has(index.PostingInName) && toolOf(name) == c.word:
				tools = append(tools, tool{name: c.word, file: name})
			case sharedSettings[path.Base(name)]:
				shared = append(shared, name)
			}
		}
		for _, spelling := range []string{c.word, c.word + "rc", c.word + "config"} {
			v.EachPosting(words.TermOf(words.Stem(spelling)), note)
		}
		if isDefined {
			continue
		}
		for _, file := range shared {
			table := tool{c.word, file, true}
			// A file that cannot be read now is not ranked either.
			if source, err := v.Source(ctx, file); err == nil && slices.ContainsFunc(source.Symbols, func(s syntax.Symbol) bool { return table.owns(&s) }) {
				tools = append(tools, table)
			}
		}
		q.tools = append(q.tools, tools...)
	}
}

// toolOf returns the name that a file of settings has from its tool, folded.
func toolOf(file string) string {
	base := strings.TrimPrefix(path.Base(file), ".")
	name, rest, _ := strings.Cut(base, ".")
	isAtHome := path.Dir(file) == "." || strings.HasPrefix(file, ".")
	if !isAtHome || lang.Of(file).Class != lang.Config && !strings.HasPrefix(rest, "config.") && base == path.Base(file) {
		return ""
	}
	return strings.TrimSuffix(strings.TrimSuffix(words.Fold(name), "rc"), "config")
}

func (t tool) owns(key *syntax.Symbol) bool {
	table := strings.TrimLeft(strings.TrimPrefix(key.Qualified, "tool"), ".:")
	name := table[:strings.IndexAny(table+".", ".:")]
	return !t.isTable || strings.EqualFold(name, t.name)
}

func (q *question) configures(file string) bool {
	return slices.ContainsFunc(q.tools, func(t tool) bool { return t.file == file })
}

// withoutTopics drops the matches of the word that asked for a file, which say nothing of where in it to look.
func (q *question) withoutTopics(source *index.Source, matches []match) []match {
	if len(q.topics) == 0 || source.Role != index.RoleData || !q.namesTopicOf(source.Path) {
		return matches
	}
	naming, _, _ := strings.Cut(topicsOf(source.Path), "|")
	topics := strings.Fields(naming)
	return slices.DeleteFunc(matches, func(m match) bool { return slices.Contains(topics, q.concepts[m.concept].word) })
}
