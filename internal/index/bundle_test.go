package index_test

import (
	"slices"
	"strings"
	"testing"

	"isolate-ls/internal/index"
	"isolate-ls/internal/index/search"
	"isolate-ls/internal/workspace/workspacetest"
)

func TestABundleIsReadOnlyForWhatNoOtherFileHas(t *testing.T) {
	const bundle = "public/app.js"
	snapshot := workspacetest.Snapshot(t, map[string]string{
		bundle:     strings.Repeat("function retry(a){return send(a)};", 20_000) + "function retryZeppelin(){airship()}",
		"retry.js": "function retry(request) {\n  return send(request)\n}\n",
	})
	view, err := index.Open("").View(t.Context(), snapshot, nil)
	if err != nil {
		t.Fatal(err)
	}
	for _, query := range []string{"retry", "retry and send again"} {
		if got := ranked(t, view, search.Query{Text: query}); len(got.Hits) == 0 || got.Hits[0].Source.Path != "retry.js" || got.ReadBytes > 100 {
			t.Errorf("%q read %d bytes for %d hits", query, got.ReadBytes, len(got.Hits))
		}
	}
	for _, query := range []search.Query{{Text: "airship"}, {Text: "retryZeppelin"}, {Text: "retry", Scope: index.Scope{"public"}}} {
		if !slices.ContainsFunc(ranked(t, view, query).Hits, func(hit search.Hit) bool { return hit.Source.Path == bundle }) {
			t.Errorf("%+v does not lead to the bundle", query)
		}
	}
}
