package lang

// These layouts find the definitions that a grammar loses to a syntax error,
// which may be valid syntax that is newer than the grammar.

const annotation = `@[\w.:]+`

var (
	// typedMethod is a method that starts with its type, or a constructor with a modifier.
	typedMethod = Rule{Kind: "method", In: InType, Pattern: `(?:[a-z]+ +)*` + generics + ` ?` + typeName + ` +` + name + generics + `\(`}

	javaLayout = braced(`@(?:[A-Z]|\w+\.)[\w.]*`,
		keyword("interface", "@?interface"), keyword("enum", "enum"), keyword("class", "class|record"), typedMethod, skipRest)

	csharpLayout = braced(`\[`,
		Rule{Kind: Skip, Pattern: `namespace [\w.]+;`}, Rule{Kind: "module", Pattern: `namespace +(?<name>[\w.]+)`},
		Rule{Kind: Enter, Pattern: `extension\b|[{#]`},
		keyword("interface", "interface"), keyword("enum", "enum"), keyword("struct", "(?:record )?struct"), keyword("class", "class|record class|record"),
		Rule{Kind: Skip, Pattern: modifiers + `delegate `}, typedMethod,
		Rule{Kind: "method", In: InType, Pattern: `(?:[a-z]+ +)*` + typeName + ` +` + name + `\s*=>`}, skipRest,
	).opening("{ =>")

	kotlinLayout = braced(annotation+`|context\b`,
		keyword("interface", "interface"), keyword("enum", "enum class"), keyword("class", "class|object"),
		Rule{Kind: "function", Pattern: modifiers + `fun\b ?` + generics + ` ?(?:(?<owner>` + typeName + `)\.)?` + name + `\(`},
		Rule{Kind: Enter, Pattern: modifiers + `companion object`}, skipRest,
	).opening("{ =")

	swiftLayout = braced(annotation,
		Rule{Kind: "function", Pattern: modifiers + `func +` + name}, Rule{Kind: Skip, Pattern: modifiers + `(?:var|let|import) `},
		keyword("interface", "protocol"), keyword("enum", "enum"), keyword("struct", "struct"), keyword("class", "class|actor"),
		Rule{Kind: "impl", Pattern: modifiers + `extension +(?<name>[\w.]+)`}, Rule{Kind: Enter, Pattern: `#`}, skipRest)

	scalaLayout = braced(annotation,
		keyword("function", "def"), keyword("interface", "trait"), keyword("enum", "enum"), Rule{Kind: Enter, Pattern: `package\b|extension\b`},
		keyword("class", "class|object"), skipRest,
	).opening("{ =")

	rustLayout = braced(`#\[`,
		keyword("function", `(?:extern "\w+" )?fn`), keyword("struct", "struct|union"), keyword("enum", "enum"), keyword("interface", "trait"),
		Rule{Kind: "module", Pattern: modifiers + `mod +` + name + ` *\{`},
		Rule{Kind: "impl", Pattern: modifiers + `impl\b` + generics + ` +(?:(?:const )?[\w:]+` + generics + ` for )?(?<name>[\w:]+` + generics + `)\s*(?:\{|where)`},
		Rule{Kind: Enter, Pattern: modifiers + `extern\b`}, skipRest)

	goLayout = braced("",
		Rule{Kind: "function", Pattern: `func (?:\((?:\w+ )?(?<owner>[^)]+)\) )?` + name}, keyword("type", "type"), skipRest)

	phpLayout = braced(`#\[`,
		Rule{Kind: Enter, Pattern: `<\?|namespace\b|\{`},
		keyword("function", "function"), keyword("interface", "interface|trait"), keyword("enum", "enum"), keyword("class", "class"), skipRest)

	scriptLayout = braced(annotation,
		keyword("function", `function\*?`), keyword("interface", "interface"), keyword("class", "class"),
		Rule{Kind: "method", In: InType, Pattern: `(?:[a-z]+ +)*` + name + generics + `\(`}, skipRest)

	pythonLayout = Layout{
		Rules:     []Rule{{Kind: "function", In: Anywhere, Pattern: `(?:async )?def ` + name}, {Kind: "class", Pattern: `class ` + name}},
		Opens:     list(":"),
		Attribute: annotation,
	}
)
