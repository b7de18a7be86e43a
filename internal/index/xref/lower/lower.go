// Package lower turns a file's text into facts. Each language has a front end
// here that says what its syntax declares and means; all reasoning is left to
// package resolve.
package lower

import (
	"context"
	"embed"
	"sync"

	"isolate-ls/internal/index"
	"isolate-ls/internal/index/syntax"
	"isolate-ls/internal/index/xref/facts"
	"isolate-ls/internal/lang"
	"isolate-ls/internal/workspace"
)

// A frontEnd lowers one language.
type frontEnd struct {
	rules *facts.Rules
	lower func(b *builder) error
}

var frontEnds = map[string]frontEnd{}

// The front ends refer to themselves through the preludes, so they cannot be initialised where they are declared.
func init() {
	var (
		golang = withPrelude("go", facts.Rules{Modules: facts.GoPackages, Extensions: true, Structural: true,
			Standard: []string{"iter", "maps", "slices", "sync/atomic"}})
		python = withPrelude("python", facts.Rules{Modules: facts.PythonModules, Dynamic: true, ClassBodies: true, Root: "object",
			Standard: []string{"builtins", "collections", "contextlib", "copy", "dataclasses", "functools", "itertools", "typing", "typing_extensions"}})
		script = withPrelude("javascript", facts.Rules{Modules: facts.NodeModules, Dynamic: true, Root: "BaseObject"})
		rust   = withPrelude("rust", facts.Rules{Modules: facts.Crates, Extensions: true, OpenTypes: true, Root: "AnyValue",
			Standard: []string{"std", "core", "alloc"}})
		jvm = withPrelude("java", facts.Rules{ImplicitSelf: true, Overloads: true, OpenTypes: true, Root: "Object",
			Standard: []string{"java", "kotlin"}})
		dotnet = withPrelude("csharp", facts.Rules{ImplicitSelf: true, Overloads: true, OpenTypes: true, Root: "object",
			Standard: []string{"System"}})
		native = withPrelude("cpp", facts.Rules{Modules: facts.Headers, ImplicitSelf: true, Overloads: true, Standard: []string{"std"}})
	)
	frontEnds["go"] = frontEnd{golang, lowerGo}
	frontEnds["python"] = frontEnd{python, byTree(pythonNodes())}
	for _, name := range []string{"javascript", "typescript", "tsx"} {
		frontEnds[name] = frontEnd{script, lowerScript}
	}
	frontEnds["rust"] = frontEnd{rust, byTree(rustNodes())}
	frontEnds["java"] = frontEnd{jvm, byTree(javaNodes())}
	frontEnds["kotlin"] = frontEnd{jvm, byTree(kotlinNodes())}
	frontEnds["csharp"] = frontEnd{dotnet, byTree(csharpNodes())}
	frontEnds["c"] = frontEnd{native, lowerC}
	frontEnds["cpp"] = frontEnd{native, lowerC}
	for _, l := range lang.All {
		if _, known := frontEnds[l.Name]; known || !l.IsCode() {
			continue
		}
		if host, embeds := frontEnds[l.Family]; embeds && host.rules.Dynamic && !host.rules.Shallow {
			frontEnds[l.Name] = host
		} else {
			frontEnds[l.Name] = frontEnd{&facts.Rules{Shallow: true, Dynamic: true, ImplicitSelf: !l.ExplicitSelf}, lowerOutline}
		}
	}
}

// Preludes describe how standard libraries pass types along. All are written
// as TypeScript declarations, which have a short form for everything needed.
//
//go:embed preludes
var preludes embed.FS

func withPrelude(name string, rules facts.Rules) *facts.Rules {
	rules.Prelude = sync.OnceValue(func() *facts.File {
		text, err := preludes.ReadFile("preludes/" + name + ".d.ts")
		b := newBuilder(context.Background(), "", string(text), &rules)
		b.tree = func() (*node, error) { return syntax.ParseTree(b.ctx, b.language, b.code) }
		if b.language = lang.Named("typescript"); err != nil || lowerScript(b) != nil {
			panic("the prelude of " + name + " cannot be read")
		}
		return b.file
	})
	return &rules
}

// RulesFor returns the rules of a file's language, or nil if its name is not that of code.
func RulesFor(path string) *facts.Rules { return frontEnds[lang.Of(path).Name].rules }

// File returns the facts of a document, or nil if it is not code or is beyond the parser's bounds.
func File(ctx context.Context, view *index.View, document *workspace.Document) *facts.File {
	if file := cache.get(document); file != nil {
		return file
	}
	language, code := lang.Detect(document.Path, document.Text).Extract(document.Text)
	front, ok := frontEnds[language.Name]
	if !ok {
		return nil
	}
	b := newBuilder(ctx, document.Path, document.Text, front.rules)
	b.language, b.code = language, code
	b.outline = func() (*index.Source, error) { return view.Source(ctx, document.Path) }
	b.tree = func() (*node, error) { return view.Tree(ctx, document, b.language, b.code) }
	if front.lower(b) != nil || ctx.Err() != nil {
		return nil
	}
	if front.rules.Modules == facts.NodeModules && code != document.Text {
		lowerComponent(b)
	}
	return cache.add(document, b.file)
}

// byTree makes a front end of a table that has a rule for each type of node that matters.
func byTree(rules nodeRules) func(*builder) error {
	return func(b *builder) error {
		root, err := b.tree()
		b.nodes = rules
		b.expr(root)
		return err
	}
}
