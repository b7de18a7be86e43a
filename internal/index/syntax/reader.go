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
	"go": scanGo, "rust": openItemMacros, "c": scanC, "cpp": scanC, "csharp": scanCSharp, "swift": scanConditionals, "lua": scanLua,
}

// Each language's query and rules are compiled on first use.
var queries, layouts = func() (map[*lang.Language]func() (*query, error), map[*lang.Language]func() *layout) {
	queries, layouts := map[*lang.Language]func() (*query, error){}, map[*lang.Language]func() *layout{}
	for _, l := range lang.All {
		queries[l] = sync.OnceValues(func() (*query, error) { return compileQuery(l) })
		layouts[l] = sync.OnceValue(func() *layout { return compileLayout(&l.Layout) })
	}
	return queries, layouts
}()

// Lang returns the record of the outline's language.
func (o *Outline) Lang() *lang.Language { return lang.Named(o.Language) }
