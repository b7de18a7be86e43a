//go:build linux

package main

import (
	"context"
	"math/rand/v2"
	"os"
	"path/filepath"
	"sync/atomic"

	"isolate-ls/internal/engine"
	"isolate-ls/internal/index"
	"isolate-ls/internal/index/embed"
	"isolate-ls/internal/index/semantic"
)

// A standIn has the default model's identity and random vectors. They cost a
// query what real ones do, and take seconds to make where those take an hour.
type standIn struct {
	embed.Model
	count *atomic.Int64
}

func (s standIn) Embed(_ context.Context, texts []embed.Text) (vectors [][]float32, err error) {
	for range texts {
		vector := make([]float32, 384)
		for at := range vector {
			vector[at] = rand.Float32() - 0.5
		}
		vectors = append(vectors, vector)
	}
	s.count.Add(int64(len(texts)))
	return vectors, nil
}

func (b *bench) fillWithStandIns() (count int64) {
	ctx, cache := context.Background(), filepath.Join(b.cache(), "isolate-ls")
	source := must(embed.Locate(embed.Options{Dir: filepath.Join(cache, "models"), Getenv: os.Getenv}))
	model := standIn{must(source.Fetch(ctx, func(int64, int64) {})), new(atomic.Int64)}
	e := must(engine.New(engine.Options{Root: b.root, Getenv: func(name string) string {
		return map[string]string{"HOME": b.scratch, "XDG_CACHE_HOME": b.cache()}[name]
	}}))
	vectors := semantic.Open(index.VectorsDir(filepath.Join(cache, "index", e.FolderName())), model)
	check(vectors.Fill(ctx, must(e.View(ctx, nil, nil)), semantic.Fill{}))
	return model.count.Load()
}

// question is a query in words, for which the real model runs.
func (b *bench) question() string { return "where is the code that " + b.subjects.next().description }

// meaning times questions with a vector for every definition.
func (b *bench) meaning() {
	b.table.add("Definitions with a vector", float64(b.fillWithStandIns()), "", nil)
	var commands, finds samples
	var ripgrep *peer
	for range 30 {
		ripgrep = b.ripgrep(ripgrep, 1)
		done, _ := b.query(b.question())
		commands = append(commands, done.milliseconds)
	}
	b.table.add("`--query` with vectors", commands.median(), "ms", ripgrep)

	e := b.startServer()
	defer e.stop()
	e.find(b.question())
	e.awaitIdle()
	var memory float64
	for at := range 100 {
		if at%10 == 0 {
			ripgrep = b.ripgrep(ripgrep, 1)
		}
		took, _ := e.find(b.question())
		finds, memory = append(finds, took), max(memory, e.residentMegabytes())
	}
	b.table.add("A find in the server with vectors, median", finds.median(), "ms", ripgrep)
	b.table.add("A find in the server with vectors, p95", finds.percentile(95), "ms", ripgrep)
	b.table.add("That server's memory at most", memory, "MB", nil)
}
