package find_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"isolate-ls/internal/job/find"
	"isolate-ls/internal/job/jobtest"
	"isolate-ls/internal/model"
	"isolate-ls/internal/model/modeltest"
	"isolate-ls/internal/result"
	"isolate-ls/internal/subagent"
)

func TestDeepReturnsALocatedFindingAndNoTranscript(t *testing.T) {
	musing := jobtest.ReadsPool
	musing.Text = "private musing"
	r := jobtest.New(t, modeltest.Turns(musing, jobtest.Reporting("It is in redial.", jobtest.RedialClaim)))
	res := r.Find(find.Brief{Depth: result.DepthDeep, Facts: []string{"it is not in the ui"}})

	r.Expect(res, result.Found, "Pool.redial")
	if f := res.Findings[0]; f.StartLine != 4 || f.EndLine != 8 || f.Signature != "func (p *Pool) redial(delay int) int" {
		t.Errorf("the place is not the parser's: %+v", f)
	}
	requests := r.ExpectRequests(2)
	r.ExpectIn(requests[0].Messages[0].Text, jobtest.Query, "it is not in the ui", "net/pool.go")
	r.ExpectIn(jobtest.LastText(requests[1]), "6| \tp.attempts++")
	encoded, _ := json.Marshal(res)
	r.ExpectNotIn(string(encoded), "private musing", "p.attempts++")
	if !slices.Contains(res.Receipt.Sent, "net/pool.go") || slices.Contains(res.Receipt.Sent, "ui/colours.go") {
		t.Errorf("sent = %q", res.Receipt.Sent)
	}
}

func TestRunsStartWithTheSameBytesAndShareNoHistory(t *testing.T) {
	r := jobtest.New(t, jobtest.ReadThenReport())
	env := r.JobEnv()
	for _, query := range []string{jobtest.Query, "which colour has the border"} {
		if _, err := (find.Request{Brief: find.Brief{Query: query, Depth: result.DepthDeep}}).Run(t.Context(), env); err != nil {
			t.Fatal(err)
		}
	}
	requests := r.ExpectRequests(4)
	opening := func(request modeltest.Request) []byte {
		before, _, _ := bytes.Cut(request.Body, []byte("Goal: "))
		return before
	}
	if first := opening(requests[0]); !bytes.Equal(first, opening(requests[2])) {
		t.Error("two runs start differently")
	} else {
		r.ExpectIn(string(first), `"report"`, "You find where")
	}
	if !bytes.HasPrefix(requests[1].Body, bytes.TrimRight(requests[0].Body, "]}\n")) {
		t.Error("a turn does not only append")
	}
	r.ExpectNotIn(string(requests[2].Body), jobtest.Query, "p.attempts++")
}

func TestASubagentCanOnlyRead(t *testing.T) {
	r := jobtest.New(t, modeltest.Turns(modeltest.Calls(
		modeltest.Call("write", `{"path":"net/new.go","text":"x"}`),
		modeltest.Call("delegate", `{"goal":"x"}`),
		modeltest.Call("read", `{"path":"../beside.txt"}`),
	), jobtest.Reporting("Here.", jobtest.RedialClaim)))
	if err := os.WriteFile(filepath.Join(r.Root, "..", "beside.txt"), []byte("not the workspace's"), 0o600); err != nil {
		t.Fatal(err)
	}
	r.Expect(r.Deep(), result.Found, "Pool.redial")

	second := r.ExpectRequests(2)[1]
	if want := []string{"search", "grep", "list", "outline", "read", "refs", "report"}; !slices.Equal(second.Tools, want) {
		t.Errorf("tools = %q", second.Tools)
	}
	for at, want := range []string{`no tool "write"`, `no tool "delegate"`, "outside the workspace"} {
		r.ExpectIn(second.Messages[2+at].Text, want)
	}
	if _, err := os.Stat(filepath.Join(r.Root, "net", "new.go")); err == nil {
		t.Error("a file was written")
	}
}

