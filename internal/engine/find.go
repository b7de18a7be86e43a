package engine

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"isolate-ls/internal/finding"
	"isolate-ls/internal/index/search"
	"isolate-ls/internal/subagent"
	"isolate-ls/internal/workspace"
)

// seedCandidates is how many of the index's hits a subagent starts from.
const seedCandidates = subagent.MaxCandidates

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
	// Stakes "high" has a second subagent try to refute each finding.
	Stakes finding.Level
	// NoCache keeps an earlier answer from being reused.
	NoCache bool
	// Preview is for results shown as the user types: they are not remembered.
	Preview bool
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
	ranking *search.Ranking
	// accepted and refused are the verdicts on this question whose code is unchanged.
	accepted, refused []standing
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
	if err := l.recall(ctx); err != nil {
		return nil, err
	}
	l.ranking, err = search.Rank(ctx, j.view, search.Query{
		Text: l.Query, Hints: l.Hints, Scope: j.scope, Limit: max(l.Top, seedCandidates), Excluded: l.isRejected,
	})
	if err != nil {
		return nil, err
	}
	if request.Candidates != nil {
		l.Candidates = func(early *Result) {
			// Only a cancelled job fails here, and that ends the search too.
			if l.conclude(ctx, early) == nil {
				request.Candidates(early)
			}
		}
	}
	result, err := l.answerOnce(ctx)
	if err == nil {
		err = l.conclude(ctx, result)
	}
	if err != nil {
		return nil, err
	}
	return j.finish(result), nil
}

// conclude makes a result's findings ready to be shown and judged.
func (l *lookup) conclude(ctx context.Context, result *Result) error {
	l.applyVerdicts(result)
	if err := l.examine(ctx, result.Findings); err != nil {
		return err
	}
	if !l.Preview {
		l.remember(FindJob, l.Query, result.Findings)
	}
	return nil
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
		return BadInput("the query is empty: say what to find")
	case !slices.Contains([]Depth{DepthAuto, DepthIndex, DepthQuick, DepthDeep}, request.Depth):
		return BadInput("depth must be auto, index, quick or deep, not %q", request.Depth)
	case request.Top < 1 || request.MaxWords < 1:
		return BadInput("top and max_words must be at least 1")
	}
	if err := checkBriefSize([]string{request.Query}, request.Hints, request.Facts); err != nil {
		return err
	}
	// The index repeats a query's words, in forms that redaction would no longer know.
	request.Query = workspace.Redact(request.Query)
	for at, hint := range request.Hints {
		request.Hints[at] = workspace.Redact(hint)
	}
	return nil
}

// examine spends least on the guesses, which are seldom read.
func (j *job) examine(ctx context.Context, findings []finding.Finding) error {
	const examinedInFull = 3
	return sideBySide(len(findings), func(at int) error {
		effort := finding.Usual
		if f := findings[at]; at > 0 && f.Severity == "" && (f.Confidence == finding.Low || at >= examinedInFull) {
			effort = finding.Glance
		}
		return effort.Examine(ctx, j.view, &findings[at])
	})
}
