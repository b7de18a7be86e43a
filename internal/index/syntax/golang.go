package syntax

import (
	"go/ast"
	"go/parser"
	gotoken "go/token"
	"strings"
)

// scanGo reads a file's build constraint, and spares the grammar the function
// bodies of a file that Go's own, much faster parser finds correct.
func scanGo(text string, source []byte, found *facts) {
	if line := buildConstraint(text); line != "" {
		found.conditions = []condition{{Span{0, len(text)}, line}}
	}
	file, err := parser.ParseFile(gotoken.NewFileSet(), "", source, parser.SkipObjectResolution)
	if err != nil {
		return
	}
	found.unchecked = []Span{{0, len(text)}}
	for _, declaration := range file.Decls {
		if function, ok := declaration.(*ast.FuncDecl); ok && function.Body != nil {
			body := Span{int(function.Body.Lbrace-file.FileStart) + 1, int(function.Body.Rbrace - file.FileStart)}
			if !strings.Contains(body.of(text), "\ttype ") {
				blank(source, body)
			}
		}
	}
}

func buildConstraint(text string) string {
	for line := range strings.Lines(text) {
		if hasWordPrefix(line, "package") {
			break
		}
		if hasWordPrefix(line, "//go:build") {
			return oneLine(line)
		}
	}
	return ""
}