func TestParallelCallsAreAnsweredInOrderUpToTheLimit(t *testing.T) {
	var calls []model.ToolCall
	for line := 1; line <= 8; line++ {
		calls = append(calls, modeltest.Call("read", map[string]any{"path": "net/pool.go", "start_line": line, "end_line": line}))
	}
	r := jobtest.New(t, modeltest.Turns(modeltest.Calls(append(calls, modeltest.Call("list", "{}"))...), jobtest.Reporting("Here.", jobtest.RedialClaim)))
	r.Expect(r.Deep(), result.Found, "Pool.redial")
	results := r.ExpectRequests(2)[1].Messages[2:]
	for at := range calls {
		r.ExpectIn(results[at].Text, fmt.Sprintf("\n%d|", at+1))
	}
	r.ExpectIn(results[8].Text, "at most 8 calls")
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
			r := jobtest.New(t, modeltest.Turns(jobtest.ReadsPool, bad, jobtest.Reporting("Here.", jobtest.RedialClaim)))
			r.Expect(r.Deep(), result.Found, "Pool.redial")
			r.ExpectIn(jobtest.LastText(r.ExpectRequests(3)[2]), want)
		})
	}
}

func TestSloppyReportsAreRead(t *testing.T) {
	claim := `{"path":"net/pool.go","quote":"` + jobtest.RedialQuote + `","why":"x"}`
	for name, reply := range map[string]modeltest.Reply{
		"as text":        modeltest.Say("<think>hm</think>```json\n{\"answer\":\"x\",\"findings\":[" + claim + "]}\n```"),
		"as a text call": modeltest.Say(`<tool_call>[{"name":"report","arguments":{"answer":"x","findings":[` + claim + `]}}]</tool_call>`),
		"with no list":   modeltest.Calls(modeltest.Call("report", `{"answer":"x","findings":`+claim+`,}`)),
		"list as string": modeltest.Calls(modeltest.Call("report", map[string]string{"answer": "x", "findings": "[" + claim + "]"})),
		"wrong prefix":   jobtest.Reporting("x", jobtest.Claim{"path": "/repo/net/pool.go", "quote": jobtest.RedialQuote, "confidence": 0.9}),
		"line numbers":   jobtest.Reporting("x", jobtest.Claim{"path": "pool.go", "quote": "5|   " + jobtest.RedialQuote + "\n6| p.attempts++"}),
	} {
		t.Run(name, func(t *testing.T) {
			r := jobtest.New(t, modeltest.Turns(jobtest.ReadsPool, reply))
			r.Expect(r.Deep(), result.Found, "Pool.redial")
		})
	}
}

func TestInventedQuotesAreDroppedAndCounted(t *testing.T) {
	invented := []jobtest.Claim{
		{"path": "net/pool.go", "quote": "delay = min(delay*3, p.maxDelay)"},
		{"path": "net/dial.go", "quote": jobtest.RedialQuote},
		{"path": "net/retry.go", "quote": jobtest.RedialQuote},
	}
	r := jobtest.New(t, modeltest.Turns(jobtest.ReadsPool, jobtest.Reporting("Invented prose.", append(invented, jobtest.DialClaim)...)))
	some := r.Deep()
	r.Expect(some, result.Found, "Pool.dial")

	r = jobtest.New(t, modeltest.Turns(jobtest.ReadsPool, jobtest.Reporting("Invented prose.", invented...)))
	all := r.Deep()
	r.ExpectPartial(all, "quotes")
	r.ExpectNotIn(all.Answer, "Invented")
	if some.Receipt.Dropped != 3 || all.Receipt.Dropped != 3 {
		t.Errorf("dropped %d and %d, want 3", some.Receipt.Dropped, all.Receipt.Dropped)
	}
}

