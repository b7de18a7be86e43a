package chat

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"isolate-ls/internal/finding"
	"isolate-ls/internal/job"
	"isolate-ls/internal/job/verdict"
	"isolate-ls/internal/model"
	"isolate-ls/internal/model/modeltest"
	"isolate-ls/internal/render"
)

// secret is in two parts, so that no scanner takes this file for a leak.
const secret = "ghp_" + "a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8"

func TestDelegationsRunSideBySideAndOnlyTheirResultsReturn(t *testing.T) {
	var arrived sync.WaitGroup
	arrived.Add(2)
	r := newWholeRig(t, func(request modeltest.Request) modeltest.Reply {
		if !isSubagent(request) {
			return callsThenSays(delegating("the backoff"), modeltest.Call("delegate", `{"goal":"the delay","facts":"It doubles.","max_words":"30"}`))(request)
		}
		if request.Turn == 0 {
			arrived.Done()
			arrived.Wait()
		}
		return readThenReport(request)
	})
	r.send("My private musing.")

	request := r.lastRequest()
	if !slices.Equal(request.Tools, []string{"delegate", "search", "read", "refs"}) || len(request.Messages) != 4 {
		t.Fatalf("the chat has %q and %d messages", request.Tools, len(request.Messages))
	}
	r.expect(request.System, "two chained reads", "- find: ", "Use tabs.")
	r.expect(request.Messages[2].Text, "Hypothesis", "net/pool.go:4-8 Pool.redial")
	r.expect(string(request.Body), "!"+unreadLine, "!read net/pool.go")
	var briefs string
	for _, each := range slices.DeleteFunc(r.server.Requests(), func(each modeltest.Request) bool { return !isSubagent(each) }) {
		briefs += string(each.Body)
	}
	r.expect(briefs, unreadLine, "It doubles.", "30 words", "!private musing")
	r.expect(r.shown(Progress), "read net/pool.go")
	r.expect(r.shown(Finished), "ask: the backoff", "ask: the delay")
	if pieces := slices.DeleteFunc(r.events, func(e Event) bool { return e.Kind != Text }); len(pieces) != 2 {
		t.Errorf("the answer came as %v", pieces)
	}
}

func TestAWrongCallIsAnsweredAndTheTurnGoesOn(t *testing.T) {
	calls := []model.ToolCall{
		modeltest.Call("grep", `{"pattern":"x"}`), modeltest.Call("delegate", `{"goal":" "}`), modeltest.Call("delegate", `no JSON`),
		modeltest.Call("delegate", `{"goal":"x","agent":"nobody"}`), modeltest.Call("delegate", `{"goal":"x","files":["../out"]}`),
		modeltest.Call("read", `{"path":".env"}`), modeltest.Call("read", `{"path":"long.txt"}`), modeltest.Call("search", `{}`), delegating("ninth"),
	}
	r := newRig(t, callsThenSays(calls...))
	r.write(".env", "KEY=hunter2\n")
	r.write("long.txt", strings.Repeat("A line of a long file.\n", 300))
	r.send("Go.")
	for at, want := range []string{
		"only delegate, search, read", "with a goal", "with a goal", "no agent", "cannot start from", "Error", "[cut: read", "query is missing", "only 8 calls",
	} {
		r.expect(r.lastRequest().Messages[2+at].Text, want, "!hunter2")
	}
}

func TestInlineReadsForItself(t *testing.T) {
	r := newRig(t, callsThenSays(modeltest.Call("grep", `{"pattern":"attempts"}`), delegating("x")))
	r.open(Options{Name: "work", Inline: true})
	r.send("Go.")
	r.open(Options{Name: "work"})
	r.send("Again.")
	r.expect(fmt.Sprint(r.lastRequest().Tools), "search grep list outline read refs", "!delegate")
	r.expect(string(r.lastRequest().Body), unreadLine, "no such tool")
	r.expectUnbroken()
}

type toolless struct{ model.Model }

func (toolless) Profile(context.Context) model.Profile { return model.Profile{} }

func TestAModelWithoutToolsIsOfferedNone(t *testing.T) {
	r := newRig(t, saysOK)
	r.editors = toolless{r.server.Model()}
	r.send("Hello.")
	r.expect(r.shown(Notice), "cannot call tools")
	r.expect(string(r.lastRequest().Body), `!"tools"`, "!delegate")
}

func TestAFindsResultKeepsToItsBudget(t *testing.T) {
	r := newRig(t, callsThenSays(modeltest.Call("delegate", `{"goal":"wait after a failed dial","agent":"find"}`)))
	r.env["ISOLATE_DEPTH"] = "index"
	for number := range 5 {
		r.write(fmt.Sprint(strings.Repeat("deep/", 20), number, "/pool.go"), poolGo)
	}
	r.send("Where?")
	if result := last(r.lastRequest()).Text; len(result) > 3*render.FindBudget || !strings.Contains(result, "Shortened") {
		t.Errorf("the result has %d bytes: %s", len(result), result)
	}
}

