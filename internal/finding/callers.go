package finding

import (
	"cmp"
	"slices"
	"strings"

	"isolate-ls/internal/index/syntax"
	"isolate-ls/internal/index/xref"
	"isolate-ls/internal/redact"
)

// Caller is a line that calls or uses a definition. Its JSON fields are public contract.
type Caller struct {
	Place
	Relation xref.Relation `json:"relation"`
	Basis    xref.Basis    `json:"basis"`
	Test     bool          `json:"test"`
}

// CallerOf returns the line of a reference.
func CallerOf(reference xref.Reference) Caller {
	document := reference.Document
	line := document.Line(reference.At.Start)
	start, end := document.LineSpan(line)
	end = start + len(strings.TrimRight(document.Text[start:end], " \t"))
	start = end - len(strings.TrimLeft(document.Text[start:end], " \t"))
	place := Place{
		Path: document.Path, StartLine: line, EndLine: line, Symbol: redact.Text(reference.In),
		Document: document, Range: syntax.Span{Start: start, End: end}, Focus: reference.At,
	}
	return Caller{place, reference.Relation, reference.Basis, reference.Test}
}

// Remark says what sets a caller apart from a plain call in the source, or is empty.
func (c Caller) Remark() string {
	var remarks []string
	if c.Test {
		remarks = append(remarks, "test")
	}
	if c.Basis == xref.ByName {
		remarks = append(remarks, "a guess by name")
	} else if c.Relation == xref.Dispatch {
		remarks = append(remarks, "through an interface or base")
	}
	return strings.Join(remarks, ", ")
}

// findCallers lists one line of each definition that uses the subject: callers,
// then tests, then guesses. It counts those that it has no room for.
func (x *examination) findCallers() {
	if x.callers == 0 || x.err != nil {
		return
	}
	subject := x.subject
	var references []xref.Reference
	var unread int
	references, unread, x.err = x.graph.References(x.ctx, subject, xref.Options{MaxFiles: x.callerFiles})
	isCalled := len(references) > 0 && references[0].Relation != xref.Use && references[0].Relation != xref.Implementation
	references = slices.DeleteFunc(references, func(r xref.Reference) bool {
		isImport := r.Relation == xref.Use && r.In == "" && isCalled
		return isImport || r.Relation == xref.Implementation || r.Document.Path == subject.Source.Path && contains(subject.Range, r.At)
	})
	slices.SortStableFunc(references, func(a, b xref.Reference) int {
		return cmp.Or(trueFirst(a.Basis == xref.Resolved, b.Basis == xref.Resolved), trueFirst(!a.Test, !b.Test))
	})
	type user struct{ path, in string }
	seen := map[user]bool{}
	x.finding.Callers, x.finding.MoreCallers = nil, 0
	for _, reference := range references {
		switch who := (user{reference.Document.Path, reference.In}); {
		case seen[who]:
		case len(x.finding.Callers) < x.callers:
			seen[who], x.finding.Callers = true, append(x.finding.Callers, CallerOf(reference))
		case reference.Basis == xref.Resolved:
			seen[who] = true
			x.finding.MoreCallers++
		}
	}
	if x.finding.CallersCut = unread > 0; unread == 0 {
		x.calls = len(references)
	}
}
