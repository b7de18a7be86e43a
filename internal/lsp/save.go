package lsp

import (
	"context"
	"strings"

	"go.lsp.dev/protocol"

	"isolate-ls/internal/job/note"
	"isolate-ls/internal/result"
)

// saveParams is the argument of isolate.save and the params of isolate/save.
type saveParams struct {
	// Path is absolute, or relative to the folder that the result is from.
	Path      string `json:"path"`
	Overwrite bool   `json:"overwrite,omitzero"`
}

// noteWriter settles which result is meant, and returns the slow part.
func (s *server) noteWriter(params *saveParams) (func() (*result.Result, error), error) {
	last := s.session.LastAnswer()
	switch {
	case strings.TrimSpace(params.Path) == "":
		return nil, invalidParams("the path is empty: say where to save the note")
	case last == nil:
		return nil, invalidParams("there is no result to save yet")
	}
	return func() (*result.Result, error) {
		return note.Save(last.Folder.Workspace(), last.Result, last.Question, params.Path, params.Overwrite)
	}, nil
}

func (s *server) startSave(params *saveParams) error {
	write, err := s.noteWriter(params)
	if err != nil {
		return err
	}
	s.background(func() {
		if short, err := write(); err != nil {
			s.showError(err)
		} else {
			s.show(protocol.MessageTypeInfo, "saved "+short.Saved+": "+short.Answer)
		}
	})
	return nil
}

func (s *server) saveAndWait(params *saveParams) (any, error) {
	write, err := s.noteWriter(params)
	if err != nil {
		return nil, err
	}
	return deferred(func(context.Context) (any, error) {
		short, err := write()
		return wire{map[string]any{"result": short}}, err
	}), nil
}
