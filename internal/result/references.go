package result

import (
	"isolate-ls/internal/finding"
	"isolate-ls/internal/index/syntax"
	"isolate-ls/internal/index/xref"
)

// Outside is a name that is declared outside the workspace.
type Outside struct {
	Name string `json:"name"`
	// Module is nil if it is unknown.
	Module *string    `json:"module"`
	Basis  xref.Basis `json:"basis"`

	// File and Line are where the editor's own server found it, if it did. They are
	// for the person alone, and never for a model.
	File string `json:"-"`
	Line int    `json:"-"`
}

// Sentence says so, for a result's answer.
func (o *Outside) Sentence() string {
	switch {
	case o.Basis == xref.ByName && o.Module == nil:
		return o.Name + " seems to be declared outside the workspace: no definition here fits it."
	case o.Basis == xref.ByName:
		return o.Name + " seems to be declared outside the workspace, in " + *o.Module + "."
	case o.Module == nil:
		return o.Name + " is declared outside the workspace."
	}
	return o.Name + " is declared outside the workspace, in " + *o.Module + "."
}

// A Reference is one place that is linked to a definition.
type Reference struct {
	Path string `json:"path"`
	// Line and Column count from 1, the column in characters.
	Line   int `json:"line"`
	Column int `json:"column"`
	// In is the definition around it.
	In       string        `json:"in"`
	Relation xref.Relation `json:"relation"`
	Basis    xref.Basis    `json:"basis"`
	Test     bool          `json:"test"`
	// Text is its line, redacted.
	Text string `json:"text"`

	// Place has its name for Focus. InAt is the name of In.
	Place finding.Place `json:"-"`
	InAt  syntax.Span   `json:"-"`
}
