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

	"isolate-ls/internal/index"
	"isolate-ls/internal/index/search"
	"isolate-ls/internal/workspace"
)

// candidates is enough for other weights to find their best among them.
const candidates = 400

type row struct {
	Path      string             `json:"path"`
	StartLine int                `json:"start_line"`
	EndLine   int                `json:"end_line"`
	Symbol    string             `json:"symbol"`
	Callable  bool               `json:"callable"`
	Signals   map[string]float64 `json:"signals"`
}

func main() {
	out := pflag.String("out", "", "the folder to write to")
	root := pflag.String("root", ".", "the workspace")
	hints := pflag.StringArray("hint", nil, "a further search")
	pflag.CommandLine.ParseErrorsAllowlist.UnknownFlags = true
	pflag.String("query", "-", "always read from stdin")
	pflag.Parse()
	if err := run(context.Background(), *out, *root, *hints); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, out, root string, hints []string) error {
	query, err := io.ReadAll(os.Stdin)
	if err != nil {
		return err
	}
	ranking, err := rank(ctx, filepath.Join(out, "index", digest(root)), root, search.Query{Text: string(query), Hints: hints, Limit: candidates, Unspread: true})
	if err != nil {
		return err
	}
	rows := make([]row, len(ranking.Hits))
	for at, hit := range ranking.Hits {
		start, end := hit.Lines()
		rows[at] = row{hit.Source.Path, start, end, hit.Label(), hit.Kind.Callable(), map[string]float64{}}
		for _, share := range hit.Shares {
			rows[at].Signals[share.Signal] = share.Value
		}
	}
	dump, err := json.Marshal(map[string]any{
		"shape": ranking.Shape, "sure": ranking.Sure, "absent": ranking.Absent, "missing": ranking.Missing, "rows": rows,
	})
	if err != nil {
		return err
	}
	name := digest(strings.Join(append([]string{string(query)}, hints...), "\n")) + ".json"
	if err := os.WriteFile(filepath.Join(out, name), dump, 0o600); err != nil {
		return err
	}
	return json.NewEncoder(os.Stdout).Encode(map[string]any{"status": "found", "findings": rows[:min(len(rows), 10)]})
}

func rank(ctx context.Context, cache, root string, query search.Query) (*search.Ranking, error) {
	opened, err := workspace.Open(root, workspace.Options{})
	if err != nil {
		return nil, err
	}
	snapshot, err := opened.Snapshot(ctx, nil)
	if err != nil {
		return nil, err
	}
	view, err := index.Open(cache).View(ctx, snapshot, nil)
	if err != nil {
		return nil, err
	}
	ranking, err := search.Rank(ctx, view, query)
	if err != nil {
		return nil, err
	}
	return ranking, view.SaveParses()
}

func digest(text string) string { return fmt.Sprintf("%.8x", sha256.Sum256([]byte(text))) }
