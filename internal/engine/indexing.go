package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"isolate-ls/internal/index"
	"isolate-ls/internal/result"
	"isolate-ls/internal/workspace"
)

// View brings the index up to date with the files and buffers as they are now.
func (e *Engine) View(ctx context.Context, buffers map[string]string, progress func(string)) (*index.View, error) {
	e.background.postpone()
	snapshot, err := e.workspace.Snapshot(ctx, buffers)
	if err != nil {
		return nil, err
	}
	view, err := e.Index.View(ctx, snapshot, progressBar("Indexing", progress))
	if err == nil && e.embedding.source != nil {
		view.Vectors = &viewVectors{engine: e}
	}
	if err == nil && e.indexDir != "" {
		index.TidyDaily(e.indexDir, e.workspace.Root())
	}
	return view, err
}

const barCells = 20

func bar(done, total int) string {
	filled := barCells * done / max(1, total)
	return "[" + strings.Repeat("#", filled) + strings.Repeat("-", barCells-filled) + "]"
}

// progressBar tells of a long piece of work each time its bar grows.
func progressBar(verb string, progress func(string)) func(done, total int) {
	const fewestFiles = 500
	var filled atomic.Int64
	return func(done, total int) {
		now := barCells * done / total
		if was := filled.Load(); progress != nil && total >= fewestFiles && int64(now) > was && filled.CompareAndSwap(was, int64(now)) {
			progress(fmt.Sprintf("%s %s %d of %d files", verb, bar(done, total), done, total))
		}
	}
}

// IndexReport says what has been indexed, and what that takes on disk.
type IndexReport struct {
	Schema  int            `json:"schema"`
	Root    string         `json:"root"`
	Files   int            `json:"files"`
	Bytes   int64          `json:"bytes"`
	Skipped map[string]int `json:"skipped"`
	Folder  string         `json:"folder"`
	// Semantic is nil if the workspace has no vectors.
	Semantic *result.Semantic `json:"semantic"`
	index.Usage
	// Limit is the cap on All.
	Limit     int64 `json:"limit_bytes"`
	ElapsedMS int64 `json:"elapsed_ms"`
}

// IndexAhead scans and parses every file that has not been, so that no later
// job waits for either, and with embed makes their vectors too.
// It is an error if the index cannot be saved.
func (e *Engine) IndexAhead(ctx context.Context, embed bool, progress func(string)) (*IndexReport, error) {
	if e.indexDir == "" {
		return nil, errors.New("there is no folder to keep the index in: set XDG_CACHE_HOME")
	}
	started := time.Now()
	view, err := e.View(ctx, nil, progress)
	// Files that a checkout has only just written are not saved until their times can be trusted.
	if err == nil && slices.ContainsFunc(view.Snapshot().Files(), func(file workspace.File) bool { return file.Racy }) {
		time.Sleep(2 * workspace.FineClockWindow)
		view, err = e.View(ctx, nil, progress)
	}
	if err != nil {
		return nil, err
	}
	if err = view.SaveError; err == nil {
		err = view.ParseAhead(ctx, index.Ahead{Progress: progressBar("Parsing", progress)})
	}
	if err != nil {
		return nil, cmp.Or(ctx.Err(), fmt.Errorf("the index cannot be saved: %w", err))
	}
	if embed {
		if _, err := e.EmbedView(ctx, view, progress); err != nil {
			return nil, err
		}
	}
	semantic, _ := e.Semantic(view) // doctor says why there are none
	report := &IndexReport{
		Schema: result.Schema, Root: e.workspace.Root(), Skipped: view.CountSkipped(nil), Folder: e.indexDir, Semantic: semantic,
		Usage: index.Tidy(e.indexDir, e.workspace.Root(), index.MaxCacheBytes), Limit: index.MaxCacheBytes,
	}
	for _, file := range view.Files(nil) {
		report.Files, report.Bytes = report.Files+1, report.Bytes+file.Size
	}
	report.ElapsedMS = time.Since(started).Milliseconds()
	return report, nil
}
