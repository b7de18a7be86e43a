package finding_test

import (
	"strings"
	"testing"

	"isolate-ls/internal/finding"
	"isolate-ls/internal/index"
	"isolate-ls/internal/workspace/workspacetest"
)

type files = map[string]string

// viewOf keeps the files in buffers, which is quicker than a disk.
func viewOf(t *testing.T, content files) *index.View {
	t.Helper()
	snapshot, err := workspacetest.Open(t, t.TempDir()).Snapshot(t.Context(), content)
	if err != nil {
		t.Fatal(err)
	}
	view, err := index.Open("").View(t.Context(), snapshot, func(int, int) {})
	if err != nil {
		t.Fatal(err)
	}
	return view
}

// findingAt makes a finding of the definition around the first place that has quote.
func findingAt(t *testing.T, view *index.View, path, quote string) finding.Finding {
	t.Helper()
	source, err := view.Source(t.Context(), path)
	if err != nil {
		t.Fatal(err)
	}
	spans := finding.Locate(source.Document, quote)
	if len(spans) == 0 {
		t.Fatalf("%q is not in %s", quote, path)
	}
	return finding.New("question", source.Enclosing(spans[0]), spans[0])
}

// narrowed gives a finding the range of its quote, as a review does.
func narrowed(f finding.Finding) finding.Finding {
	f.Range, f.StartLine = f.QuoteAt, f.Document.Line(f.QuoteAt.Start)
	f.EndLine = f.StartLine + strings.Count(f.Quote, "\n")
	return f
}

func follow(t *testing.T, f finding.Finding, anchor finding.Anchor, view *index.View) finding.Finding {
	t.Helper()
	trail, err := anchor.Follow(t.Context(), view)
	if err != nil {
		t.Fatal(err)
	}
	trail.Place(anchor, &f)
	return f
}
