package facts

// ScopeKind says what opens a scope.
type ScopeKind uint8

// The kinds of scope.
const (
	BlockScope ScopeKind = iota
	FunctionScope
	MemberScope
	// ModuleScope holds all that a module declares.
	ModuleScope
	// SharedScope is one file's part of a namespace that other files add to.
	SharedScope
)

// Scope holds the names that are declared in one place.
type Scope struct {
	Kind   ScopeKind
	Parent *Scope
	File   *File
	// Owner is the function, type or module that opens the scope, if any does.
	Owner *Decl
	// Namespace is the dotted name of a SharedScope.
	Namespace string
	Decls     []*Decl
	// Wildcards are the modules and types of which every name is imported.
	Wildcards []*Expr

	byName map[string][]*Decl // only once there are many
}

// Add puts a declaration in the scope. It is for front ends.
func (s *Scope) Add(d *Decl) {
	const many = 16
	s.Decls = append(s.Decls, d)
	if s.byName != nil {
		s.byName[d.Name] = append(s.byName[d.Name], d)
	} else if len(s.Decls) == many {
		s.byName = map[string][]*Decl{}
		for _, each := range s.Decls {
			s.byName[each.Name] = append(s.byName[each.Name], each)
		}
	}
}

// Named returns the scope's own declarations of a name, in order. The caller must not change them.
func (s *Scope) Named(name string) (named []*Decl) {
	if s == nil {
		return nil
	}
	if s.byName != nil {
		return s.byName[name]
	}
	for _, d := range s.Decls {
		if d.Name == name {
			named = append(named, d)
		}
	}
	return named
}

// Enclosing returns the nearest scope that is more than a block.
func (s *Scope) Enclosing() *Scope {
	for s.Kind == BlockScope && s.Parent != nil {
		s = s.Parent
	}
	return s
}

// Qualified returns the names of the definitions around the scope, joined with dots.
func (s *Scope) Qualified() string {
	for s = s.Enclosing(); s.Parent != nil && s.Kind != SharedScope; s = s.Parent.Enclosing() {
		if s.Owner != nil {
			return s.Owner.Qualified()
		}
	}
	return ""
}

// InTest reports whether the scope lies in a definition that is marked as a test.
func (s *Scope) InTest() bool {
	for ; s != nil; s = s.Parent {
		if s.Owner != nil && s.Owner.Has(Test) {
			return true
		}
	}
	return false
}
