package syntax

import (
	"sync"

	sitter "github.com/smacker/go-tree-sitter"
	"github.com/smacker/go-tree-sitter/bash"
	"github.com/smacker/go-tree-sitter/c"
	"github.com/smacker/go-tree-sitter/cpp"
	"github.com/smacker/go-tree-sitter/csharp"
	"github.com/smacker/go-tree-sitter/elixir"
	"github.com/smacker/go-tree-sitter/golang"
	"github.com/smacker/go-tree-sitter/java"
	"github.com/smacker/go-tree-sitter/javascript"
	"github.com/smacker/go-tree-sitter/kotlin"
	"github.com/smacker/go-tree-sitter/php"
	"github.com/smacker/go-tree-sitter/python"
	"github.com/smacker/go-tree-sitter/ruby"
	"github.com/smacker/go-tree-sitter/rust"
	"github.com/smacker/go-tree-sitter/scala"
	"github.com/smacker/go-tree-sitter/swift"
	"github.com/smacker/go-tree-sitter/typescript/tsx"
	"github.com/smacker/go-tree-sitter/typescript/typescript"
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

	// repair is a regular expression for syntax that is newer than the grammar.
	// If a parse has errors, the group that matches is blanked for a second try.
	repair string

	clauses bool     // neighbours of one name are one function
	silent  []string // qualifiers that are left out of names
	stubs   []string // how a placeholder body starts
	tests   testConvention

	once     sync.Once
	compiled *query
	err      error
}

// query compiles the language's query on first use.
func (l *language) query() (*query, error) {
	l.once.Do(func() { l.compiled, l.err = compileQuery(l.grammar(), l.queries, l.repair) })
	return l.compiled, l.err
}

var (
	plainText = &language{name: "text", prose: windows}
	// plainProse is text that may have headings, such as NEWS.
	plainProse = &language{name: "text", prose: plainSections}
)

const (
	kotlinRepair     = `\b(fun) interface\b|\bclass \w+(?:<.*>)?(\n)(?:\s*@.*\n)*\s*(?:@?\w+ )*constructor\(`
	typeScriptRepair = `(?m)(?:^|[<,])\s*(in out|in|out) [A-Z]|export (type) \*`
	swiftRepair      = `\bthrows(\([\w. ]+\))|[:,&] *(~)[A-Z]|\b(consuming sending|sending|consuming|borrowing|unsafe|nonisolated\(\w+\)) \w|try\? (await) |\((\(\))\)|(#)(?:expect|require|[A-Z_])`
)

var (
	scriptQualifiers = []string{"prototype", "this", "module", "exports"}
	junit            = testConvention{attributes: []string{"Test", "ParameterizedTest", "RepeatedTest"}, supers: []string{"TestCase"}}
)

