// Command signals stands in for isolate-ls under bench/score. Besides answering,
// it writes each case's candidates and their signals for bench/fit to read.
package main

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"log"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/pflag"

	"isolate-ls/internal/config"
	"isolate-ls/internal/index"
	"isolate-ls/internal/index/embed"
	"isolate-ls/internal/index/search"
	"isolate-ls/internal/index/semantic"
	"isolate-ls/internal/workspace"
)

// candidates is enough for other weights to find their best among them.
const candidates = 200

type row struct {
	Path      string             `json:"path"`
	StartLine int                `json:"start_line"`
	EndLine   int                `json:"end_line"`
	Symbol    string             `json:"symbol"`
	Signals   map[string]float64 `json:"signals"`
}

var (
	out        = pflag.String("out", "", "the folder to write to")
	root       = pflag.String("root", ".", "the workspace")
	hints      = pflag.StringArray("hint", nil, "a further search")
	useVectors = pflag.Bool("semantic", false, "embed the workspace with the default model, and dump the ranking with vectors too")
)

func main() {
	pflag.CommandLine.ParseErrorsAllowlist.UnknownFlags = true
	pflag.String("query", "-", "always read from stdin")
	pflag.Parse()
	if err := run(context.Background()); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context) error {
	text, err := io.ReadAll(os.Stdin)
	if err != nil {
		return err
	}
	cache := filepath.Join(*out, "index", digest(*root))
	view, err := open(ctx, cache)
	if err != nil {
		return err
	}
	query := search.Query{Text: string(text), Hints: *hints, Limit: candidates, Unspread: true}
	rows, err := dump(ctx, view, query, "words")
	if err == nil && *useVectors {
		if view.Vectors, err = embedAll(ctx, view, cache); err == nil {
			rows, err = dump(ctx, view, query, "vectors")
		}
	}
	if err != nil {
		return err
	}
	if err := view.SaveParses(); err != nil {
		return err
	}
	return json.NewEncoder(os.Stdout).Encode(map[string]any{"status": "found", "findings": rows[:min(len(rows), 10)]})
}

func open(ctx context.Context, cache string) (*index.View, error) {
	opened, err := workspace.Open(*root, workspace.Options{})
	if err != nil {
		return nil, err
	}
	snapshot, err := opened.Snapshot(ctx, nil)
	if err != nil {
		return nil, err
	}
	return index.Open(cache).View(ctx, snapshot, nil)
}

type vectors struct{ *semantic.Index }

func (v vectors) Compare(ctx context.Context, view *index.View, texts []string) []index.Similarities {
	all, err := v.Index.Compare(ctx, view, texts)
	if err != nil {
		log.Fatal(err)
	}
	return all
}

func embedAll(ctx context.Context, view *index.View, cache string) (index.Vectors, error) {
	dir, err := config.CacheDir(os.Getenv)
	if err != nil {
		return nil, err
	}
	source, err := embed.Locate(embed.Options{Dir: filepath.Join(dir, "models"), Getenv: os.Getenv})
	if err != nil {
		return nil, err
	}
	model, err := source.Fetch(ctx, func(int64, int64) {})
	if err != nil {
		return nil, err
	}
	kept := semantic.Open(index.VectorsDir(cache), model)
	return vectors{kept}, kept.Fill(ctx, view, semantic.Fill{})
}

// dump names its file as bench/fit expects.
func dump(ctx context.Context, view *index.View, query search.Query, using string) ([]row, error) {
	ranking, err := search.Rank(ctx, view, query)
	if err != nil {
		return nil, err
	}
	rows := make([]row, len(ranking.Hits))
	for at, hit := range ranking.Hits {
		start, end := hit.Lines()
		rows[at] = row{hit.Source.Path, start, end, hit.Label(), map[string]float64{}}
		for _, share := range hit.Shares {
			rows[at].Signals[share.Signal] = float64(int(share.Value*1e3)) / 1e3
		}
	}
	data, err := json.Marshal(map[string]any{
		"shape": ranking.Shape, "family": ranking.Family, "vectors": ranking.UsedVectors, "sure": ranking.Sure, "absent": ranking.Absent, "clues": ranking.Clues, "rows": rows,
	})
	if err != nil {
		return nil, err
	}
	// bench/score keeps a repository in a folder named owner+name.
	_, repo, _ := strings.Cut(*root, "+")
	repo, _, _ = strings.Cut(repo, string(filepath.Separator))
	name := digest(strings.Join(append([]string{repo, query.Text}, query.Hints...), "\n")) + "." + using + ".json"
	return rows, os.WriteFile(filepath.Join(*out, name), data, 0o600)
}

func digest(text string) string { return fmt.Sprintf("%.8x", sha256.Sum256([]byte(text))) }
