package find_test

import (
	"strings"
	"testing"

	"isolate-ls/internal/job/find"
	"isolate-ls/internal/job/jobtest"
	"isolate-ls/internal/model/modeltest"
	"isolate-ls/internal/result"
)

func TestQuickSearchesThenPicksWithoutTools(t *testing.T) {
	for name, pick := range map[string]func(string) string{
		"JSON":        jobtest.PicksRedial,
		"fenced":      func(choices string) string { return "```json\n" + jobtest.PicksRedial(choices) + "\n```" },
		"bare number": func(choices string) string { return "[" + jobtest.NumberOf(choices, "net/pool.go") + "]" },
		"strings":     func(choices string) string { return `{"picks": ["` + jobtest.NumberOf(choices, "net/pool.go") + `"]}` },
	} {
		t.Run(name, func(t *testing.T) {
			r := jobtest.New(t, jobtest.QuickScript(pick))
			r.Expect(r.Find(find.Brief{Depth: result.DepthQuick}), result.Found, "Pool.redial")
			requests := r.ExpectRequests(2)
			r.ExpectNotIn(string(requests[0].Body), "pool.go", `"tools"`)
			r.ExpectNotIn(string(requests[1].Body), `"tools"`)
		})
	}
}

func TestQuickSearchesReachCodeThatTheQuestionDoesNot(t *testing.T) {
	for _, searches := range []string{`{"searches":["paint border"]}`, "Searches:\n1. paint border\n2. `frame`"} {
		r := jobtest.New(t, func(request modeltest.Request) modeltest.Reply {
			if strings.Contains(request.System, `"picks"`) {
				return modeltest.Say(jobtest.NumberOf(jobtest.LastText(request), "ui/colours.go"))
			}
			return modeltest.Say(searches)
		})
		r.Expect(r.Find(find.Brief{Query: "what tints the edge", Depth: result.DepthQuick}), result.Found, "paintBorder")
	}
}

func TestQuickWithoutUsablePicksGivesTheIndexsAnswer(t *testing.T) {
	for reply, reason := range map[string]string{"The 2nd is nice.": "did not pick", `{"picks":[0,99],"answer":"x"}`: "not on offer"} {
		r := jobtest.New(t, jobtest.QuickScript(func(string) string { return reply }))
		r.ExpectPartial(r.Find(find.Brief{Depth: result.DepthQuick}), reason)
	}
}

func TestAutoFallsBackToQuick(t *testing.T) {
	for name, c := range map[string]struct {
		withTools modeltest.Reply
		context   string
	}{
		"tools are refused":    {withTools: modeltest.Fail(400, "scripted does not support tools")},
		"tools are ignored":    {withTools: modeltest.Say("I would look in the pool.")},
		"no call is sound":     {withTools: modeltest.Calls(modeltest.Call("search", `{"path":"/net/pool.go"}`))},
		"the brief overflows":  {withTools: modeltest.Fail(400, "the request exceeds the available context size")},
		"the context is small": {withTools: modeltest.Fail(401, "no request with tools was due"), context: "1024"},
	} {
		t.Run(name, func(t *testing.T) {
			r := jobtest.New(t, func(request modeltest.Request) modeltest.Reply {
				if len(request.Tools) > 0 {
					return c.withTools
				}
				return jobtest.QuickScript(jobtest.PicksRedial)(request)
			})
			r.Env["ISOLATE_CONTEXT_TOKENS"] = c.context
			res := r.Find(find.Brief{Query: "is there some pause between one failed attempt and the next"})
			r.Expect(res, result.Found, "Pool.redial")
			if res.Receipt.Depth != result.DepthQuick {
				t.Errorf("depth = %s", res.Receipt.Depth)
			}
			r.Expect(r.Deep(), result.Partial)
		})
	}
}

func TestAutoAsksNoModelWhenTheIndexIsSure(t *testing.T) {
	r := jobtest.New(t, jobtest.ReadThenReport())
	if res := r.Find(find.Brief{Query: "paintBorder"}); res.Findings[0].Symbol != "paintBorder" || res.Receipt.Model != nil {
		t.Errorf("result = %+v", res)
	}
	r.ExpectRequests(0)
}
