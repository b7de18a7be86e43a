package lang

const (
	sqlPart = "(?:[\\pL_][\\pL\\pN_$#]*|\"[^\"\\n]+\"|`[^`\\n]+`|\\[[^\\]\\n]+\\])"
	// sqlName may have a schema before it.
	sqlName = `\s+(?:if\s+not\s+exists\s+)?(?:(?<owner>` + sqlPart + `)\.)*(?<word>` + sqlPart + `)`
	// sqlCreate takes the words that the dialects put between CREATE and what is created.
	sqlCreate = `(?i)(?:create|recreate)\s+(?:(?:or|replace|alter|global|local|temp|temporary|unlogged|materialized|recursive|unique|external|foreign|virtual|` +
		`clustered|nonclustered|fulltext|spatial|bitmap|constraint|force|secure|transient|editionable|noneditionable|` +
		`algorithm\s*=\s*\w+|definer\s*=\s*\S+|sql\s+security\s+\w+)\s+)*`
	// sqlNext starts the statement after a routine, which has semicolons of its own.
	sqlNext = `(?i)(?:create\s+(?:or|function|proc|procedure|trigger|package|view|type|index|unique|definer|table\s+[^#\s])|` +
		`alter\s+(?:function|proc|procedure|trigger)|(?:grant|revoke|delimiter|comment\s+on)\s|(?:go|/|//|\$\$|;;)[ \t]*(?:\n|$))`
	// sqlRoutineEnd closes a body in PostgreSQL's dollar quotes, or one that ends with END at the margin.
	sqlRoutineEnd = `(?is)\bas\s+(?:\$\$.*?\$\$|\$\w+\$.*?\$\w+\$)[^;]*;?|\nend ?(?:;;?|\$\$|//)|\bexecute\s+(?:function|procedure)\b[^;]*;`

	hclLabel = `"?(?<word>[\w.-]+)"?`
)

