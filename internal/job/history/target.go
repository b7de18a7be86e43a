package history

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"isolate-ls/internal/history"
	"isolate-ls/internal/index"
	"isolate-ls/internal/index/syntax"
	"isolate-ls/internal/job"
	"isolate-ls/internal/job/verdict"
)

// place takes a column too, as other commands print one.
var place = regexp.MustCompile(`^(.+?):(\d+)(?::\d+)?$`)

// resolve returns what a target means: a place, a file, a name or a finding, in that order.
func resolve(ctx context.Context, j *job.Job, target string) (d index.Definition, found bool, err error) {
	if match := place.FindStringSubmatch(target); match != nil {
		d, err = atLine(ctx, j, match[1], match[2])
		return d, err == nil, err
	}
	source, fileErr := open(ctx, j, target)
	if fileErr == nil {
		return history.WholeFile(source), true, nil
	}
	if d, found, err = named(ctx, j, target); found || err != nil {
		return d, found, err
	}
	stored, err := verdict.Now(ctx, j, []string{target})
	switch {
	case err != nil:
		return d, false, err
	case len(stored) > 0 && stored[0].Definition.Source == nil:
		return d, false, job.BadInput("the code of the finding %s is gone", target)
	case len(stored) > 0:
		return orFile(stored[0].Definition), true, nil
	case !errors.Is(fileErr, fs.ErrNotExist) || strings.Contains(target, "/"):
		return d, false, job.BadInput("cannot read %s: %v", target, fileErr)
	}
	return d, false, nil
}

func open(ctx context.Context, j *job.Job, path string) (*index.Source, error) {
	relative, err := j.Workspace().Rel(j.Resolve(path))
	if err != nil {
		return nil, err
	}
	return j.View.Source(ctx, relative)
}

func atLine(ctx context.Context, j *job.Job, path, number string) (index.Definition, error) {
	source, err := open(ctx, j, path)
	if err != nil {
		return index.Definition{}, job.BadInput("cannot read %s: %v", path, err)
	}
	line, err := strconv.Atoi(number)
	if err != nil || line < 1 || line > source.LineCount() {
		return index.Definition{}, job.BadInput("%s has no line %s: it has %d", source.Path, number, source.LineCount())
	}
	span := source.TrimmedLine(line)
	middle := (span.Start + span.End) / 2
	return orFile(source.Enclosing(syntax.Span{Start: middle, End: middle})), nil
}

// orFile takes lines that are in no definition for their file.
func orFile(d index.Definition) index.Definition {
	if d.Name == "" {
		return history.WholeFile(d.Source)
	}
	return d
}

// named prefers the source's own code to tests, copies and declarations.
func named(ctx context.Context, j *job.Job, qualified string) (d index.Definition, found bool, err error) {
	const maxListed = 8
	owner, name := index.SplitName(qualified)
	all, err := j.View.Definitions(ctx, name, "", j.Scope)
	fitting := slices.DeleteFunc(all.Definitions, func(d index.Definition) bool { return owner != "" && d.Owner != owner })
	if own := slices.DeleteFunc(slices.Clone(fitting), func(d index.Definition) bool {
		return d.Source.Role != index.RoleSource || d.IsTest() || d.Declaration || d.Kind == syntax.Impl
	}); len(own) > 0 {
		fitting = own
	}
	switch {
	case err != nil || len(fitting) == 0:
		return d, false, err
	case len(fitting) == 1:
		return fitting[0], true, nil
	}
	var places []string
	for _, each := range fitting[:min(len(fitting), maxListed)] {
		line, _ := each.Lines()
		places = append(places, fmt.Sprintf("%s:%d (%s)", each.Source.Path, line, each.Label()))
	}
	if len(fitting) > maxListed || !all.Complete {
		places = append(places, "and more")
	}
	return d, false, job.BadInput("%s has several definitions, so give one as PATH:LINE: %s", qualified, strings.Join(places, ", "))
}
