package tokens

import (
	"path"
	"strings"

	"isolate-ls/internal/lang"
)

// A layout says which white space carries meaning.
type layout uint8

const (
	free     layout = iota // none, but for a line break after "return" and its like
	lines                  // a line break ends a statement
	indented               // so does this, and indentation nests
	fields                 // unknown syntax: all but the width of a gap or an indent
	prose                  // as fields, but lines may be filled anew
)

// A dialect is how the stored digests read a language. They are not taken from
// the language's record, which may be improved, while these must never change.
type dialect struct {
	lang.Syntax
	layout layout
	// directives is for lines that start with #.
	directives bool
	// lifetimes is for a ' that opens no string, and tuples for (a,) unlike (a).
	lifetimes, tuples bool
}

// syntaxOf takes the quotes whose strings may span lines. A language with // also has /* */.
func syntaxOf(lineComment, multiline string) lang.Syntax {
	s := lang.Syntax{LineComments: []string{lineComment}}
	if lineComment == "//" {
		s.BlockComments = []lang.Block{{Open: "/*", Close: "*/"}}
	}
	for _, quote := range []string{`"`, `'`, "`"} {
		s.Quotes = append(s.Quotes,
			lang.Quote{Open: strings.Repeat(quote, 3), Multiline: true},
			lang.Quote{Open: quote, Multiline: strings.Contains(multiline, quote), Raw: quote == "`"})
	}
	return s
}

var (
	braces = dialect{Syntax: syntaxOf("//", "`")}
	cLike  = dialect{Syntax: syntaxOf("//", ""), directives: true}
	script = dialect{Syntax: syntaxOf("#", `"`), layout: lines}

	// Any other language is read as fields, so a new one needs no row.
	dialects = map[string]dialect{
		"go": braces, "javascript": braces, "typescript": braces, "tsx": braces, "java": braces, "kotlin": braces, "swift": braces,
		"c": cLike, "cpp": cLike, "csharp": cLike, "ruby": script, "elixir": script,
		"php":              {Syntax: syntaxOf("//", `"'`), directives: true},
		"rust":             {Syntax: syntaxOf("//", `"`), lifetimes: true, tuples: true},
		"scala":            {Syntax: syntaxOf("//", ""), layout: indented},
		"python":           {Syntax: syntaxOf("#", ""), layout: indented, tuples: true},
		"lua":              {Syntax: syntaxOf("--", "")},
		"markdown":         {layout: prose},
		"restructuredtext": {layout: prose},
	}
)

func dialectOf(language, file string) dialect {
	if known, ok := dialects[language]; ok {
		return known
	}
	if language == "objective-c" && strings.EqualFold(path.Ext(file), ".h") {
		return cLike // as all headers were read when digests were first stored
	}
	if strings.EqualFold(path.Ext(file), ".txt") && !strings.EqualFold(path.Base(file), "CMakeLists.txt") {
		return dialect{layout: prose}
	}
	return dialect{layout: fields}
}
