package index

import (
	"cmp"
	"context"
	"slices"
	"sync"

	"isolate-ls/internal/parallel"
	"isolate-ls/internal/workspace"
)

// keptMatches is how many of a grep's files the snapshot keeps, as those are shown next.
const keptMatches = 64

// Grep returns the files in scope whose redacted text has a matching line,
// source first and then by path. It stops after most of them.
func (v *View) Grep(ctx context.Context, pattern *Pattern, scope Scope, most int) ([]string, error) {
	var files []int
	for at, file := range v.files {
		if scope.Contains(file.Path) && v.meets(at, pattern.needs) {
			files = append(files, at)
		}
	}
	slices.SortStableFunc(files, func(a, b int) int { return cmp.Compare(v.roles[a], v.roles[b]) })
	var mu sync.Mutex
	var matching []int // places in files, in order
	var buffers parallel.Pool[struct{ text, folded []byte }]
	err := parallel.For(ctx, parallel.Cores, len(files), func(at int) {
		mu.Lock()
		before, _ := slices.BinarySearch(matching, at)
		mu.Unlock()
		if before >= most {
			return
		}
		file, own := v.files[files[at]], buffers.Get()
		defer buffers.Put(own)
		text, err := v.snapshot.Scan(file, &own.text)
		if err != nil || !pattern.matches(text, &own.folded) {
			return
		}
		var document *workspace.Document
		if before < keptMatches {
			document, err = v.snapshot.Read(file.Path)
		} else {
			document = workspace.NewDocument(file.Path, string(text))
		}
		// This second test keeps a pattern from probing a secret.
		if err == nil && pattern.matches(append(text[:0], document.Redacted()...), &own.folded) {
			mu.Lock()
			defer mu.Unlock()
			place, _ := slices.BinarySearch(matching, at)
			matching = slices.Insert(matching, place, at)
		}
	})
	paths := make([]string, min(len(matching), most))
	for number := range paths {
		paths[number] = v.files[files[matching[number]]].Path
	}
	return paths, err
}
