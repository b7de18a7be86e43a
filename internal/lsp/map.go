package lsp

import (
	"context"
	"path/filepath"

	"go.lsp.dev/uri"

	"isolate-ls/internal/engine"
)

// mapParams is the argument of isolate.map and the params of isolate/map.
type mapParams struct {
	jobParams
	// Path is absolute or root-relative; by default the root.
	Path   string       `json:"path,omitzero"`
	Budget int          `json:"budget,omitzero"`
	Depth  engine.Depth `json:"depth,omitzero"`
}

func (s *server) mapJob(p *mapParams) (*job, error) {
	subject, near := "the workspace", p.URI
	if p.Path != "" {
		subject = filepath.Base(p.Path)
	}
	if filepath.IsAbs(p.Path) && near == "" {
		near = uri.File(p.Path)
	}
	return s.pageJob(jobMap, "Mapping "+subject, "Map of "+subject, near, func(ctx context.Context, in *scope, step func(string)) (*engine.Result, error) {
		return in.engine.Map(ctx, engine.MapRequest{Path: p.Path, Budget: p.Budget, Depth: p.Depth, Buffers: in.unsaved, Progress: step})
	})
}
