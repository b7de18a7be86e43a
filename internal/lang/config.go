package lang

const (
	yamlKey = `(?<word>"[^"\n]+"|'[^'\n]+'|[^\s"'\[{?&*!|>%@#-][^\n]*?|-[^\s-][^\n]*?) *:`
	// yamlItem starts an item of a list, which need not be indented below its key.
	yamlItem = `-(?:\s|$)`
	jsonKey  = `(?<word>"(?:[^"\\\n]|\\.)+")\s*:`
)

// configs lists the formats of settings, which are outlined by key.
var configs = []*Language{
	{
		Name: "yaml", Class: Config, Files: list(".yaml .yml"), EditorIDs: list("dockercompose"),
		Syntax: Syntax{LineComments: list("#"), SpacedComments: true, Quotes: []Quote{double, single.raw()}},
		Layout: Layout{IndentOnly: true, Rules: []Rule{
			// A Kubernetes object, such as Deployment.web.
			{Kind: "key", In: InFile, Until: `---`, Pattern: `(?:apiVersion:.*\n)?kind: *(?<owner>\w+) *\n(?:apiVersion:.*\n)?metadata: *\n(?:  .*\n)*?  name: *(?<word>\S.*)`},
			{Kind: "key", Pattern: `- +(?:name|id|job|job_name|alert|repo): *(?<word>[^\s|>].*)`},
			{Kind: Skip, Pattern: yamlItem},
			{Kind: "key", Continues: yamlItem, Pattern: yamlKey + `(?: +[&!]\S+)? *(?:\n|$)`},
			{Kind: "key", Leaf: true, Pattern: yamlKey + ` `},
		}},
	},
	{
		Name: "json", Class: Config, Files: list(".json .jsonc .json5 .babelrc .eslintrc"), EditorIDs: list("jsonc json5"),
		Syntax: slashes(slashStar, double),
		Layout: Layout{Opens: list("{ ["), Rules: []Rule{
			{Kind: "key", Pattern: jsonKey},
			{Kind: "key", In: InType, Leaf: true, Pattern: `\{\s*"(?:name|id|label|command)"\s*:\s*(?<word>"[^"\\\n]+")`},
			{Kind: Enter, In: InFile, Pattern: `\{`}, skipRest,
		}},
	},
	{
		Name: "toml", Class: Config, Files: list(".toml Pipfile"),
		Syntax: hashes(triple, Quote{Open: "'''", Multiline: true, Raw: true}, double, single.raw()),
		Layout: Layout{Rules: []Rule{
			{Kind: "key", In: InFile, Until: `\[`, Pattern: `\[\[? *(?<word>[^\]\n]+?) *\]`},
			{Kind: "key", Leaf: true, Pattern: `(?<word>[\w.-]+|"[^"\n]+") *=`},
		}},
	},
	{
		Name: "ini", Class: Config, Files: list(".ini .cfg .properties .editorconfig"), EditorIDs: list("dosini properties"),
		Syntax: Syntax{LineComments: list("# ;"), SpacedComments: true},
		Layout: Layout{IndentOnly: true, Rules: []Rule{
			{Kind: "key", In: InFile, Until: `\[`, Pattern: `\[ *(?<word>.+?) *\] *(?:\n|$)`},
			{Kind: "key", Leaf: true, Pattern: `(?<word>[\w.-]+) *[=:]`},
		}},
	},
	{
		// Only build files: other XML is mostly data.
		Name: "xml", Class: Config, Files: list("pom.xml .csproj .fsproj .vbproj .props .targets"),
		Syntax: Syntax{BlockComments: markupComment},
		Layout: Layout{IndentOnly: true, Continues: `</`, Rules: []Rule{
			{Kind: Enter, In: InFile, Pattern: `<\?|<[Pp]roject\b`},
			{Kind: "key", Pattern: `<\w+>\s*(?:<groupId>[^<]*</groupId>\s*)?<(?:artifactId|id)>(?<word>[^<\s]+)`},
			{Kind: "key", Pattern: `<\w+ +(?:Include|Name)="(?<word>[^"\n]+)"`},
			{Kind: "key", Pattern: `<(?<word>[\w.-]+)`},
		}},
	},
	{
		Name: "gomod", Class: Config, Files: list("go.mod go.work"), EditorIDs: list("go.mod go.work gowork"),
		Syntax: slashes(nil, double),
		Layout: Layout{Rules: []Rule{
			{Kind: "key", In: InFile, Pattern: `(?<word>[a-z]+) `},
			{Kind: "key", In: InType, Leaf: true, Pattern: `(?<word>[^\s)]+)`},
		}},
	},
	{
		Name: "dockerfile", Class: Config, Files: list(".dockerfile Dockerfile Dockerfile.* Containerfile Containerfile.*"),
		Syntax: Syntax{LineComments: list("#"), SpacedComments: true, Quotes: []Quote{double, single.raw(), heredoc}},
		Layout: Layout{IndentOnly: true, AtMargin: true, Rules: []Rule{
			// A stage with no name goes by its image.
			{Kind: "key", Leaf: true, Until: `(?i)from\s`, Pattern: `(?i)from +(?:--\S+ +)*(?:\S+ +as +)?(?<word>\S+)`},
			{Kind: "key", Leaf: true, Pattern: `ARG +(?<word>\w+)`},
		}},
	},
	{
		Name: "make", Class: Config, Files: list(".mk .mak Makefile Makefile.* makefile GNUmakefile justfile Justfile"), EditorIDs: list("makefile just"),
		Syntax: Syntax{LineComments: list("#"), SpacedComments: true},
		Layout: Layout{IndentOnly: true, AtMargin: true, Rules: []Rule{
			{Kind: Skip, Pattern: `\.[A-Z_]+ *:|(?:ifn?eq|ifn?def|-?include|\$\((?:error|warning|info|eval|foreach|call))\s`},
			{Kind: "key", Leaf: true, Until: `define `, Through: `\nendef`, Pattern: `define +(?<word>[\w.-]+)`},
			{Kind: "key", Leaf: true, Pattern: `(?:(?:export|override) +)?(?<word>[\w.-]+)[ \t]*[:?+!]*=`},
			{Kind: "key", Leaf: true, Pattern: `@?(?<word>[^\s:=]+)[^:\n]*:(?:[^=]|$)`},
		}},
	},
	{
		Name: "cmake", Class: Config, Files: list(".cmake CMakeLists.txt"),
		Syntax: hashes(double.multiline()),
		Layout: Layout{Rules: []Rule{
			{Kind: "key", Leaf: true, Until: `(?i)(?:function|macro) ?\(`, Through: `(?i)\bend(?:function|macro) ?\([^)]*\)`, Pattern: `(?i)(?:function|macro) ?\(\s*(?<word>[\w.-]+)`},
			{Kind: "key", Leaf: true, Pattern: `(?i)(?:option|project|add_(?:executable|library|custom_target)) ?\(\s*(?<word>[\w.:-]+)`},
		}},
	},
}
