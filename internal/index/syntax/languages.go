package syntax

import (
	"sync"

	sitter "github.com/smacker/go-tree-sitter"
	"github.com/smacker/go-tree-sitter/golang"
	"github.com/smacker/go-tree-sitter/python"
)

// language is one row of the table. Prose has only a name, files and prose.
type language struct {
	name         string
	files        []string // extensions in lower case, and whole names
	interpreters []string // in a shebang, without a version
	// refine names the language of a file whose extension serves several.
	refine func(path, text string) string

	prose func(text string) []Symbol

	grammar func() *sitter.Language
	queries []string // files under queries/, in order of precedence
	// scan finds what the grammar cannot, and may blank out in source, a copy of
	// text, what would break it.
	scan func(text string, source []byte, found *facts)

	silent []string // qualifiers that are left out of names
	stubs  []string // how a placeholder body starts
	tests  testConvention

	once     sync.Once
	compiled *query
	err      error
}

// query compiles the language's query on first use.
func (l *language) query() (*query, error) {
	l.once.Do(func() { l.compiled, l.err = compileQuery(l.grammar(), l.queries) })
	return l.compiled, l.err
}

var plainText = &language{name: "text", prose: windows}

var languages = []*language{
	plainText,
	{
		name: "go", files: []string{".go"},
		grammar: golang.GetLanguage, queries: []string{"go"}, scan: scanBuildConstraint,
		tests: testConvention{prefixes: []string{"Test", "Benchmark", "Fuzz", "Example"}, files: []string{"_test.go"}},
	},
	{
		name: "python", files: []string{".py", ".pyi", ".pyw", "SConstruct", "SConscript"}, interpreters: []string{"python", "pypy"},
		grammar: python.GetLanguage, queries: []string{"python"},
		stubs: []string{"pass", "...", "raise NotImplementedError"},
		tests: testConvention{supers: []string{"TestCase"}, prefixes: []string{"test", "Test"}, files: []string{"test_", "_test.", "tests."}},
	},
}
