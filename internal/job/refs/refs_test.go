package refs

import (
	"context"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"isolate-ls/internal/job"
	"isolate-ls/internal/job/find"
	"isolate-ls/internal/job/jobtest"
	"isolate-ls/internal/render"
	"isolate-ls/internal/result"
)

const houseGo = `package house

type Closer interface{ Close() error }

type Door struct{}

func (Door) Close() error { return latch() }

type Window struct{}

func (Window) Close() error { return nil }

func latch() error { return nil }

func leave(é Door, w Window, c Closer) {
	é.Close() // Close it well
	w.Close()
	c.Close()
	_ = é.Close
}
`

func newHouse(t *testing.T) *jobtest.Rig {
	r := jobtest.New(t, nil)
	r.Write("house/house.go", houseGo)
	r.Write("house/house_test.go", "package house\n\nfunc TestDoor() { Door{}.Close() }\n")
	return r
}

func expectListed(t *testing.T, res *result.Result, want ...string) {
	t.Helper()
	var got []string
	for _, r := range res.References {
		got = append(got, fmt.Sprintf("%s:%d:%d %s %s %s", path.Base(r.Path), r.Line, r.Column, r.In, r.Basis, render.ReferenceLabel(r)))
	}
	if !slices.Equal(got, want) {
		t.Errorf("%s\ngot  %q\nwant %q", res.Answer, got, want)
	}
}

func TestEveryKindOfTargetGivesTheTrueReferences(t *testing.T) {
	r := newHouse(t)
	id := r.Find(find.Brief{Query: "Door.Close", Depth: result.DepthIndex}).Findings[0].ID
	for _, target := range []string{"Door.Close", "house/house.go:7:13", "house/house.go:7:1", "house/house.go:16:4", "house/house.go:7", id} {
		res := r.Run(&Request{Target: target})
		r.Expect(res, result.Found, "Door.Close")
		expectListed(t, res, "house.go:16:4 leave resolved call", "house_test.go:3:26 TestDoor resolved call, test",
			"house.go:18:4 leave resolved dispatch", "house.go:19:8 leave resolved use")
	}
	r.ExpectRequests(0)
}

func TestALimitAndAScopeAreSaid(t *testing.T) {
	r := newHouse(t)
	res := r.Run(&Request{Target: "Door.Close", Top: 1})
	for _, text := range []string{render.Options{}.Result(res, render.Text), render.Page("", res), render.Markdown(res, ""), render.ForModel(res, render.Uncut)} {
		r.ExpectIn(text, "2 calls, 1 call through an interface", "The first 1 are listed", "house.go:16", "é.Close()")
	}
	r.ExpectIn(render.AsJSON(res), `"total": 4`)
	expectListed(t, r.Run(&Request{Target: "Door.Close", In: []string{"house/house_test.go"}}), "house_test.go:3:26 TestDoor resolved call, test")
	r.ExpectIn(render.AsJSON(r.Run(&Request{Target: "leave"})), `"total": 0`, `"references": []`, `"status": "found"`)
}

func TestCalleesImplementationsAndChains(t *testing.T) {
	r := newHouse(t)
	expectListed(t, r.Run(&Request{Target: "Door.Close", Callees: true}), "house.go:13:6 latch resolved callee")
	expectListed(t, r.Run(&Request{Target: "Closer.Close"}), "house.go:18:4 leave resolved call",
		"house.go:7:13 Door.Close resolved implementation", "house.go:11:15 Window.Close resolved implementation")
	expectListed(t, r.Run(&Request{Target: "leave", To: "latch"}), "house.go:16:4 leave resolved call", "house.go:7:36 Door.Close resolved call")
	r.Expect(r.Run(&Request{Target: "latch", To: "leave"}), result.NotFound)
}

func TestANameWithSeveralDefinitionsAsksWhich(t *testing.T) {
	r := newHouse(t)
	for _, request := range []*Request{{Target: "Close"}, {Target: "leave", To: "Close"}} {
		res := r.Run(request)
		r.Expect(res, result.Partial, "Closer.Close", "Door.Close", "Window.Close")
		text := render.Options{Root: r.Root}.Result(res, render.Text) + render.ForModel(res, render.Uncut)
		r.ExpectIn(text, "Which one?", "house.go:7:13")
		r.ExpectNotIn(text+render.AsJSON(res), "Cut short", `"total"`)
	}
	r.Expect(r.Run(&Request{Target: "Nowhere"}), result.NotFound)
	r.ExpectIn(r.Run(&Request{Target: "house/house.go:16:17"}).Answer, "No name stands")
}

func TestTheEditorsServerConfirmsAndAddsReferences(t *testing.T) {
	r := jobtest.New(t, nil)
	const code = "class Tap:\n    def shut(self): pass\n\nclass Valve:\n    def shut(self): pass\n\ndef stop(a, b):\n    a.shut()\n    b.shut()\n"
	r.Write("tap.py", code)
	r.Write(".gitignore", "private.py\n")
	r.Write("private.py", code)
	env := r.JobEnv()
	env.Peer = func(_ context.Context, question job.PeerQuestion, _, _ string, _ int) (positions []job.Position) {
		for file, before := range map[string]string{"tap.py": "b.", "private.py": "a."} {
			offset := func(text string) int { return strings.Index(text, before+"shut") + len(before) }
			if question == job.References {
				positions = append(positions, job.Position{File: filepath.Join(r.Root, file), Offset: offset})
			}
		}
		return positions
	}
	res, err := Request{Target: "Tap.shut"}.Run(t.Context(), env)
	if err != nil {
		t.Fatal(err)
	}
	expectListed(t, res, "tap.py:9:7 stop server call", "tap.py:8:7 stop name call, a guess by name")
}
