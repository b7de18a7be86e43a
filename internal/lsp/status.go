package lsp

import (
	"context"

	"isolate-ls/internal/job/ask"
	"isolate-ls/internal/job/doctor"
	"isolate-ls/internal/render"
	"isolate-ls/internal/session"
)

type status struct {
	Version string         `json:"version"`
	Folders []folderStatus `json:"folders"`
}

type folderStatus struct {
	Root string `json:"root"`
	// Model is empty if none is named.
	Model    string   `json:"model"`
	Warnings []string `json:"warnings"`
	Error    string   `json:"error,omitempty"`
}

func (s *server) listAgents(p *folderParams) (any, error) {
	return s.inFolder(*p, func(ctx context.Context, in *session.Folder) (any, error) {
		agents, problems, err := ask.ListAgents(ctx, in.Workspace())
		for at := range agents {
			agents[at].Description = render.OneLine(agents[at].Description)
		}
		return map[string]any{"agents": agents, "problems": problems}, err
	})
}

// reportStatus contacts no model.
func (s *server) reportStatus([]byte) (any, error) {
	roots, _ := s.session.Roots(s.Editor().Current) // no folder is a status too
	return deferred(func(context.Context) (any, error) {
		report := status{Version: s.options.Version, Folders: []folderStatus{}}
		for _, root := range roots {
			folder := folderStatus{Root: root, Warnings: []string{}}
			e, err := s.session.Engines.Get(root)
			if err == nil {
				folder.Warnings = append(folder.Warnings, e.Warnings()...)
				folder.Model, err = e.NamedModel()
			}
			if err != nil {
				folder.Error = render.OneLine(err.Error())
			}
			report.Folders = append(report.Folders, folder)
		}
		return wire{report}, nil
	}), nil
}

// tryModel answers with the model's name, and a problem unless it replied.
func (s *server) tryModel(p *folderParams) (any, error) {
	return s.inFolder(*p, func(ctx context.Context, in *session.Folder) (any, error) {
		name, _ := in.NamedModel()
		answer := map[string]any{"model": name}
		if err := doctor.TryModel(ctx, in.Env); err != nil {
			answer["problem"] = faultMessage("the model does not work: ", err)
		}
		return wire{answer}, ctx.Err()
	})
}
