package engine

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"isolate-ls/internal/model"
	"isolate-ls/internal/model/modeltest"
	"isolate-ls/internal/subagent"
)

func TestDeepReturnsALocatedFindingAndNoTranscript(t *testing.T) {
	musing := readsPool
	musing.Text = "private musing"
	r := newRig(t, modeltest.Turns(musing, reporting("It is in redial.", redialClaim)))
	result := r.find(FindRequest{Depth: DepthDeep, Facts: []string{"it is not in the ui"}})

	r.expect(result, Found, "Pool.redial")
	if f := result.Findings[0]; f.StartLine != 4 || f.EndLine != 8 || f.Signature != "func (p *Pool) redial(delay int) int" {
		t.Errorf("the place is not the parser's: %+v", f)
	}
	requests := r.expectRequests(2)
	r.expectIn(requests[0].Messages[0].Text, rigQuery, "it is not in the ui", "net/pool.go")
	r.expectIn(lastText(requests[1]), "6| \tp.attempts++")
	encoded, _ := json.Marshal(result)
	r.expectNotIn(string(encoded), "private musing", "p.attempts++")
	if !slices.Contains(result.Receipt.Sent, "net/pool.go") || slices.Contains(result.Receipt.Sent, "ui/colours.go") {
		t.Errorf("sent = %q", result.Receipt.Sent)
	}
}

func TestRunsStartWithTheSameBytesAndShareNoHistory(t *testing.T) {
	r := newRig(t, readThenReport())
	e := r.engine()
	for _, query := range []string{rigQuery, "which colour has the border"} {
		if _, err := e.Find(t.Context(), FindRequest{Query: query, Depth: DepthDeep}); err != nil {
			t.Fatal(err)
		}
	}
	requests := r.expectRequests(4)
	opening := func(request modeltest.Request) []byte {
		before, _, _ := bytes.Cut(request.Body, []byte("Goal: "))
		return before
	}
	if first := opening(requests[0]); !bytes.Equal(first, opening(requests[2])) {
		t.Error("two runs start differently")
	} else {
		r.expectIn(string(first), `"report"`, "You find where")
	}
	if !bytes.HasPrefix(requests[1].Body, bytes.TrimRight(requests[0].Body, "]}\n")) {
		t.Error("a turn does not only append")
	}
	r.expectNotIn(string(requests[2].Body), rigQuery, "p.attempts++")
}

func TestASubagentCanOnlyRead(t *testing.T) {
	r := newRig(t, modeltest.Turns(modeltest.Calls(
		modeltest.Call("write", `{"path":"net/new.go","text":"x"}`),
		modeltest.Call("delegate", `{"goal":"x"}`),
		modeltest.Call("read", `{"path":"../beside.txt"}`),
	), reporting("Here.", redialClaim)))
	if err := os.WriteFile(filepath.Join(r.root, "..", "beside.txt"), []byte("not the workspace's"), 0o600); err != nil {
		t.Fatal(err)
	}
	r.expect(r.deep(), Found, "Pool.redial")

	second := r.expectRequests(2)[1]
	if want := []string{"search", "grep", "list", "outline", "read", "refs", "report"}; !slices.Equal(second.Tools, want) {
		t.Errorf("tools = %q", second.Tools)
	}
	for at, want := range []string{`no tool "write"`, `no tool "delegate"`, "outside the workspace"} {
		r.expectIn(second.Messages[2+at].Text, want)
	}
	if _, err := os.Stat(filepath.Join(r.root, "net", "new.go")); err == nil {
		t.Error("a file was written")
	}
}

