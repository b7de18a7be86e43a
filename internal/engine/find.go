package engine

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"isolate-ls/internal/finding"
	"isolate-ls/internal/index"
	"isolate-ls/internal/model"
	"isolate-ls/internal/subagent"
)

// seedCandidates is how many of the index's hits a subagent starts from.
const seedCandidates = 8

// FindRequest asks where something is implemented.
type FindRequest struct {
	Query string
	// Hints are searches in the code's likely words, and Facts what is known already.
	Hints, Facts []string
	// In confines the search to these absolute or root-relative paths.
	In []string
	// Left zero, these follow the settings.
	Depth         Depth
	Top, MaxWords int
	// Explain asks for each signal's share of the index's scores.
	Explain bool
	// Buffers maps root-relative paths to unsaved text.
	Buffers map[string]string
	// Progress is told each step, from any goroutine.
	Progress func(step string)
	// Candidates is given the index's answer before a model is asked.
	Candidates func(*Result)
	Trace      *subagent.Trace
}

// A lookup is one find under way.
type lookup struct {
	*job
	FindRequest
	ranking *index.Ranking
}

// Find answers from the index if that is sure, and else through a subagent. A
// failing model gives a partial result; the errors are an *InputError, a
// workspace that cannot be read, and ctx's.
func (e *Engine) Find(ctx context.Context, request FindRequest) (*Result, error) {
	if err := e.complete(&request); err != nil {
		return nil, err
	}
	j, err := e.startJob(ctx, request.In, request.Buffers, request.Progress)
	if err != nil {
		return nil, err
	}
	j.trace = request.Trace
	l := &lookup{job: j, FindRequest: request}
	l.ranking, err = j.view.Search(ctx, index.Query{
		Text: l.Query, Hints: l.Hints, Scope: j.scope, Limit: max(l.Top, seedCandidates),
	})
	if err != nil {
		return nil, err
	}
	result, err := l.answer(ctx)
	if err != nil {
		return nil, err
	}
	return j.finish(result), nil
}

// complete checks a request and fills in what it leaves to the settings.
func (e *Engine) complete(request *FindRequest) error {
	request.Query = strings.TrimSpace(request.Query)
	request.Hints = slices.DeleteFunc(slices.Clone(request.Hints), func(hint string) bool { return strings.TrimSpace(hint) == "" })
	request.Depth = cmp.Or(request.Depth, Depth(e.settings.Depth))
	request.Top = cmp.Or(request.Top, e.settings.Top)
	request.MaxWords = cmp.Or(request.MaxWords, e.settings.MaxWords)
	switch {
	case request.Query == "":
		return badInput("the query is empty: say what to find")
	case !slices.Contains([]Depth{DepthAuto, DepthIndex, DepthQuick, DepthDeep}, request.Depth):
		return badInput("depth must be auto, index, quick or deep, not %q", request.Depth)
	case request.Top < 1 || request.MaxWords < 1:
		return badInput("top and max_words must be at least 1")
	}
	return checkBriefSize([]string{request.Query}, request.Hints, request.Facts)
}

// answer sizes the lookup, and does it.
func (l *lookup) answer(ctx context.Context) (*Result, error) {
	doubt := "no clear leader in the index"
	if l.ranking.Absent {
		doubt = "the index has no match"
	}
	switch {
	case l.Depth == DepthIndex:
		return l.fromIndex(ctx, cmp.Or(l.ranking.Sure, "depth index was asked for"))
	case l.Depth == DepthAuto && l.ranking.Sure != "":
		return l.fromIndex(ctx, l.ranking.Sure)
	case l.modelError != nil:
		l.warnings = append(l.warnings, l.modelError.Error())
		return l.standIn(ctx, DepthIndex, "the model's settings are wrong")
	case l.model == nil:
		result, err := l.fromIndex(ctx, cmp.Or(l.ranking.Sure, doubt)+", and no model is named")
		if err == nil {
			result.WantsModel = true
		}
		return result, err
	case l.Depth != DepthAuto:
		return l.delegate(ctx, "depth "+string(l.Depth)+" was asked for")
	}
	return l.delegate(ctx, doubt)
}

func (l *lookup) delegate(ctx context.Context, reason string) (*Result, error) {
	if l.Candidates != nil {
		readBytes := l.readBytes
		early, err := l.fromIndex(ctx, reason)
		if err != nil {
			return nil, err
		}
		l.Candidates(l.finish(early))
		l.readBytes = readBytes
	}
	depth, outcome, err := l.runSubagent(ctx)
	if err != nil {
		return nil, err
	}
	if outcome.Shortfall != "" {
		warning := outcome.Shortfall
		if outcome.Fault != nil {
			warning = outcome.Fault.Error()
		}
		l.warnings = append(l.warnings, warning)
		return l.standIn(ctx, depth, outcome.Shortfall)
	}
	if depth == DepthQuick && l.Depth == DepthAuto {
		reason += ", and the model cannot call tools"
	}
	result := &Result{Status: Found, Answer: outcome.Answer, Findings: outcome.Findings, Receipt: Receipt{Depth: depth, Reason: reason}}
	if len(outcome.Findings) == 0 {
		result.Status, result.Answer = NotFound, cmp.Or(result.Answer, "Nothing fits.")
	}
	result.PassedOver = l.passedOver(result.Findings)
	return result, l.examine(ctx, result.Findings)
}

// runSubagent explores if the model can call tools. A server may only say that
// it cannot by refusing the first request.
func (l *lookup) runSubagent(ctx context.Context) (Depth, *subagent.Outcome, error) {
	profile := l.profile(ctx)
	ctx, cancel := l.bounded(ctx, profile)
	defer cancel()
	seeds := *l.ranking
	seeds.Hits = seeds.Hits[:min(len(seeds.Hits), seedCandidates)]
	task := l.task(subagent.Finder, subagent.Brief{
		Goal: l.Query, Facts: l.Facts, Hints: l.Hints, Candidates: &seeds,
		Contract: subagent.Contract{Findings: l.Top, Words: l.MaxWords},
	}, profile)

	if l.Depth == DepthDeep || l.Depth == DepthAuto && profile.CallsTools {
		outcome, err := subagent.Explore(ctx, task)
		if err != nil {
			return "", nil, err
		}
		l.account(outcome)
		if l.Depth == DepthDeep || !model.IsKind(outcome.Fault, model.NoTools) {
			return DepthDeep, outcome, nil
		}
	}
	outcome, err := subagent.Quick(ctx, task)
	if err == nil {
		l.account(outcome)
	}
	return DepthQuick, outcome, err
}

func (j *job) examine(ctx context.Context, findings []finding.Finding) error {
	for at := range findings {
		if err := finding.Examine(ctx, j.view, &findings[at]); err != nil {
			return err
		}
	}
	return nil
}
