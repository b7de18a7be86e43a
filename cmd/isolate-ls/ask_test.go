package main

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"isolate-ls/internal/job"
	"isolate-ls/internal/model/modeltest"
	"isolate-ls/internal/result"
)

const askedOfPool = "how long is the wait after a failed dial"

var poolEvidence = map[string]any{"path": "net/pool.go", "quote": "p.attempts++", "why": "It counts them."}

func askReport(answer, fields any, findings ...any) modeltest.Reply {
	return modeltest.Calls(modeltest.Call("report", map[string]any{"answer": answer, "fields": fields, "findings": append([]any{}, findings...)}))
}

func askCall(tool, arguments string) modeltest.Reply {
	return modeltest.Calls(modeltest.Call(tool, arguments))
}

func wantParts(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if absent, negated := strings.CutPrefix(part, "!"); strings.Contains(text, absent) == negated {
			t.Errorf("want %q in:\n%s", part, text)
		}
	}
}

func TestAskChecksAndCutsFields(t *testing.T) {
	s := poolShell(t)
	server := s.useModel(modeltest.Turns(askCall("list", `{}`), askReport(2, map[string]any{
		"Total Lines": 10, "names": []string{"a.go", "b.py"}, "essay": strings.Repeat("word ", 500), "unasked": "x",
	})))
	arguments := []string{
		"ask", "how many files", "--sufficient", "a bare count", "--max-words", "10",
		"--field", "total_lines", "--field", "names", "--field", "essay", "--field", "owner",
	}
	res := s.result(0, arguments...)
	want := map[string]string{"total_lines": "10", "names": "a.go, b.py", "essay": "word word word word word word…"}
	if res.Status != result.Found || res.Answer != "2" || len(res.Findings) != 0 || !maps.Equal(res.Fields, want) {
		t.Errorf("got %+v", res)
	}
	wantParts(t, server.Requests()[0].Messages[0].Text, "Enough is: a bare count", "- total_lines")
	stdout, stderr := s.run(0, arguments...)
	wantParts(t, stdout, "total_lines: 10", "reused an earlier answer", "!no tool gave")
	wantParts(t, stderr, "these fields have no value: owner")
}

func TestAskMarksFiguresThatNoToolGave(t *testing.T) {
	s := newShell(t, map[string]string{"a.txt": strings.Repeat("needle\n", 1234), "b.txt": "needle\n"})
	s.useModel(modeltest.Turns(askCall("grep", `{"pattern":"needle"}`), askReport("1,235 lines, of 98765 bytes.", nil)))
	if reason := s.result(0, "ask", "how many needles").Receipt.Reason; !strings.HasSuffix(reason, "no tool gave 98765") {
		t.Error(reason)
	}
}

func TestHowAnAskEnds(t *testing.T) {
	invented := map[string]any{"path": "net/pool.go", "quote": "launch(missiles)", "why": "No."}
	for name, c := range map[string]struct {
		reply  modeltest.Reply
		turns  string
		exit   int
		wanted []string
	}{
		"a bare no":       {askReport("No.", nil), "8", 0, []string{"No.\n", "used no tool"}},
		"nothing":         {askReport("", nil), "8", 1, []string{"Not found.", "passed over"}},
		"invented quotes": {askReport("Yes.", map[string]any{"wait": "forever"}, invented), "8", 0, []string{"Cut short. No model answered.", "!Yes.", "!forever"}},
		"a forced no":     {askReport("No.", nil), "1", 0, []string{"Cut short. No.", "out of turns"}},
		"a fault":         {modeltest.Fail(400, "bad request"), "8", 0, []string{"Cut short. No model answered.", "net/pool.go:4"}},
		"escapes":         {askReport("A\x1b[2Jb", map[string]any{"wait": "\u202ex"}, poolEvidence), "8", 0, []string{"!\x1b", "!\u202e"}},
	} {
		t.Run(name, func(t *testing.T) {
			s := poolShell(t)
			s.useModel(modeltest.Turns(c.reply))
			s.variables["ISOLATE_MAX_TURNS"] = c.turns
			stdout, _ := s.run(c.exit, "ask", askedOfPool, "--field", "wait")
			wantParts(t, stdout, c.wanted...)
		})
	}
}