var languages = []*language{
	plainText,
	{name: "markdown", files: []string{".md", ".markdown", ".mdx"}, prose: markdownSections},
	{name: "restructuredtext", files: []string{".rst"}, prose: restructuredSections},
	{
		name: "go", files: []string{".go"},
		grammar: golang.GetLanguage, queries: []string{"go"}, scan: scanGo,
		tests: testConvention{prefixes: []string{"Test", "Benchmark", "Fuzz", "Example"}, files: []string{"_test.go"}},
	},
	{
		name: "python", files: []string{".py", ".pyi", ".pyw", "SConstruct", "SConscript"}, interpreters: []string{"python", "pypy"},
		grammar: python.GetLanguage, queries: []string{"python"},
		stubs: []string{"pass", "...", "raise NotImplementedError"},
		tests: testConvention{supers: []string{"TestCase"}, prefixes: []string{"test", "Test"}, files: []string{"test_", "_test.", "tests."}},
	},
	{
		name: "javascript", files: []string{".js", ".jsx", ".mjs", ".cjs"}, interpreters: []string{"node", "nodejs"},
		grammar: javascript.GetLanguage, queries: []string{"javascript", "ecmascript"}, silent: scriptQualifiers,
	},
	{
		name: "typescript", files: []string{".ts", ".mts", ".cts"}, interpreters: []string{"deno", "bun", "tsx", "ts-node"},
		grammar: typescript.GetLanguage, queries: []string{"typescript", "ecmascript"}, repair: typeScriptRepair, silent: scriptQualifiers,
	},
	{
		name: "tsx", files: []string{".tsx"},
		grammar: tsx.GetLanguage, queries: []string{"typescript", "ecmascript"}, repair: typeScriptRepair, silent: scriptQualifiers,
	},
	{
		name: "rust", files: []string{".rs"},
		grammar: rust.GetLanguage, queries: []string{"rust"}, scan: openItemMacros,
		stubs: []string{"unimplemented", "todo"},
		tests: testConvention{attributes: []string{"test", "bench", "rstest"}},
	},
	{
		name: "java", files: []string{".java"},
		grammar: java.GetLanguage, queries: []string{"java"}, tests: junit,
	},
	{
		name: "kotlin", files: []string{".kt", ".kts"},
		grammar: kotlin.GetLanguage, queries: []string{"kotlin"}, repair: kotlinRepair, tests: junit,
	},
	{
		name: "c", files: []string{".c", ".h"}, refine: cOrCPP,
		grammar: c.GetLanguage, queries: []string{"c"}, scan: scanC,
	},
	{
		name: "cpp", files: []string{".cc", ".cpp", ".cxx", ".c++", ".hh", ".hpp", ".hxx", ".h++", ".ipp", ".inl", ".tcc", ".cu", ".cuh", ".ino"},
		grammar: cpp.GetLanguage, queries: []string{"cpp", "c"}, scan: scanC,
	},
	{
		name: "csharp", files: []string{".cs", ".csx"},
		grammar: csharp.GetLanguage, queries: []string{"csharp"}, scan: scanConditionals, repair: `[(,] *(params) `,
		stubs: []string{"throw new NotImplementedException"},
		tests: testConvention{attributes: []string{"Test", "TestCase", "TestFixture", "TestMethod", "TestClass", "Fact", "Theory"}},
	},
	{
		name: "ruby", files: []string{".rb", ".rake", ".gemspec", ".ru", "Rakefile", "Gemfile", "Vagrantfile"}, interpreters: []string{"ruby"},
		grammar: ruby.GetLanguage, queries: []string{"ruby"},
		stubs: []string{"raise NotImplementedError"},
		tests: testConvention{supers: []string{"Test", "TestCase"}},
	},
	{
		name: "php", files: []string{".php", ".phtml"}, interpreters: []string{"php"},
		grammar: php.GetLanguage, queries: []string{"php"}, tests: junit,
	},
	{
		name: "swift", files: []string{".swift"}, interpreters: []string{"swift"},
		grammar: swift.GetLanguage, queries: []string{"swift"}, scan: scanConditionals,
		repair: swiftRepair,
		tests:  testConvention{attributes: []string{"Test", "Suite"}, supers: []string{"XCTestCase"}},
	},
	{
		name: "scala", files: []string{".scala", ".sc", ".sbt"}, interpreters: []string{"scala"},
		grammar: scala.GetLanguage, queries: []string{"scala"},
		stubs: []string{"???"},
		tests: testConvention{attributes: junit.attributes, supers: []string{"FunSuite", "AnyFunSuite", "AnyFlatSpec", "AnyWordSpec"}},
	},
	{
		name: "elixir", files: []string{".ex", ".exs"}, interpreters: []string{"elixir"},
		grammar: elixir.GetLanguage, queries: []string{"elixir"}, clauses: true,
	},
	{
		name: "bash", files: []string{".sh", ".bash", ".zsh", ".ksh", ".bashrc", ".bash_profile", ".zshrc", ".profile", "PKGBUILD"},
		interpreters: []string{"sh", "bash", "dash", "ksh", "zsh"},
		grammar:      bash.GetLanguage, queries: []string{"bash"},
	},
	{
		// The grammar fails on most real files, and misplaces ranges in the rest.
		name: "lua", files: []string{".lua"}, interpreters: []string{"lua", "luajit"},
		scan: scanLua, silent: []string{"self", "_G"},
	},
}
