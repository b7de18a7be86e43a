package main

import (
	"errors"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"isolate-ls/internal/index/embed/embedtest"
	"isolate-ls/internal/result"
)

func TestAnEndpointServesSearchByMeaning(t *testing.T) {
	s := poolShell(t)
	scripted := &embedtest.Scripted{Synonyms: map[string]string{"zzz": "redial"}}
	s.variables["ISOLATE_EMBEDDING_MODEL"], s.variables["ISOLATE_BASE_URL"] = "custom/words", scripted.Serve(t)
	if _, stderr := s.run(1, "--query", "zzz"); len(scripted.Take()) > 0 || !strings.Contains(stderr, "index --semantic") {
		t.Errorf("before any vectors: %q", stderr)
	}
	res := s.result(0, "--query", "zzz", "--semantic")
	if got := res.Receipt.Semantic; got == nil || *got != (result.Semantic{Model: "custom/words", Covered: got.Total, Total: got.Total}) || res.Findings[0].Symbol != "Pool.redial" {
		t.Errorf("with --semantic: %+v", res)
	}
	scripted.Take()
	if stdout, _ := s.run(0, "index", "--semantic"); !strings.Contains(stdout, "source files, by custom/words") || len(scripted.Take()) > 0 {
		t.Errorf("index printed %q", stdout)
	}
	if s.result(0, "--query", "Pool.redial"); len(scripted.Take()) > 0 {
		t.Error("a name was sent to the endpoint")
	}

	scripted.Before = func(int) error { return errors.New("out of order") }
	if stdout, stderr := s.run(0, "--query", "redial the pool"); strings.Contains(stdout, "with vectors") || !strings.Contains(stderr, "out of order") {
		t.Errorf("with a failing endpoint: %q, %q", stdout, stderr)
	}
	s.variables["ISOLATE_EMBEDDING_MODEL"] = "off"
	if res := s.result(1, "--query", "zzz"); res.Receipt.Semantic != nil {
		t.Errorf("when off: %+v", res)
	}
}

func TestOnlyTheUserStartsADownloadAndWordsOutliveItsFailure(t *testing.T) {
	requests := 0
	hub := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		requests++
		w.WriteHeader(http.StatusServiceUnavailable)
	}))
	defer hub.Close()
	s := newShell(t, map[string]string{"a.go": "package a\n\nfunc redialPool() {}\n", ".isolate.toml": `embedding_model = "some/model"`})
	s.variables["HF_ENDPOINT"] = hub.URL
	s.run(0, "index")
	s.run(0, "doctor")
	if _, stderr := s.run(0, "--query", "redial the pool"); requests > 0 || !strings.Contains(stderr, "embedding_model") {
		t.Errorf("%d requests unasked, and %q", requests, stderr)
	}
	if _, stderr := s.run(0, "--query", "redial the pool", "--semantic"); !strings.Contains(stderr, "ibm-granite") || !strings.Contains(stderr, "answered 503") {
		t.Errorf("a query said %q", stderr)
	}
	if _, stderr := s.run(2, "index", "--semantic"); !strings.Contains(stderr, "answered 503") {
		t.Errorf("index said %q", stderr)
	}
}
