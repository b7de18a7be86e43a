package fleet

import (
	"context"
	"errors"
	"strings"
	"testing"

	"isolate-ls/internal/job/jobtest"
	"isolate-ls/internal/model/modeltest"
)

func TestCancellingAFleetStartsNoMoreBriefs(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	r := jobtest.New(t, func(request modeltest.Request) modeltest.Reply {
		cancel()
		<-request.Context.Done()
		return jobtest.ReadsPool
	})
	if _, err := (Request{Lines: "how so\nwhy not\nwhat else\n", Parallel: 1}).Run(ctx, r.JobEnv()); !errors.Is(err, context.Canceled) {
		t.Fatal(err)
	}
	r.ExpectRequests(1)
}

func TestOnlyBriefsAreAsked(t *testing.T) {
	if briefs, err := splitBriefs("```jsonl\n// exported\n# Billing\n#include what?\n```\n"); err != nil || len(briefs) != 1 || briefs[0].number != 4 {
		t.Errorf("got %v, %v", briefs, err)
	}
	for _, list := range []string{`[{"goal":"a"}]`, "[\n{\n", "{\n"} {
		if _, err := splitBriefs(list); err == nil {
			t.Errorf("%q is taken for briefs", list)
		}
	}
}

func FuzzFleetLines(f *testing.F) {
	f.Add("a question\n\n{\"goal\":\"b\",\"files\":[\"c\"],\"top\":1}\n{\"top\":[]} x\n{\"qery\":1}")
	f.Fuzz(func(t *testing.T, text string) {
		briefs, _ := splitBriefs(text)
		for _, brief := range briefs {
			if strings.TrimSpace(strings.Split(text, "\n")[brief.number-1]) != brief.text {
				t.Errorf("%q is not line %d", brief.text, brief.number)
			}
			if _, err := brief.request(); err != nil && strings.Contains(err.Error(), "writtenBrief") {
				t.Errorf("the error speaks of Go: %v", err)
			}
		}
	})
}
