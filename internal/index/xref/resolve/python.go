package resolve

import (
	"path"
	"slices"
	"strings"

	"isolate-ls/internal/index"
	"isolate-ls/internal/index/words"
	"isolate-ls/internal/index/xref/facts"
)

func (r *Resolver) pythonModule(from *facts.File, spelt string) []value {
	name := strings.TrimLeft(spelt, ".")
	relative := strings.ReplaceAll(name, ".", "/")
	if dots := len(spelt) - len(name); dots > 0 {
		return r.pythonModuleAt(joined(folderOf(from.Path), strings.Repeat("../", dots-1), relative))
	}
	top, rest, _ := strings.Cut(relative, "/")
	for _, folder := range r.pythonTops(from.Path, top) {
		if found := r.pythonModuleAt(joined(folder, rest)); len(found) > 0 {
			return found
		}
	}
	// A script may put any folder on the path.
	if others := filter(r.files.named(r.ctx, relative+".py"), func(file string) bool {
		return !pythonStandard[top] && !r.files.exists(strings.TrimSuffix(file, relative+".py")+"__init__.py") && r.files.Role(file) == r.files.Role(from.Path)
	}); len(others) > 0 {
		return guessed(r.fileModule(nearestPath(others, from.Path)))
	}
	return []value{{kind: outside, name: name, from: name}}
}

var pythonBuiltins = words.Set(`abs aiter all anext any ascii bin bool breakpoint bytearray bytes callable chr classmethod compile complex delattr dir
	divmod eval exec exit float format globals hasattr hash help hex id input isinstance issubclass len locals memoryview oct open ord pow print property
	quit range repr round setattr slice staticmethod sum super type vars Ellipsis GeneratorExit KeyboardInterrupt NotImplemented StopAsyncIteration
	StopIteration SystemExit BaseExceptionGroup ExceptionGroup`)

// isPythonBuiltin is for the names that the prelude does not describe.
func isPythonBuiltin(name string) bool {
	return pythonBuiltins[name] || strings.HasPrefix(name, "__") || strings.HasSuffix(name, "Error") || strings.HasSuffix(name, "Warning") || strings.HasSuffix(name, "Exception")
}

// throughDescriptors gives what __get__ does, for a class's attribute whose type has it.
func (r *Resolver) throughDescriptors(values []value) []value {
	return each(values, func(v value) []value {
		if v.kind != instance || v.isOutside() || len(v.decl.Members.Named("__get__")) == 0 {
			return []value{v}
		}
		return each(r.hidden(v, "__get__"), r.resultOf)
	})
}

// pythonTops returns where a top-level module may be, without its extension, likeliest first.
func (r *Resolver) pythonTops(from, top string) []string {
	return once(r.ctx, r.files, key{what: "python top", a: folderOf(from), b: top}, func() (tops []string) {
		isPackage := func(folder string) bool { return r.files.exists(joined(folder, "__init__.py")) }
		var bare []string // folders with no __init__.py, which lose to any other module
		for _, folder := range upFrom(folderOf(from)) {
			for _, root := range []string{folder, joined(folder, "src"), joined(folder, "lib")} {
				switch place := joined(root, top); {
				case isPackage(root):
				case isPackage(place) || r.files.exists(place+".py") || r.files.exists(place+".pyi"):
					tops = append(tops, place)
				case r.hasPython(place):
					bare = append(bare, place)
				}
			}
		}
		// Other projects of the workspace are taken to be installed, but not a test's data.
		for _, file := range r.files.named(r.ctx, top+"/__init__.py") {
			if place := folderOf(file); !isPackage(folderOf(place)) && r.files.Role(file) == index.RoleSource {
				tops = append(tops, place)
			}
		}
		if isPackage("") && top == path.Base(strings.ReplaceAll(r.files.View.Snapshot().Root(), `\`, "/")) {
			tops = append(tops, "")
		}
		if pythonStandard[top] {
			return nil
		}
		return append(tops, bare...)
	})
}

// pythonStandard holds the standard modules whose names a project's folders and scripts often have too.
var pythonStandard = map[string]bool{
	"abc": true, "ast": true, "asyncio": true, "collections": true, "datetime": true, "email": true, "enum": true, "html": true, "http": true,
	"io": true, "json": true, "logging": true, "math": true, "os": true, "re": true, "sys": true, "time": true, "types": true, "typing": true,
	"unittest": true, "warnings": true, "xml": true,
}

func (r *Resolver) hasPython(folder string) bool {
	for at, to := r.files.under(folder); at < to; at++ {
		if strings.HasSuffix(r.files.View.Path(at), ".py") {
			return true
		}
	}
	return false
}

// pythonModuleAt gives a package the name of its folder, which ends in a slash so that the root has one too.
func (r *Resolver) pythonModuleAt(place string) []value {
	for _, file := range []string{joined(place, "__init__.py"), place + ".py", joined(place, "__init__.pyi"), place + ".pyi"} {
		if !r.files.exists(file) {
			continue
		}
		parsed := r.files.File(r.ctx, file)
		if parsed == nil {
			return nil
		}
		found := value{kind: module, decl: parsed.Module}
		if folderOf(file) == place {
			found.name = place + "/"
		}
		return []value{found}
	}
	if r.files.hasFolder(place) {
		return []value{{kind: module, name: place + "/"}}
	}
	return nil
}

func (r *Resolver) pythonSubmodule(folder, name string) []value {
	return r.pythonModuleAt(joined(strings.TrimSuffix(folder, "/"), name))
}

// injected returns what pytest passes for a parameter: the result of the nearest fixture of its name.
func (r *Resolver) injected(e *facts.Expr) []value {
	fixture := r.fixture(e)
	if fixture == nil {
		return nil
	}
	return each(r.typeOf(fixture.Type), func(v value) []value {
		if v.isOutside() && slices.Contains([]string{"Iterator", "Generator", "Iterable", "AsyncIterator", "AsyncGenerator"}, typeName(v)) {
			return r.itemsOf(v)
		}
		return []value{v}
	})
}

func (r *Resolver) fixture(e *facts.Expr) *facts.Decl {
	pick := func(found []value) *facts.Decl {
		for _, v := range found {
			if v.kind == declared && v.decl.Has(facts.Fixture) && v.decl != e.Scope.Owner {
				return v.decl
			}
		}
		return nil
	}
	q := query{name: e.Name, use: e}
	for scope := e.Scope.Parent; scope != nil; scope = scope.Parent {
		found := r.named(scope, q, nil)
		if scope.Kind == facts.MemberScope {
			found = r.implicitMember(scope, q)
		}
		if d := pick(found); d != nil {
			return d
		}
	}
	for _, folder := range upFrom(folderOf(e.Scope.File.Path)) {
		if d := pick(each(r.pythonModuleAt(joined(folder, "conftest")), func(v value) []value { return r.member(v, q) })); d != nil {
			return d
		}
	}
	// A plugin's fixtures can be in any file that is no test itself.
	rules := e.Scope.File.Rules
	for _, d := range declaredIn(r.files.parsed(r.ctx, rules, e.Name, "fixture", func(text string) bool { return facts.HasWord(text, "def "+e.Name) }), e.Name) {
		if name := path.Base(d.File().Path); d.Has(facts.Fixture) && d.Owner() == nil && !strings.HasPrefix(name, "test_") && name != "conftest.py" {
			return d
		}
	}
	return nil
}