func TestChangesAreAppendedOnce(t *testing.T) {
	r := newRig(t, saysOK)
	r.write("AGENTS.md", "\xff\xfeT\x00a\x00b\x00s\x00\r\x00\n\x00") // as Notepad saves it
	selected := Input{Text: "Why?", File: "net/pool.go", StartLine: 5, EndLine: 5}
	r.expect(r.tell(selected), "Today is 2", "The open file is net/pool.go.", "5| \t"+redialQuote, "!"+unreadLine, "!Tabs")
	r.expect(r.lastRequest().System, "AGENTS.md:\nTabs\n")

	r.write("AGENTS.md", "Tabs\n")
	r.open(Options{Name: "work"})
	r.expect(r.tell(selected), "!open file", "!selection", "!Tabs", "!agents")

	r.write("AGENTS.md", "Spaces\n")
	selected.Buffers = map[string]string{"net/pool.go": strings.Replace(poolGo, "*2", "*3", 1)}
	r.expect(r.tell(selected), "Spaces", "replaces any earlier", "delay*3", "!open file")
	r.write(".claude/agents/historian.md", "---\ndescription: Knows the past.\n---\nRead the changelog.\n")
	r.expect(r.tell(Input{Text: "And?"}), "- historian", "No file is open now.", "Nothing is selected now.", "!Spaces")

	r.session.conversation.told["date"] = time.Time{}.Format(time.DateOnly)
	r.expect(r.tell(Input{Text: "A day later."}), "Today is 2")
	r.expectUnbroken()
}

func TestTheModelHearsOfVerdictsAndStaleFindings(t *testing.T) {
	r := newRig(t, saysOK)
	r.send("/find Pool.redial")
	id := r.events[len(r.events)-1].Result.Findings[0].ID
	r.expect(r.tell(Input{Text: "One."}), "id "+id, "!is now")
	_, err := (verdict.Judge{ID: id, Verdict: finding.Confirmed}).Run(t.Context(), job.Env{Engine: r.engine()})
	r.must(err)
	r.expect(r.tell(Input{Text: "Two."}), "Finding "+id+" (net/pool.go:4 Pool.redial) is now confirmed.")
	r.write("net/pool.go", "package net\n")
	r.expect(r.tell(Input{Text: "Three."}), "is now stale.")
	r.expect(r.tell(Input{Text: "Four."}), "!is now")
}

func TestNoSecretIsSentOrStored(t *testing.T) {
	r := newRig(t, saysOK)
	r.write("conf.go", "package conf\n\nvar token = \""+secret+"\"\n")
	r.write(".env", "COLOUR=hunter2\n")
	r.write("note.md", "Use "+secret)
	r.write("AGENTS.md", "Log in with "+secret)
	r.write("fail.sh", "echo leaked "+secret+"; exit 3")
	r.open(Options{Name: "work", From: "note.md"})
	r.send("/run sh fail.sh "+secret, "/find "+secret)
	r.expect(r.tell(Input{Text: "Is " + secret + " right?", File: "conf.go", StartLine: 1, EndLine: 3}), "var token", "leaked", "status 3")
	r.expect(r.shown(Notice), "is masked")
	r.tell(Input{Text: "And this?", File: ".env", StartLine: 1, EndLine: 1})
	r.expect(r.shown(Notice), "The selection is not sent")

	all := r.stored("work")
	for _, request := range r.server.Requests() {
		all += string(request.Body)
	}
	r.expect(all, "!"+secret[10:], "!hunter2", "!.env")
	_, err := Open(r.engine(), Options{From: ".env"})
	r.expectError(err, "goes to no model")
}

func TestACancelReachesTheRequestAndEndsTheTurnOnly(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var r *rig
	r = newWholeRig(t, func(request modeltest.Request) modeltest.Reply {
		if isSubagent(request) {
			if err := r.session.Send(ctx, r.engine(), Input{Text: "Meanwhile."}, nil); !errors.Is(err, ErrBusy) {
				t.Errorf("a second Send got %v", err)
			}
			cancel()
			<-request.Context.Done()
		}
		return modeltest.Turns(modeltest.Calls(delegating("backoff")), saysOK(request), saysOK(request))(request)
	})
	if err := r.try(ctx, Input{Text: "One."}); !errors.Is(err, context.Canceled) {
		t.Fatalf("got %v", err)
	}
	r.send("Two.")
	r.expect(transcriptOf(r.lastRequest().Messages), "[tool] "+interruptedCall+"\n[assistant] "+interruptedTurn+"\n[user] ")
	r.expectUnbroken()
}

