package lower

import (
	"strings"

	"isolate-ls/internal/index/syntax"
	"isolate-ls/internal/index/xref/facts"
)

// A rule lowers one type of node, and returns its value if it has one.
type rule func(b *builder, n *node) *expr

// nodeRules has a rule for each type of node that needs one. Any other node is only looked into.
type nodeRules map[string]rule

// table spreads each rule over the types in its key, which are parted by spaces.
func table(groups ...nodeRules) nodeRules {
	all := nodeRules{}
	for _, group := range groups {
		for types, lower := range group {
			for name := range strings.FieldsSeq(types) {
				all[name] = lower
			}
		}
	}
	return all
}

func (b *builder) expr(n *node) *expr {
	if n == nil {
		return nil
	}
	if lower := b.nodes[n.Type]; lower != nil && n.Named {
		return lower(b, n)
	}
	b.children(n)
	return nil
}

// children lowers the named children, and returns the value of the last.
func (b *builder) children(n *node) (last *expr) {
	if n == nil {
		return nil
	}
	for _, child := range n.Children {
		if child.Named {
			last = b.expr(child)
		}
	}
	return last
}

func (b *builder) exprs(nodes []*node) []*expr {
	all := make([]*expr, len(nodes))
	for at, n := range nodes {
		all[at] = b.expr(n)
	}
	return all
}

func (b *builder) field(n *node, field string) *expr { return b.expr(n.Get(field)) }

// Rules that many grammars share.

func skip(*builder, *node) *expr { return nil }

func lastChild(b *builder, n *node) *expr { return b.children(n) }

func firstChild(b *builder, n *node) *expr {
	if all := b.exprs(n.All()); len(all) > 0 {
		return all[0]
	}
	return nil
}

func anyChild(b *builder, n *node) *expr { return union(b.exprs(n.All())...) }

func tupleOfChildren(b *builder, n *node) *expr { return tuple(b.exprs(n.All())) }

func nameAs(role facts.Role) rule {
	return func(b *builder, n *node) *expr { return b.narrowed(n, as(role, b.name(n))) }
}

func selfValue(b *builder, n *node) *expr { return b.narrowed(n, b.receiver(facts.Self)) }

func superValue(b *builder, _ *node) *expr { return b.receiver(facts.Super) }

// valueOfType is for a literal or an operator whose type the prelude has.
func valueOfType(name string) rule {
	return func(b *builder, n *node) *expr {
		b.children(n)
		return b.builtinValue(name)
	}
}

func primitiveType(b *builder, n *node) *expr { return b.generic(b.text(n)) }

func scoped(b *builder, n *node) *expr {
	block := b.block
	b.block = n.Span
	b.open(facts.BlockScope, nil)
	last := b.children(n)
	b.close()
	b.block = block
	return last
}

func returnStatement(b *builder, n *node) *expr {
	b.returned(b.children(n))
	return nil
}

func awaitExpression(b *builder, n *node) *expr { return b.awaited(b.children(n)) }

func conditional(b *builder, n *node) *expr {
	b.field(n, "condition")
	return union(b.field(n, "consequence"), b.field(n, "alternative"))
}

func cast(typeField, valueField string) rule {
	return func(b *builder, n *node) *expr {
		b.field(n, valueField)
		return instanceOf(as(facts.AsType, b.field(n, typeField)))
	}
}

// operator returns the first sign or keyword among a node's children.
func operator(n *node) string {
	for _, child := range n.Children {
		if !child.Named {
			return child.Type
		}
	}
	return ""
}

// hasModifier reports whether a keyword stands among a declaration's modifiers.
func (b *builder) hasModifier(n *node, keyword string) bool {
	for _, child := range n.Children {
		if child.Type == keyword || child.Is("modifier", "storage_class_specifier") && b.text(child) == keyword ||
			child.Is("modifiers") && facts.HasWord(b.text(child), keyword) {
			return true
		}
	}
	return false
}

func flagIf(holds bool, flags facts.Flags) facts.Flags {
	if holds {
		return flags
	}
	return 0
}

// fragment parses code that the grammar took for a string or for tokens, between prefix and suffix.
func (b *builder) fragment(span syntax.Span, prefix, suffix string) *node {
	const maxNesting = 6
	if b.fragments >= maxNesting || span.End <= span.Start {
		return nil
	}
	root, err := syntax.ParseTree(b.ctx, b.language, prefix+b.code[span.Start:span.End]+suffix)
	if err != nil {
		return nil
	}
	var move func(n *node)
	move = func(n *node) {
		shift := span.Start - len(prefix)
		n.Start, n.End = min(max(n.Start+shift, span.Start), span.End), min(max(n.End+shift, span.Start), span.End)
		for _, child := range n.Children {
			move(child)
		}
	}
	move(root)
	return root
}

// inFragment lowers what fragment gave.
func (b *builder) inFragment(lower func() *expr) *expr {
	b.fragments++
	defer func() { b.fragments-- }()
	return lower()
}

// inside returns a span without its first and last byte, which are quotes or brackets.
func inside(n *node) syntax.Span { return syntax.Span{Start: n.Start + 1, End: n.End - 1} }

func (b *builder) unquoted(n *node) string { return strings.Trim(b.text(n), "\"'`") }

// namespace opens each of the names in a dotted or ::-parted one, and returns how many.
func (b *builder) namespace(name, whole *node) (opened int) {
	from := 0
	text := b.text(name)
	for _, word := range strings.FieldsFunc(text, func(r rune) bool { return r == '.' || r == ':' || r == ' ' }) {
		from += strings.Index(text[from:], word)
		d := b.declareIn(b.scope, word, name.Start+from, facts.Namespace, whole.Span)
		outer := b.scope.Namespace
		d.Members = b.open(facts.SharedScope, d)
		d.Members.Namespace = strings.TrimPrefix(outer+"."+word, ".")
		opened++
	}
	return opened
}

func namespaceBlock(b *builder, n *node) *expr {
	opened := b.namespace(n.Get("name"), n)
	b.children(n.Get("body"))
	for range opened {
		b.close()
	}
	return nil
}

// importName declares a name that stands for something elsewhere.
func (b *builder) importName(name, whole *node, target *expr) {
	if name != nil {
		b.declare(name, facts.Import, whole).Type = target
	}
}

// again lowers a node that is also lowered elsewhere, and so records none of its names.
func (b *builder) again(n *node) *expr {
	recorded := len(b.part.Names)
	defer func() { b.part.Names = b.part.Names[:recorded] }()
	return b.expr(n)
}
