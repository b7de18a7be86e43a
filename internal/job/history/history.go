package history

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"isolate-ls/internal/finding"
	"isolate-ls/internal/finding/store"
	"isolate-ls/internal/history"
	"isolate-ls/internal/index"
	"isolate-ls/internal/job"
	"isolate-ls/internal/render"
	"isolate-ls/internal/result"
	"isolate-ls/internal/review"
)

// Run implements job.Request. A workspace without a history is an *InputError.
func (r Request) Run(ctx context.Context, env job.Env) (*result.Result, error) {
	if _, _, err := r.Describe(); err != nil {
		return nil, err
	}
	j, err := job.Start(ctx, env)
	if err != nil {
		return nil, err
	}
	target := strings.TrimSpace(r.Target)
	d, found, err := resolve(ctx, j, target)
	if err != nil {
		return nil, cmp.Or(ctx.Err(), err)
	}
	res := result.New(result.History, result.NotFound, result.NoModelNeeded, "history needs no model")
	if res.Commits = []history.Commit{}; !found {
		res.Answer = fmt.Sprintf("No definition, file or finding is called %s. Names are exact.", render.Quoted(target))
		return j.Finish(res), nil
	}
	query := history.Query{Of: d, In: j.View.Snapshot(), Limit: cmp.Or(r.Top, usualCommits)}
	log, err := history.NewReader(env.Workspace()).Log(ctx, query.Only(r.Commit))
	if errors.Is(err, history.ErrUnavailable) || errors.Is(err, history.ErrNoSuchCommit) {
		return nil, job.BadInput("%v", err)
	} else if err != nil {
		return nil, err
	}
	j.ReadBytes = log.ReadBytes
	describe(res, d, log, r.Commit != "")
	if d.Name != "" {
		res.Findings = []finding.Finding{finding.New(d.Label(), d, d.Signature)}
		res.Findings[0].Confidence, res.Findings[0].Rivals = finding.High, []finding.Rival{}
		j.Remember(store.HistoryJob, d.Label(), res.Findings)
	}
	return j.Finish(res), nil
}

func describe(res *result.Result, d index.Definition, log *history.Log, inFull bool) {
	subject := d.Source.Path
	if line, _ := d.Lines(); d.Name != "" {
		subject = fmt.Sprintf("%s (%s:%d)", d.Label(), d.Source.Path, line)
	}
	res.Commits, res.HistoryEnd = append(res.Commits, log.Commits...), log.End
	if len(log.Commits) > 0 {
		res.Status = result.Found
	}
	if inFull {
		res.Answer, res.Text = "One commit's change to "+subject+".", strings.TrimLeft(log.Commits[0].Body+"\n\n"+log.Commits[0].Diff(), "\n")
		return
	}
	if slices.Contains([]history.End{history.Bound, history.Lost, history.Partial}, log.End) {
		res.Status, res.Receipt.Cause = result.Partial, result.CutShort
		res.Receipt.Reason = "the history could not be read to its start"
	}
	lead := fmt.Sprintf("%s changed %s.", review.Count(len(log.Commits), "commit"), subject)
	res.Answer = strings.Join(append([]string{lead}, log.Caveats()...), " ")
}
