package target

import (
	"cmp"
	"context"
	"slices"

	"isolate-ls/internal/index"
	"isolate-ls/internal/index/xref"
	"isolate-ls/internal/job"
	"isolate-ls/internal/redact"
	"isolate-ls/internal/result"
)

// Server is the basis of what the editor's own language server said.
const Server xref.Basis = "server"

// maxFromPeer bounds the files that a server's answer makes us parse.
const maxFromPeer = 10

// A Meaning is what a name refers to.
type Meaning struct {
	xref.Answer
	// Elsewhere is where the editor's server found a name that is Outside.
	Elsewhere *job.Position
}

// External returns Outside for a result, or nil.
func (m Meaning) External() *result.Outside {
	if m.Outside == nil {
		return nil
	}
	outside := &result.Outside{Name: redact.Text(m.Outside.Name), Basis: m.Basis}
	if m.Outside.Module != "" {
		outside.Module = new(redact.Text(m.Outside.Module))
	}
	if m.Elsewhere != nil {
		outside.File, outside.Line = m.Elsewhere.File, m.Elsewhere.Line
	}
	return outside
}

// A Resolver answers for one job.
type Resolver struct {
	*job.Job
	Graph *xref.Graph
}

// NewResolver reads nothing until it is asked.
func NewResolver(j *job.Job) Resolver { return Resolver{j, xref.New(j.View)} }

// Declaration returns the definition that the name at a place means. Its errors
// include xref.ErrNoName.
func (r Resolver) Declaration(ctx context.Context, p Place) (Meaning, error) {
	own, err := r.Graph.Declaration(ctx, p.Path, p.Offset)
	if err != nil {
		return Meaning{}, err
	}
	return r.corrected(ctx, p, own), ctx.Err()
}

// Definition is Declaration, with the implementations in the place of an abstract method.
func (r Resolver) Definition(ctx context.Context, p Place) (Meaning, error) {
	own, err := r.Graph.Definition(ctx, p.Path, p.Offset)
	if err != nil {
		return Meaning{}, err
	}
	m := r.corrected(ctx, p, own)
	if m.Basis != Server || len(m.Targets) == 0 || !m.Targets[0].Declaration {
		return m, ctx.Err()
	}
	declared := m.Targets[0]
	positions := r.Ask(ctx, job.Implementation, p)
	bodies := slices.DeleteFunc(r.definitionsAt(ctx, positions), func(d index.Definition) bool { return d.Declaration })
	if len(bodies) == 0 {
		// The server has said which declaration it is, and the graph knows what implements that.
		found, err := r.Graph.Definition(ctx, declared.Source.Path, declared.NameAt.Start)
		if err == nil && found.Declaration != nil {
			m.Targets, m.Declaration, m.More, m.Sure, m.Basis = found.Targets, found.Declaration, found.More, found.Sure, found.Basis
		}
		return m, ctx.Err()
	}
	slices.SortStableFunc(bodies, func(a, b index.Definition) int { return cmp.Compare(a.Source.Role, b.Source.Role) })
	m.Targets, m.Declaration, m.More = bodies, &declared, len(positions) > maxFromPeer
	m.Sure = !m.More && (len(bodies) == 1 || bodies[1].IsTest() && !bodies[0].IsTest())
	return m, ctx.Err()
}

// corrected prefers what the editor's server says to the graph's own answer.
func (r Resolver) corrected(ctx context.Context, p Place, own xref.Answer) Meaning {
	positions := r.Ask(ctx, job.Definition, p)
	if len(positions) == 0 {
		return Meaning{Answer: own}
	}
	told := xref.Answer{Name: own.Name, At: own.At, Basis: Server, Targets: r.definitionsAt(ctx, positions)}
	if len(told.Targets) > 0 {
		told.Sure = len(told.Targets) == 1
		return Meaning{Answer: told}
	}
	_, refused := PlaceOf(ctx, r.Job, positions[0])
	_, outside := r.Workspace().Rel(positions[0].File)
	// A server may stop at an import that it cannot follow, or lead into a build's
	// output, where the graph has found the source.
	if refused == nil || outside == nil && own.Sure {
		return Meaning{Answer: own}
	}
	told.Outside = cmp.Or(own.Outside, &xref.Outside{Name: own.Name})
	return Meaning{Answer: told, Elsewhere: &positions[0]}
}

// Ask puts a question to the editor's servers, if there is an editor.
func (r Resolver) Ask(ctx context.Context, question job.PeerQuestion, p Place) []job.Position {
	if r.Peer == nil {
		return nil
	}
	return r.Peer(ctx, question, r.Workspace().Abs(p.Path), p.Text, p.Offset)
}

// definitionsAt leaves out the positions that the gate refuses, and those of imports from outside.
func (r Resolver) definitionsAt(ctx context.Context, positions []job.Position) (found []index.Definition) {
	for _, position := range positions[:min(len(positions), maxFromPeer)] {
		p, err := PlaceOf(ctx, r.Job, position)
		if err != nil {
			continue
		}
		d := p.Around()
		if there, err := r.Graph.Declaration(ctx, p.Path, p.Offset); err == nil && len(there.Targets) == 0 {
			continue
		} else if err == nil && there.Basis == xref.Resolved {
			d = there.Targets[0]
		}
		if !slices.ContainsFunc(found, func(known index.Definition) bool { return known.Source == d.Source && known.Range == d.Range }) {
			found = append(found, d)
		}
	}
	return found
}
