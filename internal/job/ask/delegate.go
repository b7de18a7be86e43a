package ask

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"isolate-ls/internal/finding"
	"isolate-ls/internal/job"
	"isolate-ls/internal/model"
	"isolate-ls/internal/render"
	"isolate-ls/internal/result"
	"isolate-ls/internal/subagent"
)

// A reply is how a question's subagent ended.
type reply struct {
	*subagent.Outcome
	subagent.Details
	depth result.Depth
}

// consult has a subagent answer, and a second one challenge it if the stakes are high.
func (q *question) consult(ctx context.Context) (*result.Result, error) {
	profile := q.Profile(ctx)
	ctx, cancel := q.WithDeadline(ctx, profile)
	defer cancel()
	r, err := q.runAgent(ctx, profile)
	if err != nil {
		return nil, err
	}
	res := q.resultOf(r)
	if q.Stakes == finding.High {
		err = q.refute(ctx, res)
	}
	return res, err
}

func (q *question) runAgent(ctx context.Context, profile model.Profile) (r reply, err error) {
	brief := q.AgentBrief()
	brief.Sufficient, brief.Files, brief.Contract.Fields = q.request.Sufficient, q.files, q.request.Fields
	// A list or a trace needs more room than a find, unless the user has set a size.
	if usual := q.agent.Usual; usual.Findings > 0 && q.request.topIsUnset {
		brief.Contract.Findings = job.Lowest(usual.Findings, q.agent.Top)
	}
	if usual := q.agent.Usual; usual.Words > 0 && q.request.wordsAreUnset {
		brief.Contract.Words = job.Lowest(usual.Words, q.agent.MaxWords)
	}
	task := q.Task(q.agent.Agent, brief, profile)
	task.MaxTurns = job.Lowest(task.MaxTurns, q.agent.MaxTurns)
	// A replay that strays is followed by the real run, whose details are then the last.
	deep := func(ctx context.Context, task subagent.Task) (outcome *subagent.Outcome, err error) {
		outcome, r.Details, err = subagent.Ask(ctx, task)
		return outcome, err
	}
	if r.depth, r.Outcome, err = q.RunAgent(ctx, task, profile, q.sending(deep), q.sending(subagent.Quick)); r.depth == result.DepthQuick {
		r.Details = subagent.Details{}
		if q.agent.source != builtInSource {
			q.Warn("a quick run has prompts of its own, so that of " + q.agent.Name + " does not apply")
		}
	}
	return r, err
}

// sending counts a repository's agent file among the files that were sent.
func (q *question) sending(run job.RunFunc) job.RunFunc {
	return func(ctx context.Context, task subagent.Task) (*subagent.Outcome, error) {
		outcome, err := run(ctx, task)
		if err == nil && outcome.Asked && q.agent.source != builtInSource && !filepath.IsAbs(q.agent.source) {
			outcome.Sent = append(outcome.Sent, q.agent.source)
		}
		return outcome, err
	}
}

func (q *question) resultOf(r reply) *result.Result {
	hasAnswer := r.Answer != "" || len(r.Fields) > 0
	if r.Shortfall != "" {
		q.Warn(r.Warning())
		res := unanswered(q.Fallback(r.depth, result.CutShort, r.Shortfall))
		if hasAnswer {
			// A limit forced it, and it has no evidence: it may be a count, or a search that was not finished.
			res.BestMatch, res.Answer, res.Fields = false, r.Answer, r.Fields
			res.Receipt.Reason += q.doubts(r) + "; the findings are the index's"
		}
		return res
	}
	res := result.New(result.Answer, result.Found, result.Delegated, "delegated to "+q.agent.Name+q.doubts(r))
	res.Answer, res.Fields, res.Receipt.Depth = r.Answer, r.Fields, r.depth
	res.Findings = slices.DeleteFunc(slices.Clone(r.Findings), func(f finding.Finding) bool { return q.IsRejected(f.Definition) })
	switch left := len(res.Findings); {
	case left == 0 && len(r.Findings) > 0:
		res.Status, res.Answer, res.Fields = result.NotFound, "The model's answer rests only on what was rejected before.", nil
	case left < len(r.Findings):
		res.Receipt.Reason += fmt.Sprintf("; left out as rejected before: %d", len(r.Findings)-left)
	case left == 0 && (!hasAnswer || q.onlyFinds() || r.depth == result.DepthQuick):
		res.Status, res.Answer = result.NotFound, cmp.Or(r.Answer, "The model found no answer in the workspace.")
		res.PassedOver = q.PassedOver(nil)
	}
	if q.agent.Name == subagent.Tracer.Name && r.depth == result.DepthDeep {
		for at := range res.Findings {
			res.Findings[at].Step = at + 1
		}
	}
	res.Cite(r.Outcome)
	return res
}

// doubts says what the program can tell against an answer, for the receipt.
func (q *question) doubts(r reply) (doubts string) {
	if r.depth == result.DepthQuick {
		doubts += "; a quick run only picks places"
	}
	if r.Unsearched && len(r.Findings) == 0 {
		doubts += "; the model used no tool and gave no evidence"
	}
	if r.Hurried && r.Shortfall == "" {
		doubts += "; a limit forced the report"
	}
	if len(r.Unbacked) > 0 {
		figures := render.Headline(strings.Join(r.Unbacked, ", "))
		doubts += "; no tool gave " + figures
		q.Warn("no tool gave these figures, so they are the model's own: " + figures)
	}
	return doubts
}

// refute withholds the answer if a second subagent refutes all its evidence.
func (q *question) refute(ctx context.Context, res *result.Result) error {
	if res.Status == result.Found && len(res.Findings) == 0 {
		q.Warn("no second subagent tested the answer, as it has no findings")
		return nil
	}
	answer := res.Answer
	if err := q.Refute(ctx, res); err != nil || res.Status != result.Found {
		return err
	}
	switch refuted := slices.IndexFunc(res.Findings, func(f finding.Finding) bool { return f.Challenge == finding.Refuted }); {
	case refuted == 0:
		res.Fields = nil
	case refuted > 0 && !q.onlyFinds():
		res.Answer = answer
		res.Receipt.Reason += "; some of the evidence was refuted"
	}
	return nil
}
