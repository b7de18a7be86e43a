package lang

import (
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

const (
	kotlinRepair = `\b(fun) interface\b|\bclass \w+(?:<.*>)?(\n)(?:\s*@.*\n)*\s*(?:@?\w+ )*constructor\(|` +
		`\b(context\([^()]*\))\s|(\$+)"[^\s)+,]|\.\.(<)|(?m:^\s*(?:!?is|!?in|else)\b.*?( if .*?) ->)`
	typeScriptRepair = `(?m)(?:^|[<,])\s*(in out|in|out) [A-Z]|export (type) \*|import (defer) \*|` +
		`(?:[\w\])}'"/]|[^=]>)\n\s*(?P<semicolon>[ \t])<(?:\n|(?:const )?[A-Z]\w*(?: extends| =|,|>\())`
	swiftRepair = `\bthrows(\([\w. ]+\))|[:,&] *(~)[A-Z]|\b(consuming sending|sending|consuming|borrowing|unsafe|nonisolated\(\w+\)) \w|try\? (await) |\((\(\))\)|(#)(?:expect|require|[A-Z_])`
)

var (
	scriptQualifiers = list("prototype this module exports")
	junit            = Tests{Attributes: list("Test ParameterizedTest RepeatedTest"), Supers: list("TestCase")}
)

// parsed lists the languages that have a grammar, or a reader of their own in index/syntax.
var parsed = []*Language{
	{
		Name: "go", Files: list(".go"),
		Syntax:  slashes(slashStar, double, single, Quote{Open: "`", Multiline: true, Raw: true}),
		Grammar: golang.GetLanguage, Queries: list("go"), Layout: goLayout,
		Tests:   Tests{Prefixes: list("Test Benchmark Fuzz Example"), Files: list("_test.go")},
		Imports: GoImports, ExplicitSelf: true,
	},
	{
		Name: "python", Files: list(".py .pyi .pyw SConstruct SConscript"), Interpreters: list("python pypy"),
		Syntax:  pythonSyntax,
		Grammar: python.GetLanguage, Queries: list("python"), Layout: pythonLayout,
		Stubs:   []string{"pass", "...", "raise NotImplementedError"},
		Tests:   Tests{Supers: list("TestCase"), Prefixes: list("test Test"), Files: list("test_ _test. tests.")},
		Imports: PythonImports, LastWins: true, ExplicitSelf: true, Decorators: true,
	},
	{
		Name: "javascript", EditorIDs: list("javascriptreact"), Files: list(".js .jsx .mjs .cjs"), Interpreters: list("node nodejs"),
		Syntax:  scriptSyntax,
		Grammar: javascript.GetLanguage, Queries: list("javascript ecmascript"), Layout: scriptLayout, Silent: scriptQualifiers,
		Imports: ScriptImports, LastWins: true, ExplicitSelf: true, Decorators: true,
	},
	{
		Name: "typescript", Family: "javascript", Files: list(".ts .mts .cts"), Interpreters: list("deno bun tsx ts-node"),
		Syntax:  scriptSyntax,
		Grammar: typescript.GetLanguage, Queries: list("typescript ecmascript"), Layout: scriptLayout, Repair: typeScriptRepair, Silent: scriptQualifiers,
		Imports: ScriptImports, ExplicitSelf: true, Decorators: true,
	},
	{
		Name: "tsx", EditorIDs: list("typescriptreact"), Family: "javascript", Files: list(".tsx"),
		Syntax:  scriptSyntax,
		Grammar: tsx.GetLanguage, Queries: list("typescript ecmascript"), Layout: scriptLayout, Repair: typeScriptRepair, Silent: scriptQualifiers,
		Imports: ScriptImports, ExplicitSelf: true, Decorators: true,
	},
	{
		Name: "rust", Files: list(".rs"),
		Syntax:  slashes(nestedSlashStar, hashQuoted.after("r br cr"), double.multiline().raw().after("r br cr"), double.multiline(), character),
		Grammar: rust.GetLanguage, Queries: list("rust"), Layout: rustLayout,
		Stubs:   list("unimplemented todo"),
		Tests:   Tests{Attributes: list("test bench rstest")},
		Imports: RustImports, ExplicitSelf: true,
	},
	{
		Name: "java", Files: list(".java"),
		Syntax:  slashes(slashStar, triple, double, single),
		Grammar: java.GetLanguage, Queries: list("java"), Layout: javaLayout,
		Tests: junit, Namespaced: true,
	},
	{
		Name: "kotlin", Family: "java", Files: list(".kt .kts"),
		Syntax:  slashes(nestedSlashStar, triple.raw().withCode("${"), double.withCode("${"), single),
		Grammar: kotlin.GetLanguage, Queries: list("kotlin"), Layout: kotlinLayout, Repair: kotlinRepair,
		Tests: junit, Namespaced: true,
	},
	{
		Name: "c", Files: list(".c .h"), Refine: headerLanguage,
		Syntax:  cSyntax,
		Grammar: c.GetLanguage, Queries: list("c"),
		Imports: PathImports,
	},
	{
		Name: "cpp", Family: "c", Files: list(".cc .cpp .cxx .c++ .hh .hpp .hxx .h++ .ipp .inl .tcc .cu .cuh .ino"),
		Syntax:  cSyntax,
		Grammar: cpp.GetLanguage, Queries: list("cpp c"),
		Imports: PathImports, Namespaced: true,
	},
	{
		Name: "csharp", Files: list(".cs .csx"),
		Syntax: slashes(slashStar,
			Quote{Open: `$"""`, Close: `"""`, Multiline: true, Raw: true, Code: "{"}, triple.raw(),
			Quote{Open: `$@"`, Close: `"`, Multiline: true, Raw: true, Code: "{"}, Quote{Open: `@$"`, Close: `"`, Multiline: true, Raw: true, Code: "{"},
			Quote{Open: `$"`, Close: `"`, Code: "{"}, Quote{Open: `@"`, Close: `"`, Multiline: true, Raw: true}, double, single),
		Grammar: csharp.GetLanguage, Queries: list("csharp"), Layout: csharpLayout, Repair: `[(,] *(params) `,
		Stubs:      []string{"throw new NotImplementedException"},
		Tests:      Tests{Attributes: list("Test TestCase TestFixture TestMethod TestClass Fact Theory")},
		Namespaced: true,
	},
	{
		Name: "ruby", Files: list(".rb .rake .gemspec .ru Rakefile Gemfile Vagrantfile"), Interpreters: list("ruby"), NameEndings: "?!",
		Syntax: Syntax{
			LineComments: list("#"), BlockComments: []Block{{Open: "=begin", Close: "\n=end", AtMargin: true}}, Regexps: true,
			Quotes: []Quote{double.withCode("#{"), single, heredoc},
		},
		Grammar: ruby.GetLanguage, Queries: list("ruby"),
		Stubs:   []string{"raise NotImplementedError"},
		Tests:   Tests{Supers: list("Test TestCase")},
		Imports: PathImports, Namespaced: true, LastWins: true,
	},
	{
		Name: "php", Files: list(".php .phtml"), Interpreters: list("php"),
		Syntax:  Syntax{LineComments: list("// #"), NotComments: list("#["), BlockComments: slashStar, Quotes: []Quote{double, single, heredoc}},
		Grammar: php.GetLanguage, Queries: list("php"), Layout: phpLayout,
		Tests: junit, Namespaced: true, ExplicitSelf: true,
	},
	{
		Name: "swift", Files: list(".swift"), Interpreters: list("swift"),
		Syntax:  slashes(nestedSlashStar, hashQuoted, triple.withCode(`\(`), double.withCode(`\(`)),
		Grammar: swift.GetLanguage, Queries: list("swift"), Layout: swiftLayout, Repair: swiftRepair,
		Tests:      Tests{Attributes: list("Test Suite"), Supers: list("XCTestCase")},
		Namespaced: true,
	},
	{
		Name: "scala", Family: "java", Files: list(".scala .sc .sbt"), Interpreters: list("scala"),
		Syntax: slashes(nestedSlashStar,
			triple.raw().withCode("${").after("s f raw"), double.withCode("${").after("s f raw"), triple.raw(), double, character),
		Grammar: scala.GetLanguage, Queries: list("scala"), Layout: scalaLayout,
		Stubs:      list("???"),
		Tests:      Tests{Attributes: junit.Attributes, Supers: list("FunSuite AnyFunSuite AnyFlatSpec AnyWordSpec")},
		Namespaced: true,
	},
	{
		Name: "elixir", Files: list(".ex .exs"), Interpreters: list("elixir"), NameEndings: "?!",
		Syntax:  hashes(Quote{Open: `"""`, Multiline: true, Doc: true, Code: "#{"}, double.withCode("#{"), single),
		Grammar: elixir.GetLanguage, Queries: list("elixir"), Clauses: true,
		Namespaced: true,
	},
	{
		Name: "bash", EditorIDs: list("sh shellscript zsh"),
		Files: list(".sh .bash .zsh .ksh .bashrc .bash_profile .zshrc .profile PKGBUILD"), Interpreters: list("sh bash dash ksh zsh"),
		Syntax:  Syntax{LineComments: list("#"), SpacedComments: true, Quotes: []Quote{double.withCode("$("), single.raw(), heredoc}},
		Grammar: bash.GetLanguage, Queries: list("bash"),
		Namespaced: true, LastWins: true,
	},
	{
		// The grammar fails on most real files, and misplaces ranges in the rest.
		Name: "lua", Files: list(".lua"), Interpreters: list("lua luajit"),
		Syntax: luaSyntax, Silent: list("self _G"),
		Imports: LuaImports, LastWins: true, ExplicitSelf: true,
	},
}
