package verdict

import (
	"context"
	"fmt"
	"slices"
	"time"

	"isolate-ls/internal/finding"
	"isolate-ls/internal/finding/store"
	"isolate-ls/internal/job"
	"isolate-ls/internal/result"
)

// Forget takes back the verdict on one finding.
type Forget struct {
	ID string
	// Restore are the verdicts that it had replaced, for an undo.
	Restore []store.Record
}

// Params implements job.Request.
func (*Forget) Params() []job.Param { return nil }

// SetArgs implements job.Request.
func (r *Forget) SetArgs(ids []string) (err error) {
	r.ID, err = oneID(ids)
	return err
}

// Describe implements job.Request.
func (r *Forget) Describe() (subject, title string, err error) {
	return r.ID, "Taking the verdict back", nil
}

// Run keeps the finding as a hypothesis, so that its ID can be judged again.
// An ID that is unknown, ambiguous or has no verdict is an *InputError.
func (r Forget) Run(ctx context.Context, env job.Env) (*result.Result, error) {
	verdicts, err := env.Verdicts(ctx)
	if err != nil {
		return nil, err
	}
	record, err := recordOf(env, r.ID, verdicts)
	if err != nil {
		return nil, err
	}
	if record.State == finding.Hypothesis {
		return nil, job.BadInput("%s is neither confirmed nor rejected, so there is no verdict to take back", record.ID)
	}
	answer := fmt.Sprintf("It is no longer %s.", record.State)
	record.State, record.Judged = finding.Hypothesis, time.Time{}
	if err := env.Store.Offer([]store.Record{record}); err != nil {
		return nil, err
	}
	isIt := func(other store.Record) bool { return other.ID == record.ID }
	err = env.Store.Update(ctx, func(records []store.Record) []store.Record {
		records = slices.DeleteFunc(records, isIt)
		for _, earlier := range r.Restore {
			records = appendNew(records, earlier)
		}
		return records
	})
	if err != nil {
		return nil, err
	}
	if at := slices.IndexFunc(r.Restore, isIt); at >= 0 {
		record = r.Restore[at]
	}
	_, findings, err := restore(ctx, env, []store.Record{record}, finding.Usual)
	if err != nil {
		return nil, err
	}
	return verdictResult(findings[0], answer), nil
}
