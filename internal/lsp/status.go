package lsp

import "context"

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

// reportStatus contacts no model.
func (s *server) reportStatus([]byte) (any, error) {
	roots, _ := s.folders.rootsFor(s.documents.state().current) // no folder is a status too
	return deferred(func(context.Context) (any, error) {
		report := status{Version: s.options.Version, Folders: []folderStatus{}}
		for _, root := range roots {
			folder := folderStatus{Root: root, Warnings: []string{}}
			e, err := s.engines.get(root)
			if err == nil {
				folder.Warnings = append(folder.Warnings, e.Warnings()...)
				folder.Model, err = e.NamedModel()
			}
			if err != nil {
				folder.Error = oneLine(err.Error())
			}
			report.Folders = append(report.Folders, folder)
		}
		return wire{report}, nil
	}), nil
}
