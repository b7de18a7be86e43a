package tools_test

import (
	"fmt"
	"strings"
	"testing"

	"isolate-ls/internal/git/gittest"
	"isolate-ls/internal/history"
	"isolate-ls/internal/index"
	"isolate-ls/internal/subagent/tools"
	"isolate-ls/internal/workspace/workspacetest"
)

// expect looks for each part in text, or for its absence if it starts with "!".
func expect(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if part, unwanted := strings.CutPrefix(part, "!"); strings.Contains(text, part) == unwanted {
			t.Errorf("having %q should be %t of:\n%s", part, !unwanted, text)
		}
	}
}

func TestHistoryShowsMessagesAndChanges(t *testing.T) {
	code := func(body string) string {
		return "package net\n\nfunc wait(delay int) int {\n\treturn " + body + "\n}\n"
	}
	r := gittest.New(t, map[string]string{"old/pool.go": code(`sign("` + key + `")`)})
	r.CommitAs("Double the wait\n\nServers fell over.\n"+strings.Repeat("And more on that.\n", 60)+"The end.\n\nSigned-off-by: A <a@example.invalid>", map[string]string{"old/pool.go": code("delay * 2")})
	doubled := r.Git("rev-parse", "HEAD")[:8]
	r.Git("mv", "old", "net")
	r.CommitAs("Move", nil)
	w := workspacetest.Open(t, r.Root)
	snapshot, err := w.Snapshot(t.Context(), nil)
	if err != nil {
		t.Fatal(err)
	}
	view, err := index.Open("").View(t.Context(), snapshot, nil)
	if err != nil {
		t.Fatal(err)
	}
	b := &tools.Box{View: view, History: history.NewReader(w)}
	const listing = `history {"path":"net/pool.go","symbol":"wait"}`
	expect(t, use(t, b, listing), "(moved from old/pool.go) Move\n", "(edited) Double the wait\n Servers fell over.", " +return delay * 2", "(added)", "!"+key[6:], "![cut")
	b.MaxBytes = 1200
	expect(t, use(t, b, listing), "Servers fell over.", "!The end.", "give that commit", "(added)")
	b.MaxBytes = 2000
	expect(t, use(t, b, fmt.Sprintf(`history {"path":"net/pool.go","symbol":"wait","commit":%q}`, doubled)), "The end.", " +\treturn delay * 2", "!Move", "!@", "!"+key[6:])
	expect(t, use(t, b, `history {"path":"net/pool.go","commit":"--all"}`), "Error: no commit")
	b.Scope = index.Scope{"net"}
	expect(t, use(t, b, listing), "!old/pool.go", "!Servers")
}

func TestAReviewReadsTheSideBeforeTheChange(t *testing.T) {
	b := box(t)
	const call = `read {"path":"net/pool.go","symbol":"Dial","before":true}`
	expect(t, use(t, b, call), "Error: no change is under review")
	old, err := boxOf(t, map[string]string{"net/pool.go": "package net\n\nfunc Dial() { login(\"" + key + "\") }\n"}).Open(t.Context(), "net/pool.go")
	if err != nil {
		t.Fatal(err)
	}
	b.Before = map[string]*index.Source{"net/pool.go": old, "app/main.go": nil}
	expect(t, use(t, b, call), "3| func Dial() { login(", "!delay", "!"+key[6:])
	expect(t, use(t, b, `read {"path":"app/main.go","before":true}`), "is new in this change")
	expect(t, use(t, b, `read {"path":"guide.md","before":true}`), "as it is now", "# Guide")
	expect(t, fmt.Sprintf("%s", tools.ReviewDeclarations()), `"before"`)
	expect(t, fmt.Sprintf("%s", tools.Declarations()), `!"before"`)
}
