// Package lang holds what the program knows of each language, as one record a
// language, and the one scanner of comments and strings.
//
// A new language is a record, its queries or rules, and a fixture in testdata.
package lang

import (
	"embed"

	sitter "github.com/smacker/go-tree-sitter"
)

// Class says what sort of files a language is for.
type Class uint8

// The classes.
const (
	Code Class = iota
	Config
	Document
	Text // of no known language
)

// Language is the record of one language. It must not be changed.
type Language struct {
	Name  string
	Class Class
	// Family is the same for languages that call each other's definitions by
	// name. It is Name unless a record says otherwise.
	Family string

	// Files holds extensions in lower case, and whole file names, which may end in ".*".
	Files []string
	// Interpreters are the programs in a shebang, without their version.
	Interpreters []string
	// EditorIDs are what editors call the language, if not by its name.
	EditorIDs []string
	// Refine names the language of a file whose extension serves several.
	Refine func(path, text string) string

	Syntax
	// Keywords are the words that a new name follows, besides those that many languages have.
	Keywords []string
	// NameSigns are the signs that may stand inside a name, such as the hyphen of Get-Item.
	NameSigns string
	// NameEndings are those that may end one, as in empty?.
	NameEndings string

	// Embeds finds the code in a file that holds some in another language.
	Embeds func(text string) Embedded

	// Grammar parses the language, and Queries name the files in queries/ that
	// find its definitions, in order of precedence.
	Grammar func() *sitter.Language
	Queries []string
	// Repair is a regular expression for syntax that is newer than the grammar.
	// If a parse has errors, the group that matches is blanked for a second try.
	// A group named semicolon becomes one.
	Repair string
	// Layout outlines a language that has no grammar. Beside a grammar, it finds
	// the definitions that a syntax error has cost.
	Layout Layout

	// Clauses says that neighbouring functions of one name are one function.
	Clauses bool
	// Silent lists the qualifiers that are left out of names, such as "self".
	Silent []string
	// Stubs lists how a placeholder body starts.
	Stubs []string
	Tests Tests

	Imports Imports
	// Namespaced says that top-level definitions are often indented in a namespace.
	Namespaced bool
	// LastWins says that a second definition of a name replaces the first.
	LastWins bool
	// ExplicitSelf says that a method cannot call another by its bare name.
	ExplicitSelf bool
	// Decorators says that an @name wraps a function, and does not just describe it.
	Decorators bool
}

// IsCode reports whether the language's outline is of definitions.
func (l *Language) IsCode() bool { return l.Class == Code }

// Tests is how a language tells its tests from other code.
type Tests struct {
	// Attributes mark a test, and Supers are the base classes of a class of tests.
	Attributes, Supers []string
	// Prefixes start a test's name, in a file that has one of Files in its name.
	Prefixes, Files []string
}

// Imports is how a language's imports name other files.
type Imports uint8

// The styles of import.
const (
	DottedImports Imports = iota // import a.b.C
	PathImports                  // #include "a/b.h"
	GoImports
	PythonImports
	RustImports
	ScriptImports // ECMAScript's: relative paths, and packages
	LuaImports
)

// A query marks a definition with its kind, such as @function, @class or
// @constant. If several patterns capture one name, the first wins. The other
// captures are:
//
//   - @name, or @title if the name is free text; @owner for its receiver.
//   - @body: where the signature ends. A function without one is a declaration.
//   - @test, @declaration: sets that flag.
//   - @skip: later patterns may not define this name.
//   - @wrapped, @wrapper: a node, and the one around it that belongs to its range.
//   - @super: a type that the enclosing definition extends.
//   - @comment, @doc, @attribute: a comment, a docstring, a decorator.
//   - @scope: a block whose variables are locals.
//   - @outermost: the definition does not count inside a function.
//   - @word: a node to test with #any-of? or #not-any-of?, the only predicates.
//
//go:embed queries/*.scm
var queryFiles embed.FS

// Query returns the text of the language's queries.
func (l *Language) Query() (source []byte, err error) {
	for _, name := range l.Queries {
		part, err := queryFiles.ReadFile("queries/" + name + ".scm")
		if err != nil {
			return nil, err
		}
		source = append(source, part...)
	}
	return source, nil
}
