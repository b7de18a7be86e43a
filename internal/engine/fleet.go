package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"isolate-ls/internal/finding"
	"isolate-ls/internal/parallel"
	"isolate-ls/internal/subagent"
)

// A fleet's limits.
const (
	MaxFleetBytes  = 4 << 20
	maxFleetBriefs = 500
	maxParallel    = 32
	usualParallel  = 4
)

// FleetRequest is many briefs, to run side by side.
type FleetRequest struct {
	// Lines has one brief a line, as text or as a JSON object.
	Lines string
	// Parallel is how many run at once; 0 means four.
	Parallel int
	// In confines every brief to these absolute or root-relative paths.
	In []string
	// NoCache keeps earlier answers from being reused.
	NoCache bool
	// Buffers maps root-relative paths to unsaved text.
	Buffers map[string]string
	// Progress is told each step, from any goroutine.
	Progress func(step string)
	Trace    *subagent.Trace
}

// A fleet is the job whose snapshot and budget its briefs share.
type fleet struct {
	*job
	FleetRequest
	agents *roster
}

// Fleet asks each brief in a context of its own, over one snapshot and within
// one budget. A brief that fails says so in its own result.
func (e *Engine) Fleet(ctx context.Context, request FleetRequest) (*Result, error) {
	briefs, err := splitBriefs(request.Lines)
	if err != nil {
		return nil, err
	}
	if request.Parallel < 0 || request.Parallel > maxParallel {
		return nil, BadInput("parallel must be from 1 to %d", maxParallel)
	}
	j, err := e.startJob(ctx, request.In, request.Buffers, request.Progress)
	if err != nil {
		return nil, err
	}
	j.trace = request.Trace
	f := &fleet{job: j, FleetRequest: request, agents: e.loadAgents(j.view.Snapshot())}
	j.warnings = slices.Clone(f.agents.problems)

	atOnce := f.width(ctx)
	j.pace.slots = make(chan struct{}, atOnce)
	var group parallel.Group
	group.SetLimit(atOnce)
	results := make([]*Result, len(briefs))
	for at, brief := range briefs {
		group.Go(func() error {
			if ctx.Err() == nil {
				results[at] = f.launch(ctx, brief)
			}
			return ctx.Err()
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	return f.total(results, min(atOnce, len(briefs))), nil
}

// width keeps a brief from spending its time in a local server's queue.
func (f *fleet) width(ctx context.Context) int {
	atOnce := cmp.Or(f.Parallel, usualParallel)
	if f.model == nil || f.modelError != nil || Depth(f.settings.Depth) == DepthIndex {
		return atOnce
	}
	return lowered(atOnce, f.profile(ctx).Slots)
}

func (f *fleet) launch(ctx context.Context, brief briefLine) *Result {
	request, err := brief.request()
	var result *Result
	if err == nil {
		result, err = f.inquire(ctx, brief.number, request)
	}
	if err != nil {
		result = &Result{
			Schema: Schema, Status: Partial, Findings: []finding.Finding{}, Error: fmt.Sprintf("line %d: %v", brief.number, err),
			Receipt: Receipt{Depth: DepthIndex, Reason: "it could not be asked", Sent: []string{}, Skipped: map[string]int{}},
		}
	}
	result.Line, result.Question = brief.number, titleOf(cmp.Or(request.Question, brief.text))
	return result
}

func (f *fleet) inquire(ctx context.Context, line int, request AskRequest) (*Result, error) {
	request.NoCache = f.NoCache
	find, err := f.completeAsk(&request)
	if err != nil {
		return nil, err
	}
	j := &job{Engine: f.Engine, view: f.view, scope: f.scope, started: time.Now(), trace: f.trace}
	if f.progress != nil {
		j.progress = func(step string) { f.progress(fmt.Sprintf("Line %d: %s", line, step)) }
	}
	if len(request.In) > 0 {
		if j.scope, err = f.scopeOf(request.In, f.Buffers); err != nil {
			return nil, err
		}
		if slices.ContainsFunc(j.scope, func(path string) bool { return !f.scope.Contains(path) }) {
			return nil, errors.New("its scope reaches outside the fleet's, " + strings.Join(f.scope, ", "))
		}
	}
	return (&inquiry{lookup: &lookup{job: j, FindRequest: find}, request: request, payer: f.job}).run(ctx, f.agents)
}

// total sums up. The fleet's own job has already been charged with every subagent.
func (f *fleet) total(results []*Result, atOnce int) *Result {
	total := &Result{Status: NotFound, Results: results}
	counts, depth, indexTokens := map[string]int{}, DepthIndex, 0
	for _, r := range results {
		counts[endingOf(r)]++
		if r.Status == Partial || total.Status == NotFound {
			total.Status = r.Status
		}
		if r.Receipt.Depth == DepthIndex {
			indexTokens += r.Receipt.ReadTokens
		} else if depth != DepthDeep {
			depth = r.Receipt.Depth
		}
		for _, warning := range r.Warnings {
			f.warnOnce(fmt.Sprintf("line %d: %s", r.Line, warning))
		}
		total.WantsModel = total.WantsModel || r.WantsModel
	}
	var parts []string
	for _, ending := range []string{briefAnswered, briefOnlyPlaces, briefUnfound, briefCutShort, briefFailed} {
		if counts[ending] > 0 {
			parts = append(parts, fmt.Sprint(counts[ending], " ", ending))
		}
	}
	total.Answer = "Briefs: " + strings.Join(parts, ", ") + "."
	total.Receipt = Receipt{Depth: depth, Reason: fmt.Sprintf("a fleet of %d, %d at once", len(results), atOnce)}
	f.finish(total)
	total.Receipt.ReadTokens += indexTokens
	total.Receipt.ReturnedTokens = total.returnedTokens()
	return total
}

// How a brief can end, in the words of a fleet's answer.
const (
	briefAnswered   = "answered"
	briefOnlyPlaces = "with the index's places only"
	briefUnfound    = "not found"
	briefCutShort   = "cut short"
	briefFailed     = "failed"
)

func endingOf(r *Result) string {
	switch {
	case r.Error != "":
		return briefFailed
	case r.Status == Partial:
		return briefCutShort
	case r.Status == NotFound:
		return briefUnfound
	case strings.HasPrefix(r.Answer, noModelAnswered):
		return briefOnlyPlaces
	}
	return briefAnswered
}
