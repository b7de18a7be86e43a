package finding

import (
	"context"

	"isolate-ls/internal/index"
	"isolate-ls/internal/index/xref"
	"isolate-ls/internal/redact"
)

// Effort is how much of the workspace an examination may read. It is counted
// in files and never in time, so the outcome is the same cold or warm.
type Effort struct {
	// files is for each look-up of definitions, and callerFiles for that of callers.
	files, callerFiles int
	rivals, callers    int
}

// The efforts: for a weak guess, for a finding, and for a spot-check.
var (
	Glance   = Effort{rivals: 1}
	Usual    = Effort{files: 6, rivals: 3}
	Thorough = Effort{files: 40, callerFiles: 200, rivals: 8, callers: 5}
)

// An examination is the work on one finding. Its first error ends all look-ups.
type examination struct {
	Effort
	ctx     context.Context
	view    *index.View
	graph   *xref.Graph
	finding *Finding
	subject index.Definition
	err     error

	contenders []contender
	// crowded says that not all definitions of the name were read.
	crowded bool
	// calls counts the definitions that use the subject, if they were all read.
	calls int
}

// Examine works out a finding's rivals, its check line unless it was given one,
// and for a spot-check its callers. The only error is ctx's.
func (e Effort) Examine(ctx context.Context, graph *xref.Graph, f *Finding) error {
	x := &examination{Effort: e, ctx: ctx, view: graph.View(), graph: graph, finding: f, subject: f.Definition, calls: -1}
	f.Rivals = []Rival{}
	if f.Document != nil && !x.subject.Kind.Prose() {
		x.findRivals()
		x.findCallers()
	} else if f.Document != nil {
		x.findOtherVersions()
	}
	if f.CheckIsDerived() || f.State == Stale {
		f.Check = redact.Text(x.checkLine())
		f.derivedCheck = f.Check
	}
	return x.err
}

func (x *examination) nearby(name string, from *index.Source, files int, beside ...string) index.Found {
	if files == 0 || x.err != nil {
		return index.Found{Definitions: from.Named(name)}
	}
	var found index.Found
	found, x.err = x.view.Nearby(x.ctx, index.Nearby{Name: name, From: from, Beside: beside, Files: files})
	return found
}

func trueFirst(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return -1
	}
	return 1
}
