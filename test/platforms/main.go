// Command platforms type-checks the module, tests included, for the systems that
// CI does not run on. go vet would need a C cross-compiler and minutes for each.
package main

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"

	"golang.org/x/tools/go/packages"
)

func main() {
	status := 0
	for _, system := range []string{"darwin", "windows"} {
		for _, fault := range check(system) {
			fmt.Fprintf(os.Stderr, "%s: %v\n", system, fault)
			status = 1
		}
	}
	os.Exit(status)
}

func check(system string) (faults []error) {
	roots, err := packages.Load(&packages.Config{
		Mode:  packages.NeedName | packages.NeedFiles | packages.NeedImports | packages.NeedDeps | packages.NeedModule,
		Env:   append(os.Environ(), "GOOS="+system, "CGO_ENABLED=1"),
		Tests: true,
	}, "./...")
	if err != nil {
		return []error{err}
	}
	files := token.NewFileSet()
	for p := range packages.Postorder(roots) {
		isOurs := p.Module != nil && p.Module.Main
		note := func(err error) {
			// Elsewhere, every use of C is an error.
			if isOurs && err != nil {
				faults = append(faults, err)
			}
		}
		for _, err := range p.Errors {
			note(err)
		}
		var trees []*ast.File
		for _, name := range p.GoFiles {
			tree, err := parser.ParseFile(files, name, nil, parser.SkipObjectResolution)
			if note(err); err == nil {
				trees = append(trees, tree)
			}
		}
		config := types.Config{Importer: importsOf{p}, FakeImportC: true, IgnoreFuncBodies: !isOurs, Error: note}
		p.Types, _ = config.Check(p.PkgPath, files, trees, nil)
	}
	return faults
}

// importsOf gives a package its imports, which have been checked before it.
type importsOf struct{ *packages.Package }

func (p importsOf) Import(path string) (*types.Package, error) {
	if path == "unsafe" {
		return types.Unsafe, nil
	} else if p.Imports[path] == nil {
		return nil, fmt.Errorf("%s was not loaded", path)
	}
	return p.Imports[path].Types, nil
}
