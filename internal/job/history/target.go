package history

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"isolate-ls/internal/history"
	"isolate-ls/internal/index"
	"isolate-ls/internal/job"
	"isolate-ls/internal/job/target"
)

// resolve returns what text means: a place, a file, a name or a finding, in that order.
func resolve(ctx context.Context, j *job.Job, text string) (d index.Definition, found bool, err error) {
	if target.IsPlace(text) {
		place, err := target.ParsePlace(ctx, j, text)
		if err != nil {
			return d, false, err
		}
		return orFile(place.Around()), true, nil
	}
	source, fileErr := target.Open(ctx, j, text)
	if fileErr == nil {
		return history.WholeFile(source), true, nil
	}
	switch m, err := target.NewResolver(j).Find(ctx, text); {
	case err != nil:
		return d, false, err
	case len(m.Targets) > 1:
		return d, false, ambiguous(m)
	case len(m.Targets) == 1:
		return orFile(m.Targets[0]), true, nil
	case !errors.Is(fileErr, fs.ErrNotExist) || strings.Contains(text, "/"):
		return d, false, job.BadInput("cannot read %s: %v", text, fileErr)
	}
	return d, false, nil
}

// orFile takes lines that are in no definition for their file.
func orFile(d index.Definition) index.Definition {
	if d.Name == "" {
		return history.WholeFile(d.Source)
	}
	return d
}

func ambiguous(m target.Meaning) error {
	const maxListed = 8
	var places []string
	for _, each := range m.Targets[:min(len(m.Targets), maxListed)] {
		line, _ := each.Lines()
		places = append(places, fmt.Sprintf("%s:%d (%s)", each.Source.Path, line, each.Label()))
	}
	if len(m.Targets) > maxListed || m.More {
		places = append(places, "and more")
	}
	return job.BadInput("%s has several definitions, so give one as PATH:LINE: %s", m.Name, strings.Join(places, ", "))
}