func TestTheContractIsEnforcedOnAReport(t *testing.T) {
	long := strings.Repeat("word \x1b", 300)
	r := jobtest.New(t, modeltest.Turns(jobtest.ReadsPool, jobtest.Reporting(long, jobtest.Claim{"path": "net/pool.go", "quote": jobtest.RedialQuote, "why": long}, jobtest.DialClaim)))
	res := r.Find(find.Brief{Depth: result.DepthDeep, Top: 1, MaxWords: 12})
	r.Expect(res, result.Found, "Pool.redial")
	prose := res.Answer + " " + res.Findings[0].Why
	if words := len(strings.Fields(prose)); words != 12 || strings.Contains(prose, "\x1b") {
		t.Errorf("%d words: %q", words, prose)
	}
}

func TestSecretsReachNoRequestAndTheKeyNoTrace(t *testing.T) {
	token, password := "ghp_"+strings.Repeat("a1B2c3", 6), "hunter2-Zq81xPw"
	r := jobtest.New(t, modeltest.Turns(modeltest.Calls(
		modeltest.Call("read", `{"path":".env"}`), modeltest.Call("read", `{"path":"net/auth.go"}`),
		modeltest.Call("grep", `{"pattern":"ghp_|PASSWORD"}`), modeltest.Call("search", `{"query":"dial token password"}`),
		modeltest.Call("outline", `{"path":"net/auth.go"}`), modeltest.Call("refs", `{"symbol":"dialToken"}`),
	), modeltest.Fail(401, "the key "+jobtest.APIKey+" is wrong")))
	r.Write(".env", "DIAL_PASSWORD="+password+"\n")
	r.Write("net/auth.go", "package net\n\nconst dialToken = \""+token+"\"\n")
	var trace bytes.Buffer
	r.Trace = subagent.NewTrace(&trace)
	res := r.Find(find.Brief{Query: jobtest.Query + " with " + token, Facts: []string{token}, Depth: result.DepthDeep})

	r.ExpectPartial(res, "the model failed")
	last := r.ExpectRequests(2)[1]
	r.ExpectIn(last.Header.Get("Authorization"), jobtest.APIKey)
	r.ExpectIn(string(last.Body), "const dialToken")
	r.ExpectIn(trace.String(), "const dialToken", `"error"`)
	encoded, _ := json.Marshal(res)
	for _, text := range []string{string(last.Body), trace.String(), string(encoded), fmt.Sprint(res.Warnings)} {
		r.ExpectNotIn(text, token, password, jobtest.APIKey)
	}
}

func TestOnlyTheUserNamesAModel(t *testing.T) {
	r := jobtest.New(t, jobtest.ReadThenReport())
	r.Write(".isolate.toml", fmt.Sprintf("model = \"scripted\"\nbase_url = %q\n", r.Server.URL))
	delete(r.Env, "ISOLATE_MODEL")
	r.Env["OPENAI_API_KEY"] = jobtest.APIKey
	if res := r.Deep(); !res.WantsModel || res.Receipt.Model != nil || len(res.Receipt.Sent) > 0 {
		t.Errorf("receipt = %+v", res.Receipt)
	}
	r.ExpectRequests(0)
}

func TestTheReceiptAddsCountsAndKeepsUnknownUnknown(t *testing.T) {
	first, last := jobtest.ReadsPool, jobtest.Reporting("Here.", jobtest.RedialClaim)
	first.Usage, last.Usage = modeltest.Tokens(1000, 0, 10), modeltest.Tokens(2000, 1000, 30)
	receiptOf := func(replies ...modeltest.Reply) string {
		r := jobtest.New(t, modeltest.Turns(replies...))
		r.Env["ISOLATE_PRICE_INPUT"], r.Env["ISOLATE_PRICE_CACHED_INPUT"], r.Env["ISOLATE_PRICE_OUTPUT"] = "2", "1", "25"
		encoded, _ := json.Marshal(r.Deep().Receipt.Model)
		return string(encoded)
	}
	for got, want := range map[string]string{
		receiptOf(first, last):             `{"name":"scripted","calls":2,"input_tokens":3000,"cached_tokens":1000,"output_tokens":40,"cost":0.006}`,
		receiptOf(jobtest.ReadsPool, last): `{"name":"scripted","calls":2,"input_tokens":null,"cached_tokens":null,"output_tokens":null}`,
	} {
		if got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}