// schemas lists the languages that declare data, interfaces and infrastructure.
var schemas = []*Language{
	{
		Name: "sql", Files: list(".sql .psql .pgsql .ddl .pks .pkb .plsql .tsql"), EditorIDs: list("mysql plsql postgres"),
		Keywords: list("TABLE table VIEW view FUNCTION PROCEDURE procedure TRIGGER trigger TYPE EXISTS exists"),
		Syntax: Syntax{
			LineComments: list("--"), BlockComments: slashStar,
			Quotes: []Quote{single.multiline().after("E e"), single.raw()},
		},
		Layout: Layout{BareBodies: true, Semicolons: true, Continues: `(?i)\(|(?:as|select|from|where|join|left|inner|group|order|union|with|on|and|having)\b`, Rules: []Rule{
			{Kind: "function", Until: sqlNext, Through: sqlRoutineEnd, Pattern: sqlCreate + `(?:function|procedure|proc|trigger|macro|event)` + sqlName},
			{Kind: "function", Until: sqlNext, Pattern: `(?i)alter\s+(?:function|procedure|proc)` + sqlName + `(?:\s+as\b|[\s(]*@)`},
			{Kind: "class", Until: sqlNext, Pattern: sqlCreate + `(?:package(?:\s+body)?|type\s+body)` + sqlName},
			{Kind: "function", In: InType | InFunction, Until: `(?i)(?:function|procedure)\s`, Pattern: `(?i)(?:member\s+)?(?:function|procedure)` + sqlName},
			{Kind: "macro", Until: `\{%-? *macro `, Through: `endmacro *-?%\}`, Pattern: `\{%-? *macro +` + name}, // dbt's
			{Kind: "table", Leaf: true, Pattern: sqlCreate + `(?:table|view)` + sqlName},
			{Kind: "type", Leaf: true, Pattern: sqlCreate + `(?:type|domain)` + sqlName},
			{Kind: Skip, Pattern: sqlCreate + `index\s+(?:concurrently\s+)?on\s`},
			{Kind: "block", Leaf: true, Pattern: sqlCreate + `(?:index(?:\s+concurrently)?|sequence|policy|rule|aggregate)` + sqlName},
		}},
	},
	{
		Name: "terraform", Files: list(".tf .tofu .hcl"), EditorIDs: list("hcl tf"), NameSigns: "-",
		Syntax: Syntax{LineComments: list("# //"), BlockComments: slashStar, Quotes: []Quote{double.withCode("${"), heredoc}},
		Layout: braced("",
			Rule{Kind: "variable", In: InFile, Pattern: `(?<owner>var)iable +` + hclLabel},
			Rule{Kind: "variable", In: InFile, Pattern: `(?<owner>output) +` + hclLabel},
			Rule{Kind: "block", In: InFile, Leaf: true, Pattern: `\w+ +"?(?<owner>[\w-]+)"? +` + hclLabel + ` *\{`},
			Rule{Kind: "block", In: InFile, Leaf: true, Pattern: `(?<owner>\w+) +` + hclLabel + ` *\{`},
			Rule{Kind: "block", In: InFile, Pattern: `(?<word>local)s *\{`},
			Rule{Kind: "block", In: InFile, Leaf: true, Pattern: `(?<word>\w+) *\{`},
			Rule{Kind: "variable", Pattern: `(?<word>[\w-]+) *=`}, skipRest),
	},
	{
		Name: "protobuf", Files: list(".proto"), EditorIDs: list("proto proto3"), Keywords: list("message service rpc"),
		Syntax: slashes(slashStar, double, single),
		Layout: braced("",
			Rule{Kind: "struct", Pattern: `message +` + name + `\s*\{`}, Rule{Kind: "enum", Leaf: true, Pattern: `enum +` + name},
			Rule{Kind: "interface", In: InFile, Pattern: `service +` + name}, Rule{Kind: "method", Declaration: true, Pattern: `rpc +` + name}, skipRest),
		Imports: PathImports,
	},
	{
		Name: "thrift", Files: list(".thrift"), Keywords: list("service exception"),
		Syntax: Syntax{LineComments: list("// #"), BlockComments: slashStar, Quotes: []Quote{double, single}},
		Layout: braced("",
			Rule{Kind: "struct", In: InFile, Leaf: true, Pattern: `(?:struct|union|exception) +` + name}, Rule{Kind: "enum", In: InFile, Leaf: true, Pattern: `enum +` + name},
			Rule{Kind: "interface", In: InFile, Pattern: `service +` + name + `(?: +extends +(?<super>[\w.]+))?`},
			Rule{Kind: "type", In: InFile, Pattern: `typedef +` + typeName + ` +` + name}, Rule{Kind: "constant", In: InFile, Pattern: `const +` + typeName + ` +` + name},
			Rule{Kind: "method", In: InType, Pattern: `(?:oneway +)?` + typeName + ` +` + name + ` *\(`}, skipRest),
		Imports: PathImports,
	},
	{
		Name: "prisma", Files: list(".prisma"), Keywords: list("model"),
		Syntax: slashes(slashStar, double),
		Layout: braced("",
			Rule{Kind: "table", Leaf: true, Pattern: `(?:model|view) +` + name}, Rule{Kind: "struct", Leaf: true, Pattern: `type +` + name},
			Rule{Kind: "enum", Leaf: true, Pattern: `enum +` + name}, Rule{Kind: "block", Leaf: true, Pattern: `(?<owner>datasource|generator) +` + name}, skipRest),
	},
	{
		Name: "graphql", Files: list(".graphql .graphqls .gql"), Keywords: list("input scalar query mutation subscription fragment"),
		Syntax: hashes(Quote{Open: `"""`, Multiline: true, Doc: true}, double),
		Layout: braced("",
			Rule{Kind: "class", In: InFile, Pattern: `(?:extend +)?type +(?<name>\w*(?:Query|Mutation|Subscription)(?:Root)?)\b`},
			Rule{Kind: "struct", In: InFile, Leaf: true, Pattern: `(?:extend +)?(?:type|input) +` + name + `(?:\s+implements\s+(?<super>[^{@]+))?`},
			Rule{Kind: "interface", In: InFile, Leaf: true, Pattern: `interface +` + name}, Rule{Kind: "enum", In: InFile, Leaf: true, Pattern: `enum +` + name},
			Rule{Kind: "type", In: InFile, Leaf: true, Pattern: `(?:union +|scalar +|directive +@)` + name},
			Rule{Kind: "function", In: InFile, Pattern: `(?:query|mutation|subscription|fragment) +` + name},
			Rule{Kind: "method", In: InType, Pattern: name + ` *[(:]`}, skipRest),
	},
}
