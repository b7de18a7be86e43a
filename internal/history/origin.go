package history

import (
	"context"
	"errors"
	"path"
	"slices"
	"strings"

	"isolate-ls/internal/git"
	"isolate-ls/internal/index"
)

const (
	// A definition that is new in its file is looked for in so many of the
	// commit's other files, of which so many are parsed.
	maxSourcesRead   = 1000
	maxSourcesParsed = 12
	// maxSharedLines bounds the lines by which those files are chosen.
	maxSharedLines = 40
	// A shorter line, such as a closing bracket, could come from anywhere.
	leastTellingBytes = 10
)

// A predecessor is what a definition was before a commit.
type predecessor struct {
	index.Definition
	// isDonor says that the definition was only a part of this one.
	isDonor bool
}

// before returns the version in parent of a definition that child has: the one
// of its name, or one like it that child took out of any file, or one that it
// was extracted from.
func (v *versions) before(ctx context.Context, parent, child git.Side, d index.Definition) (predecessor, bool, error) {
	own, err := v.source(ctx, parent, d.Source.Path)
	if err != nil {
		return predecessor{}, false, err
	}
	if old, found := namesake(own, d); found {
		return predecessor{Definition: old}, true, nil
	}
	if own != nil && own.AsText && !isFile(d) {
		return predecessor{}, false, errUnreadable
	}
	changed := []sides{{own, d.Source}}
	files, err := v.likelySources(ctx, parent, child, d)
	for _, file := range files {
		old, oldErr := v.parse(ctx, file)
		left, leftErr := v.source(ctx, child, file.path)
		// A file that the gate refuses is no origin, and is not named.
		if failure := errors.Join(oldErr, leftErr); failure == nil {
			changed = append(changed, sides{old, left})
		} else if !errors.Is(failure, errUnreadable) {
			return predecessor{}, false, failure
		}
	}
	var candidates []index.Definition
	for _, file := range changed {
		candidates = append(candidates, vanished(file.before, file.after, d)...)
	}
	if old, found := origin(candidates, d); found {
		return predecessor{Definition: old}, true, err
	}
	old, found := donor(changed, d)
	return predecessor{old, true}, found, err
}

// likelySources returns the other files that child changed and that had most of d's lines.
func (v *versions) likelySources(ctx context.Context, parent, child git.Side, d index.Definition) ([]oldFile, error) {
	paths, err := v.repository.Sources(ctx, parent, child, d.Source.Path)
	if err != nil {
		return nil, err
	}
	if len(paths) > maxSourcesRead {
		sameName := func(other string) bool { return path.Base(other) == path.Base(d.Source.Path) }
		others := slices.DeleteFunc(slices.Clone(paths[1:]), sameName)
		named := slices.DeleteFunc(paths[1:], func(other string) bool { return !sameName(other) })
		paths = slices.Concat(paths[:1], named, others)[:maxSourcesRead]
	}
	clues := cluesOf(d)
	var files []oldFile
	shared := map[string]int{}
	for _, other := range paths {
		file, err := v.read(ctx, parent, other)
		if errors.Is(err, errUnreadable) {
			continue
		} else if err != nil {
			return nil, err
		}
		for _, clue := range clues {
			if strings.Contains(file.text, clue) {
				shared[other]++
			}
		}
		if shared[other] > 0 {
			files = append(files, file)
			slices.SortStableFunc(files, func(a, b oldFile) int { return shared[b.path] - shared[a.path] })
			files = files[:min(len(files), maxSourcesParsed)]
		}
	}
	return files, nil
}

// cluesOf returns a definition's name and its first lines that say something.
func cluesOf(d index.Definition) (clues []string) {
	if !isFile(d) {
		clues = append(clues, d.Name)
	}
	for line := range strings.Lines(textOf(d)) {
		if line = strings.TrimSpace(line); len(line) >= leastTellingBytes && len(clues) < maxSharedLines {
			clues = append(clues, line)
		}
	}
	return clues
}
