package index

import (
	"context"

	"github.com/cespare/xxhash/v2"

	"isolate-ls/internal/index/syntax"
	"isolate-ls/internal/index/table"
	"isolate-ls/internal/lang"
	"isolate-ls/internal/workspace"
)

// treeKey is for a file's whole syntax tree, which is kept among the outlines once the call graph has needed it.
func treeKey(file string, content uint64) uint64 { return ^outlineKey(file, content) }

// Tree is syntax.ParseTree for the code of a document, from the cache if it is there.
func (v *View) Tree(ctx context.Context, document *workspace.Document, l *lang.Language, code string) (root *syntax.Node, err error) {
	key, digest := treeKey(document.Path, document.Hash), int(xxhash.Sum64String(code)>>33)
	v.outlines.visit(key, func(encoded []byte) {
		if in := (table.Decoder{Bytes: encoded}); in.Int() == digest {
			root = decodeTree(&in)
		}
	})
	if root != nil {
		return root, nil
	}
	// What is being typed is never seen again.
	file, _ := v.Snapshot().Lookup(document.Path)
	if root, err = syntax.ParseTree(ctx, l, code); err == nil && root != nil && !file.Unsaved {
		var out table.Encoder
		out.Int(digest)
		encodeTree(&out, root)
		v.outlines.add(key, out.Bytes)
	}
	return root, err
}

// A nodeKind is what many nodes share, and so is written once.
type nodeKind struct {
	name, field string
	named       bool
}

// encodeTree writes the nodes level by level, so that each one's children stand together.
func encodeTree(out *table.Encoder, root *syntax.Node) {
	nodes := []*syntax.Node{root}
	for at := 0; at < len(nodes); at++ {
		nodes = append(nodes, nodes[at].Children...)
	}
	out.Int(len(nodes))
	numbers, previous := map[nodeKind]int{}, 0
	for _, n := range nodes {
		kind := nodeKind{n.Type, n.Field, n.Named}
		if number, known := numbers[kind]; known {
			out.Int(number)
		} else {
			out.Int(len(numbers))
			out.Text(kind.name)
			out.Text(kind.field)
			out.Flags(kind.named)
			numbers[kind] = len(numbers)
		}
		out.Int(n.Start - previous)
		out.Int(n.End - n.Start)
		if previous = n.End; n.Named {
			out.Int(len(n.Children))
		}
	}
}

func decodeTree(in *table.Decoder) *syntax.Node {
	nodes := make([]syntax.Node, in.Int())
	unclaimed := make([]*syntax.Node, len(nodes)-1)
	for at := range unclaimed {
		unclaimed[at] = &nodes[at+1]
	}
	var kinds []nodeKind
	previous := 0
	for at := range nodes {
		n, number := &nodes[at], in.Int()
		if number == len(kinds) {
			kinds = append(kinds, nodeKind{name: in.Text(), field: in.Text()})
			in.Flags(&kinds[number].named)
		}
		n.Type, n.Field, n.Named = kinds[number].name, kinds[number].field, kinds[number].named
		n.Start = previous + in.Int()
		n.End = n.Start + in.Int()
		if previous = n.End; !n.Named {
			continue
		}
		if count := in.Int(); count > 0 {
			n.Children, unclaimed = unclaimed[:count:count], unclaimed[count:]
		}
	}
	return &nodes[0]
}
