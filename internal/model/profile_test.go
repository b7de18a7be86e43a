package model

import (
	"context"
	"net/http"
	"strings"
	"testing"
)

const (
	llamaProps = `{"default_generation_settings":{"n_ctx":8192},"total_slots":4,"chat_template_caps":{"supports_tools":true}}`
	ollamaIdle = `{"models":[]}`
	ollamaBusy = `{"models":[{"name":"other:latest","context_length":1},{"name":"m:latest","context_length":32768}]}`
	ollamaShow = `{"capabilities":["completion","tools"],"model_info":{"general.architecture":"qwen3","qwen3.context_length":40960}}`
)

func routed(routes map[string]string, request sent) canned {
	if body := routes[request.method+" "+request.uri]; body != "" {
		return ok(body)
	}
	return failure(http.StatusNotFound, "")
}

func serveRoutes(t *testing.T, config Config, routes map[string]string) *fixture {
	t.Helper()
	return serveFunc(t, config, func(request sent) canned { return routed(routes, request) })
}

func TestProfile(t *testing.T) {
	type routes = map[string]string
	local := func(context int) Profile { return Profile{Local: true, ContextTokens: context, CallsTools: true} }
	for name, test := range map[string]struct {
		config Config
		routes routes
		want   Profile
	}{
		"minimal server": {named("m"), nil, local(0)},
		"user's figure":  {Config{Name: "m", ContextTokens: 9000}, nil, local(9000)},
		"llama-server":   {named("m"), routes{"GET /props": llamaProps}, Profile{Local: true, ContextTokens: 8192, CallsTools: true, Slots: 4}},
		"llama-server is smaller than the user thinks": {
			Config{Name: "m", ContextTokens: 9000}, routes{"GET /props": `{"default_generation_settings":{"n_ctx":2048}}`}, local(2048),
		},
		"llama-server without tools": {
			named("m"), routes{"GET /props": `{"default_generation_settings":{"n_ctx":2048},"chat_template_caps":{"supports_tools":false}}`},
			Profile{Local: true, ContextTokens: 2048},
		},
		"llama-server router": {
			named("m"), routes{"GET /props": `{"role":"router"}`, "GET /props?model=m": `{"default_generation_settings":{"n_ctx":2048}}`}, local(2048),
		},
		"vLLM":                  {named("a/m"), routes{"GET /v1/models": `{"data":[{"id":"b","max_model_len":1},{"id":"a/m","max_model_len":16384}]}`}, local(16384)},
		"LM Studio":             {named("m"), routes{"GET /api/v0/models": `{"data":[{"id":"m","max_context_length":131072,"loaded_context_length":6000}]}`}, local(6000)},
		"LM Studio, not loaded": {named("m"), routes{"GET /api/v0/models": `{"data":[{"id":"m","max_context_length":131072}]}`}, local(4096)},
		"Ollama":                {named("ollama/m"), routes{"GET /api/ps": ollamaBusy, "POST /api/show": ollamaShow}, local(32768)},
		"Ollama by URL":         {named("m"), routes{"GET /api/ps": ollamaBusy, "POST /api/show": ollamaShow}, local(32768)},
		"Ollama Modelfile": {
			named("ollama/m"), routes{"GET /api/ps": ollamaIdle, "POST /api/show": `{"parameters":"stop x\nnum_ctx    12000","capabilities":["completion"]}`},
			Profile{Local: true, ContextTokens: 12000},
		},
		"Ollama cannot load": {named("ollama/m"), routes{"GET /api/ps": ollamaIdle, "POST /api/show": ollamaShow}, local(4096)},
		"Ollama cloud": {
			named("ollama/m:cloud"), routes{"GET /api/ps": ollamaIdle, "POST /api/show": ollamaShow}, Profile{ContextTokens: 40960, CallsTools: true},
		},
	} {
		t.Run(name, func(t *testing.T) {
			f := serveRoutes(t, test.config, test.routes)
			expectEqual(t, "profile", f.Profile(t.Context()), test.want)
			probes := f.requests()
			expectEqual(t, "second profile", f.Profile(t.Context()), test.want)
			expectEqual(t, "requests after a second look", len(f.requests()), len(probes))
			for _, probe := range probes {
				if probe.method != http.MethodGet && test.routes["GET /api/ps"] == "" {
					t.Errorf("sent %s %s to a server that is not Ollama", probe.method, probe.uri)
				}
			}
		})
	}
}

