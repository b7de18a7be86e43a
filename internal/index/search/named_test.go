package search_test

import (
	"testing"

	"isolate-ls/internal/index/search"
)

func TestAQueryThatNamesOneThingLeadsToIt(t *testing.T) {
	view := indexed(t, map[string]string{
		"app/loader.ts": "export function loader(app) {\n  return app.loader();\n}\n\nconst LIMIT = 3;\n",
		"status.ps1":    "function Write-Status {\n  Get-Status | Get-Status\n}\n\nfunction Get-Status {\n  1\n}\n",
		"routes.js":     "app.get('/loans', () => post(loans));\napp.post('/loans', () => {});\n",
		"ci.yml":        "jobs:\n  lint:\n    name: test the jobs\n  test:\n    os: linux\n",
		"lib/round.ts":  "export function nearest(n) {\n  return n;\n}\n",
		"lib/index.ts":  "export { nearest as toCents } from './round';\n",
		"cart.ts":       "import { toCents } from './lib';\n\nexport function cents(n) {\n  return toCents(n);\n}\n",
		"pkg/impl.py":   "def _make(): pass\n", "pkg/__init__.py": "from .impl import _make as build_engine\n",
	})
	for query, want := range map[string]string{
		"app/loader.ts:5": "LIMIT", "Get-Status": "Get-Status", "POST /loans": "POST /loans", "jobs.test": "jobs.test",
		"toCents": "nearest", "build_engine": "_make",
	} {
		ranking := ranked(t, view, search.Query{Text: query})
		if labels := labelsOfHits(ranking); len(labels) == 0 || labels[0] != want || ranking.Absent {
			t.Errorf("%s: got %q (absent: %v), want %s first", query, labels, ranking.Absent, want)
		}
	}
}
