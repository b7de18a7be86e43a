package change

import (
	"strings"
	"testing"
	"unicode/utf16"

	"isolate-ls/internal/workspace/workspacetest"
)

func fromPatch(t *testing.T, root, patch string, exclude ...string) string {
	t.Helper()
	return summary(FromPatch(t.Context(), workspacetest.Open(t, root, exclude...), patch, Request{InScope: everything}))
}

func asUTF16(text string) string {
	raw := []byte{0xff, 0xfe}
	for _, unit := range utf16.Encode([]rune(text)) {
		raw = append(raw, byte(unit), byte(unit>>8))
	}
	return string(raw)
}

func TestPatchGivesTheSameChangeAppliedOrNot(t *testing.T) {
	r, want := awkward(t)
	r.Git("commit", "--quiet", "--message", "All kinds")
	plain := r.Git("diff", "HEAD^!")
	patches := map[string]string{
		"git diff": plain, "mail": r.Git("format-patch", "--stdout", "-1"), "no prefix": r.Git("diff", "--no-prefix", "HEAD^!"),
		"Windows": asUTF16(strings.ReplaceAll(strings.ReplaceAll(plain, "\r\n", "\n"), "\n", "\r\n")),
	}
	for _, tree := range []string{"main", "main~"} {
		r.Git("checkout", "--quiet", "--force", tree)
		before := state(t, r.Root)
		for name, patch := range patches {
			expect(t, name+" on "+tree, fromPatch(t, r.Root, patch), want)
		}
		expect(t, "the files", state(t, r.Root), before)
	}
}

func TestPatchForms(t *testing.T) {
	root := workspacetest.Write(t, files{"src/a.txt": "one\ntwo\n\nfour\n"})
	const header = "--- a/src/a.txt\n+++ b/src/a.txt\n"
	for name, c := range map[string]struct{ patch, want string }{
		"diff -u":            {"--- src/a.txt.orig\tThu Jan  1 00:00:00 1970\n+++ src/a.txt\tThu Jan  1 00:00:01 1970\n@@ -1 +1 @@\n-one\n+1\n", "src/a.txt @1-1+1"},
		"diff -ru":           {"diff -ru old/src/a.txt new/src/a.txt\n--- old/src/a.txt\n+++ new/src/a.txt\n@@ -2 +2 @@\n-2\n+two\n", "src/a.txt @2-1+1"},
		"lines have shifted": {header + "@@ -40,3 +40,3 @@\n two\n\n-four\n+4\n", "src/a.txt @4-1+1"},
		"applied at the end": {header + "@@ -2,2 +2,3 @@\n two\n \n+four\n", "src/a.txt @4-0+1"},
		"pending at the end": {header + "@@ -2,3 +2,2 @@\n two\n \n-four\n", "src/a.txt @4-1+0"},
		"a series":           {header + "@@ -1 +1 @@\n-one\n+1\n" + header + "@@ -1,2 +1,2 @@\n 1\n-two\n+2\n", "src/a.txt @1-2+2"},
		"a copy":             {"diff --git a/src/a.txt b/b.txt\nsimilarity index 100%\ncopy from src/a.txt\ncopy to b.txt\n", "new b.txt @1-0+4"},
		"blanks after it":    {header + "@@ -1 +1 @@\n-one\n+1\n   \n", "src/a.txt @1-1+1"},
		"nothing":            {" \n", ""},

		"prose":        {"Please review this.\n", "error: the text is not a diff"},
		"binary":       {"\x00\x01\x02", "error: the patch is binary data"},
		"too large":    {strings.Repeat("x", MaxBytes+1), "error: the diff is over the limit of 32 MiB"},
		"bad header":   {header + "@@ nonsense\n", "error: the text is not a well-formed unified diff"},
		"no hunks":     {header, "error: the text is not a"},
		"other text":   {header + "@@ -1 +1 @@\n-uno\n+1\n", "error: the patch does not fit the tree, applied or not: src/a.txt: the hunk at line 1 does not match"},
		"other file":   {"--- a/b.txt\n+++ b/b.txt\n@@ -1 +1 @@\n-one\n+1\n", "error: the patch does not fit the tree, applied or not: there is no file b.txt"},
		"cut short":    {header + "@@ -1,3 +1,3 @@\n-one\n+1\n", "error: the patch does not fit the tree, applied or not: src/a.txt: the hunk at line 1 does not have the lines"},
		"counts wrong": {header + "@@ -1 +1 @@\n-one\n+1\n+unseen\n", "error: the patch does not fit the tree, applied or not: src/a.txt: the hunk at line 1 does not have the lines"},
		"outside":      {"--- /dev/null\n+++ b/../x.txt\n@@ -0,0 +1 @@\n+x\n", "error: the patch does not fit the tree: ../x.txt is outside the root"},
	} {
		got := fromPatch(t, root, c.patch)
		if got != c.want && (!strings.HasPrefix(c.want, "error") || !strings.HasPrefix(got, c.want)) {
			t.Errorf("%s: %q, want %q", name, got, c.want)
		}
	}
}

func FuzzPatch(f *testing.F) {
	f.Add("diff --git a/a b/a\nindex 1..2 100644\n--- a/a\n+++ b/a\n@@ -1,2 +1,2 @@\n a\n-b\n+c\n\\ No newline at end of file\n")
	f.Add("diff --git \"a/\\303\" b/b\nrename from a\nrename to b\n")
	f.Add("--- a\n+++ /dev/null\n@@ -1,2 +0,0 @@\n-a\n-b\nOnly in x: y\n")
	w := workspacetest.Open(f, workspacetest.Write(f, files{"a": "a\nb\n"}))
	f.Fuzz(func(t *testing.T, patch string) {
		c, err := FromPatch(t.Context(), w, patch, Request{InScope: everything})
		if err != nil {
			return
		}
		for _, file := range c.Files {
			for _, e := range file.Edits {
				if e.Added > 0 && e.NewStart+e.Added-1 > file.New.LineCount() || e.Removed > 0 && e.OldStart+e.Removed-1 > file.Old.LineCount() {
					t.Errorf("%+v lies outside %s", e, file.Path())
				}
			}
		}
	})
}
