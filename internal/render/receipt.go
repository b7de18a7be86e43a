package render

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"isolate-ls/internal/result"
)

// Receipt returns a receipt on one line.
func Receipt(r result.Receipt) string {
	parts := []string{fmt.Sprintf("%s: %s", r.Depth, r.Reason)}
	// What only the index read would have cost nobody any tokens.
	if r.Model != nil || r.Cached {
		parts = append(parts, fmt.Sprintf("read ~%s tokens, returned ~%s", compact(r.ReadTokens), compact(r.ReturnedTokens)))
	}
	if s := r.Semantic; s != nil && s.Covered < s.Total {
		parts = append(parts, fmt.Sprintf("vectors for %d of %d files", s.Covered, s.Total))
	} else if s != nil {
		parts = append(parts, "with vectors")
	}
	if r.Cached {
		parts = append(parts, "reused an earlier answer")
	}
	if r.Model != nil {
		parts = append(parts, modelReceipt(r.Model))
	}
	if r.Dropped > 0 {
		parts = append(parts, fmt.Sprintf("dropped %d not found in the code", r.Dropped))
	}
	if len(r.Skipped) > 0 {
		parts = append(parts, "skipped "+skippedCounts(r))
	}
	elapsed := time.Duration(r.ElapsedMS) * time.Millisecond
	if elapsed > time.Second {
		elapsed = elapsed.Round(time.Second / 10)
	}
	return strings.Join(append(parts, elapsed.String()), " · ")
}

func skippedCounts(r result.Receipt) string {
	var counts []string
	for _, reason := range slices.Sorted(maps.Keys(r.Skipped)) {
		counts = append(counts, fmt.Sprint(r.Skipped[reason], " ", strings.ReplaceAll(reason, "_", " ")))
	}
	return strings.Join(counts, ", ")
}

func modelReceipt(m *result.ModelReceipt) string {
	text := fmt.Sprintf("%s, %d calls", m.Name, m.Calls)
	if m.Calls == 1 {
		text = strings.TrimSuffix(text, "s")
	}
	for _, count := range []struct {
		tokens *int
		label  string
	}{{m.InputTokens, "in"}, {m.CachedTokens, "cached"}, {m.OutputTokens, "out"}} {
		if count.tokens != nil {
			text += ", " + compact(*count.tokens) + " " + count.label
		}
	}
	if m.Cost != nil {
		text += fmt.Sprintf(", cost %.4f", *m.Cost)
	}
	return text
}

func compact(count int) string {
	switch {
	case count < 1000:
		return fmt.Sprint(count)
	case count < 100_000:
		return fmt.Sprintf("%.1fk", float64(count)/1000)
	}
	return fmt.Sprintf("%dk", count/1000)
}
