package job

import (
	"testing"

	"isolate-ls/internal/config"
	"isolate-ls/internal/model"
)

func TestCacheWritesHaveTheirOwnPrice(t *testing.T) {
	usage := model.Usage{Input: new(3_000_000), Cached: new(1_000_000), CacheWrite: new(1_000_000), Output: new(1_000_000)}
	for want, writePrice := range map[float64]float64{4 + 1 + 5 + 20: 0, 4 + 1 + 8 + 20: 8} {
		if got := costOf(usage, config.Settings{PriceInput: 4, PriceCachedInput: 1, PriceCacheWrite: writePrice, PriceOutput: 20}); *got != want {
			t.Errorf("with a write price of %v the cost is %v, want %v", writePrice, *got, want)
		}
	}
}
