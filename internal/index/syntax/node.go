package syntax

import (
	"context"
	"time"

	sitter "github.com/smacker/go-tree-sitter"

	"isolate-ls/internal/lang"
)

// Node is a node of a syntax tree, copied out of the parser's memory. Comments are left out.
type Node struct {
	Span
	// Type is the grammar's name for the node, or the text of a keyword or sign.
	Type string
	// Field is the grammar's name for the node's place in its parent, if it has one.
	Field    string
	Named    bool
	Children []*Node
}

// WithinBounds reports whether text is code of a size and shape that may be parsed.
func WithinBounds(text string) bool {
	return len(text) <= maxCodeBytes && !isMinified(text) && !nestsTooDeep(text)
}

// ParseTree returns the whole syntax tree of text, which may have ERROR nodes.
// It fails for a language with no grammar and for text beyond the parser's bounds.
func ParseTree(ctx context.Context, l *lang.Language, text string) (*Node, error) {
	root, err := parseTree(ctx, l, text)
	if err != nil || root.unreadBytes() == 0 {
		return root, err
	}
	// One open bracket can cost a whole class its structure.
	if at, closers := unclosed(l, text); closers != "" {
		if closed, err := parseTree(ctx, l, text[:at]+closers+text[at:]); err == nil && closed.unreadBytes() <= root.unreadBytes() {
			closed.forget(at, len(closers))
			return closed, nil
		}
	}
	return root, nil
}

func parseTree(ctx context.Context, l *lang.Language, text string) (*Node, error) {
	source := []byte(text)
	if l.Grammar == nil || !WithinBounds(text) || countTokens(source) > maxTokens {
		return nil, errBeyondBounds
	}
	ctx, cancel := context.WithTimeout(ctx, baseTimeout+time.Duration(len(text))*timeoutPerByte)
	defer cancel()
	q := &query{grammar: l.Grammar()}
	tree, err := q.parse(ctx, source)
	if err == nil && l.Repair != "" && tree.RootNode().HasError() {
		if q, _ := queries[l](); q != nil && q.mend(source, &facts{}) {
			tree.Close()
			tree, err = q.parse(ctx, source)
		}
	}
	if err != nil {
		return nil, err
	}
	defer tree.Close()
	c := treeCopier{cursor: sitter.NewTreeCursor(tree.RootNode()), types: map[sitter.Symbol]nodeType{}}
	defer c.cursor.Close()
	return c.copy(0), nil
}

type nodeType struct {
	name           string
	named, comment bool
}

// A treeCopier remembers each type of node, since every call into the parser is costly.
type treeCopier struct {
	cursor *sitter.TreeCursor
	types  map[sitter.Symbol]nodeType
}

// maxTreeDepth cuts off chains of operators, which get deep without one bracket.
const maxTreeDepth = 2000

func (c *treeCopier) copy(depth int) *Node {
	raw := c.cursor.CurrentNode()
	symbol := raw.Symbol()
	kind, known := c.types[symbol]
	if !known {
		kind = nodeType{name: raw.Type(), named: raw.IsNamed()}
		kind.comment = kind.name == "comment" || kind.name == "line_comment" || kind.name == "block_comment" || kind.name == "multiline_comment"
		c.types[symbol] = kind
	}
	if kind.comment {
		return nil
	}
	node := &Node{Span: spanOf(raw), Type: kind.name, Named: kind.named}
	if !kind.named {
		return node
	}
	node.Field = c.cursor.CurrentFieldName()
	if depth < maxTreeDepth && c.cursor.GoToFirstChild() {
		for more := true; more; more = c.cursor.GoToNextSibling() {
			if child := c.copy(depth + 1); child != nil {
				node.Children = append(node.Children, child)
			}
		}
		c.cursor.GoToParent()
	}
	return node
}

// The methods below take a nil node for one that is missing, as any may be in half-typed code.

// Is reports whether the node has one of the types.
func (n *Node) Is(types ...string) bool {
	for _, name := range types {
		if n != nil && n.Type == name {
			return true
		}
	}
	return false
}

// All returns the named children, or only those of the types given.
func (n *Node) All(types ...string) (children []*Node) {
	if n == nil {
		return nil
	}
	for _, child := range n.Children {
		if child.Named && len(types) == 0 || child.Is(types...) {
			children = append(children, child)
		}
	}
	return children
}

// First returns the first of All, or nil.
func (n *Node) First(types ...string) *Node {
	if n == nil {
		return nil
	}
	for _, child := range n.Children {
		if child.Named && len(types) == 0 || child.Is(types...) {
			return child
		}
	}
	return nil
}

// Last returns the last named child, or nil.
func (n *Node) Last() *Node {
	if children := n.All(); len(children) > 0 {
		return children[len(children)-1]
	}
	return nil
}

// Has reports whether a child has one of the types.
func (n *Node) Has(types ...string) bool { return n.First(types...) != nil }

// Get returns the first named child in a field, or nil.
func (n *Node) Get(field string) *Node {
	if n == nil {
		return nil
	}
	for _, child := range n.Children {
		if child.Field == field {
			return child
		}
	}
	return nil
}

// GetAll returns the named children in a field.
func (n *Node) GetAll(field string) (children []*Node) {
	for _, child := range n.All() {
		if child.Field == field {
			children = append(children, child)
		}
	}
	return children
}