func TestATurnThatGoesWrongSaysWhyAndKeepsThePrefix(t *testing.T) {
	searching := modeltest.Calls(modeltest.Call("search", `{"query":"dial"}`))
	for want, c := range map[string]struct {
		reply          modeltest.Reply
		variable, upTo string
		kept           string
	}{
		"after 2 requests":   {reply: searching, variable: "ISOLATE_MAX_TURNS", upTo: "2"},
		"max_command_tokens": {reply: searching, variable: "ISOLATE_MAX_COMMAND_TOKENS", upTo: "2000"},
		"(timeout)":          {variable: "ISOLATE_TIMEOUT", upTo: "50ms"},
		"/compact":           {reply: modeltest.Fail(http.StatusBadRequest, "maximum context length is 9")},
		"it is down":         {reply: modeltest.Fail(http.StatusInternalServerError, "it is down")},
		"scripted: ":         {reply: modeltest.Reply{Body: `data: {"choices":[{"delta":{"content":"Half an ans"}}]}` + "\n\n"}, kept: "Half an ans"},
	} {
		t.Run(want, func(t *testing.T) {
			r := newRig(t, func(request modeltest.Request) modeltest.Reply {
				if strings.HasSuffix(last(request).Text, "Two.") {
					return saysOK(request)
				}
				if want == "(timeout)" {
					<-request.Context.Done()
				}
				return c.reply
			})
			r.env[c.variable] = c.upTo
			r.refuse("One.", want)
			delete(r.env, c.variable)
			r.send("Two.")
			r.expect(string(r.lastRequest().Body), c.kept, interruptedTurn)
			r.expect(r.explore().String(), "never broke")
		})
	}
}

func TestAModelThatOnlyCallsIsToldToAnswer(t *testing.T) {
	same := func(int) model.ToolCall { return delegating("backoff") }
	different := func(turn int) model.ToolCall {
		return modeltest.Call("read", map[string]any{"path": "net/pool.go", "end_line": 5 + turn})
	}
	for name, c := range map[string]struct {
		call     func(turn int) model.ToolCall
		obeys    bool
		requests int
		stopped  string
	}{
		"repeats, then obeys": {call: same, obeys: true, requests: 4},
		"repeats for ever":    {call: same, requests: 4, stopped: "repeating its calls"},
		"reads, then obeys":   {call: different, obeys: true, requests: 6},
		"reads for ever":      {call: different, requests: 6, stopped: "after 6 requests (max_turns)"},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, func(request modeltest.Request) modeltest.Reply {
				if c.obeys && strings.HasSuffix(last(request).Text, answerNow) {
					return saysOK(request)
				}
				return modeltest.Calls(c.call(request.Turn))
			})
			r.env["ISOLATE_MAX_TURNS"] = "6"
			for turn := 1; turn <= 2; turn++ { // a call may be made again in a later turn
				if c.obeys {
					r.send("Go.")
					r.expect(r.shown(Text)+r.shown(Listing), "All right.", "!pool.go")
				} else {
					r.refuse("Go.", c.stopped)
				}
				if strings.HasPrefix(name, "repeats") {
					r.expect(r.shown(Finished), "backoff", "!backoffask")
				} else if !c.obeys {
					r.expect(r.shown(Listing), "read net/pool.go", redialQuote, "!"+answerNow)
				}
				if sent, urged := len(r.requests()), strings.Count(transcriptOf(r.lastRequest().Messages), answerNow); sent != turn*c.requests || urged != turn {
					t.Errorf("%d turns took %d requests, and urged the model %d times", turn, sent, urged)
				}
			}
			r.expectUnbroken()
		})
	}
}

func TestACallThatWasCutOffIsNotRun(t *testing.T) {
	cut := modeltest.Calls(modeltest.Call("search", `{"query":"dial"}`), delegating("where is the back"))
	cut.Truncated = true
	r := newRig(t, modeltest.Turns(cut, modeltest.Say("All right.")))
	r.send("Go.")
	r.expect(transcriptOf(r.lastRequest().Messages), "net/pool.go", "[tool] Error: your reply was cut off")
	r.expect(r.shown(Finished), "!where is")
}

func TestAPoorAnswerIsNamed(t *testing.T) {
	r := newRig(t, modeltest.Turns(modeltest.Reply{Text: "It goes on and", Truncated: true}, modeltest.Say("")))
	r.send("One.")
	r.expect(r.shown(Notice), "was cut at its limit of 8192")
	r.send("Two.")
	r.expect(r.shown(Notice), "was empty")
}

func TestTheChatHasItsOwnModelAndNoKeyOfAnothers(t *testing.T) {
	r := newRig(t, callsThenSays(delegating("backoff")))
	other := modeltest.NewServer(t, saysOK)
	r.env["ISOLATE_CHAT_MODEL"], r.env["ISOLATE_API_KEY"], r.env["OLLAMA_HOST"] = "larger", "first-key", other.URL
	r.send("One.")
	for _, request := range r.server.Requests() {
		if (request.Model == "larger") == isSubagent(request) || request.Header.Get("Authorization") != "Bearer first-key" {
			t.Errorf("%s was offered %q with %v", request.Model, request.Tools, request.Header)
		}
	}
	r.env["ISOLATE_CHAT_MODEL"] = "ollama/elsewhere"
	r.send("Two.")
	r.expect(fmt.Sprint(other.Requests()[0].Header), "!first-key")

	delete(r.env, "ISOLATE_MODEL")
	delete(r.env, "ISOLATE_CHAT_MODEL")
	_, err := Open(r.engine(), Options{})
	r.expectError(err, "ISOLATE_MODEL=")
}