func TestAskAnswersDirectlyOnlyWhatIsPlain(t *testing.T) {
	for arguments, direct := range map[string]bool{
		"redial":                              true,
		"does `net/pool.go` count attempts?":  true,
		"does it count|--file|net/pool.go":    true,
		"who calls it|--in|net/pool.go":       true,
		"who calls net/pool.go":               false,
		"is net/pool.go like web/app.py":      false,
		"what is in long.txt":                 false,
		"what is in net/pool.go|--depth|deep": false,
		"what is in net/pool.go|--field|x":    false,
		"@ask what is in net/pool.go":         false,
		"what is in .env":                     false,
	} {
		s := newShell(t, map[string]string{"net/pool.go": poolSource, "web/app.py": "x = 1\n", "long.txt": strings.Repeat("line\n", 400), ".env": "A=b\n"})
		server := s.useModel(modeltest.Turns(askReport("Yes.", nil)))
		res := s.result(0, append([]string{"ask"}, strings.Split(arguments, "|")...)...)
		if said := strings.HasPrefix(res.Receipt.Reason, "answered directly"); said != direct || direct != (len(server.Requests()) == 0) {
			t.Errorf("%s: %s", arguments, res.Receipt.Reason)
		}
	}
}

func TestAskAtDepthIndexCallsNoModel(t *testing.T) {
	s := poolShell(t)
	server := s.useModel(modeltest.Turns(askReport("Yes.", nil)))
	s.variables["ISOLATE_DEPTH"] = "index"
	if res := s.result(0, "ask", askedOfPool); !strings.HasPrefix(res.Answer, "No model answered.") || len(server.Requests()) > 0 {
		t.Errorf("got %+v", res)
	}
}

func TestAskWithholdsARefutedAnswer(t *testing.T) {
	s := poolShell(t)
	s.useModel(func(request modeltest.Request) modeltest.Reply {
		if strings.Contains(request.System, "refute claims") {
			return judging(reviewClaim{"claim": 1, "verdict": "refuted", "path": poolEvidence["path"], "quote": poolEvidence["quote"]})
		}
		return askReport("It is forever.", map[string]any{"wait": "forever"}, poolEvidence)
	})
	stdout, _ := s.run(0, "ask", askedOfPool, "--stakes", "high", "--field", "wait")
	wantParts(t, stdout, "refuted every finding", "!forever", "2 calls")
}

func TestAskLeavesOutRejectedEvidence(t *testing.T) {
	s := poolShell(t)
	server := s.useModel(modeltest.Turns(askReport("Yes.", nil, poolEvidence)))
	s.run(0, "reject", s.result(0, "ask", askedOfPool).Findings[0].ID)
	if res := s.result(1, "ask", askedOfPool); len(res.Findings) > 0 {
		t.Errorf("got %+v", res.Findings)
	}
	wantParts(t, server.Requests()[1].Messages[0].Text, "rejected Pool.redial")
}

func TestScopeConfinesToolsAndConventions(t *testing.T) {
	s := newShell(t, map[string]string{
		"AGENTS.md": "OUTSIDE root rules", "net/AGENTS.md": "inside rules", "net/pool.go": poolSource,
		"web/AGENTS.md": "OUTSIDE rules", "web/dial.go": "package web\n\nfunc redial() { wait(OUTSIDE) }\n",
	})
	server := s.useModel(modeltest.Turns(modeltest.Calls(
		modeltest.Call("search", `{"query":"redial wait"}`), modeltest.Call("grep", `{"pattern":"wait"}`), modeltest.Call("list", `{}`),
		modeltest.Call("refs", `{"symbol":"redial"}`), modeltest.Call("read", `{"path":"web/dial.go"}`), modeltest.Call("outline", `{"path":"net/../web/dial.go"}`),
	), askReport("Yes.", nil, poolEvidence, map[string]any{"path": "web/dial.go", "quote": "func redial()", "why": "Too."})))
	res := s.result(0, "ask", askedOfPool, "--in", "net")
	wantParts(t, string(server.Requests()[1].Body), "inside rules", "outside this job's scope", "!OUTSIDE")
	if len(res.Findings) != 1 || !slices.Equal(res.Receipt.Sent, []string{"net/AGENTS.md", "net/pool.go"}) {
		t.Errorf("got %+v", res)
	}
}

