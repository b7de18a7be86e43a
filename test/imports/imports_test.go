// Package imports_test holds the import rules of docs/architecture.md.
package imports_test

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"testing"
)

// layers goes from the bottom up. A package imports only its own and lower layers.
var layers = [][]string{
	{"internal/parallel", "internal/lang", "internal/atomicfile", "internal/redact"},
	{"internal/workspace", "internal/model"},
	{"internal/config", "internal/index", "internal/process", "internal/git"},
	{"internal/finding", "internal/history"},
	{"internal/subagent"},
	{"internal/cache", "internal/review"},
	{"internal/result"},
	{"internal/engine", "internal/render"},
	{"internal/job"},
	{"internal/chat", "internal/session", "internal/toolcall"},
	{"internal/cli", "internal/lsp", "internal/mcp"},
	{"cmd"},
}

// only maps a library to the folders that may import it.
var only = map[string][]string{
	"go.lsp.dev/jsonrpc2":               {"internal/lsp"},
	"go.lsp.dev/protocol":               {"internal/lsp"},
	"github.com/sashabaranov/go-openai": {"internal/model"},
	"github.com/smacker/go-tree-sitter": {"internal/index", "internal/lang"},
	"github.com/sourcegraph/go-diff":    {"internal/review"},
	"github.com/modelcontextprotocol":   {"internal/mcp"},
	"golang.org/x/sync/errgroup":        {"internal/parallel"},
	"os/exec":                           {"internal/model", "internal/git", "internal/process"},
	"net/http":                          {"internal/model", "internal/index/embed/hub"},
}

// never maps a folder to what it may not import: a subagent has no way to
// write, run or connect, and these layers read files only through the gate.
var never = map[string][]string{
	"internal/subagent":     {"os", "net", "syscall", "io/ioutil", "isolate-ls/internal/process", "isolate-ls/internal/git"},
	"internal/index/syntax": {"os"},
	"internal/index/words":  {"os"},
}

func under(name string, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(name+"/", prefix+"/") })
}

// placeOf returns a folder's layer and the package there that it belongs to.
func placeOf(folder string) (layer int, top string) {
	for layer, tops := range layers {
		if at := slices.IndexFunc(tops, func(top string) bool { return under(folder, top) }); at >= 0 {
			return layer, tops[at]
		}
	}
	return -1, ""
}

func violation(folder, imported string) string {
	layer, top := placeOf(folder)
	if layer < 0 {
		return "its folder is in no layer"
	}
	if ours, isOurs := strings.CutPrefix(imported, "isolate-ls/"); isOurs {
		if theirs, theirTop := placeOf(ours); theirTop != top && (theirs < 0 || theirs >= layer) {
			return "that is not in a lower layer"
		}
	}
	for library, folders := range only {
		if under(imported, library) && !under(folder, folders...) {
			return "only " + strings.Join(folders, " and ") + " may"
		}
	}
	if under(imported, never[folder]...) || under(imported, never[top]...) {
		return "it must not reach the system"
	}
	return ""
}

func TestImports(t *testing.T) {
	module, checked := os.DirFS("../.."), 0
	check := func(file string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && (entry.Name() == "testdata" || strings.HasSuffix(entry.Name(), "test")) {
			return fs.SkipDir
		}
		if err != nil || !strings.HasSuffix(file, ".go") || strings.HasSuffix(file, "_test.go") {
			return err
		}
		parsed, err := parser.ParseFile(token.NewFileSet(), "../../"+file, nil, parser.ImportsOnly)
		if err != nil {
			return err
		}
		for _, spec := range parsed.Imports {
			checked++
			if why := violation(path.Dir(file), strings.Trim(spec.Path.Value, `"`)); why != "" {
				t.Errorf("%s imports %s, but %s", file, spec.Path.Value, why)
			}
		}
		return nil
	}
	for _, root := range []string{"cmd", "internal"} {
		if err := fs.WalkDir(module, root, check); err != nil {
			t.Fatal(err)
		}
	}
	if checked == 0 {
		t.Error("no imports were read")
	}
}

func TestTheRulesCatchViolations(t *testing.T) {
	for folder, imported := range map[string]string{
		"internal/engine": "go.lsp.dev/protocol", "internal/index": "isolate-ls/internal/engine",
		"internal/cli": "isolate-ls/internal/lsp", "internal/subagent/tools": "os", "internal/stray": "fmt",
	} {
		if violation(folder, imported) == "" {
			t.Errorf("%s may import %s", folder, imported)
		}
	}
}