func TestParallelCallsAreAnsweredInOrderUpToTheLimit(t *testing.T) {
	var calls []model.ToolCall
	for line := 1; line <= 8; line++ {
		calls = append(calls, modeltest.Call("read", map[string]any{"path": "net/pool.go", "start_line": line, "end_line": line}))
	}
	r := newRig(t, modeltest.Turns(modeltest.Calls(append(calls, modeltest.Call("list", "{}"))...), reporting("Here.", redialClaim)))
	r.expect(r.deep(), Found, "Pool.redial")
	results := r.expectRequests(2)[1].Messages[2:]
	for at := range calls {
		r.expectIn(results[at].Text, fmt.Sprintf("\n%d|", at+1))
	}
	r.expectIn(results[8].Text, "at most 8 calls")
}

func TestABadTurnIsToldHowToMendIt(t *testing.T) {
	cut := modeltest.Calls(modeltest.Call("report", `{"answer":"It is in`))
	cut.Truncated = true
	for want, bad := range map[string]modeltest.Reply{
		"query is missing":        modeltest.Calls(modeltest.Call("search", `{"path":"/net/pool.go"}`)),
		"not a JSON object":       modeltest.Calls(modeltest.Call("read", `[1]`)),
		"findings must be a list": modeltest.Calls(modeltest.Call("report", `{"answer":"x","findings":[3]}`)),
		"cut off":                 cut,
		"this very call before":   modeltest.Calls(modeltest.Call("read", `{ "path": "net/pool.go" }`)),
		"Only a call of":          modeltest.Say("It is in redial, I think."),
	} {
		t.Run(want, func(t *testing.T) {
			r := newRig(t, modeltest.Turns(readsPool, bad, reporting("Here.", redialClaim)))
			r.expect(r.deep(), Found, "Pool.redial")
			r.expectIn(lastText(r.expectRequests(3)[2]), want)
		})
	}
}

func TestSloppyReportsAreRead(t *testing.T) {
	claim := `{"path":"net/pool.go","quote":"` + redialQuote + `","why":"x"}`
	for name, reply := range map[string]modeltest.Reply{
		"as text":        modeltest.Say("<think>hm</think>```json\n{\"answer\":\"x\",\"findings\":[" + claim + "]}\n```"),
		"as a text call": modeltest.Say(`<tool_call>[{"name":"report","arguments":{"answer":"x","findings":[` + claim + `]}}]</tool_call>`),
		"with no list":   modeltest.Calls(modeltest.Call("report", `{"answer":"x","findings":`+claim+`,}`)),
		"list as string": modeltest.Calls(modeltest.Call("report", map[string]string{"answer": "x", "findings": "[" + claim + "]"})),
		"wrong prefix":   reporting("x", scriptedClaim{"path": "/repo/net/pool.go", "quote": redialQuote, "confidence": 0.9}),
		"line numbers":   reporting("x", scriptedClaim{"path": "pool.go", "quote": "5|   " + redialQuote + "\n6| p.attempts++"}),
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, modeltest.Turns(readsPool, reply))
			r.expect(r.deep(), Found, "Pool.redial")
		})
	}
}

func TestInventedQuotesAreDroppedAndCounted(t *testing.T) {
	invented := []scriptedClaim{
		{"path": "net/pool.go", "quote": "delay = min(delay*3, p.maxDelay)"},
		{"path": "net/dial.go", "quote": redialQuote},
		{"path": "net/retry.go", "quote": redialQuote},
	}
	r := newRig(t, modeltest.Turns(readsPool, reporting("Invented prose.", append(invented, dialClaim)...)))
	some := r.deep()
	r.expect(some, Found, "Pool.dial")

	r = newRig(t, modeltest.Turns(readsPool, reporting("Invented prose.", invented...)))
	all := r.deep()
	r.expectPartial(all, "quotes")
	r.expectNotIn(all.Answer, "Invented")
	if some.Receipt.Dropped != 3 || all.Receipt.Dropped != 3 {
		t.Errorf("dropped %d and %d, want 3", some.Receipt.Dropped, all.Receipt.Dropped)
	}
}

