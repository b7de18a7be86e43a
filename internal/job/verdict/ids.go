package verdict

import (
	"fmt"
	"slices"
	"strings"

	"isolate-ls/internal/finding"
	"isolate-ls/internal/finding/store"
	"isolate-ls/internal/job"
)

func recordOf(env job.Env, id string, verdicts []store.Record) (store.Record, error) {
	matches, err := recordsStarting(env, id, verdicts)
	switch {
	case err != nil:
		return store.Record{}, err
	case len(matches) == 0:
		return store.Record{}, job.BadInput("no finding in %s has the ID %q; an unconfirmed one expires after %d days",
			env.Workspace().Root(), id, int(store.Lifetime.Hours()/24))
	case len(matches) > 1:
		const maxNamed = 5
		var named []string
		for _, r := range matches[:min(len(matches), maxNamed)] {
			named = append(named, fmt.Sprintf("%s (%s:%d)", r.ID, r.Anchors[0].Path, r.Anchors[0].StartLine))
		}
		return store.Record{}, job.BadInput("the ID %q is ambiguous: %d start with it, such as %s", id, len(matches), strings.Join(named, ", "))
	}
	return matches[0], nil
}

// recordsStarting lets a verdict hide the hypothesis that it was given on.
func recordsStarting(env job.Env, prefix string, verdicts []store.Record) ([]store.Record, error) {
	if prefix = strings.ToLower(strings.TrimSpace(prefix)); prefix == "" {
		return nil, nil
	}
	matches := slices.DeleteFunc(slices.Clone(verdicts), func(r store.Record) bool { return !strings.HasPrefix(r.ID, prefix) })
	if len(matches) == 1 && matches[0].ID == prefix {
		return matches, nil
	}
	hypotheses, err := env.Store.Hypotheses(prefix)
	for _, record := range hypotheses {
		matches = appendNew(matches, record)
	}
	return matches, err
}

// recordsOf leaves out the IDs that have expired.
func recordsOf(env job.Env, ids []string, verdicts []store.Record) ([]store.Record, error) {
	var records []store.Record
	for _, id := range ids {
		matches, err := recordsStarting(env, id, verdicts)
		if err != nil {
			return nil, err
		}
		if len(matches) == 1 {
			records = appendNew(records, matches[0])
		}
	}
	return records, nil
}

func appendNew(records []store.Record, record store.Record) []store.Record {
	if slices.ContainsFunc(records, func(r store.Record) bool { return r.ID == record.ID }) {
		return records
	}
	return append(records, record)
}

func withState(verdicts []store.Record, state finding.State) []store.Record {
	return slices.DeleteFunc(slices.Clone(verdicts), func(r store.Record) bool { return r.State != state })
}
