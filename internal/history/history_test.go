package history_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"isolate-ls/internal/git/gittest"
	"isolate-ls/internal/history"
	"isolate-ls/internal/index"
	"isolate-ls/internal/workspace/workspacetest"
)

type files = map[string]string

func function(name, factor string) string {
	return "func " + name + "(delay, limit int) int {\n\tif delay == 0 {\n\t\treturn firstDelay\n\t}\n" +
		"\tattempts++\n\tlog(\"waiting longer\", delay)\n\treturn min(delay*" + factor + ", limit)\n}\n"
}

const (
	header = "package net\n\n"
	other  = "\nfunc other() string {\n\treturn \"other\"\n}\n"
)

// logOf asks about the last definition of a name, or the whole file for "".
func logOf(t testing.TB, root, path, name string, limit int, exclude ...string) (*history.Log, error) {
	t.Helper()
	w := workspacetest.Open(t, root, exclude...)
	snapshot, err := w.Snapshot(t.Context(), nil)
	if err != nil {
		t.Fatal(err)
	}
	view, err := index.Open("").View(t.Context(), snapshot, nil)
	if err != nil {
		t.Fatal(err)
	}
	source, err := view.Source(t.Context(), path)
	if err != nil {
		t.Fatal(err)
	}
	of := history.WholeFile(source)
	if named := source.Named(name); name != "" {
		of = named[len(named)-1]
	}
	return history.NewReader(w).Log(t.Context(), history.Query{Of: of, In: snapshot, Limit: limit})
}

func expectLog(t *testing.T, root, path, name, want string, exclude ...string) *history.Log {
	t.Helper()
	log, err := logOf(t, root, path, name, 10, exclude...)
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, commit := range log.Commits {
		got = append(got, strings.TrimSpace(fmt.Sprint(commit.Subject, ": ", commit.Change, " ", commit.From)))
	}
	if got := strings.Join(append(got, string(log.End)), "; "); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
	return log
}

func TestADefinitionIsFollowedThroughMovesAndRenames(t *testing.T) {
	r := gittest.New(t, files{"net/dial.go": header + other})
	r.CommitAs("Back off", files{"net/dial.go": header + function("wait", "2") + other})
	r.CommitAs("Touch a neighbour", files{"net/dial.go": header + function("wait", "2") + other + "\nvar x = 1\n"})
	r.CommitAs("Triple", files{"net/dial.go": header + function("wait", "3") + other})
	r.CommitAs("Rename", files{"net/dial.go": header + function("backoff", "3") + other})
	r.CommitAs("Split", files{"net/dial.go": header + other, "net/retry.go": header + function("nextDelay", "4")})
	r.Git("mv", "net", "conn")
	r.CommitAs("Move the folder", nil)
	const older = "Split: moved net/dial.go backoff; Rename: renamed wait; Triple: edited; Back off: added; complete"
	log := expectLog(t, r.Root, "conn/retry.go", "nextDelay", "Move the folder: moved net/retry.go; "+older)
	if triple := log.Commits[3]; !strings.Contains(triple.Before.Text, "delay*2") || !strings.Contains(triple.After.Text, "delay*3") || log.Dirty {
		t.Errorf("got %+v", triple)
	}
	expectLog(t, r.Root, "conn/retry.go", "", "Move the folder: moved net/retry.go; Split: added; complete")
	if log, _ := logOf(t, r.Root, "conn/retry.go", "nextDelay", 2); len(log.Commits) != 2 || log.End != history.Limit {
		t.Errorf("a limit of 2 gives %+v", log)
	}

	r.Write(files{"conn/retry.go": header, "conn/new.go": header + function("nextDelay", "5") + "\nfunc fresh() {}\n"})
	if log := expectLog(t, r.Root, "conn/new.go", "nextDelay", "Move the folder: moved net/retry.go; "+older); !log.Dirty {
		t.Error("an uncommitted move is not said")
	}
	expectLog(t, r.Root, "conn/new.go", "fresh", "uncommitted")
}

func TestACopyOrALikeGetterIsNoOrigin(t *testing.T) {
	r := gittest.New(t, files{"a.go": header + function("wait", "2") + "\nfunc (p *Pool) Size() int { return p.size }\n"})
	r.CommitAs("Copy", files{"a.go": header + function("wait", "2") + "\nfunc (p *Pool) Idle() int { return p.idle }\n", "b.go": header + function("pause", "2")})
	expectLog(t, r.Root, "b.go", "pause", "Copy: added; complete")
	expectLog(t, r.Root, "a.go", "Idle", "Copy: added; complete")
}

func TestAnExtractedDefinitionKeepsTheCommitsToItsLines(t *testing.T) {
	part := func(factor string) string {
		return "\tif delay == 0 || attempts == 0 {\n\t\tdelay = firstDelay + jitter(firstDelay)\n\t}\n" +
			"\tlog(\"waiting longer before the next try\", delay, attempts)\n\tdelay = min(delay*" + factor + ", limit)\n"
	}
	dial := func(port, rest string) string {
		return header + "func dial() {\n\taddress := resolve(host, " + port + ")\n" + strings.Repeat("\tconnect(address, options, deadline, trace)\n", 9) + rest + "}\n"
	}
	r := gittest.New(t, files{"a.go": dial("80", "")})
	r.CommitAs("Back off", files{"a.go": dial("80", part("2"))})
	r.CommitAs("Change the port", files{"a.go": dial("443", part("2"))})
	r.CommitAs("Triple", files{"a.go": dial("443", part("3"))})
	r.CommitAs("Extract", files{"a.go": dial("443", "\twait()\n"), "b.go": header + "func wait() {\n" + part("3") + "}\n"})
	expectLog(t, r.Root, "b.go", "wait", "Extract: extracted a.go dial; Triple: edited; Back off: added; complete")
}