func TestTheContractIsEnforcedOnAReport(t *testing.T) {
	long := strings.Repeat("word \x1b", 300)
	r := newRig(t, modeltest.Turns(readsPool, reporting(long, scriptedClaim{"path": "net/pool.go", "quote": redialQuote, "why": long}, dialClaim)))
	result := r.find(FindRequest{Depth: DepthDeep, Top: 1, MaxWords: 12})
	r.expect(result, Found, "Pool.redial")
	prose := result.Answer + " " + result.Findings[0].Why
	if words := len(strings.Fields(prose)); words != 12 || strings.Contains(prose, "\x1b") {
		t.Errorf("%d words: %q", words, prose)
	}
}

func TestSecretsReachNoRequestAndTheKeyNoTrace(t *testing.T) {
	token, password := "ghp_"+strings.Repeat("a1B2c3", 6), "hunter2-Zq81xPw"
	r := newRig(t, modeltest.Turns(modeltest.Calls(
		modeltest.Call("read", `{"path":".env"}`), modeltest.Call("read", `{"path":"net/auth.go"}`),
		modeltest.Call("grep", `{"pattern":"ghp_|PASSWORD"}`), modeltest.Call("search", `{"query":"dial token password"}`),
		modeltest.Call("outline", `{"path":"net/auth.go"}`), modeltest.Call("refs", `{"symbol":"dialToken"}`),
	), modeltest.Fail(401, "the key "+rigAPIKey+" is wrong")))
	r.write(".env", "DIAL_PASSWORD="+password+"\n")
	r.write("net/auth.go", "package net\n\nconst dialToken = \""+token+"\"\n")
	var trace bytes.Buffer
	result := r.find(FindRequest{Query: rigQuery + " with " + token, Facts: []string{token}, Depth: DepthDeep, Trace: subagent.NewTrace(&trace)})

	r.expectPartial(result, "the model failed")
	last := r.expectRequests(2)[1]
	r.expectIn(last.Header.Get("Authorization"), rigAPIKey)
	r.expectIn(string(last.Body), "const dialToken")
	r.expectIn(trace.String(), "const dialToken", `"error"`)
	encoded, _ := json.Marshal(result)
	for _, text := range []string{string(last.Body), trace.String(), string(encoded), fmt.Sprint(result.Warnings)} {
		r.expectNotIn(text, token, password, rigAPIKey)
	}
}

func TestOnlyTheUserNamesAModel(t *testing.T) {
	r := newRig(t, readThenReport())
	r.write(".isolate.toml", fmt.Sprintf("model = \"scripted\"\nbase_url = %q\n", r.server.URL))
	delete(r.env, "ISOLATE_MODEL")
	r.env["OPENAI_API_KEY"] = rigAPIKey
	if result := r.deep(); !result.WantsModel || result.Receipt.Model != nil || len(result.Receipt.Sent) > 0 {
		t.Errorf("receipt = %+v", result.Receipt)
	}
	r.expectRequests(0)
}

func TestTheReceiptAddsCountsAndKeepsUnknownUnknown(t *testing.T) {
	first, last := readsPool, reporting("Here.", redialClaim)
	first.Usage, last.Usage = modeltest.Tokens(1000, 0, 10), modeltest.Tokens(2000, 1000, 30)
	receiptOf := func(replies ...modeltest.Reply) string {
		r := newRig(t, modeltest.Turns(replies...))
		r.env["ISOLATE_PRICE_INPUT"], r.env["ISOLATE_PRICE_CACHED_INPUT"], r.env["ISOLATE_PRICE_OUTPUT"] = "2", "1", "25"
		encoded, _ := json.Marshal(r.deep().Receipt.Model)
		return string(encoded)
	}
	for got, want := range map[string]string{
		receiptOf(first, last):     `{"name":"scripted","calls":2,"input_tokens":3000,"cached_tokens":1000,"output_tokens":40,"cost":0.006}`,
		receiptOf(readsPool, last): `{"name":"scripted","calls":2,"input_tokens":null,"cached_tokens":null,"output_tokens":null}`,
	} {
		if got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}
