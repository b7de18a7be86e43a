package ask_test

import (
	"fmt"
	"testing"

	"isolate-ls/internal/job/ask"
	"isolate-ls/internal/job/find"
	"isolate-ls/internal/job/jobtest"
	"isolate-ls/internal/model/modeltest"
	"isolate-ls/internal/render"
	"isolate-ls/internal/result"
)

const flow = `package net

type saver interface{ save() }

type disk struct{}

func (disk) save() { flush("disk") }

func flush(string) { println("flushed") }

func serve(s saver) { handle(s) }

func handle(s saver) { s.save() }

func audit() { println("audited") }
`

func TestATracesLinksAreCheckedAgainstTheGraph(t *testing.T) {
	step := func(quote string) jobtest.Claim {
		return jobtest.Claim{"path": "net/flow.go", "quote": quote, "why": "Goes on."}
	}
	r := jobtest.New(t, modeltest.Turns(jobtest.Reporting("It is saved, and then audited.",
		step("{ handle(s) }"), step("{ s.save() }"), step("invented()"), step(`flush("disk")`), step(`println("flushed")`), step(`println("audited")`))))
	r.Write("net/flow.go", flow)
	res := r.Run(&ask.Request{Brief: find.Brief{Query: "@trace how is a request saved"}})
	r.Expect(res, result.Found, "serve", "handle", "disk.save", "flush", "audit")
	var links []string
	for _, f := range res.Findings {
		links = append(links, fmt.Sprint(f.Step, " ", f.Link))
	}
	if got := fmt.Sprintf("%q", links); got != `["1 " "2 call" "3 dispatch" "4 call" "5 unverified"]` {
		t.Errorf("got %s", got)
	}
	for _, text := range []string{
		render.Options{}.Result(res, render.Text), render.Options{}.Result(res, render.Vimgrep),
		render.Page("", res), render.Markdown(res, ""), render.ForModel(res, render.Uncut),
	} {
		r.ExpectIn(text, "called by step 1", "unverified: no call from step 4")
	}
	r.ExpectIn(render.Explain(res.Findings[4], false), "step 5, unverified")
	r.ExpectIn(r.ExpectRequests(1)[0].Messages[0].Text, "at most 15 findings, and 400 words")
}
