package engine

import (
	"context"
	"fmt"
	"slices"

	"isolate-ls/internal/finding"
	"isolate-ls/internal/finding/store"
	"isolate-ls/internal/parallel"
)

// The jobs that findings are remembered under. Verdicts store these names.
const (
	FindJob   = "find"
	AskJob    = "ask"
	ReviewJob = "review"
	RunJob    = "run"
)

// A standing is a stored finding as it stands in a job's view.
type standing struct {
	finding.Finding
	record store.Record
	trail  finding.Trail
}

// VerdictsFile changes whenever any process records a verdict. It may not exist
// yet, and is empty if there is no folder for state.
func (e *Engine) VerdictsFile() string {
	if e.storeError != nil {
		return ""
	}
	return e.store.VerdictsFile()
}

func (e *Engine) verdicts(ctx context.Context) ([]store.Record, error) {
	if e.storeError != nil {
		return nil, e.storeError
	}
	return e.store.Verdicts(ctx)
}

// follow locates records in the job's view.
func (j *job) follow(ctx context.Context, records []store.Record) ([]standing, error) {
	standings := make([]standing, len(records))
	return standings, sideBySide(len(records), func(at int) (err error) {
		s := &standings[at]
		s.record = records[at]
		s.Finding, s.trail, err = s.record.Follow(ctx, j.view)
		return err
	})
}

// judged returns the wanted verdicts whose code is unchanged. A store that
// cannot be read only earns a warning, as the job can do without.
func (j *job) judged(ctx context.Context, wanted func(store.Record) bool) ([]standing, error) {
	records, err := j.verdicts(ctx)
	if err != nil {
		j.warnOnce("earlier verdicts are not taken into account: " + err.Error())
	}
	standings, err := j.follow(ctx, slices.DeleteFunc(records, func(r store.Record) bool { return !wanted(r) }))
	return slices.DeleteFunc(standings, func(s standing) bool { return s.State == finding.Stale }), err
}

// rejected returns the rejected findings of one kind of job whose code is unchanged.
func (j *job) rejected(ctx context.Context, kind string) ([]finding.Finding, error) {
	standings, err := j.judged(ctx, func(r store.Record) bool { return r.Job == kind && r.State == finding.Rejected })
	return findingsOf(standings), err
}

func findingsOf(standings []standing) []finding.Finding {
	findings := make([]finding.Finding, len(standings))
	for at, s := range standings {
		findings[at] = s.Finding
	}
	return findings
}

// remember stores findings so that they can be checked and judged, and gives
// each its final ID and state. A failure becomes a warning.
func (j *job) remember(kind, question string, findings []finding.Finding) {
	if len(findings) == 0 {
		return
	}
	records := make([]store.Record, len(findings))
	var group parallel.WaitGroup
	for at, f := range findings {
		group.Go(func() { records[at] = store.NewRecord(kind, question, f, finding.AnchorOf(j.view, f)) })
	}
	group.Wait()
	// What was found is worth keeping even if the job has just been cancelled.
	verdicts, err := j.judged(context.Background(), func(verdict store.Record) bool {
		return slices.ContainsFunc(records, func(r store.Record) bool { return r.Claim() == verdict.Claim() })
	})
	var fresh []store.Record
	for at, record := range records {
		f := &findings[at]
		if known := slices.IndexFunc(verdicts, func(s standing) bool { return s.record.Claim() == record.Claim() && s.covers(*f) }); known >= 0 {
			f.ID, f.State = verdicts[known].ID, verdicts[known].State
		} else {
			f.ID, f.State, fresh = record.ID, finding.Hypothesis, append(fresh, record)
		}
	}
	if err == nil && j.storeError == nil {
		err = j.store.Offer(fresh)
	}
	if err != nil {
		j.warnOnce(fmt.Sprintf("the findings could not be stored, so their IDs cannot be checked or confirmed: %v", err))
	}
}

// covers goes by lines, as a range of lines may or may not start with their indentation.
func (s standing) covers(f finding.Finding) bool {
	return s.SamePlace(f) || s.Path == f.Path && s.StartLine == f.StartLine && s.EndLine == f.EndLine && s.Symbol == f.Symbol
}
