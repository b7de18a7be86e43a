package lower

import (
	"path"
	"slices"
	"strings"

	"isolate-ls/internal/index/words"
	"isolate-ls/internal/index/xref/facts"
)

func scriptModules() nodeRules {
	return nodeRules{
		"import_statement": scriptImport,
		"export_statement": scriptExportStatement,
		"internal_module module": func(b *builder, n *node) *expr {
			name := n.Get("name")
			if !name.Is("identifier") {
				name = nil
			}
			d := b.declare(name, facts.Namespace, n)
			d.Members = b.open(facts.ModuleScope, d)
			defer b.close()
			return b.children(n.Get("body"))
		},
		"ambient_declaration": func(b *builder, n *node) *expr {
			if n.Has("global") {
				return b.children(n.First())
			}
			return b.children(n)
		},
	}
}

func scriptImport(b *builder, n *node) *expr {
	if clause := n.First("import_require_clause"); clause != nil {
		b.importName(clause.First(), n, b.implied(b.module(b.unquoted(clause.Get("source"))), facts.WholeExport))
	}
	module := b.module(b.unquoted(n.Get("source")))
	for _, part := range n.First("import_clause").All() {
		switch part.Type {
		case "identifier":
			b.importName(part, n, b.use(facts.Name, b.implied(module, facts.DefaultExport), b.text(part), part.Start))
		case "namespace_import":
			b.importName(part.First(), n, module)
		default:
			for _, specifier := range part.All("import_specifier") {
				b.importName(specifier.Last(), specifier, b.member(module, specifier.Get("name")))
			}
		}
	}
	return nil
}

func scriptExportStatement(b *builder, n *node) *expr {
	exports := b.file.Module.Members
	if b.scope != b.file.Top { // in a namespace, whose members are all taken to be exported
		return b.children(n)
	}
	b.exprs(n.All("decorator"))
	var module *expr
	if source := n.Get("source"); source != nil {
		module = b.module(b.unquoted(source))
	}
	offer := func(name, whole *node, target *expr) {
		if name != nil {
			b.declareIn(exports, b.text(name), name.Start, facts.Import, whole.Span).Type = target
		}
	}
	switch before := len(b.scope.Decls); {
	case n.Get("declaration") != nil:
		b.field(n, "declaration")
		for _, d := range b.scope.Decls[before:] {
			if d.Span.Start == n.Get("declaration").Start {
				d.Span.Start = n.Start
			}
			if n.Has("default") {
				scriptExport(b, facts.DefaultExport, n.Span, literal(d))
			} else {
				exports.Add(d)
			}
		}
	case n.Has("default"):
		scriptExport(b, facts.DefaultExport, n.Span, as(facts.AsAnything, b.field(n, "value")))
	case n.Has("="):
		scriptExport(b, facts.WholeExport, n.Span, b.children(n))
	case n.Has("namespace_export"):
		offer(n.First("namespace_export").First(), n, module)
	case n.Has("export_clause"):
		for _, specifier := range n.First("export_clause").All("export_specifier") {
			if module != nil {
				offer(specifier.Last(), specifier, b.member(module, specifier.Get("name")))
			} else {
				offer(specifier.Last(), specifier, b.name(specifier.Get("name")))
			}
		}
	case module != nil:
		exports.Wildcards = append(exports.Wildcards, module)
	}
	return nil
}

// lowerComponent is for a script inside a page or a component's file. The file
// is its own default export, and the template around the script may use its names.
func lowerComponent(b *builder) {
	if exports := b.file.Module.Members; len(exports.Named(facts.DefaultExport)) == 0 {
		exports.Add(&decl{Name: facts.DefaultExport, Kind: facts.Import, Scope: exports, Type: b.module("./" + path.Base(b.file.Path))})
	}
	text := b.file.Text
	for word, ok := words.Next(text, 0); ok; word, ok = words.Next(text, word.End) {
		name, before := text[word.Start:word.End], text[max(0, word.Start-maxTemplateReach):word.Start]
		if b.code[word.Start] != ' ' || !endsInExpression(before) || strings.HasSuffix(before, ".") {
			continue
		}
		op := facts.Name
		if len(b.file.Top.Named(name)) == 0 { // it may be among the methods of Vue's options
			if op = facts.Member; !slices.ContainsFunc(b.file.Declared(name, facts.AnyReceiver), func(d *decl) bool { return d.Owner() != nil }) {
				continue
			}
		}
		use := b.use(op, nil, name, word.Start)
		if use.Unparsed = true; strings.HasPrefix(text[word.End:], "(") || strings.HasSuffix(before, "<") {
			use.Call = &expr{Op: facts.Call, Args: []*expr{{Op: facts.Spread}}}
		}
	}
}

// endsInExpression reports whether markup ends in a tag's name, in braces or in an attribute's value.
func endsInExpression(markup string) bool {
	inValue := func(quote string) bool {
		at := strings.LastIndex(markup, quote)
		return at > 0 && markup[at-1] == '='
	}
	return strings.HasSuffix(markup, "<") || strings.LastIndex(markup, "{") > strings.LastIndex(markup, "}") || inValue(`"`) || inValue("'")
}

// maxTemplateReach bounds the look back through a template.
const maxTemplateReach = 400
