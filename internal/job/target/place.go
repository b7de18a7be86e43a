// Package target works out which code a user means by a place, a name or a
// finding's ID. It asks the editor's own language servers, and else the graph.
package target

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"regexp"
	"strconv"

	"isolate-ls/internal/index"
	"isolate-ls/internal/index/syntax"
	"isolate-ls/internal/job"
	"isolate-ls/internal/render"
)

var placePattern = regexp.MustCompile(`^(.+?):(\d+)(?::(\d+))?$`)

// A Place is an offset in a file that has passed the gate.
type Place struct {
	*index.Source
	Offset int
	// WholeLine says that no column was given.
	WholeLine bool
}

// IsPlace reports whether text is written as PATH:LINE or PATH:LINE:COL.
func IsPlace(text string) bool { return placePattern.MatchString(text) }

// ParsePlace reads PATH:LINE or PATH:LINE:COL, whose column counts characters from 1.
func ParsePlace(ctx context.Context, j *job.Job, text string) (Place, error) {
	match := placePattern.FindStringSubmatch(text)
	if match == nil {
		return Place{}, job.BadInput("%s is no place: write it as PATH:LINE:COL", render.Quoted(text))
	}
	source, err := Open(ctx, j, match[1])
	if err != nil {
		return Place{}, cmp.Or(ctx.Err(), job.BadInput("cannot read %s: %v", match[1], err))
	}
	line, err := strconv.Atoi(match[2])
	if err != nil || line < 1 || line > source.LineCount() {
		return Place{}, job.BadInput("%s has no line %s: it has %d", source.Path, match[2], source.LineCount())
	}
	if match[3] == "" {
		span := source.TrimmedLine(line)
		return Place{source, (span.Start + span.End) / 2, true}, nil
	}
	start, end := source.LineSpan(line)
	characters := []rune(source.Text[start:end])
	column, err := strconv.Atoi(match[3])
	if err != nil || column < 1 || column > len(characters)+1 {
		return Place{}, job.BadInput("line %d of %s has no column %s: it has %d characters", line, source.Path, match[3], len(characters))
	}
	return Place{Source: source, Offset: start + len(string(characters[:column-1]))}, nil
}

// PlaceOf passes an editor's position through the gate.
func PlaceOf(ctx context.Context, j *job.Job, position job.Position) (Place, error) {
	source, err := Open(ctx, j, position.File)
	if err != nil {
		return Place{}, cmp.Or(ctx.Err(), job.BadInput("cannot read %s: %v", filepath.Base(position.File), err))
	}
	return Place{Source: source, Offset: position.Offset(source.Text)}, nil
}

// Open reads a file that the user named.
func Open(ctx context.Context, j *job.Job, path string) (*index.Source, error) {
	relative, err := j.Workspace().Rel(j.Resolve(path))
	if err != nil {
		return nil, err
	}
	return j.View.Source(ctx, relative)
}

// Around returns the innermost definition that holds the place, or a window of lines.
func (p Place) Around() index.Definition {
	return p.Enclosing(syntax.Span{Start: p.Offset, End: p.Offset})
}

func (p Place) String() string {
	return fmt.Sprintf("%s:%d:%d", p.Path, p.Line(p.Offset), p.Column(p.Offset))
}
