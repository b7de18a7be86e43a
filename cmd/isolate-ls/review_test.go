package main

import (
	"fmt"
	"net/http"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"isolate-ls/internal/finding"
	"isolate-ls/internal/model/modeltest"
	"isolate-ls/internal/result"
)

func TestReviewLocatesAFindingAndHasItChallenged(t *testing.T) {
	r := newReviewRig(t)
	server := r.always(offByOne())
	res := r.review(1, "--diff", "HEAD")
	f := res.Findings[0]
	got := fmt.Sprint(res.Status, len(res.Findings), f.Path, f.StartLine, f.EndLine, f.Symbol, f.Severity, f.State, f.Challenge, f.Check, *f.Replacement)
	if want := fmt.Sprint(result.Found, 1, "sum.go", 4, 4, "Sum", finding.High, finding.Hypothesis, finding.Held, "Call Sum(nil).", "for i := range values {"); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	requests := server.Requests()
	if len(requests) != 2 || isRefuter(requests[0]) || !isRefuter(requests[1]) || len(requests[1].Messages) != 1 {
		t.Fatalf("a small change takes one pass and one fresh refuter, not %d requests", len(requests))
	}
	r.contains(requests[0].Messages[0].Text, "+4| \t"+faultyFor, "mean.go Mean")
	r.contains(fmt.Sprint(res.Receipt.Sent), "[mean.go sum.go]")

	text, _ := r.run(1, "review", "--diff", "HEAD")
	r.contains(text, "Reviewed 2 lines of 1 file: 1 finding.", "sum.go:4  Sum  high severity · hypothesis · "+f.ID, "+ for i := range values {")
	lines, _ := r.run(1, "review", "--diff", "HEAD", "--format", "vimgrep")
	r.contains(lines, "sum.go:4:2:high: Reads past the end. [hypothesis "+f.ID+"]\n")
}

func TestReviewPerspectivesRunSideBySideAndMerge(t *testing.T) {
	r := newReviewRig(t)
	var arrived sync.WaitGroup
	arrived.Add(3)
	server := r.script(func(request modeltest.Request) modeltest.Reply {
		claim := offByOne()
		if isRefuter(request) {
			return judging()
		}
		arrived.Done()
		arrived.Wait()
		if strings.Contains(request.Messages[0].Text, "for security") {
			claim = reviewClaim{"path": "sum.go", "quote": "+4| i <= len(values)", "why": "Lets a caller crash it.", "severity": "low"}
		}
		return reporting(claim)
	})
	res := r.review(1, "--diff", "HEAD", "--perspective", "correctness,security,contracts")
	if len(res.Findings) != 1 || res.Review.Merged != 2 || res.Findings[0].Severity != finding.High || res.Receipt.Dropped != 0 || len(server.Requests()) != 4 {
		t.Errorf("%d requests: %+v", len(server.Requests()), res)
	}
	r.contains(res.Receipt.Reason, "3 passes for correctness, security, contracts")
	for _, request := range server.Requests()[:3] {
		if len(request.Messages) != 1 || strings.Count(request.Messages[0].Text, "Goal:") != 1 {
			t.Errorf("a pass saw more than its brief: %v", request.Messages)
		}
	}
}

func TestReviewKeepsTheContractAndTheThreshold(t *testing.T) {
	r := newReviewRig(t)
	long := strings.Repeat("word ", 50)
	r.always(reviewClaim{"path": "sum.go", "quote": "return total", "why": long, "severity": "low"},
		reviewClaim{"path": "sum.go", "quote": faultyFor, "why": long, "check": long, "severity": "medium"})
	res := r.review(1, "sum.go", "--top", "1", "--max-words", "20")
	if f := res.Findings[0]; len(res.Findings) != 1 || f.Severity != finding.Medium || len(strings.Fields(f.Why+" "+f.Check)) > 20 {
		t.Errorf("%+v", res.Findings)
	}
	r.contains(res.Answer, "1 finding beyond top")
	r.review(0, "sum.go", "--fail-on", "high")
	r.review(0, "sum.go", "--fail-on", "none")
	r.review(1, "sum.go", "--fail-on", "low")
}

