package search_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"isolate-ls/internal/index"
	"isolate-ls/internal/index/search"
	"isolate-ls/internal/workspace/workspacetest"
)

func shopFiles(t testing.TB) map[string]string {
	t.Helper()
	archive, err := txtar.ParseFile("../testdata/shop.txtar")
	if err != nil {
		t.Fatal(err)
	}
	files := map[string]string{}
	for _, file := range archive.Files {
		files[file.Name] = string(file.Data)
	}
	return files
}

func indexed(t testing.TB, files map[string]string) *index.View {
	t.Helper()
	view, err := index.Open("").View(t.Context(), workspacetest.Snapshot(t, files), nil)
	if err != nil {
		t.Fatal(err)
	}
	return view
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

func labelsOfHits(ranking *search.Ranking) []string {
	labels := []string{}
	for _, hit := range ranking.Hits {
		labels = append(labels, hit.Label())
	}
	return labels
}

const traceback = `Traceback (most recent call last):
  File "/srv/app/shop/invoice.py", line 2, in render_invoice
    lines = [format_row(row) for row in order.rows]
  File "/srv/app/shop/invoice.py", line 7, in format_row
    return row.name.ljust(row.width)
AttributeError: 'NoneType' object has no attribute 'ljust'`

func TestRanking(t *testing.T) {
	const unsure, sure, either = "unsure", "sure", ""
	view := indexed(t, shopFiles(t))
	for _, c := range []struct{ kind, query, want, certainty string }{
		{"source above its test and a vendored copy", "double the wait after a failed attempt", "Pool.redial", either},
		{"a test when one is asked for", "test that the wait doubles", "TestRedialDoublesTheWaitAfterEachFailedAttempt", either},
		{"code above the manual", "sum the prices less a coupon", "Cart.total_price", either},
		{"the manual when only it says so", "deploying to heroku", "Shop > Deploying to Heroku", unsure},
		{"a name above a comment", "parse a route", "parseRoute", either},
		{"abbreviations", "remove the temporary directory", "rm_tmp_dir", either},
		{"a name", "parseRoute", "parseRoute", sure},
		{"a name in another style", "CalculateChecksum", "calculate_checksum", sure},
		{"a name with a typo", "calculate_chekcsum", "calculate_checksum", sure},
		{"a qualified name", "GiftCart.totalPrice", "GiftCart.total_price", sure},
		{"a name in its module", "invoice.format_row", "format_row", sure},
		{"a declaration, by its qualified name", "Dialer.Dial", "Dialer.Dial", unsure},
		{"a name with two definitions", "total_price", "Cart.total_price", unsure},
		{"a type", "Pool", "Pool", sure},
		{"a place", "shop/cart.py:3", "Cart.add_item", sure},
		{"a message with its values filled in", "gave up on db.internal:5432 after 7 attempts to reconnect", "Pool.redial", sure},
		{"a subclass", "which classes extend Cart", "GiftCart", sure},
		{"an implementer, narrowed", "where is Dialer implemented for socks", "Tunnel.Dial", sure},
		{"a traceback", traceback, "format_row", unsure},
	} {
		t.Run(c.kind, func(t *testing.T) {
			ranking := ranked(t, view, search.Query{Text: c.query})
			if labels := labelsOfHits(ranking); len(labels) == 0 || labels[0] != c.want || ranking.Absent {
				t.Errorf("got %q (absent: %v), want %s first", labels, ranking.Absent, c.want)
			}
			if c.certainty != either && (ranking.Sure != "") != (c.certainty == sure) {
				t.Errorf("Sure = %q, want %s", ranking.Sure, c.certainty)
			}
		})
	}
}

func TestHintsCarryAQuestionInOtherWords(t *testing.T) {
	view, question := indexed(t, shopFiles(t)), "how do we know that the data came through intact, row by row"
	with := labelsOfHits(ranked(t, view, search.Query{Text: question, Hints: []string{"checksum crc32"}}))
	without := labelsOfHits(ranked(t, view, search.Query{Text: question}))
	if with[0] != "calculate_checksum" || without[0] == with[0] {
		t.Errorf("with hints %q, without %q", with, without)
	}
}

func TestWhatIsNotThereIsNeverSure(t *testing.T) {
	files := shopFiles(t)
	// Only a large vocabulary makes a missing word telling.
	files["big/filler.go"] = "package big\n" + strings.Repeat("// one two three four five six seven eight nine ten\n", 10_000)
	view := indexed(t, files)
	for query, missing := range map[string]string{
		"where is a captcha solved":                 "captcha",
		"frobnicateWidget":                          "frobnicate",
		"where is Dialer implemented for bluetooth": "bluetooth",
	} {
		ranking := ranked(t, view, search.Query{Text: query})
		if ranking.Sure != "" || !slices.Contains(ranking.Missing, missing) {
			t.Errorf("%q: sure %q, missing %q", query, ranking.Sure, ranking.Missing)
		}
		if !ranking.Absent && missing != "bluetooth" {
			t.Errorf("%q is not absent", query)
		}
	}
	if ranking := ranked(t, view, search.Query{Text: "the shopper's tally", Hints: []string{"cart total price subtotal"}}); ranking.Absent {
		t.Errorf("words that the question and its hint do not share made it absent: %q", ranking.Missing)
	}
	if ranking := ranked(t, view, search.Query{Text: "somebody somewhere decides the total price"}); ranking.Absent {
		t.Errorf("plain English made it absent: %q", ranking.Missing)
	}
}

func TestScopeAndExclusion(t *testing.T) {
	view := indexed(t, shopFiles(t))
	scoped := ranked(t, view, search.Query{Text: "close", Scope: index.Scope{"net/tls.go", "ne"}})
	if got := labelsOfHits(scoped); !slices.Equal(got, []string{"Secure.Close"}) {
		t.Errorf("in scope: %q", got)
	}
	excluded := ranked(t, view, search.Query{Text: "Close", Excluded: func(d index.Definition) bool { return d.Owner == "Pool" }})
	if got := labelsOfHits(excluded); got[0] != "Secure.Close" || slices.Contains(got, "Pool.Close") {
		t.Errorf("with Pool excluded: %q", got)
	}
}

func TestAMatchThroughAnAbbreviationSaysSo(t *testing.T) {
	matched := ranked(t, indexed(t, shopFiles(t)), search.Query{Text: "rmtree the directory"}).Hits[0].Matched
	if want := []string{"directory (as rm_tmp_dir)", "rmtree"}; !slices.Equal(matched, want) {
		t.Errorf("got %q, want %q", matched, want)
	}
}

func TestSharesAddUpToTheScore(t *testing.T) {
	hit := ranked(t, indexed(t, shopFiles(t)), search.Query{Text: "parse a route"}).Hits[0]
	var sum float64
	for _, share := range hit.Shares {
		sum += share.Points
	}
	if sum <= 0 || math.Abs(sum-hit.Score) > 1e-9 {
		t.Errorf("shares %v, score %v", hit.Shares, hit.Score)
	}
}

func TestTheRightFileIsFoundAmongManyThatShareItsWords(t *testing.T) {
	files := map[string]string{"z/real.go": "package z\n\nfunc openLedger() {}\n"}
	for n := range 150 {
		files[fmt.Sprintf("a/user%d.go", n)] = fmt.Sprintf("package a\n\nfunc use%d() {\n\topenLedger()\n\topenLedger()\n}\n", n)
	}
	if ranking := ranked(t, indexed(t, files), search.Query{Text: "openLedger"}); labelsOfHits(ranking)[0] != "openLedger" || ranking.Sure == "" {
		t.Errorf("got %q, sure %q", labelsOfHits(ranking), ranking.Sure)
	}
}

func TestSearchStopsWhenCancelled(t *testing.T) {
	view := indexed(t, shopFiles(t))
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := search.Rank(ctx, view, search.Query{Text: "redial", Limit: 1}); !errors.Is(err, context.Canceled) {
		t.Errorf("error: %v", err)
	}
	if got := labelsOfHits(ranked(t, view, search.Query{Text: "redial"})); got[0] != "Pool.redial" {
		t.Errorf("after a cancel: %q", got)
	}
}

func FuzzSearch(f *testing.F) {
	for _, seed := range []string{traceback, "a.b::c", "_", "`$`", "net/pool.go:99999999999999999999", "who implements Dialer for", "é\xff"} {
		f.Add(seed)
	}
	view := indexed(f, shopFiles(f))
	f.Fuzz(func(t *testing.T, query string) {
		ranking := ranked(t, view, search.Query{Text: query, Hints: []string{query[len(query)/2:]}})
		if len(ranking.Hits) == 0 && !ranking.Absent {
			t.Error("no hits, yet not absent")
		}
		for _, hit := range ranking.Hits {
			if math.IsNaN(hit.Score) || math.IsInf(hit.Score, 0) || hit.Evidence.End > len(hit.Source.Text) {
				t.Errorf("%s: score %v, evidence %v", hit.Label(), hit.Score, hit.Evidence)
			}
		}
	})
}

func TestANameInAHugeCopyIsNotBuriedUnderItsWords(t *testing.T) {
	files := map[string]string{
		"vendor/tables.go": "package v\n\nvar s = `" + strings.Repeat("( filler words\n", 5000) + "`\n\nfunc addRouteHandler() {}\n",
	}
	for number := range 50 {
		files[fmt.Sprintf("route/handler%d.go", number)] = "package route\n\n// add a route handler\nfunc serve() {}\n"
	}
	ranking := ranked(t, indexed(t, files), search.Query{Text: "addRouteHandler"})
	if ranking.Absent || ranking.Hits[0].Source.Path != "vendor/tables.go" {
		t.Errorf("absent: %v, hits: %v", ranking.Absent, labelsOfHits(ranking))
	}
}
