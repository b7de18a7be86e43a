package engine

import (
	"strings"
	"testing"

	"isolate-ls/internal/model/modeltest"
)

func TestQuickSearchesThenPicksWithoutTools(t *testing.T) {
	for name, pick := range map[string]func(string) string{
		"JSON":        picksRedial,
		"fenced":      func(choices string) string { return "```json\n" + picksRedial(choices) + "\n```" },
		"bare number": func(choices string) string { return "[" + numberOf(choices, "net/pool.go") + "]" },
		"strings":     func(choices string) string { return `{"picks": ["` + numberOf(choices, "net/pool.go") + `"]}` },
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, quickScript(pick))
			r.expect(r.find(FindRequest{Depth: DepthQuick}), Found, "Pool.redial")
			requests := r.expectRequests(2)
			r.expectNotIn(string(requests[0].Body), "pool.go", `"tools"`)
			r.expectNotIn(string(requests[1].Body), `"tools"`)
		})
	}
}

func TestQuickSearchesReachCodeThatTheQuestionDoesNot(t *testing.T) {
	for _, searches := range []string{`{"searches":["paint border"]}`, "Searches:\n1. paint border\n2. `frame`"} {
		r := newRig(t, func(request modeltest.Request) modeltest.Reply {
			if strings.Contains(request.System, `"picks"`) {
				return modeltest.Say(numberOf(lastText(request), "ui/colours.go"))
			}
			return modeltest.Say(searches)
		})
		r.expect(r.find(FindRequest{Query: "what tints the edge", Depth: DepthQuick}), Found, "paintBorder")
	}
}

func TestQuickWithoutUsablePicksGivesTheIndexsAnswer(t *testing.T) {
	for reply, reason := range map[string]string{"The 2nd is nice.": "did not pick", `{"picks":[0,99],"answer":"x"}`: "not on offer"} {
		r := newRig(t, quickScript(func(string) string { return reply }))
		r.expectPartial(r.find(FindRequest{Depth: DepthQuick}), reason)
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
			r := newRig(t, func(request modeltest.Request) modeltest.Reply {
				if len(request.Tools) > 0 {
					return c.withTools
				}
				return quickScript(picksRedial)(request)
			})
			r.env["ISOLATE_CONTEXT_TOKENS"] = c.context
			result := r.find(FindRequest{Query: "is there some pause between one failed attempt and the next"})
			r.expect(result, Found, "Pool.redial")
			if result.Receipt.Depth != DepthQuick {
				t.Errorf("depth = %s", result.Receipt.Depth)
			}
			r.expect(r.deep(), Partial)
		})
	}
}

func TestAutoAsksNoModelWhenTheIndexIsSure(t *testing.T) {
	r := newRig(t, readThenReport())
	if result := r.find(FindRequest{Query: "paintBorder"}); result.Findings[0].Symbol != "paintBorder" || result.Receipt.Model != nil {
		t.Errorf("result = %+v", result)
	}
	r.expectRequests(0)
}
