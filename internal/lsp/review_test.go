package lsp

import (
	"os/exec"
	"slices"
	"strings"
	"testing"

	"go.lsp.dev/jsonrpc2"

	"isolate-ls/internal/model/modeltest"
	"isolate-ls/internal/redact"
	"isolate-ls/internal/workspace/workspacetest"
)

// faulting is a model whose reviewers and refuters all report one fault in retry.go.
func faulting(t *testing.T, quote, severity, replacement string) *modeltest.Server {
	t.Helper()
	return modeltest.NewServer(t, modeltest.Turns(modeltest.Calls(modeltest.Call("report", object{
		"answer": "One fault.",
		"findings": []object{{
			"path": "retry.go", "quote": quote, "why": "A zero delay never grows.", "severity": severity, "replacement": replacement,
		}},
	}))))
}

const (
	faultyLine = "return min(delay*2, 60)"
	mendedLine = "delay = max(delay, 1)\n\treturn min(delay*2, 60)"
)

type textEdit struct {
	Range   span
	NewText string
}

func (e *editor) quickFixes(address string, at span) (edits []textEdit) {
	e.t.Helper()
	var actions []struct {
		Edit struct{ Changes map[string][]textEdit }
	}
	e.call("textDocument/codeAction", actionParams(address, at, object{"only": []string{"quickfix"}}), &actions)
	for _, action := range actions {
		edits = append(edits, action.Edit.Changes[address]...)
	}
	return edits
}

func sentToModel(model *modeltest.Server) string {
	var sent strings.Builder
	for _, request := range model.Requests() {
		sent.WriteString(request.Messages[0].Text)
	}
	return sent.String()
}

func TestReviewMarksTheQuotedLinesBySeverity(t *testing.T) {
	for severity, want := range map[string]int{"high": 1, "medium": 2, "low": 3} {
		root := project(t)
		e := start(t, withModel(faulting(t, faultyLine, severity, mendedLine), root))
		address := fileURI(root, "retry.go")
		e.open(address, retrySource)
		e.pick(address, cursor(0, 0), "Review this module")
		e.wantMarker(address, "Hypothesis: A zero delay never grows.", 4)
		if got := e.only(address).Severity; got != want {
			t.Errorf("%s has the severity %d, want %d", severity, got, want)
		}
		e.expect(1, "window/showMessageRequest", "1 finding", "Go to nextDelay")
		e.expect(0, "window/showDocument")
	}
}

func TestQuickFixIsOfferedOnlyForUnchangedCode(t *testing.T) {
	root := project(t)
	e := start(t, withModel(faulting(t, faultyLine, "high", mendedLine), root))
	address := fileURI(root, "retry.go")
	e.open(address, strings.ReplaceAll(retrySource, "\n", "\r\n"))
	e.run("isolate.review", object{"uri": address})
	e.settle()
	e.edit(address, cursor(0, 0), "// moved\r\n")
	e.settle()
	want := textEdit{span{position{5, 1}, position{5, 24}}, strings.ReplaceAll(mendedLine, "\n", "\r\n")}
	if got := e.quickFixes(address, cursor(5, 0)); !slices.Equal(got, []textEdit{want}) {
		t.Errorf("got %+v, want %+v", got, want)
	}

	e.server.markers.publishing.Lock() // the markers lag behind this edit
	e.edit(address, cursor(5, 22), "0")
	got := e.quickFixes(address, cursor(5, 0))
	e.server.markers.publishing.Unlock()
	e.wantMarker(address, "Stale:", 5)
	if got = append(got, e.quickFixes(address, cursor(5, 0))...); len(got) > 0 {
		t.Errorf("changed code has the fix %+v", got)
	}
}

func TestQuickFixNeverWritesAMaskOverASecret(t *testing.T) {
	source := "package app\n\nfunc dial() {\n\tconnect(\"ghp_" + strings.Repeat("aB3x9", 7) + "k\", 0)\n}\n"
	root := workspacetest.Write(t, map[string]string{"retry.go": source})
	address := fileURI(root, "retry.go")
	masked := strings.TrimSpace(strings.Split(redact.Text(source), "\n")[3])
	e := start(t, withModel(faulting(t, masked, "high", strings.Replace(masked, ", 0", ", 1", 1)), root))
	e.open(address, source)
	e.run("isolate.review", object{"uri": address})
	e.wantMarker(address, "Hypothesis:", 3)
	if got := e.quickFixes(address, cursor(3, 0)); len(got) > 0 {
		t.Errorf("got %+v", got)
	}
}