func TestOverloadsHaveHistoriesOfTheirOwn(t *testing.T) {
	class := func(methods ...string) files {
		return files{"A.java": "class A {\n" + strings.Join(methods, "\n") + "\n}\n"}
	}
	r := gittest.New(t, class("  int get(int a) { return a; }"))
	r.CommitAs("Overload", class("  int get(int a) { return a; }", "  int get(long a) { return a; }"))
	r.CommitAs("Edit the first", class("  int get(int a) { return a + 1; }", "  int get(long a) { return a; }"))
	expectLog(t, r.Root, "A.java", "get", "Overload: added; complete")
}

func TestLinesTakenOffAnEndAreAChange(t *testing.T) {
	r := gittest.New(t, files{"a.py": "@cached\ndef load():\n    read()\n    close()\n"})
	r.CommitAs("Keep it open", files{"a.py": "@cached\ndef load():\n    read()\n"})
	r.CommitAs("Stop caching", files{"a.py": "def load():\n    read()\n"})
	expectLog(t, r.Root, "a.py", "load", "Stop caching: edited; Keep it open: edited; A change: added; complete")
}

func TestAChangeOfEncodingOrLineEndsIsNoChange(t *testing.T) {
	wide := "\xff\xfe" + strings.Join(strings.Split(header+function("wait", "2"), ""), "\x00") + "\x00"
	r := gittest.New(t, files{"a.go": wide})
	r.CommitAs("Save it on Windows", files{"a.go": "\xef\xbb\xbf" + strings.ReplaceAll(header+function("wait", "2"), "\n", "\r\n")})
	r.CommitAs("Triple", files{"a.go": header + function("wait", "3")})
	expectLog(t, r.Root, "a.go", "wait", "Triple: edited; A change: added; complete")
}

func TestAMergedBranchCountsOnce(t *testing.T) {
	const gap = "\n// 1\n// 2\n// 3\n// 4\n"
	r := gittest.New(t, files{"a.go": header + function("wait", "2") + gap + other})
	r.Git("checkout", "--quiet", "-b", "side")
	r.CommitAs("Triple", files{"a.go": header + function("wait", "3") + gap + other})
	r.Git("checkout", "--quiet", "main")
	r.CommitAs("Elsewhere", files{"a.go": header + function("wait", "2") + gap + other + "\nvar x = 1\n"})
	r.Git("merge", "--quiet", "--no-edit", "side")
	expectLog(t, r.Root, "a.go", "wait", "Triple: edited; A change: added; complete")
}

func TestOldTextPassesTheGate(t *testing.T) {
	token := "ghp_" + strings.Repeat("a1B2c3", 6)
	r := gittest.New(t, files{"private/a.go": header + function("wait", "2") + "\n// hidden\n"})
	r.Git("rm", "--quiet", "private/a.go")
	r.CommitAs("Publish", files{"a.go": header + function("wait", `key("`+token+`")`)})
	r.CommitAs("Remove "+token+"\n\nIt was "+token, files{"a.go": header + function("wait", "2")})
	log, err := logOf(t, r.Root, "a.go", "wait", 10, "private/")
	if got := fmt.Sprintf("%+v", log); err != nil || len(log.Commits) != 2 || strings.Contains(got, token[4:]) || strings.Contains(got, "private") {
		t.Errorf("got %s, %v", got, err)
	}
}

func TestAMissingHistoryIsSaid(t *testing.T) {
	r := gittest.New(t, files{"a.go": header + function("wait", "2")})
	r.CommitAs("Triple", files{"a.go": header + function("wait", "3")})
	r.CommitAs("Quadruple", files{"a.go": header + function("wait", "4")})
	shallow := t.TempDir()
	r.Git("clone", "--quiet", "--depth=2", "--no-local", ".", shallow)
	expectLog(t, shallow, "a.go", "wait", "Quadruple: edited; Triple: oldest; shallow")

	partial := t.TempDir()
	r.Git("config", "uploadpack.allowFilter", "true")
	r.Git("clone", "--quiet", "--filter=blob:none", "--no-local", ".", partial)
	expectLog(t, partial, "a.go", "wait", "partial")

	empty := gittest.New(t, nil)
	empty.Write(files{"a.go": header + other})
	expectLog(t, empty.Root, "a.go", "other", "uncommitted")

	_, err := logOf(t, workspacetest.Write(t, files{"a.go": header + other}), "a.go", "other", 10)
	if !errors.Is(err, history.ErrUnavailable) || !strings.Contains(err.Error(), "not in a git repository") {
		t.Errorf("got %v", err)
	}
	t.Setenv("PATH", t.TempDir())
	if _, err := logOf(t, r.Root, "a.go", "wait", 10); !errors.Is(err, history.ErrUnavailable) || !strings.Contains(err.Error(), "git is not installed") {
		t.Errorf("got %v", err)
	}
}

func TestAWorkspaceBelowTheTopOfItsRepository(t *testing.T) {
	r := gittest.New(t, files{"app/[a].go": header + function("wait", "2")})
	r.Git("mv", "app/[a].go", "app/b c.go")
	r.CommitAs("Move", nil)
	expectLog(t, r.Root+"/app", "b c.go", "wait", "Move: moved [a].go; A change: added; complete")
}
