package engine

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"isolate-ls/internal/finding"
	"isolate-ls/internal/model"
	"isolate-ls/internal/subagent"
)

// A reply is how an inquiry's subagent ended.
type reply struct {
	*subagent.Outcome
	subagent.Details
	depth Depth
}

// consult has a subagent answer, and a second one challenge it if the stakes are high.
func (q *inquiry) consult(ctx context.Context) (*Result, error) {
	profile := q.profile(ctx)
	clock := q.job
	if q.settings.Timeout > 0 {
		// A timeout that the user set is for a whole fleet; the default one is for each brief.
		clock = q.payer
	}
	ctx, cancel := clock.bounded(ctx, profile)
	defer cancel()
	r, err := q.runAgent(ctx, profile)
	if err != nil {
		return nil, err
	}
	result := q.resultOf(r)
	if q.Stakes == finding.High {
		err = q.refute(ctx, result)
	}
	return result, err
}

// runAgent explores if the model can. That it cannot may only show in the attempt.
func (q *inquiry) runAgent(ctx context.Context, profile model.Profile) (r reply, err error) {
	seeds := *q.ranking
	seeds.Hits = seeds.Hits[:min(len(seeds.Hits), seedCandidates)]
	task := q.task(q.agent.Agent, subagent.Brief{
		Goal: q.Query, Sufficient: q.request.Sufficient, Facts: q.Facts, Hints: q.Hints, Files: q.files, Candidates: &seeds,
		Contract: subagent.Contract{Findings: q.Top, Words: q.MaxWords, Fields: q.request.Fields},
	}, profile)
	task.MaxTurns = lowered(task.MaxTurns, q.agent.MaxTurns)

	if q.Depth == DepthDeep || q.Depth == DepthAuto && profile.CallsTools {
		r.depth = DepthDeep
		// A replay that strays is followed by the real run, whose details are then the last.
		r.Outcome, err = q.spend(ctx, task, func(ctx context.Context, task subagent.Task) (outcome *subagent.Outcome, err error) {
			outcome, r.Details, err = subagent.Ask(ctx, task)
			return outcome, err
		})
		if err != nil || q.Depth == DepthDeep || !r.Unfit {
			return r, err
		}
	}
	if q.agent.source != builtInSource {
		q.warnOnce("a quick run has prompts of its own, so that of " + q.agent.Name + " does not apply")
	}
	outcome, err := q.spend(ctx, task, subagent.Quick)
	return reply{Outcome: outcome, depth: DepthQuick}, err
}

// spend runs a task on the payer's budget, and accounts for it here too.
func (q *inquiry) spend(ctx context.Context, task subagent.Task, run runFunc) (*subagent.Outcome, error) {
	if q.payer != q.job {
		task.Model, task.Meter = q.meter.Counting(task.Model), &q.payer.meter
	}
	outcome, err := q.payer.runCached(ctx, func(ctx context.Context, task subagent.Task) (*subagent.Outcome, error) {
		outcome, err := run(ctx, task)
		if err == nil && outcome.Asked && q.agent.source != builtInSource && !filepath.IsAbs(q.agent.source) {
			outcome.Sent = append(outcome.Sent, q.agent.source)
		}
		return outcome, err
	}, task, q.NoCache)
	if err == nil && q.payer != q.job {
		q.account(outcome)
	}
	return outcome, err
}

func (q *inquiry) resultOf(r reply) *Result {
	hasAnswer := r.Answer != "" || len(r.Fields) > 0
	if r.Shortfall != "" {
		q.warnOnce(r.Warning())
		result := unanswered(q.standIn(r.depth, r.Shortfall))
		if hasAnswer {
			// A limit forced it, and it has no evidence: it may be a count, or a search that was not finished.
			result.Answer, result.Fields = r.Answer, r.Fields
			result.Receipt.Reason += q.doubts(r) + "; the findings are the index's"
		}
		return result
	}
	result := &Result{
		Status: Found, Answer: r.Answer, Fields: r.Fields,
		Findings: slices.DeleteFunc(slices.Clone(r.Findings), func(f finding.Finding) bool { return q.isRejected(f.Definition) }),
		Receipt:  Receipt{Depth: r.depth, Reason: "delegated to " + q.agent.Name + q.doubts(r)},
	}
	switch left := len(result.Findings); {
	case left == 0 && len(r.Findings) > 0:
		result.Status, result.Answer, result.Fields = NotFound, "The model's answer rests only on what was rejected before.", nil
	case left < len(r.Findings):
		result.Receipt.Reason += fmt.Sprintf("; left out as rejected before: %d", len(r.Findings)-left)
	case left == 0 && (!hasAnswer || q.onlyFinds() || r.depth == DepthQuick):
		result.Status, result.Answer = NotFound, cmp.Or(r.Answer, "The model found no answer in the workspace.")
		result.PassedOver = q.passedOver(nil)
	}
	return result
}

// doubts says what the program can tell against an answer, for the receipt.
func (q *inquiry) doubts(r reply) (doubts string) {
	if r.depth == DepthQuick {
		doubts += "; a quick run only picks places"
	}
	if r.Unsearched && len(r.Findings) == 0 {
		doubts += "; the model used no tool and gave no evidence"
	}
	if r.Hurried && r.Shortfall == "" {
		doubts += "; a limit forced the report"
	}
	if len(r.Unbacked) > 0 {
		figures := oneLine(strings.Join(r.Unbacked, ", "))
		doubts += "; no tool gave " + figures
		q.warnOnce("no tool gave these figures, so they are the model's own: " + figures)
	}
	return doubts
}

// refute withholds the answer if a second subagent refutes all its evidence.
func (q *inquiry) refute(ctx context.Context, result *Result) error {
	if result.Status == Found && len(result.Findings) == 0 {
		q.warnOnce("no second subagent tested the answer, as it has no findings")
		return nil
	}
	answer := result.Answer
	if err := (&lookup{job: q.payer, FindRequest: q.FindRequest}).raiseStakes(ctx, result); err != nil || result.Status != Found {
		return err
	}
	switch refuted := slices.IndexFunc(result.Findings, func(f finding.Finding) bool { return f.Challenge == finding.Refuted }); {
	case refuted == 0:
		result.Fields = nil
	case refuted > 0 && !q.onlyFinds():
		result.Answer = answer
		result.Receipt.Reason += "; some of the evidence was refuted"
	}
	return nil
}
