package lang

import "regexp"

const (
	mlName      = `(?<word>[\pL_][\pL\pN_']*)`
	clojureName = `\s+(?:\^(?:\{[^}]*\}|\S+)\s+)*(?<word>[^\s()\[\]{}^]+)`
	erlangName  = `(?<word>[a-z]\w*|'[^'\n]+')`
)

// indented lists the languages that are outlined by rules, and have no braces around a body.
var indented = []*Language{
	{
		Name: "ocaml", Files: list(".ml .mli"), Interpreters: list("ocaml"), Keywords: list("let rec val"),
		Syntax: Syntax{
			BlockComments: []Block{{Open: "(*", Close: "*)", Nests: true}},
			Quotes: []Quote{
				double.multiline(), character,
				{Open: "{", Close: "|$1}", Tagged: regexp.MustCompile(`^\{([a-z_]*)\|`), Multiline: true, Raw: true},
			},
		},
		Layout: Layout{Opens: list("="), Continues: `(?:end|struct|sig|object|with)\b|[|{=]`, Rules: []Rule{
			{Kind: "interface", Pattern: `module type +` + name},
			{Kind: Skip, Pattern: `module \w+ *= *[A-Z][\w.]*\n|let (?:open|module|exception)\b`},
			{Kind: "module", Pattern: `module +(?:rec +)?` + name},
			{Kind: "class", Pattern: `class +(?:(?:virtual|type) +)*(?:\[[^\]]*\] *)?` + mlName},
			{Kind: "method", Pattern: `method!? +(?:(?:private|virtual) +)*` + mlName},
			{Kind: "type", Leaf: true, Pattern: `(?:type(?: nonrec)?|exception) +(?:(?:[+-]?'\w+|_|\([^)]*\)) +)?` + mlName},
			{Kind: "type", Leaf: true, Pattern: `and +(?:'\w+ +)?` + mlName + ` *=\s*(?:[|{]|[A-Z]\w* of )`},
			{Kind: "function", Test: true, Pattern: `let%\w*test\w* +` + title},
			{Kind: "function", Pattern: `(?:let(?:%\w+)?|and)(?: ?\[@[^\]]*\])* +(?:rec +)?(?:` + mlName + `|\( *(?<word>[^\w\s()]+|(?:let|and)[*+]) *\))(?:\s+[\w(~?{\[]|\s*(?::[^=]*)?=\s*fun)`},
			{Kind: "function", Pattern: `(?:val|external) +` + mlName},
			{Kind: "constant", Pattern: `(?:let|and) +(?:rec +)?` + mlName},
			{Kind: Enter, Pattern: `(?:struct|sig|object|include)\b`}, skipRest,
		}},
		LastWins: true,
	},
	{
		Name: "haskell", Files: list(".hs"), Interpreters: list("runghc runhaskell"), Keywords: list("data newtype"),
		Syntax: Syntax{
			LineComments: list("--"), NotComments: list("--> --|>"), BlockComments: []Block{{Open: "{-", Close: "-}", Nests: true}},
			Quotes: []Quote{double, character},
		},
		Layout: Layout{Opens: list("= where"), BareBodies: true, Rules: []Rule{
			{Kind: Skip, Pattern: `(?:module|import|infix[lr]?|deriving|foreign|default|pattern|where)\b`},
			{Kind: "type", Leaf: true, Pattern: `(?:data|newtype|type)(?: family)? +` + mlName},
			{Kind: "interface", Pattern: `class +(?:[^=\n]*=>\s*)?` + mlName},
			{Kind: "impl", Pattern: `instance +(?:[^=\n]*=>\s*)?(?<super>[\w.]+) +\(?(?<name>[A-Z]\w*)`},
			{Kind: Skip, Pattern: `instance\b|\w+ +[^\w\s(\[:=|{!~"'@]`}, // the clause of an operator
			{Kind: "function", Pattern: `(?<word>[a-z_][\w']*)|\((?<word>[^\w\s()]+)\)`}, skipRest,
		}},
		Clauses: true,
	},
	{
		Name: "julia", Files: list(".jl"), Interpreters: list("julia"), Keywords: list("macro"), NameEndings: "!",
		Syntax: Syntax{
			LineComments: list("#"), BlockComments: []Block{{Open: "#=", Close: "=#", Nests: true}},
			Quotes: []Quote{{Open: `"""`, Multiline: true, Doc: true}, double.withCode("$("), character},
		},
		Layout: Layout{BareBodies: true, Continues: `end\b`, Rules: []Rule{
			{Kind: "function", In: Anywhere, Pattern: `(?:@[\w.]+ +)*function +(?:[\w.]+\.)?(?<word>[\pL_][\pL\pN_!]*)`},
			keyword("macro", "macro"),
			{Kind: "struct", Pattern: `(?:[@\w.]+ +)*?struct +` + name + `(?:\{[^\n]*?\})?(?: *<: *(?<super>[\w.]+))?`},
			{Kind: "type", Pattern: `(?:abstract|primitive) type +` + name + `(?:\{[^\n]*?\})?(?: *<: *(?<super>[\w.]+))?`},
			{Kind: "function", Test: true, In: Anywhere, Pattern: `@testset +` + title},
			{Kind: "function", Pattern: `(?:@[\w.]+ +)*(?:[\w.]+\.)?(?<word>[\pL_][\pL\pN_!]*)(?:\{[^\n]*?\})?\((?:[^()]|\([^()]*\))*\)(?:::\S+)?(?: where [^=\n]+)? *=[^=]`},
			keyword("constant", "const"),
		}},
		Imports: PathImports, ExplicitSelf: true,
	},
	{
		Name: "erlang", Files: list(".erl .hrl"), Interpreters: list("escript"),
		Syntax: Syntax{LineComments: list("%"), Quotes: []Quote{{Open: "$", Tagged: regexp.MustCompile(`^\$()\\?[^\w\s]`)}, double.multiline(), single}},
		Layout: Layout{Opens: list("->"), AtMargin: true, IndentOnly: true, Attribute: `-spec (?s:.*?)\.\n`, Continues: `[)}\]]`, Rules: []Rule{
			{Kind: "struct", Leaf: true, Pattern: `-record\(\s*` + erlangName},
			{Kind: "type", Leaf: true, Pattern: `-(?:type|opaque) +` + erlangName},
			{Kind: "macro", Pattern: `-define\(\s*` + name},
			{Kind: "function", Declaration: true, Pattern: `-callback +` + erlangName},
			{Kind: "function", Pattern: erlangName + `\(`},
		}},
		Clauses: true, Imports: PathImports,
	},
	{
		Name: "clojure", Files: list(".clj .cljs .cljc .bb"), Interpreters: list("bb clojure"), Keywords: list("defn defrecord defmulti"), NameSigns: "-", NameEndings: "?!",
		Syntax: Syntax{LineComments: list(";"), Quotes: []Quote{{Open: `\`, Tagged: regexp.MustCompile(`^\\()[^\w\s]`)}, double.multiline()}},
		Layout: Layout{BareBodies: true, Rules: []Rule{
			{Kind: "function", Test: true, Pattern: `\((?:\w+/)?deftest` + clojureName},
			{Kind: "function", Pattern: `\((?:\w+/)?(?:defn-?|defmulti|defmethod)` + clojureName},
			{Kind: "macro", Pattern: `\(defmacro` + clojureName},
			{Kind: "interface", Pattern: `\(def(?:protocol|interface)` + clojureName},
			{Kind: "class", Pattern: `\(def(?:record|type)` + clojureName},
			{Kind: "method", In: InType, Pattern: `\((?<word>[^\s()\[\]{}^]+)\s+\[`},
			{Kind: "variable", Pattern: `\(def(?:once)?` + clojureName},
		}},
		LastWins: true,
	},
	{
		// Its files are .m files, which Objective-C's record tells apart.
		Name:   "matlab",
		Syntax: Syntax{LineComments: list("%"), BlockComments: []Block{{Open: "%{", Close: "%}"}}, Quotes: []Quote{double.raw(), single.raw()}},
		Layout: Layout{BareBodies: true, IndentOnly: true, Continues: `end\b`, Rules: []Rule{
			{Kind: "class", Pattern: `classdef +(?:\([^)]*\) *)?` + name + `(?: *< *(?<super>[\w.& ]+))?`},
			{Kind: "function", In: Anywhere, Until: `function\b`, Pattern: `function +(?:(?:\[[^\]]*\]|\w+) *= *)?(?:[gs]et\.)?` + name},
		}},
		ExplicitSelf: true,
	},
}
