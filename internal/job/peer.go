package job

import "context"

// A Position is a place that an editor gave. Editors count columns in their own
// way, so only the front end can turn it into an offset.
type Position struct {
	// File is absolute, and Line counts from 1.
	File string
	Line int
	// Offset returns the byte offset in the file's text.
	Offset func(text string) int
}

// A PeerQuestion is what a Peer can be asked of a name.
type PeerQuestion string

// The questions, by their names in LSP.
const (
	Definition     PeerQuestion = "definition"
	Implementation PeerQuestion = "implementation"
	References     PeerQuestion = "references"
)

// A Peer asks the editor's own language servers about the name at an offset of
// a file's text. It returns nothing if there are none, or if they are slow.
// Its positions have not passed the gate.
type Peer func(ctx context.Context, question PeerQuestion, file, text string, offset int) []Position
