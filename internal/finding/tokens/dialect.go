package tokens

import (
	"path"
	"strings"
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

// A dialect is what the lexer must know of a language.
type dialect struct {
	layout      layout
	lineComment string
	// blockComments is for /* */, and directives for lines that start with #.
	blockComments, directives bool
	// multiline holds the quotes whose strings may span lines.
	multiline string
	// lifetimes is for a ' that opens no string, and tuples for (a,) unlike (a).
	lifetimes, tuples bool
}

var (
	braces = dialect{lineComment: "//", blockComments: true, multiline: "`"}
	cLike  = dialect{lineComment: "//", blockComments: true, directives: true}
	script = dialect{layout: lines, lineComment: "#", multiline: `"`}

	dialects = map[string]dialect{
		"go": braces, "javascript": braces, "typescript": braces, "tsx": braces, "java": braces, "kotlin": braces, "swift": braces,
		"c": cLike, "cpp": cLike, "csharp": cLike, "ruby": script, "elixir": script,
		"php":              {lineComment: "//", blockComments: true, directives: true, multiline: `"'`},
		"rust":             {lineComment: "//", blockComments: true, multiline: `"`, lifetimes: true, tuples: true},
		"scala":            {layout: indented, lineComment: "//", blockComments: true},
		"python":           {layout: indented, lineComment: "#", tuples: true},
		"lua":              {lineComment: "--"},
		"markdown":         {layout: prose},
		"restructuredtext": {layout: prose},
	}
)

func dialectOf(language, file string) dialect {
	if known, ok := dialects[language]; ok {
		return known
	}
	if strings.EqualFold(path.Ext(file), ".txt") && !strings.EqualFold(path.Base(file), "CMakeLists.txt") {
		return dialect{layout: prose}
	}
	return dialect{layout: fields}
}
