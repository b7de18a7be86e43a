package ask_test

import (
	"strings"
	"testing"

	"isolate-ls/internal/job/ask"
	"isolate-ls/internal/job/find"
	"isolate-ls/internal/job/jobtest"
	"isolate-ls/internal/model/modeltest"
	"isolate-ls/internal/render"
	"isolate-ls/internal/result"
)

func TestAskTurnsQuickForAModelWithoutTools(t *testing.T) {
	quick := jobtest.QuickScript(jobtest.PicksRedial)
	r := jobtest.New(t, func(request modeltest.Request) modeltest.Reply {
		if len(request.Tools) > 0 {
			return modeltest.Fail(400, "scripted does not support tools")
		}
		return quick(request)
	})
	res := r.Run(&ask.Request{Brief: find.Brief{Query: jobtest.Query}, Fields: []string{"wait"}})
	r.Expect(res, result.Found, "Pool.redial")
	r.ExpectIn(render.Receipt(res.Receipt)+strings.Join(res.Warnings, ""), "quick: ", "only picks places", "no value: wait")
}

func TestAskReadsUnsavedBuffers(t *testing.T) {
	r := jobtest.New(t, jobtest.ReadThenReport())
	r.Buffers = map[string]string{"draft.txt": "\n\n  token = \"ghp_" + strings.Repeat("a1B2", 9) + "\"\n"}
	res := r.Run(&ask.Request{Brief: find.Brief{Query: "what is in draft.txt"}})
	r.ExpectIn(res.Text, "token = ")
	r.ExpectNotIn(render.Markdown(res, "what"), "a1B2")
	r.ExpectRequests(0)
}
