package lsp

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"time"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"isolate-ls/internal/job"
	"isolate-ls/internal/job/find"
	"isolate-ls/internal/render"
	"isolate-ls/internal/result"
	"isolate-ls/internal/session"
)

// jobParams is what an editor may send beside a job's own parameters.
type jobParams struct {
	// URI is the file that the user is looking at, and Range the part of it that is meant.
	URI   uri.URI         `json:"uri,omitzero"`
	Range *protocol.Range `json:"range,omitzero"`
	// Position is that of a name in it.
	Position *protocol.Position `json:"position,omitzero"`
	// These are for a request alone: a command outlives its token, and always marks.
	WorkDoneToken protocol.ProgressToken `json:"workDoneToken,omitzero"`
	Preview       bool                   `json:"preview,omitzero"`
}

// newJob fills request from the editor's JSON. It must be called from a handler.
func (s *server) newJob(spec *job.Spec, request job.Request, raw []byte) (*session.Job, *jobParams, error) {
	params, err := decodeParams[jobParams](raw)
	if err != nil {
		return nil, nil, err
	}
	var members map[string]json.RawMessage
	if err := cmp.Or(json.Unmarshal(raw, &members), job.Decode(request.Params(), members)); err != nil {
		return nil, nil, invalidParams("malformed params: %v", err)
	}
	at := job.Cursor{File: pathOf(params.URI)}
	if params.Range != nil {
		first, last := linesOf(*params.Range)
		at.StartLine, at.EndLine = int(first)+1, int(last)+1
	}
	if params.Position != nil && at.File != "" {
		at.Position = new(s.positionOf(params.URI, *params.Position))
	} else if params.Position != nil && params.URI == "" {
		return nil, nil, invalidParams("a position needs the uri of its file")
	}
	j, err := s.session.NewJob(spec, request, at)
	if err == nil && spec == find.Spec && params.Range != nil {
		j.Selection, err = s.selectionAt(params.URI, *params.Range)
	}
	return j, params, err
}

// An outcome is the response to a request that waits for a job.
type outcome struct {
	ID    int    `json:"id,omitzero"`
	Title string `json:"title,omitzero"`
	// Locations and Markers have one entry for each finding, in the same order.
	Locations []protocol.Location `json:"locations"`
	Markers   []marker            `json:"markers"`
	Result    *result.Result      `json:"result"`
	Receipt   string              `json:"receipt"`
	Page      *page               `json:"page,omitempty"`
	// References has one entry for each of the result's.
	References []reference `json:"references,omitzero"`
	// OutsideLocation is where the editor's own server found a name from outside the workspace.
	OutsideLocation *protocol.Location `json:"outside_location,omitempty"`
}

// A reference is one of a result's, placed in the editor.
type reference struct {
	result.Reference
	Location protocol.Location `json:"location"`
	// Definition is the name of the definition around it, from which to walk on.
	Definition *protocol.Location `json:"definition,omitempty"`
}

func (s *server) outcomeOf(a *session.Answer) outcome {
	o := outcome{Locations: []protocol.Location{}, Markers: s.place(a.Markers), Result: a.Result, Receipt: render.OneLine(render.Receipt(a.Receipt))}
	if a.ID != 0 {
		o.ID, o.Title = a.ID, a.Title()
	}
	// Markers and a message say all of a find or a review.
	if a.Kind != result.Places && a.Kind != result.Review {
		o.Page = pageOf(a.Folder, a.Question, a.Result)
	}
	if a.References != nil {
		o.References = s.placeReferences(a)
	}
	if a.Outside != nil && a.Outside.File != "" {
		at := protocol.Position{Line: uint32(a.Outside.Line - 1)}
		o.OutsideLocation = &protocol.Location{URI: uri.File(a.Outside.File), Range: protocol.Range{Start: at, End: at}}
	}
	for _, m := range o.Markers {
		o.Locations = append(o.Locations, m.Cursor)
	}
	return o
}

func (s *server) placeReferences(a *session.Answer) []reference {
	placed := []reference{}
	for _, r := range a.References {
		each := reference{Reference: r, Location: s.locate(a.Folder, r.Place, r.Place.Focus)}
		if r.InAt.End > r.InAt.Start {
			each.Definition = new(s.locate(a.Folder, r.Place, r.InAt))
		}
		placed = append(placed, each)
	}
	return placed
}

// An ending is the end of a command's job, and the params of isolate/didFinish.
type ending struct {
	Job      string `json:"job"`
	Question string `json:"question"`
	// Prompt says that the user is still waiting, so the cursor may move.
	Prompt bool `json:"prompt"`
	// Leading is how many of the markers are worth a visit. The rest are weak guesses.
	Leading int `json:"leading"`
	// Problem is the one message about a job that was cut short.
	Problem *message `json:"problem,omitempty"`
	outcome
}

// startJob serves a command, and returns at once. The findings follow as
// markers, and as a jump or an offer.
func (s *server) startJob(j *session.Job) {
	asked := time.Now()
	ctx, cancel := context.WithCancel(s.work)
	j.TakeTurn(cancel)
	s.Go(func() error {
		defer cancel()
		token := s.newToken(ctx)
		a, err := s.runJob(ctx, j, token, func() {
			if token == nil {
				s.show(protocol.MessageTypeInfo, "asking the model about "+render.Quoted(j.Subject))
			}
		})
		if errors.Is(err, context.Canceled) && ctx.Err() == nil { // by the user, and not by a later job
			s.show(protocol.MessageTypeInfo, "cancelled: "+j.Title)
		}
		if err != nil || a.Superseded {
			return err
		}
		end := ending{Job: j.Spec.Name, Question: a.Question, outcome: s.outcomeOf(a)}
		end.Prompt = time.Since(asked) < s.timing.prompt && s.documents.editCount() == j.Editor.Edits
		if end.Leading = leading(a.Markers); s.client.commands {
			end.Problem = problemOf(j.Title, a)
		}
		s.showNotices(a.Result, end.Problem)
		if s.client.plugin {
			s.notify(methodDidFinish, wire{end})
		} else {
			s.reveal(end)
		}
		s.offerEmbedding(a)
		return nil
	})
}

// awaitJob serves a request, whose caller decides by itself where the cursor
// goes, and is owed an answer even if a later job takes over the markers.
func (s *server) awaitJob(spec *job.Spec) handler {
	return func(raw []byte) (any, error) {
		j, params, err := s.newJob(spec, spec.New(), raw)
		if err != nil {
			return nil, err
		}
		isPreview := params.Preview && !spec.RunsCommand
		if !isPreview {
			j.TakeTurn(nil)
		}
		return deferred(func(ctx context.Context) (any, error) {
			var a *session.Answer
			if isPreview {
				a, err = j.Preview(ctx)
			} else if a, err = s.runJob(ctx, j, params.WorkDoneToken, func() {}); err == nil {
				s.showNotices(a.Result, nil)
				s.offerEmbedding(a)
			}
			if err != nil {
				return nil, err
			}
			return wire{s.outcomeOf(a)}, nil
		}), nil
	}
}

func (s *server) runJob(ctx context.Context, j *session.Job, token protocol.ProgressToken, waiting func()) (a *session.Answer, err error) {
	err = s.withProgress(ctx, token, j.Title, func(ctx context.Context, step func(string)) (*result.Result, error) {
		if a, err = j.Run(ctx, step, waiting); err != nil {
			return nil, err
		}
		return a.Result, nil
	})
	return a, err
}
