package syntax

import (
	"sync"

	"isolate-ls/internal/lang"
)

// sectionReaders cut up the languages that are documents.
var sectionReaders = map[string]func(text string) []Symbol{"markdown": markdownSections, "restructuredtext": restructuredSections}

// prepasses help the few languages that a grammar alone does not serve. Each
// finds what the grammar cannot, and may blank out in source, a copy of text,
// what would break it.
var prepasses = map[string]func(text string, source []byte, found *facts){
	"go": scanGo, "rust": openItemMacros, "c": scanC, "cpp": scanC, "csharp": scanConditionals, "swift": scanConditionals, "lua": scanLua,
}

// queries compiles each language's query on first use.
var queries = func() map[*lang.Language]func() (*query, error) {
	queries := map[*lang.Language]func() (*query, error){}
	for _, l := range lang.All {
		queries[l] = sync.OnceValues(func() (*query, error) { return compileQuery(l) })
	}
	return queries
}()

// Lang returns the record of the outline's language.
func (o *Outline) Lang() *lang.Language { return lang.Named(o.Language) }

// LanguageOf is lang.Of, for the callers that have not moved yet.
func LanguageOf(path string) string { return lang.Of(path).Name }

// IsCode is Language.IsCode, for the callers that have not moved yet.
func IsCode(language string) bool { return lang.Named(language).IsCode() }
