package facts

import "isolate-ls/internal/index/syntax"

// Kind says what a declaration declares.
type Kind uint8

// The kinds.
const (
	Variable Kind = iota // also a field or a constant
	Param
	Function
	Class // also a struct, an enum or an object
	Interface
	Alias
	TypeParam
	Case // of an enum, with fields of its own
	// Extension adds members to its Receiver from outside: a Rust impl, a Go
	// method, a Kotlin or C# extension, a C++ definition out of line.
	Extension
	Namespace // also a module, be it a file or a block
	Import
	Macro
)

// Flags are the properties of a declaration.
type Flags uint16

// The flags.
const (
	Abstract  Flags = 1 << iota // a subtype gives the body
	Prototype                   // another declaration of the same name gives the body
	Property                    // a function that is read like a field
	Constructor
	Variadic
	Optional
	Private // other files cannot name it
	Fixture
	Test
	Singleton // its name stands for its one instance
	Partial   // other files may add to it
	Static
)

// Decl is a declaration.
type Decl struct {
	Name  string
	Kind  Kind
	Flags Flags
	// At is the offset of Name, and From the offset from which it can be used.
	At, From int
	Span     syntax.Span
	// Scope is where it is declared, and Members holds what can follow it after a dot.
	Scope, Members *Scope

	// Type is a variable's type, a function's result, or what an alias or import stands for.
	Type   *Expr
	Values []Assignment

	Params, TypeParams []*Decl
	// Supers are the supertypes, or a type parameter's bounds.
	Supers   []*Expr
	Receiver *Expr
	// Context is what the place of a function or object literal calls for.
	Context *Expr
	// Holder is the variable that a literal was first given to.
	Holder *Decl
}

// Assignment is one value that a variable is given.
type Assignment struct {
	Value *Expr
	// At is where it takes effect, and Block is the code that cannot be reached from there without it.
	At    int
	Block syntax.Span
}

// Has reports whether the declaration has any of the flags.
func (d *Decl) Has(flags Flags) bool { return d.Flags&flags != 0 }

// File returns the file of the declaration.
func (d *Decl) File() *File { return d.Scope.File }

// IsType reports whether the declaration names a type.
func (d *Decl) IsType() bool {
	return d.Kind == Class || d.Kind == Interface || d.Kind == Alias || d.Kind == TypeParam
}

// Owner returns the type, object or extension that the declaration is a member of, or nil.
func (d *Decl) Owner() *Decl {
	if d.Scope.Kind == MemberScope {
		return d.Scope.Owner
	}
	return nil
}

// IsLocal reports whether only the function around the declaration can name it.
func (d *Decl) IsLocal() bool {
	return d.Scope.Kind == BlockScope || d.Scope.Kind == FunctionScope
}

// Fits reports whether a name in a role may mean the declaration.
func (d *Decl) Fits(role Role) bool {
	switch {
	case d.Kind == Import || role == AsAnything:
		return true
	case role == AsMacro || d.Kind == Macro:
		return role == AsMacro && d.Kind == Macro
	case role == AsType:
		return d.IsType() || d.Kind == Namespace || d.Kind == Case
	case role == AsClass:
		return d.Kind == Class
	case role == AsFunction:
		return d.Kind == Function
	case role == AsVariable:
		return d.Kind != Function
	}
	return d.Kind != Interface && d.Kind != Alias && d.Kind != TypeParam
}

// Label returns the name by which a reader knows the declaration, which a literal takes from its place.
func (d *Decl) Label() string {
	switch {
	case d.Kind == Extension:
		return d.Receiver.LastName()
	case d.Name == "" && d.Holder != nil:
		return d.Holder.Name
	}
	return d.Name
}

// Qualified returns Label after those of the definitions around it.
func (d *Decl) Qualified() string { return join(d.Scope.Qualified(), d.Label()) }

func join(outer, inner string) string {
	if outer == "" || inner == "" {
		return outer + inner
	}
	return outer + "." + inner
}
