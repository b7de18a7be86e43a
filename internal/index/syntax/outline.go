// Package syntax turns the text of one file into its outline: the definitions
// of source code, the sections of a document, the keys of a configuration file,
// or windows of any other text.
//
// Text must be UTF-8 with \n line ends, and every position is a byte offset into it.
package syntax

import "slices"

// Version is part of the parse cache's key. Raise it whenever the same text
// could get a different outline.
const Version = 5

// Span is a range of byte offsets. End is exclusive.
type Span struct{ Start, End int }

func (s Span) empty() bool              { return s.End <= s.Start }
func (s Span) contains(inner Span) bool { return s.Start <= inner.Start && inner.End <= s.End }
func (s Span) of(text string) string    { return text[s.Start:s.End] }

// Kind says what a symbol is.
type Kind uint8

// The kinds. Their values are stored, so new ones go at the end.
const (
	Function Kind = iota
	Method
	Class
	Struct
	Interface // also a trait or a protocol
	Enum
	Type
	Module // also a namespace
	Impl   // a Rust impl, a Swift extension, an Elixir defimpl
	Constant
	Variable
	Macro
	Section
	Window
	Route // a handler that has no name but its method and path
	Block // of Terraform, or another thing that is declared and has no code
	Table // also a view
	Key   // of a configuration file; also a stage or a target
)

var kindNames = [...]string{
	"function", "method", "class", "struct", "interface", "enum", "type",
	"module", "impl", "constant", "variable", "macro", "section", "window", "route", "block", "table", "key",
}

func (k Kind) String() string {
	if int(k) >= len(kindNames) {
		return "unknown"
	}
	return kindNames[k]
}

func kindNamed(name string) (Kind, bool) {
	kind := slices.Index(kindNames[:], name)
	return Kind(kind), kind >= 0
}

// Callable reports whether k is a function, a method or a route's handler.
func (k Kind) Callable() bool { return k == Function || k == Method || k == Route }

// Prose reports whether k is a piece of text rather than a definition.
func (k Kind) Prose() bool { return k == Section || k == Window || k == Key }

func (k Kind) isValue() bool { return k == Constant || k == Variable }

func (k Kind) hasMembers() bool {
	return k == Class || k == Struct || k == Interface || k == Enum || k == Impl
}

// Symbol is one definition, section or window.
type Symbol struct {
	// Name is a definition's own name or a section's heading. A window has none.
	Name string
	// Qualified is Name after everything that encloses or receives it, joined
	// with "." and without generics. Headings are joined with " > ", and a
	// window that is a changelog's entry has its section's.
	Qualified string
	// Owner is the simple name of the type that the symbol is a member of.
	Owner string
	Kind  Kind
	// Range is the whole definition, with its decorators, export or template
	// head, but without the comment above it or the blank lines below.
	Range  Span
	NameAt Span
	// Signature is the head up to the body, without decorators.
	Signature Span
	// Doc is the leading comment or the docstring, and empty without one.
	Doc Span
	// Parent is the index of the enclosing symbol, or -1.
	Parent int
	// Supers are the simple names of what the symbol extends, implements, embeds
	// or mixes in. An Impl is named after its type and lists its trait here.
	Supers []string
	// Declaration marks a symbol whose body is missing or only a placeholder.
	Declaration bool
	Deprecated  bool
	// Test marks a test by the language's convention, and all that it encloses.
	Test bool
	// Condition is the #if line, cfg attribute or build constraint that the
	// symbol is under. Include guards do not count.
	Condition string
}

// Outline is the structure of one file.
type Outline struct {
	Language string
	// Symbols are ordered by Range.Start, parents first. Two ranges are either
	// disjoint or one lies within the other.
	Symbols []Symbol
	// ErrorAt holds the offsets of the first few syntax errors.
	ErrorAt []int
	// AsText reports that the file was beyond the parser's bounds, so that
	// Symbols are windows.
	AsText bool
	// TimedOut says that the bound was one of time, which another try may meet.
	TimedOut bool
}
