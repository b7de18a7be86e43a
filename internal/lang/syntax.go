package lang

import (
	"regexp"
	"slices"
	"strings"
)

// Syntax is how a language writes comments and strings.
type Syntax struct {
	LineComments  []string
	BlockComments []Block
	// SpacedComments says that a line comment's marker must begin a word, as $# shows.
	SpacedComments bool
	// NotComments lists what only begins like a comment, such as PHP's #[.
	NotComments []string
	// Quotes are tried in order, so a longer opener goes before its prefix.
	Quotes []Quote
	// Regexps says that a slash where no operand came before opens a literal.
	Regexps bool
}

// Block is a comment with a marker at each end.
type Block struct {
	Open, Close string
	Nests       bool
	// AtMargin says that it opens only in a line's first column.
	AtMargin bool
	// Tagged, if set, must match where Open stands. Its group replaces $1 in Close.
	Tagged *regexp.Regexp
}

// Quote is one form of string.
type Quote struct {
	// Close is Open if it is empty.
	Open, Close string
	// Prefixes, if any, lists the words of which one must stand right before Open.
	Prefixes []string
	// Tagged, if set, must match where Open stands. Its group replaces $1 in Close.
	// If that leaves nothing to close it, the match is the whole string.
	Tagged *regexp.Regexp
	// Multiline lets it span lines, and Raw keeps a backslash from escaping its end.
	Multiline, Raw bool
	// Heredoc says that the text is the lines below, up to one that starts with the tag.
	Heredoc bool
	// Char says that it holds one character. Otherwise the quote is a sign, as in Rust's 'a.
	Char bool
	// Doc marks the form in which documentation is written.
	Doc bool
	// Code is what opens code inside it, such as "${". It ends in a bracket.
	Code string
}

// The pieces that several languages share.
var (
	slashStar       = []Block{{Open: "/*", Close: "*/"}}
	nestedSlashStar = []Block{{Open: "/*", Close: "*/", Nests: true}}
	markupComment   = []Block{{Open: "<!--", Close: "-->"}}

	double    = Quote{Open: `"`}
	single    = Quote{Open: `'`}
	character = Quote{Open: `'`, Char: true}
	triple    = Quote{Open: `"""`, Multiline: true}
	heredoc   = Quote{Open: "<<", Heredoc: true, Tagged: regexp.MustCompile(`^<<[<~-]? ?['"]?([A-Z][A-Z_0-9]+)\b['"]?`)}
)

func list(words string) []string { return strings.Fields(words) }

// slashes is the syntax of a language with the comments of C.
func slashes(blocks []Block, quotes ...Quote) Syntax {
	return Syntax{LineComments: list("//"), BlockComments: blocks, Quotes: quotes}
}

func hashes(quotes ...Quote) Syntax { return Syntax{LineComments: list("#"), Quotes: quotes} }

func (q Quote) withCode(opener string) Quote {
	q.Code = opener
	return q
}

func (q Quote) multiline() Quote {
	q.Multiline = true
	return q
}

func (q Quote) raw() Quote {
	q.Raw = true
	return q
}

func (q Quote) after(prefixes string) Quote {
	q.Prefixes = list(prefixes)
	return q
}

var (
	cSyntax = slashes(slashStar,
		Quote{Open: `"`, Close: `)$1"`, Tagged: regexp.MustCompile(`^"([^(]{0,16})\(`), Multiline: true, Raw: true}.after("R LR uR UR u8R"),
		double, single)

	scriptSyntax = Syntax{
		LineComments: list("//"), BlockComments: slashStar, Regexps: true,
		Quotes: []Quote{double, single, {Open: "`", Multiline: true, Code: "${"}},
	}

	pythonSyntax = func() Syntax {
		plain := []Quote{{Open: `"""`, Multiline: true, Doc: true}, {Open: `'''`, Multiline: true, Doc: true}, double, single}
		formatted := slices.Clone(plain)
		for at, q := range plain {
			formatted[at] = q.after("f F rf fr Rf fR t").withCode("{")
			formatted[at].Doc = false
		}
		return hashes(append(formatted, plain...)...)
	}()

	luaSyntax = Syntax{
		LineComments:  list("--"),
		BlockComments: []Block{{Open: "--[", Close: "]$1]", Tagged: regexp.MustCompile(`^--\[(=*)\[`)}},
		Quotes:        []Quote{double, single, {Open: "[", Close: "]$1]", Tagged: regexp.MustCompile(`^\[(=*)\[`), Multiline: true, Raw: true}},
	}

	// hashQuoted is a raw string of Rust or Swift, such as #"…"#.
	hashQuoted = Quote{Open: "#", Close: `"$1`, Tagged: regexp.MustCompile(`^(#+)"`), Multiline: true, Raw: true}
)
