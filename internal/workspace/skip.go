package workspace

import "fmt"

// MaxFileSize is the size in bytes of the largest file that is searched.
const MaxFileSize = 16 << 20

// A Reason says why a file was refused. It is a key of the receipt's "skipped".
type Reason string

// The reasons to refuse a file or folder.
const (
	Secret     Reason = "secret"
	Binary     Reason = "binary"
	TooLarge   Reason = "too_large"
	Unreadable Reason = "unreadable"
	Link       Reason = "link"
	Special    Reason = "special"
	Dependency Reason = "dependency"
)

var explanations = map[Reason]string{
	Secret:     "it may hold credentials",
	Binary:     "it is not text",
	TooLarge:   fmt.Sprintf("it is over the limit of %d MiB", MaxFileSize>>20),
	Unreadable: "it cannot be read",
	Link:       "it is a link, and leads to no searchable file of the workspace",
	Special:    "it is not a regular file",
	Dependency: "it belongs to installed dependencies or a tool's cache",
}

// A Skip is a file, or a whole folder, that the gate refused.
type Skip struct {
	Path   string
	Reason Reason
}

// A SkipError is the refusal to read a file.
type SkipError struct {
	Path   string
	Reason Reason
}

func (e *SkipError) Error() string {
	return fmt.Sprintf("%q is skipped (%s): %s", e.Path, e.Reason, explanations[e.Reason])
}