func TestReviewOffersOnlyAReplacementThatIsSafeToApply(t *testing.T) {
	r := newReviewRig(t)
	r.Write(map[string]string{"key.go": "package calc\n\nvar password = \"hunter2hunter2\"\n\nfunc Twice() {\n\tstep()\n\tstep()\n}\n"})
	for name, claim := range map[string]reviewClaim{
		"masked":    {"path": "key.go", "quote": `var password = "***"`, "replacement": `const password = "***"`},
		"ambiguous": {"path": "key.go", "quote": "step()", "replacement": "leap()"},
		"too long":  {"path": "sum.go", "quote": strings.TrimPrefix(faultySum, "package calc"), "replacement": "func Sum() {}"},
		"empty":     {"path": "sum.go", "quote": faultyFor, "replacement": ""},
	} {
		claim["why"] = "Wrong."
		server := r.always(claim)
		if f := r.review(1, "--diff", "HEAD").Findings[0]; f.Replacement != nil {
			t.Errorf("%s: offers %q", name, *f.Replacement)
		}
		if strings.Contains(string(server.Requests()[0].Body), "hunter2") {
			t.Error("a credential was sent")
		}
	}
}

func TestReviewDoesNotRaiseARejectedFindingUntilItsCodeChanges(t *testing.T) {
	r := newReviewRig(t)
	r.always(offByOne())
	r.run(0, "reject", r.review(1, "--diff", "HEAD").Findings[0].ID)

	r.always(reviewClaim{"path": "sum.go", "quote": "i <= len(values)", "why": "Quite other words."})
	r.Write(map[string]string{"sum.go": "// Package calc adds.\n" + faultySum})
	r.contains(r.review(0, "sum.go").Answer, "1 finding rejected before")

	r.Write(map[string]string{"sum.go": strings.Replace(faultySum, "i := 0", "i := 1", 1)})
	r.review(1, "sum.go")
}

func TestSecondReviewPaysOnlyForThePartThatChanged(t *testing.T) {
	r := newReviewRig(t)
	filler := func(name string) string {
		return "package " + name + "\n" + strings.Repeat("// "+strings.Repeat(name+" ", 60)+"\n", 70)
	}
	r.Write(map[string]string{"one/one.go": filler("one"), "two/two.go": filler("two")})
	server := r.always()
	if first := r.review(0, "one", "two"); len(first.Review.Parts) != 2 || len(server.Requests()) != 2 {
		t.Fatalf("%d parts, %d requests", len(first.Review.Parts), len(server.Requests()))
	}
	if again := r.review(0, "one", "two"); !again.Receipt.Cached || len(server.Requests()) != 2 {
		t.Errorf("an unchanged review made %d requests", len(server.Requests())-2)
	}
	r.Write(map[string]string{"two/two.go": filler("two") + "var more int\n"})
	if third := r.review(0, "one", "two"); fmt.Sprint(third.Receipt.Sent) != "[two/two.go]" || len(server.Requests()) != 3 {
		t.Errorf("sent %v in %d requests", third.Receipt.Sent, len(server.Requests())-2)
	}
	if r.review(0, "one", "two", "--no-cache"); len(server.Requests()) != 5 {
		t.Errorf("--no-cache made %d requests", len(server.Requests())-3)
	}
}

func TestPastRevisionIsReviewedAgainstItsOwnFiles(t *testing.T) {
	r := newReviewRig(t)
	r.Commit(nil)
	r.Commit(map[string]string{"sum.go": "package calc // today\n", "mean.go": "package calc // today\n"})
	server := r.script(func(request modeltest.Request) modeltest.Reply {
		if request.Turn == 0 {
			return modeltest.Calls(modeltest.Call("read", map[string]any{"path": "mean.go"}), modeltest.Call("grep", map[string]any{"pattern": "package"}))
		}
		return reporting(offByOne())
	})
	if f := r.review(1, "--diff", "HEAD~^!").Findings[0]; f.StartLine != 4 {
		t.Errorf("%+v", f)
	}
	r.contains(server.Requests()[1].Messages[2].Text, "func Mean")
	for _, request := range server.Requests() {
		if strings.Contains(string(request.Body), "// today") {
			t.Errorf("today's files were sent: %s", request.Body)
		}
	}
	if stored, _ := filepath.Glob(filepath.Join(r.env["XDG_CACHE_HOME"], "*", "index", "*", "*", "*.words")); len(stored) > 0 {
		t.Errorf("a revision was indexed in the working tree's place: %v", stored)
	}
}

func TestReviewOfAPatchASelectionAndWhatIsStaged(t *testing.T) {
	r := newReviewRig(t)
	server := r.always(offByOne())
	r.review(1, "sum.go", "--lines", "4-5", "--perspective", "tests")
	r.contains(server.Requests()[0].Messages[0].Text, "lines 4 to 5", "3| func Sum", "for tests:")
	r.contains(r.review(0, "--staged").Answer, "The change is empty")
	r.Git("add", "sum.go")
	r.Write(map[string]string{"sum.go": soundSum})
	r.review(1, "--staged")
	r.stdin = r.Git("diff", "--cached")
	r.review(1, "--diff", "-")
}

