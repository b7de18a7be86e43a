package engine

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"isolate-ls/internal/config"
	"isolate-ls/internal/model"
	"isolate-ls/internal/subagent"
)

// String returns the receipt on one line.
func (r Receipt) String() string {
	parts := []string{
		fmt.Sprintf("%s: %s", r.Depth, r.Reason),
		fmt.Sprintf("read ~%s tokens, returned ~%s", compact(r.ReadTokens), compact(r.ReturnedTokens)),
	}
	if r.Cached {
		parts = append(parts, "reused an earlier answer")
	}
	if r.Model != nil {
		parts = append(parts, r.Model.String())
	}
	if r.Dropped > 0 {
		parts = append(parts, fmt.Sprintf("dropped %d not found in the code", r.Dropped))
	}
	if len(r.Skipped) > 0 {
		parts = append(parts, "skipped "+r.skippedCounts())
	}
	elapsed := time.Duration(r.ElapsedMS) * time.Millisecond
	if elapsed > time.Second {
		elapsed = elapsed.Round(time.Second / 10)
	}
	return strings.Join(append(parts, elapsed.String()), " · ")
}

func (r Receipt) skippedCounts() string {
	var counts []string
	for _, reason := range slices.Sorted(maps.Keys(r.Skipped)) {
		counts = append(counts, fmt.Sprint(r.Skipped[reason], " ", strings.ReplaceAll(reason, "_", " ")))
	}
	return strings.Join(counts, ", ")
}

func (m ModelReceipt) String() string {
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

// costOf is nil unless the user has set prices and the provider gave counts.
// Cached tokens that are unreported or unpriced are charged in full.
func costOf(usage model.Usage, prices config.Settings) *float64 {
	if prices.PriceInput == 0 && prices.PriceOutput == 0 || usage.Input == nil || usage.Output == nil {
		return nil
	}
	cached := 0
	if usage.Cached != nil {
		cached = min(*usage.Cached, *usage.Input)
	}
	perMillion := float64(*usage.Input-cached)*prices.PriceInput +
		float64(cached)*cmp.Or(prices.PriceCachedInput, prices.PriceInput) + float64(*usage.Output)*prices.PriceOutput
	return new(perMillion / 1e6)
}

// estimateTokens counts what a caller would put in its context.
func (r *Result) estimateTokens() int {
	const placeBytes = 16 // line numbers and separators
	size := len(r.Answer)
	for _, f := range r.Findings {
		size += placeBytes + len(f.ID) + len(f.Path) + len(f.Symbol) + len(f.Signature) + len(f.Quote) + len(f.Why) + len(f.Check)
		for _, rival := range f.Rivals {
			size += placeBytes + len(rival.Path) + len(rival.Symbol) + len(rival.Relation)
		}
	}
	for _, place := range r.PassedOver {
		size += placeBytes + len(place.Path) + len(place.Symbol)
	}
	return subagent.EstimateTokens(size)
}
