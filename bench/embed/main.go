// Command embed embeds a workspace afresh with the default model, and prints as
// JSON what that took and the texts. bench/embed-peer gives those to ONNX Runtime.
package main

import (
	"context"
	"encoding/json"
	"log"
	"os"
	"path/filepath"
	"sync"
	"time"

	"isolate-ls/internal/config"
	"isolate-ls/internal/index"
	"isolate-ls/internal/index/embed"
	"isolate-ls/internal/index/embed/kernel"
	"isolate-ls/internal/index/semantic"
	"isolate-ls/internal/workspace"
)

type recorder struct {
	embed.Model
	mu    sync.Mutex
	texts []embed.Text
}

func (r *recorder) Embed(ctx context.Context, texts []embed.Text) ([][]float32, error) {
	r.mu.Lock()
	r.texts = append(r.texts, texts...)
	r.mu.Unlock()
	return r.Model.Embed(ctx, texts)
}

func main() {
	if len(os.Args) != 2 || os.Args[1] == "--help" {
		log.Fatal("usage: embed ROOT")
	}
	ctx, scratch := context.Background(), must(os.MkdirTemp("", "embed"))
	defer func() { _ = os.RemoveAll(scratch) }()
	source := must(embed.Locate(embed.Options{Dir: filepath.Join(must(config.CacheDir(os.Getenv)), "models"), Getenv: os.Getenv}))
	model := &recorder{Model: must(source.Fetch(ctx, func(int64, int64) {}))}
	snapshot := must(must(workspace.Open(os.Args[1], workspace.Options{})).Snapshot(ctx, nil))
	view := must(index.Open("").View(ctx, snapshot, nil))
	started := time.Now()
	must(0, semantic.Open(scratch, model).Fill(ctx, view, semantic.Fill{}))
	must(0, json.NewEncoder(os.Stdout).Encode(map[string]any{
		"model": source.Name(), "instructions": kernel.Instructions().String(), "seconds": time.Since(started).Seconds(), "texts": model.texts,
	}))
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}
