package lsp

import (
	"context"
	"strings"

	"isolate-ls/internal/engine"
	"isolate-ls/internal/finding"
)

// askParams is the argument of isolate.ask and the params of isolate/ask.
type askParams struct {
	jobParams
	Question   string        `json:"question"`
	Agent      string        `json:"agent,omitzero"`
	Sufficient string        `json:"sufficient,omitzero"`
	Fields     []string      `json:"fields,omitzero"`
	In         []string      `json:"in,omitzero"`
	Depth      engine.Depth  `json:"depth,omitzero"`
	Top        int           `json:"top,omitzero"`
	Stakes     finding.Level `json:"stakes,omitzero"`
}

func (s *server) askJob(p *askParams) (*job, error) {
	question := strings.TrimSpace(p.Question)
	if question == "" {
		return nil, invalidParams("the question is empty: say what to ask")
	}
	return s.pageJob(jobAsk, "Asking "+quoted(question), question, p.URI, func(ctx context.Context, in *scope, step func(string)) (*engine.Result, error) {
		return in.engine.Ask(ctx, engine.AskRequest{
			Question: question, Agent: p.Agent, Sufficient: p.Sufficient, Fields: p.Fields, In: p.In,
			Depth: p.Depth, Top: p.Top, Stakes: p.Stakes, Buffers: in.unsaved, Progress: step,
		})
	})
}

// fleetParams is the argument of isolate.fleet and the params of isolate/fleet.
type fleetParams struct {
	jobParams
	Lines    string   `json:"lines"`
	Parallel int      `json:"parallel,omitzero"`
	In       []string `json:"in,omitzero"`
}

func (s *server) fleetJob(p *fleetParams) (*job, error) {
	if strings.TrimSpace(p.Lines) == "" {
		return nil, invalidParams("there are no briefs: give one on each line")
	}
	return s.pageJob(jobFleet, "Asking a fleet", "Fleet", p.URI, func(ctx context.Context, in *scope, step func(string)) (*engine.Result, error) {
		return in.engine.Fleet(ctx, engine.FleetRequest{Lines: p.Lines, Parallel: p.Parallel, In: p.In, Buffers: in.unsaved, Progress: step})
	})
}

type agentList struct {
	Agents   []agent  `json:"agents"`
	Problems []string `json:"problems"`
}

type agent struct {
	Name        string `json:"name"`
	Description string `json:"description"`
	Source      string `json:"source"`
}

func (s *server) listAgents(params *jobParams) (any, error) {
	roots, err := s.folders.rootsFor(s.documents.state().fileOr(params.URI))
	if err != nil {
		return nil, err
	}
	return deferred(func(ctx context.Context) (any, error) {
		e, err := s.engines.get(roots[0])
		if err != nil {
			return nil, err
		}
		agents, problems, err := e.Agents(ctx)
		list := agentList{Agents: []agent{}, Problems: append([]string{}, problems...)}
		for _, each := range agents {
			list.Agents = append(list.Agents, agent{each.Name, oneLine(each.Description), each.Source})
		}
		return wire{list}, err
	}), nil
}
