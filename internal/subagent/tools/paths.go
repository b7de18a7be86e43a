package tools

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"isolate-ls/internal/index"
)

const maxSuggestions = 5

// Open returns the file that a model means by given. It forgives a wrong or
// missing prefix as long as only one file fits.
func (b *Box) Open(ctx context.Context, given string) (*index.Source, error) {
	name, err := b.clean(given)
	if err != nil {
		return nil, err
	}
	if b.Scope.Contains(name) {
		source, err := b.View.Source(ctx, name)
		if err == nil && b.Scope.Contains(source.Path) {
			return source, nil
		}
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
	}
	if _, exists := b.View.Snapshot().Lookup(name); exists {
		return nil, b.outOfScope(name)
	}
	var fitting, namesakes []string
	for _, file := range b.View.Files(b.Scope) {
		if strings.HasSuffix("/"+file.Path, "/"+name) || strings.HasSuffix(name, "/"+file.Path) {
			fitting = append(fitting, file.Path)
		}
		if strings.EqualFold(path.Base(file.Path), path.Base(name)) {
			namesakes = append(namesakes, file.Path)
		}
	}
	switch {
	case len(fitting) == 1:
		return b.View.Source(ctx, fitting[0])
	case len(namesakes) > 0:
		return nil, fmt.Errorf("there is no file %s. Did you mean %s?", name, strings.Join(namesakes[:min(len(namesakes), maxSuggestions)], " or "))
	case len(b.View.Files(index.Scope{name})) > 0:
		return nil, fmt.Errorf("%q is a folder. Use list to see its files", name)
	}
	return nil, fmt.Errorf("there is no file %s. Use list or search to find the path", name)
}

// clean makes given root-relative by its spelling alone, touching no disk.
func (b *Box) clean(given string) (string, error) {
	name := strings.TrimSpace(given)
	for _, form := range []string{given, name} {
		if file, exact := b.View.Snapshot().Lookup(b.View.Snapshot().Spelling(form)); exact {
			return file.Path, nil
		}
	}
	name = path.Clean(strings.ReplaceAll(name, `\`, "/"))
	if rest, below := strings.CutPrefix(name+"/", filepath.ToSlash(b.View.Snapshot().Root())+"/"); below {
		name = strings.TrimSuffix(rest, "/")
	}
	if name == ".." || strings.HasPrefix(name, "../") {
		return "", fmt.Errorf("%s is outside the workspace. Give a path relative to its root", name)
	}
	if name == "." {
		return "", nil
	}
	return strings.TrimPrefix(name, "/"), nil
}

// narrow returns the part of the box's scope that is at or below given.
func (b *Box) narrow(ctx context.Context, given string) (index.Scope, error) {
	name, err := b.clean(given)
	if err != nil || name == "" {
		return b.Scope, err
	}
	scope := index.Scope{name}
	if !b.Scope.Contains(name) {
		scope = slices.DeleteFunc(slices.Clone(b.Scope), func(member string) bool { return !scope.Contains(member) })
		if len(scope) == 0 {
			return nil, b.outOfScope(name)
		}
	}
	if len(b.View.Files(scope)) > 0 {
		return scope, nil
	}
	source, err := b.Open(ctx, given)
	if err != nil {
		return nil, err
	}
	return index.Scope{source.Path}, nil
}

func (b *Box) outOfScope(name string) error {
	return fmt.Errorf("%s is outside this job's scope. Look only in %s", name, strings.Join(b.Scope, ", "))
}
