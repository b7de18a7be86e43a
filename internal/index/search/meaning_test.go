package search_test

import (
	"context"
	"fmt"
	"slices"
	"testing"

	"isolate-ls/internal/index"
	"isolate-ls/internal/index/embed"
	"isolate-ls/internal/index/embed/embedtest"
	"isolate-ls/internal/index/search"
	"isolate-ls/internal/index/semantic"
)

type vectors struct {
	t *testing.T
	*semantic.Index
}

func (v vectors) Compare(ctx context.Context, view *index.View, texts []string) []index.Similarities {
	all, err := v.Index.Compare(ctx, view, texts)
	if err != nil {
		v.t.Error(err)
	}
	return all
}

func embedded(t *testing.T, model embed.Model, files map[string]string) *index.View {
	t.Helper()
	view, kept := indexed(t, files), semantic.Open(t.TempDir(), model)
	if err := kept.Fill(t.Context(), view, semantic.Fill{}); err != nil {
		t.Fatal(err)
	}
	view.Vectors = vectors{t, kept}
	return view
}

func TestTheDefaultModelFindsByMeaningAndSpoilsNothingExact(t *testing.T) {
	plain, view := indexed(t, shopFiles(t)), embedded(t, embedtest.Real(t, embed.Default), shopFiles(t))
	query, want := "what stops us hammering a dead server", "Pool.redial"
	with, without := ranked(t, view, search.Query{Text: query}), labelsOfHits(ranked(t, plain, search.Query{Text: query}))
	if got := labelsOfHits(with); !slices.Contains(got[:2], want) || with.Absent || slices.Contains(without, want) {
		t.Errorf("%q: %q (absent: %v), and by words alone %q", query, got, with.Absent, without)
	}
	for _, query := range []string{"parseRoute", "Pool", "total_price", "frobnicateWidget", "shop/cart.py:3", "gave up on db:5432 after 7 attempts to reconnect"} {
		with, without := ranked(t, view, search.Query{Text: query}), ranked(t, plain, search.Query{Text: query})
		if with.UsedVectors || with.Sure != without.Sure || with.Absent != without.Absent || len(without.Hits) > 0 && labelsOfHits(with)[0] != labelsOfHits(without)[0] {
			t.Errorf("%q: %q, and by words alone %q", query, labelsOfHits(with), labelsOfHits(without))
		}
	}
	if ranking := ranked(t, view, search.Query{Text: "where is a captcha solved"}); !ranking.Absent {
		t.Errorf("found %q", labelsOfHits(ranking))
	}
}

func TestTheMultilingualModelFindsEnglishCode(t *testing.T) {
	view := embedded(t, embedtest.Real(t, "ibm-granite/granite-embedding-97m-multilingual-r2"), shopFiles(t))
	for _, query := range []string{"在哪里计算校验和", "チェックサムを計算する場所", "체크섬은 어디에서 계산합니까", "где вычисляется контрольная сумма"} {
		if ranking := ranked(t, view, search.Query{Text: query}); ranking.Absent || !slices.Contains(labelsOfHits(ranking)[:2], "calculate_checksum") {
			t.Errorf("%s: %q (absent: %v)", query, labelsOfHits(ranking), ranking.Absent)
		}
	}
}

func TestCodeThatHasNoVectorYetIsNotBuried(t *testing.T) {
	files := shopFiles(t)
	before := embedded(t, &embedtest.Scripted{}, files)
	for n := range 40 {
		files[fmt.Sprintf("new/filler%d.py", n)] = "def filler():\n    pass\n"
	}
	files["new/refund.py"] = "def refund_order(order):\n    \"\"\"Pay the price back.\"\"\"\n    order.pay(-order.price)\n"
	view := indexed(t, files)
	view.Vectors = before.Vectors
	if ranking := ranked(t, view, search.Query{Text: "where is the price of an order refunded"}); !ranking.UsedVectors || labelsOfHits(ranking)[0] != "refund_order" {
		t.Errorf("got %q", labelsOfHits(ranking))
	}
}

func TestScopeHoldsForWhatIsNearInMeaning(t *testing.T) {
	view := embedded(t, &embedtest.Scripted{}, shopFiles(t))
	hits := ranked(t, view, search.Query{Text: "redial after a failed attempt", Scope: index.Scope{"shop"}}).Hits
	if len(hits) == 0 || slices.ContainsFunc(hits, func(hit search.Hit) bool { return !(index.Scope{"shop"}).Contains(hit.Source.Path) }) {
		t.Errorf("got %v", hits)
	}
}
