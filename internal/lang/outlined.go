package lang

import (
	"regexp"
	"strings"
)

const (
	dartType = `(?:(?:` + typeName + `|\([^()]*\)\??)(?: +Function` + generics + `\([^()]*\)\??)?\s+)?`
	objcType = `\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\)`
	perlName = `(?<name>\w+(?:::\w+)*)`
	rName    = "(?<word>[\\pL.][\\pL\\pN._]*|`[^`\\n]+`|\"[^\"\\n]+\")"
)

// outlined lists the languages that are outlined by rules, and have C's braces.
var outlined = []*Language{
	{
		Name: "dart", Files: list(".dart"), Interpreters: list("dart"), Keywords: list("mixin extension typedef"),
		Syntax: slashes(nestedSlashStar,
			triple.raw().after("r"), Quote{Open: "'''", Multiline: true}.raw().after("r"), double.raw().after("r"), single.raw().after("r"),
			triple.withCode("${"), Quote{Open: "'''", Multiline: true}.withCode("${"), double.withCode("${"), single.withCode("${")),
		Layout: braced(annotation,
			Rule{Kind: "function", In: InFunction, Test: true, Pattern: `test(?:Widgets)?\(\s*` + title},
			Rule{Kind: Enter, In: InFunction, Pattern: statementWord},
			Rule{Kind: "function", In: InFunction, Pattern: typeName + ` +` + name + `\([^()]*\) *(?:a?sync\*? *)?(?:\{|=>)`},
			Rule{Kind: "class", Pattern: modifiers + `(?:class|extension type(?: const)?) +` + name + generics + `(?:\s+(?:extends|with|implements)\s+(?<super>[^{;]+))?`},
			keyword("interface", "mixin"), keyword("enum", "enum"),
			Rule{Kind: "impl", Pattern: `extension +(?:[\w$]+` + generics + `\s+)?on\s+(?<name>[\w$.]+)`},
			Rule{Kind: "type", Pattern: `typedef +` + dartType + name + generics + `\s*[=(]`},
			Rule{Kind: Skip, Pattern: statementWord + `|(?:library|part)\b`},
			Rule{Kind: "function", Pattern: `(?:(?:static|external) +)*` + dartType + `get +` + name},
			Rule{Kind: "method", Pattern: dartType + `(?<word>operator ?[^\w\s(]+) ?\(`},
			Rule{Kind: "constant", In: InFile, Pattern: `(?:late )?(?:const|final|var) +` + dartType + name + `\s*[=;]`},
			Rule{Kind: "constant", Pattern: `static +(?:(?:late|const|final|var) +)*` + dartType + name + `\s*[=;]`},
			Rule{Kind: "variable", Pattern: `(?:(?:late|final) +)+` + dartType + name + ` *= *(?:[\w.]+\()?\([^()]*\) *(?:async *)?(?:\{|=>)`},
			Rule{Kind: Skip, Pattern: `(?:(?:late|final) +)*` + dartType + `\w+\s*[=;]`},
			Rule{Kind: "method", In: InType, Pattern: `(?:(?:const|factory|external) +)*[A-Z_]\w*\.` + name + `\(`},
			Rule{Kind: "function", Pattern: `(?:(?:static|external|const|factory) +)*` + dartType + `(?:set +)?` + name + generics + `\(`},
			skipRest,
		).opening("{ => :"),
		Stubs: []string{"throw UnimplementedError"}, Imports: PathImports,
	},
	{
		Name: "objective-c", Family: "c", Files: list(".m .mm"), EditorIDs: list("objective-cpp objc objcpp"), Refine: objectiveCOrMATLAB,
		Keywords: list("implementation"), Syntax: cSyntax,
		Layout: braced("",
			Rule{Kind: Skip, Pattern: `@(?:class|protocol) [\w, ]+;`},
			Rule{Kind: "class", Declaration: true, Until: objcBlock, Through: `@end`, Pattern: `@interface +` + name + generics + `(?: *: *(?<super>\w+(?: *<[^>]*>)?))?`},
			Rule{Kind: "impl", Until: objcBlock, Through: `@end`, Pattern: `@implementation +` + name + ` *\(`},
			Rule{Kind: "class", Until: objcBlock, Through: `@end`, Pattern: `@implementation +` + name},
			Rule{Kind: "interface", Until: objcBlock, Through: `@end`, Pattern: `@protocol +` + name + `(?: *<(?<super>[^>]*)>)?`},
			Rule{Kind: "method", Continues: `\{|\w+ *:`, Pattern: `[-+] *(?:` + objcType + `)?\s*` + name},
			Rule{Kind: "enum", Leaf: true, Pattern: `typedef +NS_\w+\([^,]+, *` + name},
			Rule{Kind: "type", Leaf: true, Pattern: `typedef [^;{]*?\([\^*] *` + name},
			Rule{Kind: "macro", Pattern: `# *define +` + name + `[( \t].`},
			Rule{Kind: Enter, Pattern: `#|@\w+\n|[A-Z_]+\n|extern "C"`},
			Rule{Kind: "function", Pattern: `(?:[\w<>]+[\s*]+)+(?<name>[A-Za-z]\w*[a-z]\w*) *\([^^*]`},
			Rule{Kind: "constant", In: InFile, Pattern: `(?:[\w<>]+[ *]+)+` + name + ` *=`},
			skipRest),
		Tests:   Tests{Supers: list("XCTestCase"), Prefixes: list("test"), Files: list("Test")},
		Imports: PathImports, ExplicitSelf: true,
	},
	{
		Name: "r", Files: list(".r .Rprofile"), Interpreters: list("Rscript"), NameSigns: ".",
		Syntax: hashes(double.multiline(), single.multiline(), Quote{Open: "`"}),
		Layout: Layout{Opens: list("{"), BareBodies: true, Rules: []Rule{
			{Kind: "function", Test: true, In: Anywhere, Pattern: `(?:testthat::)?(?:test_that|it)\(\s*` + title},
			{Kind: "function", In: Anywhere, Pattern: `(?:(?<owner>[\w.]+)\$)?` + rName + `\s*<<?-\s*(?:function|\\) ?\(`},
			{Kind: "function", Pattern: rName + `\s*=\s*function ?\(`},
			{Kind: "class", Pattern: rName + `\s*<-\s*(?:\w+::)?(?:R6Class|setRefClass|setClass|ggproto|new_class)\(`},
			{Kind: "class", Pattern: `setClass\(\s*` + title},
			{Kind: "function", Pattern: `set(?:Generic|Method)\(\s*` + title},
			{Kind: "variable", In: InFile, Pattern: rName + `\s*<-`},
		}},
		Imports: PathImports, LastWins: true, ExplicitSelf: true,
	},
	{
		Name: "zig", Files: list(".zig"),
		Syntax: slashes(nil, double, character, Quote{Open: `\\`, Close: "\n", Multiline: true, Raw: true}),
		Layout: braced("",
			// A function that returns a type is how a generic one is written.
			Rule{Kind: "struct", Pattern: `(?:pub )?fn (?<name>[A-Z]\w*)\([^{]*\) type \{`}, Rule{Kind: Enter, In: InType, Pattern: `return (?:\w+ )?struct\b`},
			Rule{Kind: "function", In: Anywhere, Pattern: modifiers + `(?:"\w+" )?fn ` + name},
			Rule{Kind: "function", Test: true, Pattern: `test ` + title},
			Rule{Kind: "struct", In: Anywhere, Pattern: `(?:pub )?const ` + name + ` = (?:packed |extern )?(?:struct|union|opaque)\b`},
			Rule{Kind: "enum", Pattern: `(?:pub )?const ` + name + ` = (?:enum\b|error ?\{)`},
			Rule{Kind: Skip, Pattern: `(?:pub )?const \w+ = @import\(|const \w+ = [a-z]\w*(?:\.\w+)+;`},
			keyword("constant", "const"), keyword("variable", "var"), skipRest),
		Imports: PathImports,
	},
	{
		Name: "groovy", Family: "java", Files: list(".groovy .gvy .gradle Jenkinsfile Jenkinsfile.*"), Interpreters: list("groovy"),
		Syntax: Syntax{
			LineComments: list("//"), BlockComments: slashStar, Regexps: true,
			Quotes: []Quote{triple.withCode("${"), {Open: "'''", Multiline: true}, double.withCode("${"), single},
		},
		Layout: braced(annotation,
			Rule{Kind: "class", Pattern: modifiers + `(?:class|record) +` + name + generics + `(?:\s+(?:extends|implements)\s+(?<super>[^{;]+))?`},
			keyword("interface", "interface|trait"), keyword("enum", "enum"),
			Rule{Kind: Enter, Pattern: statementWord},
			Rule{Kind: "method", In: InType, Test: true, Pattern: `(?:def|void) +` + title + ` ?\(`},
			Rule{Kind: "function", In: Anywhere, Pattern: `(?:stage|task|tasks\.(?:register|create|named))\(` + title + `[^\n]*\{`},
			Rule{Kind: "function", In: InFile, Pattern: `task +` + name},
			Rule{Kind: "function", In: InFile, Pattern: `(?:(?:static|private|public) +)*(?:def|void|boolean|int|long|[A-Z][\w.]*` + generics + `(?:\[\])?) +` + name + ` ?\(`},
			Rule{Kind: "method", In: InType, Pattern: `(?:[a-z]+ +)*` + generics + ` ?(?:` + typeName + ` +)?` + name + ` ?\(`},
			Rule{Kind: "function", Pattern: modifiers + `(?:def|Closure` + generics + `) +` + name + ` *= *\{`},
			Rule{Kind: "constant", In: InType, Pattern: modifiers + `static +(?:final +)?(?:` + typeName + ` +)?` + name + ` *=`},
			Rule{Kind: Skip, In: InType, Pattern: `.`}),
		Tests:      Tests{Attributes: junit.Attributes, Supers: list("Specification GroovyTestCase")},
		Namespaced: true,
	},
	{
		Name: "perl", Files: list(".pl .pm .t"), Interpreters: list("perl"), Keywords: list("sub package"),
		Syntax: Syntax{
			LineComments: list("#"), SpacedComments: true, Regexps: true, Quotes: []Quote{double, single, heredoc},
			BlockComments: []Block{{Open: "=", Close: "\n=cut", AtMargin: true, Tagged: regexp.MustCompile(`^=([a-z])`)}},
		},
		Layout: Layout{Opens: list("{"), Semicolons: true, Continues: `[{}]`, IndentOnly: true, Rules: []Rule{
			{Kind: "module", Until: `package |__END__|__DATA__`, Pattern: `package +` + perlName + `[^{\n]*;`},
			{Kind: "module", Pattern: `(?:package|class) +` + perlName},
			{Kind: "function", Pattern: `(?:async )?(?:sub|method) +` + perlName},
			{Kind: "function", Test: true, Pattern: `subtest[ (]+` + title},
			{Kind: "constant", Pattern: `use constant +` + name + ` *=>`},
			{Kind: "variable", Pattern: `our +[$@%]` + name},
		}},
		LastWins: true, ExplicitSelf: true,
	},
	{
		Name: "powershell", Files: list(".ps1 .psm1"), Interpreters: list("pwsh"), EditorIDs: list("ps1"), NameSigns: "-",
		Syntax: Syntax{
			LineComments: list("#"), BlockComments: []Block{{Open: "<#", Close: "#>"}}, SpacedComments: true,
			Quotes: []Quote{
				{Open: `@"`, Close: "\n\"@", Multiline: true, Raw: true}, {Open: "@'", Close: "\n'@", Multiline: true, Raw: true},
				double.raw().withCode("$("), single.raw(),
			},
		},
		Layout: braced("",
			Rule{Kind: "function", In: Anywhere, Pattern: `(?i:function|filter) +(?:\w+:)?(?<word>[\w.-]+)`},
			Rule{Kind: "class", Pattern: `(?i:class) +` + name + `(?: *: *(?<super>[\w., ]+))?`}, keyword("enum", "enum"),
			Rule{Kind: "method", In: InType, Pattern: `(?:(?:static|hidden) +)*(?:\[[\w.\[\], ]+\] *)?` + name + ` ?\(`},
			Rule{Kind: "function", Test: true, Pattern: `It +` + title}),
		LastWins: true, ExplicitSelf: true,
	},
	{
		Name: "solidity", Files: list(".sol"), Keywords: list("contract library modifier event"),
		Syntax: slashes(slashStar, double, single),
		Layout: braced("",
			Rule{Kind: "class", Pattern: `(?:abstract )?(?:contract|library) +` + name + `(?:\s+is\s+(?<super>[^{]+))?`},
			Rule{Kind: "interface", Pattern: `interface +` + name + `(?:\s+is\s+(?<super>[^{]+))?`},
			keyword("struct", "struct"), keyword("enum", "enum"), keyword("type", "event|error|type"), keyword("function", "function|modifier"),
			Rule{Kind: "method", Pattern: `(?<name>constructor|receive|fallback) ?\(`},
			Rule{Kind: "constant", Pattern: typeName + ` +(?:[a-z]+ +)*?(?:constant|immutable) +(?:(?:public|private|internal) +)?` + name}, skipRest),
		Tests:   Tests{Prefixes: list("test invariant"), Files: list(".t.sol")},
		Imports: PathImports, Namespaced: true,
	},
}

const objcBlock = `@(?:interface|implementation|protocol) `

// objectiveCOrMATLAB tells apart the two languages of .m files.
func objectiveCOrMATLAB(path, text string) string {
	for line := range strings.Lines(text) {
		switch line = strings.TrimSpace(line); {
		case strings.HasSuffix(path, ".mm") || strings.HasPrefix(line, "#i") || strings.HasPrefix(line, "@i") || strings.HasPrefix(line, "/"):
			return "objective-c"
		case strings.HasPrefix(line, "%") || strings.HasPrefix(line, "function ") || strings.HasPrefix(line, "classdef "):
			return "matlab"
		}
	}
	return "objective-c"
}
