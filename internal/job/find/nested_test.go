package find_test

import (
	"testing"

	"isolate-ls/internal/job/find"
	"isolate-ls/internal/job/jobtest"
	"isolate-ls/internal/job/refs"
	"isolate-ls/internal/model/modeltest"
	"isolate-ls/internal/result"
)

func TestAnAbsenceNamesTheIgnoredRepositories(t *testing.T) {
	r := jobtest.New(t, modeltest.Turns())
	r.Write(".gitignore", "/checkouts/\n/out/\nnode_modules/\n")
	r.Write("out/a.go", "package out\n")
	r.Write("node_modules/left-pad/.git/HEAD", "ref: refs/heads/main\n")
	answer := func(query string) string { return r.Find(find.Brief{Query: query, Depth: result.DepthIndex}).Answer }
	r.ExpectNotIn(answer("frobnicateWidget"), "--root")

	r.Write("checkouts/billing/.git/HEAD", "ref: refs/heads/main\n")
	r.Write("checkouts/billing/a.go", "package billing\n\nfunc frobnicateWidget() {}\n")
	r.ExpectIn(answer("frobnicateWidget"), "ignored", "--root checkouts/billing")
	r.ExpectNotIn(answer("redial"), "--root")
	r.ExpectIn(r.Run(&refs.Request{Target: "frobnicateWidget"}).Answer, "--root checkouts/billing")
}
