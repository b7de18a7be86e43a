package index_test

import (
	"testing"

	"golang.org/x/tools/txtar"

	"isolate-ls/internal/index"
	"isolate-ls/internal/index/search"
)

func shopFiles(t testing.TB) map[string]string {
	t.Helper()
	archive, err := txtar.ParseFile("testdata/shop.txtar")
	if err != nil {
		t.Fatal(err)
	}
	files := map[string]string{}
	for _, file := range archive.Files {
		files[file.Name] = string(file.Data)
	}
	return files
}

func ranked(t testing.TB, view *index.View, query search.Query) *search.Ranking {
	t.Helper()
	query.Limit = 5
	ranking, err := search.Rank(t.Context(), view, query)
	if err != nil {
		t.Fatal(err)
	}
	return ranking
}

const traceback = `Traceback (most recent call last):
  File "/srv/app/shop/invoice.py", line 2, in render_invoice
    lines = [format_row(row) for row in order.rows]
  File "/srv/app/shop/invoice.py", line 7, in format_row
    return row.name.ljust(row.width)
AttributeError: 'NoneType' object has no attribute 'ljust'`
