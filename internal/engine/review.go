package engine

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"isolate-ls/internal/index"
	"isolate-ls/internal/model"
	"isolate-ls/internal/review"
	"isolate-ls/internal/subagent"
	"isolate-ls/internal/subagent/tools"
)

// passFindings is the least that one pass may report, since some of its
// findings will be merged, refuted or known to be rejected.
const passFindings = 8

// ReviewRequest asks for the faults in a module or in a change.
type ReviewRequest struct {
	// Paths are absolute or root-relative. They are the module, or narrow the
	// change; with none, it is the whole workspace.
	Paths []string
	// StartLine and EndLine are a selection in Paths[0].
	StartLine, EndLine int
	// Diff is a revision or range as for `git diff`, or "-" for Patch.
	Diff  string
	Patch string
	// Staged ends the change at git's index. Base starts it where HEAD parted from that revision.
	Staged bool
	Base   string

	// Perspectives each get a pass of their own. With none, each part's size decides.
	Perspectives []string
	// Left zero, these follow the settings.
	Top, MaxWords int
	// DryRun returns the briefs and sends nothing.
	DryRun  bool
	NoCache bool
	// Buffers maps root-relative paths to unsaved text.
	Buffers map[string]string
	// Progress is told each step, from any goroutine.
	Progress func(step string)
	Trace    *subagent.Trace
}

func (r ReviewRequest) isPatch() bool { return r.Diff == "-" || r.Patch != "" }

func (r ReviewRequest) isChange() bool {
	return r.isPatch() || r.Diff != "" || r.Staged || r.Base != ""
}

// An inspection is one review under way.
type inspection struct {
	*job
	ReviewRequest
	*review.Plan
	// named is the request's paths, from the root.
	named        index.Scope
	modelProfile model.Profile
}

// Review has subagents look for faults, and returns those that another could not
// refute. The result is Partial unless every part was reviewed in full. The
// errors are an *InputError, a workspace that cannot be read, and ctx's.
func (e *Engine) Review(ctx context.Context, request ReviewRequest) (*Result, error) {
	request.Top, request.MaxWords = cmp.Or(request.Top, e.settings.Top), cmp.Or(request.MaxWords, e.settings.ReviewMaxWords)
	if err := request.check(); err != nil {
		return nil, err
	}
	perspectives, err := review.Choose(request.Perspectives)
	if err != nil {
		return nil, BadInput("%v", err)
	}
	scope, err := e.reviewScope(request)
	if err != nil {
		return nil, err
	}
	i := &inspection{ReviewRequest: request, named: scope, job: &job{
		Engine: e, started: time.Now(), progress: request.Progress, trace: request.Trace,
		meter: subagent.Meter{Limit: e.settings.MaxCommandTokens},
	}}
	subject, release, err := i.open(ctx)
	if err != nil {
		return nil, err
	}
	defer release()
	if err := i.plan(ctx, subject, perspectives); err != nil {
		return nil, err
	}
	result, err := i.answer(ctx)
	if err != nil {
		return nil, err
	}
	result.Answer += i.Coverage.Omissions()
	// The subagents may follow a call anywhere, so the scope is set only for the receipt.
	result.Review, i.scope = i.Coverage, scope
	return i.finish(result), nil
}

func (r ReviewRequest) check() error {
	isSelection := r.StartLine != 0 || r.EndLine != 0
	switch {
	case r.Top < 1 || r.MaxWords < 1:
		return BadInput("top and max_words must be at least 1")
	case r.isPatch() && (r.Staged || r.Base != "" || r.Diff != "" && r.Diff != "-"):
		return BadInput("a patch does not go together with a revision, base or staged")
	case r.Diff != "" && r.Base != "":
		return BadInput("diff and base do not go together: for a range from the merge base, use diff %s...%s", r.Base, r.Diff)
	case isSelection && (len(r.Paths) != 1 || r.isChange()):
		return BadInput("a selection of lines needs exactly one file, and no change")
	case isSelection && (r.StartLine < 1 || r.EndLine < r.StartLine):
		return BadInput("lines %d to %d are no selection", r.StartLine, r.EndLine)
	}
	return nil
}

func (i *inspection) plan(ctx context.Context, subject *review.Subject, perspectives []review.Perspective) (err error) {
	box := &tools.Box{View: i.view}
	if i.model != nil && i.modelError == nil {
		i.modelProfile = i.profile(ctx)
		box = i.task(subagent.Reviewer, subagent.Brief{}, i.modelProfile).ToolBox(ctx)
	}
	i.Plan, err = subject.Plan(ctx, box, review.Options{
		Perspectives: perspectives, ContextTokens: i.modelProfile.ContextTokens, Budget: i.settings.ReviewBriefTokens,
		Contract: subagent.Contract{Findings: max(i.Top, passFindings), Words: i.MaxWords},
	})
	return err
}

func (i *inspection) answer(ctx context.Context) (*Result, error) {
	coverage := i.Coverage
	unreviewed := func(reason string) *Result {
		answer := fmt.Sprintf("No review was made of %s: %s.", coverage.Extent(), reason)
		return &Result{Status: Partial, Answer: answer, Receipt: Receipt{Depth: DepthIndex, Reason: reason}}
	}
	switch {
	case coverage.Files == 0:
		answer := "There is nothing to review."
		if i.isChange() && len(coverage.LeftOut) == 0 {
			answer = "The change is empty: there is nothing to review."
		}
		return &Result{Status: NotFound, Answer: answer, Receipt: Receipt{Depth: DepthIndex, Reason: "nothing to review"}}, nil
	case i.DryRun:
		result := unreviewed("this is a dry run")
		result.Answer += i.listBriefs()
		return result, nil
	case i.modelError != nil:
		i.warnOnce(i.modelError.Error())
		return unreviewed("the model's settings are wrong"), nil
	case i.model == nil:
		result := unreviewed("no model is named")
		result.WantsModel = true
		return result, nil
	case !i.modelProfile.CallsTools:
		return unreviewed("the model cannot call tools"), nil
	}
	findings, err := i.inspect(ctx)
	if err != nil {
		return nil, err
	}
	return i.conclude(ctx, findings)
}

// listBriefs puts the briefs in the coverage, and returns a sentence about them.
func (i *inspection) listBriefs() string {
	for at, part := range i.Parts {
		for _, pass := range part.Passes {
			i.Coverage.Briefs = append(i.Coverage.Briefs, review.BriefText{Part: at + 1, Perspective: pass.Perspective, Text: pass.Text})
		}
	}
	i.Coverage.Definitions = nil
	return fmt.Sprintf(" It would send %s, about %d tokens in all.", review.Count(len(i.Coverage.Briefs), "brief"), i.Coverage.BriefTokens)
}
