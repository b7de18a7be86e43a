package syntax

import (
	"context"

	sitter "github.com/smacker/go-tree-sitter"
)

// A query cannot be interrupted between matches, and slows down with the square
// of a tree's depth and of the number of loose tokens in an error. A chain of
// calls or operators gets deep without one nested bracket.
const (
	sampleBytes   = 256        // the tree is sampled at this step
	maxDepthWork  = 20_000_000 // the sum of the squares of the sampled depths
	maxErrorWidth = 5000
)

// checkShape fails for a tree that a query would take too long over.
func checkShape(ctx context.Context, root *sitter.Node, size int) error {
	cursor := sitter.NewTreeCursor(root)
	defer cursor.Close()
	work := 0
	for at := 0; at < size && ctx.Err() == nil; at += sampleBytes {
		cursor.Reset(root)
		for depth := 0; ; depth++ {
			index := cursor.GoToFirstChildForByte(uint32(at))
			if index < 0 {
				break
			}
			work += 2*depth + 1
			if work > maxDepthWork || index > maxErrorWidth && isError(cursor.CurrentNode().Parent()) {
				return errBeyondBounds
			}
		}
	}
	return ctx.Err()
}

func isError(node *sitter.Node) bool { return node != nil && node.IsError() }

func spanOf(node *sitter.Node) Span { return Span{int(node.StartByte()), int(node.EndByte())} }

// errorsUnder appends the offsets of the innermost errors in a node that has one.
func errorsUnder(node *sitter.Node, offsets []int) []int {
	before := len(offsets)
	cursor := sitter.NewTreeCursor(node)
	defer cursor.Close()
	for more := cursor.GoToFirstChild(); more && len(offsets) < maxErrors; more = cursor.GoToNextSibling() {
		if child := cursor.CurrentNode(); child.HasError() {
			offsets = errorsUnder(child, offsets)
		}
	}
	if len(offsets) == before {
		offsets = append(offsets, int(node.StartByte()))
	}
	return offsets
}
