package index

import "isolate-ls/internal/workspace"

// RoleOf judges a document that is in no view, such as a file's earlier version.
func RoleOf(document *workspace.Document) Role {
	return roleOf(document.Path, []byte(document.Text[:min(len(document.Text), generatedMarkWithin)]))
}
