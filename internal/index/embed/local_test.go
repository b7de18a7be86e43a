//go:build unix

package embed

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"isolate-ls/internal/index/embed/bundle"
)

func TestATruncatedModelIsNotRead(t *testing.T) {
	path := filepath.Join(t.TempDir(), "model")
	if err := (bundle.Builder{}).Save(path); err != nil {
		t.Fatal(err)
	}
	opened, err := bundle.Open(path)
	if err != nil || os.Truncate(path, 0) != nil {
		t.Fatal("cannot open and truncate the model:", err)
	}
	if _, err := (&local{bundle: opened}).Embed(t.Context(), []Text{{Text: "retry"}}); err == nil || !strings.Contains(err.Error(), "damaged") {
		t.Errorf("got %v", err)
	}
}
