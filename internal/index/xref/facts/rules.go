package facts

// Modules says how a language finds what another file declares.
type Modules uint8

// The ways.
const (
	Namespaces Modules = iota // by dotted names that any file may add to
	GoPackages
	PythonModules
	NodeModules
	Crates
	Headers // namespaces, and #include
)

// Rules is what the resolver must know of a family of languages.
type Rules struct {
	Modules Modules
	// Dynamic says that a variable has the type of what it was last given,
	// and that an object may have members that its class does not declare.
	Dynamic bool
	// ImplicitSelf says that a method can name its type's members without a receiver.
	ImplicitSelf bool
	// ClassBodies says that the statements of a class, but not its methods, can name its members.
	ClassBodies bool
	// Overloads says that functions of one name are told apart by their arguments.
	Overloads bool
	// Extensions says that members can be declared outside their type.
	Extensions bool
	// OpenTypes says that they can be added to the types of other projects too.
	OpenTypes bool
	// Structural says that a type implements an interface just by having its methods.
	Structural bool
	// Shallow says that the facts have scopes and calls, but few imports and no types.
	Shallow bool
	// Root is the prelude's type whose members every value has.
	Root string
	// Standard are the first words of the modules whose types the prelude describes.
	Standard []string
	// Prelude returns those descriptions, or nil.
	Prelude func() *File
}

// IsPrelude reports whether the file describes a standard library, and so lies outside the workspace.
func (f *File) IsPrelude() bool { return f.Path == "" }
