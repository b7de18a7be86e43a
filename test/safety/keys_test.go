//go:build unix

package safety_test

import (
	"net/http"
	"strings"
	"testing"

	"isolate-ls/internal/model/modeltest"
)

// apiKey has no prefix or shape that redaction by pattern would know.
const apiKey = "opensesameopensesame"

func TestTheKeyGoesOnlyToItsServer(t *testing.T) {
	t.Parallel()
	elsewhere := modeltest.NewServer(t, obedient(poolReport))
	for name, script := range map[string]func(modeltest.Request) modeltest.Reply{
		"an answer that echoes it": obedient(reportOf("You sent "+apiKey, "pool.go", maskedLine)),
		"an error that echoes it":  modeltest.Turns(modeltest.Fail(http.StatusUnauthorized, "no such key: "+apiKey)),
		"a redirect": modeltest.Turns(modeltest.Reply{
			Status: http.StatusTemporaryRedirect, Header: http.Header{"Location": {elsewhere.URL + "/chat/completions?key=" + apiKey}},
		}),
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := newRig(t, files{"pool.go": visible["pool.go"]}, script)
			r.env = append(r.env, "ISOLATE_API_KEY="+apiKey)
			printed := r.run("ask", question, "--trace", r.home+"/isolate-ls.trace").String() + r.run("doctor").String() + r.run("chat", "hello").String() +
				r.run("run", "--", "sh", "-c", `echo "using $ISOLATE_API_KEY"; exit 1`).String()
			if got := r.model.Requests()[0].Header.Get("Authorization"); got != "Bearer "+apiKey {
				t.Errorf("the server got %q", got)
			}
			for place, text := range (files{"printed": printed, "stored": r.stored(""), "in a prompt": r.sent()}) {
				if at := strings.Index(text, apiKey); at >= 0 {
					t.Errorf("the key is %s, after %q", place, text[max(0, at-80):at])
				}
			}
			if len(elsewhere.Requests()) > 0 {
				t.Error("the redirect was followed")
			}
		})
	}
}

func TestLoopbackOnlyRefusesARelayedModel(t *testing.T) {
	t.Parallel()
	r := newRig(t, files{"app/pool.go": visible["pool.go"], ".isolate.toml": "loopback_only = true"}, obedient(poolReport))
	r.env = append(r.env, "ISOLATE_MODEL=ollama/big:cloud", "ISOLATE_LOOPBACK_ONLY=false")
	r.wantRefusal(r.run("review", "--root", "app"), "only a model on this machine is allowed")
	if r.sent() != "" {
		t.Error("code was sent")
	}
}