func TestReviewOfASelectionNamesItsLines(t *testing.T) {
	root, model := project(t), faulting(t, faultyLine, "high", mendedLine)
	e := start(t, withModel(model, root))
	address := fileURI(root, "retry.go")
	e.open(address, retrySource+"\nfunc unselected() { neverSent() }\n")
	e.pick(address, span{position{3, 0}, position{6, 0}}, "Review this selection")
	e.expect(1, "$/progress", "Reviewing retry.go:4-6")
	if sent := sentToModel(model); !strings.Contains(sent, faultyLine) || strings.Contains(sent, "neverSent") {
		t.Errorf("the model got:\n%s", sent)
	}
}

func TestReviewOfMyChangesSeesUnsavedEdits(t *testing.T) {
	root, model := project(t), faulting(t, "return min(delay*2, 0)", "high", faultyLine)
	for _, arguments := range [][]string{{"init"}, {"add", "."}, {"-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "-m", "Start"}} {
		git := exec.Command("git", arguments...)
		git.Dir, git.Env = root, []string{"HOME=" + t.TempDir(), "GIT_CONFIG_NOSYSTEM=1"}
		if output, err := git.CombinedOutput(); err != nil {
			t.Fatalf("git %s: %v\n%s", arguments, err, output)
		}
	}
	e := start(t, withModel(model, root))
	address := fileURI(root, "retry.go")
	e.open(address, retrySource)
	e.run("isolate.reviewChanges")
	e.expect(1, "window/showMessage", "empty")

	e.edit(address, span{position{4, 21}, position{4, 23}}, "0")
	e.pick(address, cursor(0, 0), "Review my changes")
	e.wantMarker(address, "Hypothesis:", 4)
	wantError(t, e.try("isolate/review", object{"diff": "no-such-branch"}, nil), jsonrpc2.InvalidParams, "no-such-branch")
}

func TestFindAndReviewLeaveEachOtherAlone(t *testing.T) {
	root := project(t)
	model := holdModel(t, modeltest.Turns(modeltest.Calls(modeltest.Call("report", object{
		"answer": "One fault.", "findings": []object{{"path": "retry.go", "quote": faultyLine, "why": "Never grows.", "severity": "high"}},
	}))))
	e := start(t, withModel(model.Server, root))
	e.run("isolate.review", object{"uri": fileURI(root, "retry.go")})
	<-model.asked
	e.find(object{"query": "flushQueue", "top": 1})
	model.letGo()
	e.wantMarker(fileURI(root, "retry.go"), "Hypothesis: Never grows.", 4)
	e.wantMarker(fileURI(root, "queue.go"), "Hypothesis: flushQueue", 2)
}

func TestReviewWithNoModelSaysThatNoneWasMade(t *testing.T) {
	root := project(t)
	e := start(t, setup{folders: []string{root}})
	wantError(t, e.try("workspace/executeCommand", object{"command": "isolate.review"}, nil), jsonrpc2.InvalidParams, "nothing to review")
	e.run("isolate.review", object{"uri": fileURI(root, "retry.go")})
	e.expect(1, "window/showMessage", "No review was made")
}

func TestAFaultsSecondPlaceIsRelatedInformationAndOutlastsAnEdit(t *testing.T) {
	root := workspacetest.Write(t, map[string]string{"retry.go": retrySource, "dial.go": "package app\n\nvar first = nextDelay(0)\n"})
	e := start(t, withModel(modeltest.NewServer(t, modeltest.Turns(modeltest.Calls(modeltest.Call("report", object{"findings": []object{{
		"path": "retry.go", "quote": faultyLine, "why": "A zero delay never grows.", "related": object{"path": "dial.go", "quote": "nextDelay(0)"},
	}}})))), root))
	address := fileURI(root, "retry.go")
	e.open(address, retrySource)
	e.run("isolate.review", object{"uri": address})
	e.wantMarker(address, "Hypothesis:", 4)
	e.edit(address, cursor(0, 0), "// moved\n")
	e.wantMarker(address, "Hypothesis:", 5)
	related := e.only(address).RelatedInformation
	if len(related) != 1 || related[0].Message != "Related: nextDelay(0)" || related[0].Location.URI != fileURI(root, "dial.go") {
		t.Errorf("related = %+v", related)
	}
}
