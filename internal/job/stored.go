package job

import (
	"context"
	"fmt"
	"slices"

	"isolate-ls/internal/finding"
	"isolate-ls/internal/finding/store"
	"isolate-ls/internal/index"
	"isolate-ls/internal/index/syntax"
	"isolate-ls/internal/parallel"
)

// Stored is a stored finding, as it stands in a job's view.
type Stored struct {
	finding.Finding
	Record store.Record
	Trail  finding.Trail
}

// Follow locates records in the job's view.
func (j *Job) Follow(ctx context.Context, records []store.Record) ([]Stored, error) {
	stored := make([]Stored, len(records))
	return stored, parallel.Each(len(records), func(at int) (err error) {
		s := &stored[at]
		s.Record = records[at]
		s.Finding, s.Trail, err = s.Record.Follow(ctx, j.View)
		return err
	})
}

// Judged returns the wanted verdicts whose code is unchanged. A store that
// cannot be read only earns a warning, as the job can do without.
func (j *Job) Judged(ctx context.Context, wanted func(store.Record) bool) ([]Stored, error) {
	records, err := j.Verdicts(ctx)
	if err != nil {
		j.Warn("earlier verdicts are not taken into account: " + err.Error())
	}
	stored, err := j.Follow(ctx, slices.DeleteFunc(records, func(r store.Record) bool { return !wanted(r) }))
	return slices.DeleteFunc(stored, func(s Stored) bool { return s.State == finding.Stale }), err
}

// FindingsOf drops the records.
func FindingsOf(stored []Stored) []finding.Finding {
	findings := make([]finding.Finding, len(stored))
	for at, s := range stored {
		findings[at] = s.Finding
	}
	return findings
}

// Remember stores findings so that they can be checked and judged, and gives
// each its final ID and state. A failure becomes a warning.
func (j *Job) Remember(kind, question string, findings []finding.Finding) {
	if len(findings) == 0 {
		return
	}
	records := make([]store.Record, len(findings))
	var group parallel.WaitGroup
	for at, f := range findings {
		group.Go(func() { records[at] = store.NewRecord(kind, question, f, finding.AnchorOf(j.View, f)) })
	}
	group.Wait()
	// What was found is worth keeping even if the job has just been cancelled.
	verdicts, err := j.Judged(context.Background(), func(verdict store.Record) bool {
		return slices.ContainsFunc(records, func(r store.Record) bool { return r.Claim() == verdict.Claim() })
	})
	var fresh []store.Record
	for at, record := range records {
		f := &findings[at]
		if known := slices.IndexFunc(verdicts, func(s Stored) bool { return s.Record.Claim() == record.Claim() && s.Covers(*f) }); known >= 0 {
			f.ID, f.State = verdicts[known].ID, verdicts[known].State
		} else {
			f.ID, f.State, fresh = record.ID, finding.Hypothesis, append(fresh, record)
		}
	}
	if err == nil && j.StoreError == nil {
		err = j.Store.Offer(fresh)
	}
	if err != nil {
		j.Warn(fmt.Sprintf("the findings could not be stored, so their IDs cannot be checked or confirmed: %v", err))
	}
}

// Covers goes by lines, as a range of lines may or may not start with their indentation.
func (s Stored) Covers(f finding.Finding) bool {
	return s.SamePlace(f) || s.Path == f.Path && s.StartLine == f.StartLine && s.EndLine == f.EndLine && s.Symbol == f.Symbol
}

// StandsFor lets a window match by overlap, as its bounds shift with every inserted line.
func (s Stored) StandsFor(d index.Definition) bool {
	if d.Kind == syntax.Window && s.Definition.Kind == syntax.Window {
		return s.Path == d.Source.Path && d.Range.Start <= s.QuoteAt.Start && s.QuoteAt.Start < d.Range.End
	}
	return s.Path == d.Source.Path && s.Range == d.Range
}