func TestDryRunShowsWhatWouldBeSent(t *testing.T) {
	r := newReviewRig(t)
	server := r.always()
	dry := r.review(0, "--diff", "HEAD", "--dry-run")
	text, _ := r.run(0, "review", "--diff", "HEAD", "--dry-run")
	r.contains(text, faultyFor, fmt.Sprintf("1 brief, about %d tokens", dry.Review.BriefTokens))
	if len(server.Requests()) > 0 || len(dry.Receipt.Sent) > 0 {
		t.Fatal("a dry run sent something")
	}
	r.review(0, "--diff", "HEAD")
	if sent := server.Requests()[0].Messages[0].Text; sent != dry.Review.Briefs[0].Text {
		t.Errorf("sent:\n%s\nshown:\n%s", sent, dry.Review.Briefs[0].Text)
	}
}

func TestReviewWithoutAModelShowsWhatTheIndexKnows(t *testing.T) {
	r := newReviewRig(t)
	r.Write(map[string]string{"broken.go": "package calc\n\nfunc Broken( {\n", "go.sum": "a v1 h1:a\n"})
	text, complaints := r.run(2, "review", "--diff", "HEAD")
	r.contains(text, "No review was made", "sum.go:3  Sum  changed", "caller   mean.go:3  Mean", "Syntax errors", "broken.go:3", "go.sum  generated")
	r.contains(complaints, "ISOLATE_MODEL")
	r.Commit(nil)
	text, _ = r.run(0, "review", "--diff", "HEAD")
	r.contains(text, "The change is empty")
}

func TestReviewCutShortNeverExitsZero(t *testing.T) {
	failure := modeltest.Fail(http.StatusBadRequest, "no")
	minor := reviewClaim{"path": "sum.go", "quote": faultyFor, "why": "Minor.", "severity": "low"}
	for name, c := range map[string]struct {
		reviewer, refuter modeltest.Reply
		setting           string
	}{
		"the reviewer fails":   {reviewer: failure},
		"the refuter fails":    {reviewer: reporting(minor), refuter: failure},
		"every quote invented": {reviewer: reporting(reviewClaim{"path": "sum.go", "quote": "never(written)", "why": "No."})},
		"out of turns":         {reviewer: reporting(minor), refuter: reporting(minor), setting: "ISOLATE_MAX_TURNS"},
		"out of briefs":        {reviewer: reporting(), setting: "ISOLATE_REVIEW_BRIEF_TOKENS"},
		"out of tokens":        {reviewer: reporting(), setting: "ISOLATE_MAX_COMMAND_TOKENS"},
	} {
		t.Run(name, func(t *testing.T) {
			r := newReviewRig(t)
			r.env[c.setting] = "1"
			r.script(func(request modeltest.Request) modeltest.Reply {
				if isRefuter(request) {
					return c.refuter
				}
				return c.reviewer
			})
			text, _ := r.run(2, "review", "--diff", "HEAD", "--fail-on", "none")
			r.contains(text, "cut short", "Not reviewed in full:\n  sum.go")
		})
	}
}

func TestReviewNamesBadInput(t *testing.T) {
	r := newReviewRig(t)
	r.Write(map[string]string{".env": "A=1\n"})
	r.stdin = "no diff at all\n"
	for arguments, want := range map[string]string{
		"--diff -": "not a diff", "--diff nowhere": `unknown revision "nowhere"`, "--diff=": "must name a revision",
		"--diff=--output=x": "unknown revision", "--diff HEAD --base main": "do not go together", "--diff - --staged": "does not go together",
		"--staged --diff HEAD..HEAD": "not with the range", "missing.go": "no such file", "--diff HEAD missing.go": "has such a file",
		"../elsewhere": "outside the root", ".env": "may hold credentials", "sum.go --lines 90-99": "has 8 lines", "--lines 1-2": "exactly one file",
		"sum.go --lines 5-2": "range such as", "--perspective taste": "unknown perspective", "--dry-run --format sarif": "use text or json",
	} {
		out, complaint := r.run(2, append([]string{"review"}, strings.Fields(arguments)...)...)
		if r.contains(complaint, want); out != "" {
			t.Errorf("%s wrote %s", arguments, out)
		}
	}
}
