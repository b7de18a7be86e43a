package hub

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

var (
	content = strings.Repeat("weights ", 10_000)
	weights = File{"w", int64(len(content)), fmt.Sprintf("%x", sha256.Sum256([]byte(content)))}
	repo    = Repo{"a/b", strings.Repeat("c", 40), []File{weights}}
)

func serve(t *testing.T, handler http.HandlerFunc) Client {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return Client{Endpoint: server.URL}
}

func whole(w http.ResponseWriter, r *http.Request) {
	http.ServeContent(w, r, "", time.Time{}, strings.NewReader(content))
}

func half(w http.ResponseWriter) {
	w.Header().Set("Content-Length", fmt.Sprint(len(content)))
	_, _ = w.Write([]byte(content[:len(content)/2]))
	_ = http.NewResponseController(w).Flush()
}

func wantWhole(t *testing.T, client Client, dir string) {
	t.Helper()
	var shown int64
	err := client.Download(t.Context(), repo, dir, func(done, _ int64) { shown = done })
	if got, _ := os.ReadFile(filepath.Join(dir, "w")); err != nil || string(got) != content || shown != weights.Size {
		t.Errorf("%d bytes, %d shown, error %v", len(got), shown, err)
	}
}

func TestABrokenDownloadGoesOn(t *testing.T) {
	for name, rest := range map[string]http.HandlerFunc{
		"from where it stopped":      whole,
		"on a server with no ranges": func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write([]byte(content)) },
	} {
		t.Run(name, func(t *testing.T) {
			var ranges []string
			wantWhole(t, serve(t, func(w http.ResponseWriter, r *http.Request) {
				if ranges = append(ranges, r.Header.Get("Range")); len(ranges) == 1 {
					half(w)
				} else {
					rest(w, r)
				}
			}), t.TempDir())
			if !slices.Equal(ranges, []string{"", "bytes=40000-"}) {
				t.Errorf("asked for %q", ranges)
			}
		})
	}
}

func TestACancelledDownloadIsResumedByTheNext(t *testing.T) {
	dir := t.TempDir()
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	stalling := serve(t, func(w http.ResponseWriter, r *http.Request) { half(w); <-r.Context().Done() })
	if err := stalling.Download(ctx, repo, dir, func(int64, int64) { cancel() }); !errors.Is(err, context.Canceled) {
		t.Fatal(err)
	}
	wantWhole(t, serve(t, func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Range") == "" {
			t.Error("it started afresh")
		}
		whole(w, r)
	}), dir)
}

func TestAFailureNamesItsCauseAndKeepsNothingBad(t *testing.T) {
	for want, handler := range map[string]http.HandlerFunc{
		"its SHA-256 is":        func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write([]byte(strings.ToUpper(content))) },
		"it has 14 bytes":       func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write([]byte("<h1>Login</h1>")) },
		"no such model or file": http.NotFound,
		"403 Forbidden":         func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusForbidden) },
	} {
		dir := t.TempDir()
		if err := serve(t, handler).Download(t.Context(), repo, dir, func(int64, int64) {}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
		if left, _ := filepath.Glob(filepath.Join(dir, "w*")); len(left) > 0 {
			t.Errorf("%s: left %q", want, left)
		}
		wantWhole(t, serve(t, whole), dir)
	}
}

func TestDescribeReadsTheRedirectToTheStore(t *testing.T) {
	store := serve(t, whole)
	client := serve(t, func(w http.ResponseWriter, r *http.Request) {
		if !strings.HasSuffix(r.URL.Path, "/w") {
			http.NotFound(w, r)
			return
		}
		w.Header().Set("X-Repo-Commit", repo.Commit)
		w.Header().Set("X-Linked-Etag", `"`+weights.SHA256+`"`)
		w.Header().Set("X-Linked-Size", fmt.Sprint(weights.Size))
		http.Redirect(w, r, store.Endpoint, http.StatusFound)
	})
	got, err := client.Describe(t.Context(), repo.Name, []string{"optional", "w"}, func(file string) bool { return file == "w" })
	if err != nil || got.Commit != repo.Commit || !slices.Equal(got.Files, repo.Files) {
		t.Errorf("got %+v, %v", got, err)
	}
	wantWhole(t, client, t.TempDir())
}
