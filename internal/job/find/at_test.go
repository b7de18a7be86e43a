package find_test

import (
	"context"
	"errors"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"isolate-ls/internal/finding"
	"isolate-ls/internal/index/xref"
	"isolate-ls/internal/job"
	"isolate-ls/internal/job/find"
	"isolate-ls/internal/job/jobtest"
	"isolate-ls/internal/job/verdict"
	"isolate-ls/internal/model/modeltest"
	"isolate-ls/internal/render"
	"isolate-ls/internal/result"
)

const houseGo = `package house

import "os"

type Closer interface{ Close() error }

type Door struct{}

func (Door) Close() error { return nil }

type Window struct{}

func (Window) Close() error { return nil }

func leave(é Door, file *os.File, any Closer) {
	é.Close() // Close it well
	é.Close()
	file.Close()
	any.Close()
}
`

func newHouse(t *testing.T, script func(modeltest.Request) modeltest.Reply) *jobtest.Rig {
	r := jobtest.New(t, script)
	r.Write("house/house.go", houseGo)
	r.Write("guess.py", "class Tap:\n    def shut(self): pass\n\nclass Valve:\n    def shut(self): return 1\n\ndef stop(thing):\n    thing.shut()\n")
	return r
}

func at(r *jobtest.Rig, place string) *result.Result {
	r.T.Helper()
	return r.Run(&find.Request{At: place})
}

func TestANameIsResolvedByItsReceiverWithNoModel(t *testing.T) {
	r := newHouse(t, nil)
	res := at(r, "house/house.go:16:4") // the column counts é as one
	r.Expect(res, result.Found, "Door.Close")
	if f := res.Findings[0]; f.Confidence != finding.High || f.Basis != xref.Resolved || slices.ContainsFunc(f.Rivals, func(r finding.Rival) bool { return r.Relation == "namesake" }) {
		t.Errorf("got %+v", f)
	}

	res = at(r, "house/house.go:19:6")
	r.Expect(res, result.Found, "Door.Close", "Window.Close")
	if f := res.Findings[0]; f.Confidence == finding.High || f.Rivals[0].Symbol != "Closer.Close" {
		t.Errorf("through an interface: %+v", f)
	}

	res = at(r, "house/house.go:18:7")
	r.Expect(res, result.NotFound)
	r.ExpectIn(render.AsJSON(res), `"findings": []`, `"module": "os"`, "outside the workspace")
	r.ExpectRequests(0)
}

func TestAGuessIsShownAsOneAndGoesToTheModel(t *testing.T) {
	r := newHouse(t, modeltest.Turns(jobtest.Reporting("A valve.", jobtest.Claim{"path": "guess.py", "quote": "def shut(self): return 1", "why": "It fits."})))
	res := r.Run(&find.Request{At: "guess.py:8:11", Brief: find.Brief{Depth: result.DepthIndex}})
	for _, f := range res.Findings {
		if f.Confidence != finding.Low || f.Basis != xref.ByName {
			t.Errorf("got %+v", f)
		}
	}
	r.ExpectIn(render.Options{}.Result(res, render.Text), "a guess by name", "Tap.shut", "Valve.shut")
	r.Expect(at(r, "guess.py:8:11"), result.Found, "Valve.shut")
	r.ExpectIn(r.ExpectRequests(1)[0].Messages[0].Text, "thing.shut()", "guess.py:8:11", "Tap.shut")
}

func TestAVerdictIsAboutOneCall(t *testing.T) {
	r := newHouse(t, nil)
	delete(r.Env, "ISOLATE_MODEL")
	r.Run(&verdict.Judge{ID: at(r, "house/house.go:16:4").Findings[0].ID, Verdict: finding.Rejected})
	r.Write("house/house.go", "// Moved down.\n"+houseGo)
	for _, f := range at(r, "house/house.go:17:4").Findings {
		if f.Symbol == "Door.Close" || f.Basis != xref.ByName {
			t.Errorf("at the judged call: %+v", f)
		}
	}
	r.Expect(at(r, "house/house.go:18:4"), result.Found, "Door.Close")
	r.Expect(r.Find(find.Brief{Query: "Door.Close", Top: 1}), result.Found, "Door.Close")
}

func TestAPlaceWithNoNameOrNoSuchPlaceIsSaid(t *testing.T) {
	r := newHouse(t, nil)
	r.Write(".env", "A=b\n")
	for _, place := range []string{"house/house.go:16:17", "house/house.go:2:1", "house/house.go:15:2"} {
		res := r.Run(&find.Request{At: place, Brief: find.Brief{Depth: result.DepthDeep, Stakes: finding.High}})
		r.Expect(res, result.NotFound)
		r.ExpectIn(res.Answer, "No name stands at "+place)
	}
	for place, want := range map[string]string{
		"Close": "no place", "house/house.go:16": "lacks a column", "house/house.go:99:1": "no line 99", "house/house.go:2:9": "no column 9",
		"gone.go:1:1": "cannot read gone.go", ".env:1:1": "cannot read .env", "../x.go:1:1": "outside",
	} {
		if _, err := (find.Request{At: place}).Run(t.Context(), r.JobEnv()); !errors.As(err, new(*job.InputError)) || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", place, err, want)
		}
	}
	r.ExpectRequests(0)
}

func TestTheEditorsServerIsBelievedAndPassesTheGate(t *testing.T) {
	r := newHouse(t, nil)
	r.Write(".gitignore", "private.py\n")
	r.Write("private.py", "def shut(): return 'hidden'\n")
	told := func(file string, line int, before string) *result.Result {
		env := r.JobEnv()
		env.Peer = func(context.Context, job.PeerQuestion, string, string, int) []job.Position {
			return []job.Position{{File: file, Line: line, Offset: func(text string) int { return strings.Index(text, before) }}}
		}
		res, err := find.Request{At: "guess.py:8:11"}.Run(t.Context(), env)
		if err != nil {
			t.Fatal(err)
		}
		return res
	}
	res := told(filepath.Join(r.Root, "guess.py"), 5, "shut(self): return")
	if r.Expect(res, result.Found, "Valve.shut"); res.Findings[0].Confidence != finding.High || res.Findings[0].Basis != "server" {
		t.Errorf("got %+v", res.Findings[0])
	}
	for _, file := range []string{filepath.Join(r.Root, "private.py"), filepath.Join(t.TempDir(), "private.py")} {
		res = told(file, 1, "shut")
		if r.Expect(res, result.NotFound); res.Outside.File != file {
			t.Errorf("the person is not told of %s: %+v", file, res.Outside)
		}
		r.ExpectNotIn(render.AsJSON(res)+render.ForModel(res, render.Uncut), "private", "hidden")
	}
	r.ExpectRequests(0)
}

func TestANameIsResolvedInUnsavedHalfTypedCode(t *testing.T) {
	r := newHouse(t, nil)
	r.Expect(at(r, "house/house.go:16:4"), result.Found, "Door.Close")
	r.Buffers = map[string]string{
		"house/house.go": strings.NewReplacer("é Door", "é Window", "\tany.Close()\n}\n", "\tif any.").Replace(houseGo),
		"guess.py":       "class Tap:\n    def shut(self): pass\n\nclass Valve:\n    def shut(self): return 1\n\ndef stop(thing: Valve):\n    thing.shut()\n    if (",
	}
	r.Expect(at(r, "house/house.go:16:4"), result.Found, "Window.Close")
	r.Expect(at(r, "guess.py:8:11"), result.Found, "Valve.shut")
}