func TestBadAsks(t *testing.T) {
	var manyFields string
	for n := range 21 {
		manyFields += fmt.Sprint("|--field|f", n)
	}
	for arguments, want := range map[string]string{
		"ask":                                "needs a question",
		"ask|":                               "the question is empty",
		"ask|@ask":                           "the question is empty",
		"ask|how|so":                         "in quotes",
		"ask|@nobody|why":                    `no agent "nobody": choose one of ask, find`,
		"ask|why|--field|":                   "a field's name",
		"ask|why" + manyFields:               "at most 20 fields",
		"ask|why|--file|gone.go":             "gone.go",
		"ask|why|--file|.env":                "cannot start from the file",
		"ask|why|--file|web/app.py|--in|net": "outside the scope",
		"ask|why|--overwrite":                "needs --save",
		"ask|why|--save|net":                 "it is a folder",
		"ask|why|--save|net/pool.go":         "it exists",
		"ask|why|--save|a|--format|vimgrep":  "use text or json",
		"ask|why|--sufficient|" + strings.Repeat("x", job.MaxBriefBytes): "over the limit",
		"fleet":                         "needs one file",
		"fleet|-":                       "there is nothing to ask",
		"fleet|gone.txt":                "cannot read the briefs",
		"fleet|web/app.py|--parallel|0": "at least 1",
		"fleet|.env|--parallel|99":      "from 1 to 32",
	} {
		s := poolShell(t)
		server := s.useModel(modeltest.Turns())
		_, stderr := s.run(2, strings.Split(arguments, "|")...)
		if wantParts(t, stderr, want); len(server.Requests()) > 0 {
			t.Errorf("%s asked the model", arguments)
		}
	}
}

func TestSaveReturnsOnlyThePathAndALine(t *testing.T) {
	s := poolShell(t)
	s.useModel(modeltest.Turns(askReport("![x](http://a/b) <img src=c> max_delay", map[string]any{"wait": "# long"}, poolEvidence)))
	note := filepath.Join(s.dir, "old.md")
	if err := os.WriteFile(note, []byte("before"), 0o600); err != nil {
		t.Fatal(err)
	}
	res := s.result(0, "ask", askedOfPool, "--field", "wait", "--save", "old.md", "--overwrite")
	if res.Saved != "old.md" || len(res.Findings)+len(res.Fields) > 0 || res.Receipt.Model == nil {
		t.Errorf("got %+v", res)
	}
	text, _ := os.ReadFile(note)
	wantParts(t, string(text), "# "+askedOfPool, `\[x\](http\:\/\/a/b) \<img src=c\> max_delay`, `**wait:** \# long`, "`net/pool.go:4`", "!before")
}

func TestAResultIsNotLostWithItsNote(t *testing.T) {
	s := poolShell(t)
	note := filepath.Join(s.dir, "note.md")
	s.useModel(func(modeltest.Request) modeltest.Reply {
		if err := os.WriteFile(note, []byte("mine"), 0o600); err != nil {
			t.Error(err)
		}
		return askReport("It doubles.", nil, poolEvidence)
	})
	stdout, stderr := s.run(2, "ask", askedOfPool, "--save", "note.md")
	text, _ := os.ReadFile(note)
	wantParts(t, stdout+stderr, "It doubles.", "net/pool.go:4", "it exists")
	if string(text) != "mine" {
		t.Errorf("the file now holds %q", text)
	}
}
