// Package facts is what one file says of its names, in terms that every
// language shares: scopes, declarations and expressions. Facts depend on the
// file's text alone and never change, so they can be cached and shared.
package facts

// Op says what an expression does.
type Op uint8

// One set of operations serves values and types.
const (
	Name         Op = iota + 1 // Name, looked up from Scope, or standing for X
	Member                     // X.Name
	Call                       // X(Args)
	Index                      // X[Args]: type arguments, or an element
	Instance                   // a value of the type X
	TypeOf                     // the type of the value X
	ClassOf                    // the type X itself, as a value
	Union                      // any of Args
	FirstOf                    // the first of Args of which anything is known
	Tuple                      // (Args)
	Nth                        // item N of X
	Literal                    // the function, object or nameless type Decl
	Builtin                    // Name in the language's prelude
	Module                     // the module that Name spells, as seen from Scope
	Self                       // the receiver inside Decl
	Super                      // the same, as its supertypes
	Expected                   // what the place of the literal Decl calls for
	Argument                   // what the call X expects as its argument N
	Parameter                  // parameter N of the function X
	Variant                    // X, seen as the variant or type Args[0]
	Bound                      // X, if it is a function
	TypeArgument               // argument N of the type X, seen as the generic Args[0]
	Narrowed                   // X, which a test has shown to be of the type Args[0]
	Keyword                    // the argument X, passed as Name
	Spread                     // the items of X, as arguments
	Injected                   // what a test framework passes for the parameter Name
)

// Role narrows what a name may mean, where a language lets one spelling mean several things.
type Role uint8

// The roles.
const (
	AsAnything Role = iota
	AsType          // or a namespace
	AsValue
	AsFunction
	AsVariable // or a type or namespace, but no function
	AsMacro
	AsClass // as after C's struct
)

// Members that no code spells. They let a prelude say what an operator gives.
const (
	Item      = "__item"    // what a loop takes from it
	Key       = "__key"     // a map's key
	Element   = "__element" // what indexing gives
	Awaited   = "__awaited"
	Unwrapped = "__unwrapped" // what Rust's ? gives
	Target    = "__target"    // what a smart pointer leads to
	Invoke    = "__call__"
)

// IsHidden reports whether name is one of the members that no code spells.
func IsHidden(name string) bool {
	switch name {
	case Item, Key, Element, Awaited, Unwrapped, Target:
		return true
	}
	return false
}

// ReceiverParam is the number by which Parameter asks for a function's receiver.
const ReceiverParam = -1

// Names under which a JavaScript module offers one value.
const (
	DefaultExport = "default"
	WholeExport   = "export="
)

// Expr is an expression or a type. A nil one is something of which nothing is known.
type Expr struct {
	Op   Op
	Role Role
	// Constructs marks a call that makes an instance of its callee.
	Constructs bool
	// Unparsed marks a name that was picked out of a template by its spelling.
	Unparsed bool
	N        int
	// At is the offset of Name.
	At    int
	Name  string
	X     *Expr
	Args  []*Expr
	Scope *Scope
	Decl  *Decl
	// Call is the call whose callee this name is.
	Call *Expr
}

// Head returns the name that an expression ends in, without its type arguments, or nil.
func (e *Expr) Head() *Expr {
	for e != nil && e.Op == Index {
		e = e.X
	}
	if e != nil && (e.Op == Name || e.Op == Member) {
		return e
	}
	return nil
}

// LastName returns the spelling of Head, or "".
func (e *Expr) LastName() string {
	if head := e.Head(); head != nil {
		return head.Name
	}
	return ""
}