func TestProfileLoadsAnOllamaModel(t *testing.T) {
	routes := map[string]string{"GET /api/ps": ollamaIdle, "POST /api/show": ollamaShow, "POST /api/generate": `{"done":true}`}
	f := serveFunc(t, named("ollama/m"), func(request sent) canned {
		if request.uri == "/api/generate" && request.body == `{"model":"m","stream":false}` {
			routes["GET /api/ps"] = ollamaBusy
		}
		return routed(routes, request)
	})
	expectEqual(t, "context", f.Profile(t.Context()).ContextTokens, 32768)
}

func TestOllamasSilentCutIsAnOverflow(t *testing.T) {
	completion := func(promptTokens string) string {
		return `{"choices":[{"message":{"content":"x"}}],"usage":{"prompt_tokens":` + promptTokens + `}}`
	}
	for _, test := range []struct {
		words        int
		promptTokens string
		overflows    bool
	}{{100, "255", false}, {100, "256", true}, {600, "28", true}} {
		f := serveRoutes(t, named("ollama/m"), map[string]string{
			"GET /api/ps": `{"models":[{"name":"m:latest","context_length":256}]}`, "POST /v1/chat/completions": completion(test.promptTokens),
		})
		f.Profile(t.Context())
		_, err := f.Complete(t.Context(), Request{Messages: []Message{{Role: User, Text: strings.Repeat("word ", test.words)}}})
		if test.overflows {
			expectFault(t, err, Overflow, "OLLAMA_CONTEXT_LENGTH")
		} else if err != nil {
			t.Error(err)
		}
	}
}

func TestGuessedProfileIsBetteredAfterAReply(t *testing.T) {
	routes := map[string]string{
		"GET /api/v0/models": `{"data":[{"id":"m","max_context_length":131072}]}`, "POST /v1/chat/completions": chatText("x").body,
	}
	f := serveFunc(t, named("m"), func(request sent) canned {
		if request.method == http.MethodPost {
			routes["GET /api/v0/models"] = `{"data":[{"id":"m","loaded_context_length":20000}]}`
		}
		return routed(routes, request)
	})
	expectEqual(t, "guess", f.Profile(t.Context()).ContextTokens, 4096)
	f.ask(t, question())
	expectEqual(t, "context", f.Profile(t.Context()).ContextTokens, 20000)
}

func TestHostedProviderIsNotProbed(t *testing.T) {
	f := serveRoutes(t, named("openai/m"), nil)
	expectEqual(t, "profile", f.Profile(t.Context()), Profile{CallsTools: true})
	expectEqual(t, "requests", len(f.requests()), 0)
}

func TestCancelledProbeIsNotCached(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	routes := map[string]string{}
	f := serveFunc(t, named("ollama/m"), func(request sent) canned {
		reply := routed(routes, request)
		routes["GET /api/ps"] = ollamaBusy
		cancel()
		return reply
	})
	expectEqual(t, "cancelled", f.Profile(ctx).ContextTokens, 0)
	expectEqual(t, "context", f.Profile(t.Context()).ContextTokens, 32768)
}

func TestSilentServerDoesNotHoldTheProfile(t *testing.T) {
	t.Parallel()
	c, _ := serveHandler(t, func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() })
	expectEqual(t, "profile", c.Profile(t.Context()), Profile{Local: true, CallsTools: true})
}
