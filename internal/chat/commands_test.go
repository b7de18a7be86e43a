package chat

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"isolate-ls/internal/job"
	"isolate-ls/internal/job/find"
)

func TestAJobsResultJoinsTheNextMessageOnce(t *testing.T) {
	for command, want := range map[string]string{
		"/find Pool.redial":                "net/pool.go:4-8",
		"@ask why does it wait":            "It is in redial.",
		"/map net":                         "net/pool.go  (8 lines)",
		"/review net":                      `"review: net"`,
		`/run sh -c "echo built"`:          "Passed",
		"/fleet why wait\r\nwhy double it": "Brief 2: why double it",
		"/fleet briefs.txt":                "Brief 1: why wait",
	} {
		t.Run(command, func(t *testing.T) {
			r := newRig(t, saysOK)
			r.write("briefs.txt", "\ufeffwhy wait\r\n")
			r.send(command)
			if asked := r.stored("work"); r.shown(Finished) == "" || strings.Contains(asked, `"request"`) {
				t.Fatalf("got %+v, and stored %s", r.events, asked)
			}
			r.open(Options{Name: "work"})
			r.expect(r.tell(Input{Text: "So?"}), want)
			r.expect(r.tell(Input{Text: "And?"}), "!"+want)
		})
	}
}

func TestAnAgentIsToldTheSelection(t *testing.T) {
	r := newRig(t, saysOK)
	r.must(r.try(t.Context(), Input{Text: "@ask what calls this", File: "net/pool.go", StartLine: 6, EndLine: 6}))
	r.expect(r.server.Requests()[0].Messages[0].Text, "The selection, in net/pool.go:\n6| \t"+unreadLine)
}

func TestWhatOnlyLooksLikeACommandIsAMessage(t *testing.T) {
	r := newRig(t, saysOK)
	r.send("Hello.")
	for _, input := range []Input{{Text: "/usr/bin/env fails"}, {Text: "@types/node is old"}, {Text: "/run it", Literal: true}, {Text: "\tif x {\n\t}"}} {
		r.expect(r.tell(input), input.Text)
	}
}

func TestBadInputIsRefusedAndNothingStored(t *testing.T) {
	r := newRig(t, saysOK)
	for text, reason := range map[string]string{
		" \n": "is empty", strings.Repeat("x", job.MaxBriefBytes+1): "256 KiB", "/fnd x": "no command /fnd", "/find": "/find QUERY",
		"/cache all": "takes nothing", "@nobody why": "choose one of", "/run a | b": "no shell", "/run a\nb": "one line", "/review --fast": "--diff REV",
		"/review --diff -": "--diff REV", "/fleet none.txt": "none.txt", "/save a.md": "no result", "/save a b": "one file", "/compact": "nothing to compact",
		"/resume": "no other", "/resume lost": "no conversation lost", "/new ../up": "cannot name", "/delete lost": "no conversation lost",
	} {
		r.refuse(text, reason)
	}
	if all, err := List(r.engine()); len(all)+len(r.server.Requests()) > 0 || err != nil {
		t.Errorf("got %v, %v and %d requests", all, err, len(r.server.Requests()))
	}
}

func TestSaveLeavesOnlyAPath(t *testing.T) {
	r := newRig(t, saysOK)
	r.write("fail.sh", "seq -f 'failure number %g' 400; exit 1")
	r.send("/run sh fail.sh")
	r.expect(r.shown(Notice), "/save FILE")
	r.open(Options{Name: "work"})
	r.refuse("/save AGENTS.md", "it exists")
	r.send(`/save "notes/the run.md"`)
	note, err := os.ReadFile(filepath.Join(r.root, "notes", "the run.md"))
	r.must(err)
	r.expect(string(note), "failure number 200")
	r.expect(r.tell(Input{Text: "Why?"}), "Saved in notes/the run.md", "!failure number")

	r.send("/save AGENTS.md --overwrite")
	r.expect(r.shown(Wrote), "already seen stays")
}

func TestAnAttachmentIsSentOnce(t *testing.T) {
	r := newRig(t, saysOK)
	result, err := find.Request{Brief: find.Brief{Query: "Pool.redial"}}.Run(t.Context(), job.Env{Engine: r.engine()})
	r.must(err)
	attached := []Attachment{{"find: Pool.redial", result}}
	r.must(r.try(t.Context(), Input{Attached: attached}))
	if sent := r.tell(Input{Text: "Explain.", Attached: attached}); strings.Count(sent, "Hypothesis") != 1 {
		t.Errorf("got %q", sent)
	}
}

func TestAnAsideLeavesNoTrace(t *testing.T) {
	r := newRig(t, callsThenSays(delegating("backoff")))
	r.send("/aside Before anything?", "One.", "/find Pool.redial")
	before, stored := r.lastRequest(), r.stored("work")
	r.send("/aside By the way?")
	r.expect(r.shown(Text), "All right.")
	r.expectAppended(before.Body, r.lastRequest().Body)
	if r.stored("work") != stored {
		t.Error("the aside was stored")
	}
	r.send("Two.")
	r.expectAppended(before.Body, r.lastRequest().Body)
	r.expect(string(r.lastRequest().Body), "The result of", "!By the way", "!Before anything")
}

func TestEveryCommandIsInTheHelpAndTheManual(t *testing.T) {
	r := newRig(t, saysOK)
	manual, err := os.ReadFile("../../docs/chat.md")
	r.must(err)
	r.send("/help")
	for _, c := range Commands() {
		r.expect(r.shown(Listing), "/"+c.Name+" ")
		r.expect(string(manual), "`/"+c.Name)
	}
}
