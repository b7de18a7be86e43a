package main

import (
	"encoding/json"
	"strings"
	"testing"

	"isolate-ls/internal/cli"
	"isolate-ls/internal/git/gittest"
	"isolate-ls/internal/model/modeltest"
	"isolate-ls/internal/result"
	"isolate-ls/internal/subagent"
)

const (
	soundSum  = "package calc\n\nfunc Sum(values []int) (total int) {\n\tfor i := 0; i < len(values); i++ {\n\t\ttotal += values[i]\n\t}\n\treturn total\n}\n"
	faultyFor = "for i := 0; i <= len(values); i++ {"
)

var faultySum = strings.Replace(soundSum, "i < len", "i <= len", 1)

// A reviewClaim is one finding as a model reports it.
type reviewClaim = map[string]any

func offByOne() reviewClaim {
	return reviewClaim{
		"path": "sum.go", "quote": faultyFor, "why": "Reads past the end.", "severity": "high",
		"check": "Call Sum(nil).", "replacement": "for i := range values {",
	}
}

func reporting(claims ...reviewClaim) modeltest.Reply {
	return modeltest.Calls(modeltest.Call("report", map[string]any{"answer": "Done.", "findings": append([]reviewClaim{}, claims...)}))
}

func judging(verdicts ...reviewClaim) modeltest.Reply {
	return modeltest.Calls(modeltest.Call("report", map[string]any{"verdicts": verdicts}))
}

func isRefuter(request modeltest.Request) bool { return request.System == subagent.Refuter.Prompt }

// A reviewRig is a repository whose working tree has a fault, and a user's environment.
type reviewRig struct {
	gittest.Repository
	t     *testing.T
	env   map[string]string
	stdin string
}

func newReviewRig(t *testing.T) *reviewRig {
	r := newReviewRigOf(t, map[string]string{"sum.go": soundSum, "mean.go": "package calc\n\nfunc Mean(v []int) int { return Sum(v) / len(v) }\n"})
	r.Write(map[string]string{"sum.go": faultySum})
	return r
}

// newReviewRigOf has one commit, of files, and no change.
func newReviewRigOf(t *testing.T, files map[string]string) *reviewRig {
	r := &reviewRig{Repository: gittest.New(t, files), t: t, env: map[string]string{"GIT_CONFIG_NOSYSTEM": "1"}}
	for _, name := range []string{"XDG_CONFIG_HOME", "XDG_CACHE_HOME", "XDG_STATE_HOME"} {
		r.env[name] = t.TempDir()
	}
	return r
}

func (r *reviewRig) script(script func(modeltest.Request) modeltest.Reply) *modeltest.Server {
	server := modeltest.NewServer(r.t, script)
	r.env["ISOLATE_MODEL"], r.env["ISOLATE_BASE_URL"] = "scripted", server.URL
	return server
}

// always has reviewers report these claims, and refuters uphold them.
func (r *reviewRig) always(claims ...reviewClaim) *modeltest.Server {
	return r.script(func(request modeltest.Request) modeltest.Reply {
		if !isRefuter(request) {
			return reporting(claims...)
		}
		var verdicts []reviewClaim
		for at := range claims {
			verdicts = append(verdicts, reviewClaim{"claim": at + 1, "verdict": "holds"})
		}
		return judging(verdicts...)
	})
}

func (r *reviewRig) try(arguments ...string) (status int, stdout, stderr string) {
	var out, complaints strings.Builder
	terminal := cli.Terminal{In: strings.NewReader(r.stdin), Out: &out, Err: &complaints, Dir: r.Root, Getenv: func(name string) string { return r.env[name] }}
	status = run(r.t.Context(), terminal, arguments)
	return status, out.String(), complaints.String()
}

// run returns stdout and stderr, having checked the exit status.
func (r *reviewRig) run(status int, arguments ...string) (string, string) {
	r.t.Helper()
	got, out, complaints := r.try(arguments...)
	if got != status {
		r.t.Fatalf("%q exits %d, want %d\n%s%s", arguments, got, status, out, complaints)
	}
	return out, complaints
}

func (r *reviewRig) review(status int, arguments ...string) (res result.Result) {
	r.t.Helper()
	out, _ := r.run(status, append([]string{"review", "--format", "json"}, arguments...)...)
	if err := json.Unmarshal([]byte(out), &res); err != nil {
		r.t.Fatal(err)
	}
	return res
}

func (r *reviewRig) contains(text string, wanted ...string) {
	r.t.Helper()
	for _, each := range wanted {
		if !strings.Contains(text, each) {
			r.t.Errorf("%q is not in:\n%s", each, text)
		}
	}
}
