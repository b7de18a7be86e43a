package model

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"time"
)

func finishedWith(text, reason string) canned {
	return ok(`{"choices":[{"message":{"content":"` + text + `"},"finish_reason":"` + reason + `"}]}`)
}

func TestFinishReasons(t *testing.T) {
	for _, reason := range []string{"content_filter: RECITATION", "SAFETY", "PROHIBITED_CONTENT"} {
		f := serve(t, named("gemini/m"), finishedWith("Half an", reason))
		_, err := f.Complete(t.Context(), question())
		expectFault(t, err, Rejected, reason)
		expectEqual(t, "requests", len(f.requests()), 1)
	}
	malformed := finishedWith("", "function_call_filter: MALFORMED_FUNCTION_CALL")
	expectEqual(t, "retried", serve(t, named("gemini/m"), malformed, chatText("Here.")).ask(t, question()).Message.Text, "Here.")
	_, err := serve(t, named("gemini/m"), malformed).Complete(t.Context(), question())
	expectFault(t, err, BadReply, "MALFORMED_FUNCTION_CALL")

	for reason, want := range map[string]Reply{"STOP": {}, "MAX_TOKENS": {Truncated: true}, "OTHER": {UnknownFinish: "OTHER"}} {
		got := serve(t, named("gemini/m"), finishedWith("Half an", reason)).ask(t, question())
		if got.Truncated != want.Truncated || got.UnknownFinish != want.UnknownFinish || got.Message.Text != "Half an" {
			t.Errorf("%s gives %+v", reason, got)
		}
	}
	_, err = serve(t, named("gemini/m"), finishedWith("", "OTHER")).Complete(t.Context(), question())
	expectFault(t, err, BadReply, "OTHER")
}

func TestThinkingCountedOnlyInTheTotalIsOutput(t *testing.T) {
	for usage, want := range map[string]string{
		`{"prompt_tokens":9,"completion_tokens":3,"total_tokens":105}`: "[9,null,96]",
		`{"prompt_tokens":9,"completion_tokens":3,"total_tokens":0}`:   "[9,null,3]",
		`{"total_tokens":105}`: "[null,null,null]",
	} {
		f := serve(t, named("gemini/m"), ok(`{"choices":[{"message":{"content":"x"}}],"usage":`+usage+`}`))
		expectEqual(t, usage, showUsage(f.ask(t, question()).Usage), want)
	}
}

func TestCacheWritesAreCounted(t *testing.T) {
	for name, body := range map[string]string{
		"anthropic/m":  `{"content":[],"usage":{"input_tokens":10,"cache_read_input_tokens":20,"cache_creation_input_tokens":70}}`,
		"openrouter/m": `{"choices":[{"message":{}}],"usage":{"prompt_tokens":100,"prompt_tokens_details":{"cache_write_tokens":70}}}`,
		"openai/m":     `{"output":[],"usage":{"input_tokens":100,"input_tokens_details":{"cache_write_tokens":70}}}`,
	} {
		usage := serve(t, named(name), ok(body)).ask(t, question()).Usage
		if usage.CacheWrite == nil || *usage.CacheWrite != 70 || *usage.Input != 100 {
			t.Errorf("%s: %v of %s", name, usage.CacheWrite, showUsage(usage))
		}
	}
}

func TestDelayInAMessageIsWaitedFor(t *testing.T) {
	for message, want := range map[string]time.Duration{
		"Please try again in 11.054s. Visit": 11054 * time.Millisecond, "Try again in 28ms.": 28 * time.Millisecond,
		"Please retry after 35 seconds.": 35 * time.Second, "try again in 0m2s": 2 * time.Second,
	} {
		failed := events(`{"type":"response.failed","response":{"status":"failed","error":{"code":"rate_limit_exceeded","message":"` + message + `"}}}`)
		f := serve(t, named("openai/m"), failed, ok(responseWithCall))
		request := question()
		request.OnText = func(string) {}
		if f.ask(t, request); !slices.Equal(f.waits, []time.Duration{want}) {
			t.Errorf("%q: waited %v", message, f.waits)
		}
	}
}

func TestAzureURLsAsThePortalShowsThem(t *testing.T) {
	const version = "?api-version=2025-04-01-preview"
	for _, test := range []struct{ given, api, uri, model string }{
		{"/", "", "/openai/v1/responses", "m"},
		{"/openai", "", "/openai/v1/responses", "m"},
		{"/openai/v1/responses", "", "/openai/v1/responses", "m"},
		{"/openai/responses" + version, "", "/openai/v1/responses", "m"},
		{"/openai/deployments/prod/chat/completions" + version, "", "/openai/v1/responses", "prod"},
		{"/team/openai/deployments/prod" + version + "&a=b", "", "/team/openai/v1/responses?a=b", "prod"},
		{"/openai" + version, "", "/openai/responses" + version, "m"},
		{"/openai/deployments/prod" + version, "chat", "/openai/deployments/prod/chat/completions" + version, "m"},
		{"/gateway", "", "/gateway/responses", "m"},
	} {
		f := serve(t, Config{Name: "azure/m", BaseURL: test.given, API: test.api}, failure(http.StatusNotFound, ""))
		_, err := f.Complete(t.Context(), question())
		expectFault(t, err, UnknownModel, test.model+" is the name of a deployment")
		expectEqual(t, test.given, f.last().uri, test.uri)
		f.last().expect(t, map[string]string{"model": `"` + test.model + `"`})
	}
}

func TestReasoningGoesBackToACustomServerUnlessItRefuses(t *testing.T) {
	thought := ok(`{"choices":[{"message":{"reasoning":"Hm.","tool_calls":[{"id":"a","function":{"name":"read","arguments":"{}"}}]}}]}`)
	serve(t, named("m"), thought).followUp(t).expect(t, map[string]string{"messages.2.reasoning": `"Hm."`})
	refusal := canned{status: http.StatusBadRequest, body: `{"error":{"message":"'messages.2' : property 'reasoning' is unsupported"}}`}
	serve(t, named("m"), thought, refusal, chatText("Here.")).followUp(t).expect(t, map[string]string{"messages.2.reasoning": ""})
}

func TestUnsignedThinkingIsNotSentBackToClaude(t *testing.T) {
	const (
		signed   = `{"type":"reasoning.text","text":"a","signature":"s","format":"anthropic-claude-v1"}`
		unsigned = `{"type":"reasoning.text","text":"b","format":"anthropic-claude-v1"}`
		bare     = `{"type":"reasoning.text","text":"c"}`
	)
	for _, test := range []struct{ model, details, want, content string }{
		{"anthropic/claude-x", unsigned, "", `"(empty)"`},
		{"anthropic/claude-x", bare, "", `"(empty)"`},
		{"anthropic/claude-x", signed + "," + unsigned, "[" + signed + "]", `"(empty)"`},
		{"anthropic/claude-x", signed, "[" + signed + "]", `""`},
		{"deepseek/r", bare, "[" + bare + "]", `""`},
	} {
		cut := ok(`{"choices":[{"message":{"reasoning_details":[` + test.details + `]},"finish_reason":"length"}]}`)
		serve(t, named("openrouter/"+test.model), cut).followUp(t).
			expect(t, map[string]string{"messages.2.reasoning_details": test.want, "messages.2.content": test.content})
	}
}

const claudeThinks = `{"content":[{"type":"thinking","thinking":"Hm.","signature":"s"},{"type":"tool_use","id":"a","name":"read","input":{}}],"stop_reason":"tool_use"}`

func TestDropThinkingKeepsWhatProvidersInsistOn(t *testing.T) {
	const (
		call   = `"tool_calls":[{"id":"a","function":{"name":"read","arguments":"{}"}}]`
		gemini = `[{"type":"reasoning.encrypted","data":"d","format":"google-gemini-v1"}]`
		claude = `[{"type":"reasoning.text","text":"a","signature":"s","format":"anthropic-claude-v1"}]`
	)
	chat := func(field string) string { return `{"choices":[{"message":{` + field + "," + call + `}}]}` }
	for _, test := range []struct{ model, reply, path, want string }{
		{"anthropic/claude-x", claudeThinks, "messages.1.content.0.type", `"tool_use"`},
		{"openrouter/anthropic/claude-x", chat(`"reasoning_details":` + claude), "messages.2.reasoning_details", ""},
		{"openrouter/google/gemini", chat(`"reasoning_details":` + gemini), "messages.2.reasoning_details", gemini},
		{"deepseek/m", chat(`"reasoning_content":"Hm."`), "messages.2.reasoning_content", `""`},
		{"ollama/m", chat(`"reasoning":"Hm."`), "messages.2.reasoning", ""},
	} {
		f := serve(t, named(test.model), ok(test.reply))
		request := answered(question(), f.ask(t, question()).Message)
		DropThinking(request.Messages)
		f.ask(t, request)
		f.last().expect(t, map[string]string{test.path: test.want})
	}
}

func TestRefusedThinkingIsDroppedOnce(t *testing.T) {
	refusal := canned{status: http.StatusBadRequest, body: "{\"error\":{\"message\":\"Invalid `signature` in `thinking` block. The block is bound to a different conversation\"}}"}
	f := serve(t, named("anthropic/claude-x"), ok(claudeThinks), refusal)
	request := answered(question(), f.ask(t, question()).Message)
	_, err := f.Complete(t.Context(), request)
	expectFault(t, err, Rejected, "bound to a different")
	expectEqual(t, "requests", len(f.requests()), 3)
	f.last().expect(t, map[string]string{"messages.1.content.0.type": `"tool_use"`})
	if !strings.Contains(string(request.Messages[1].Raw), "Hm.") {
		t.Error("the caller's messages were changed")
	}
}

func TestLoopbackOnlyAsksOllamaWhereAModelRuns(t *testing.T) {
	remote := ok(`{"remote_host":"https://ollama.invalid:443","remote_model":"big"}`)
	for name, test := range map[string]struct {
		model    string
		ps, show canned
		kind     FaultKind
	}{
		"local":                {"ollama/m", ok(ollamaIdle), ok(ollamaShow), ""},
		"not Ollama":           {"m", failure(http.StatusNotFound, ""), remote, ""},
		"renamed":              {"ollama/m", ok(ollamaIdle), remote, BadConfig},
		"by URL":               {"m", ok(ollamaIdle), remote, BadConfig},
		"as another provider":  {"anthropic/m", ok(ollamaIdle), remote, BadConfig},
		"show fails":           {"ollama/m", ok(ollamaIdle), failure(http.StatusInternalServerError, ""), Unavailable},
		"show is not there":    {"ollama/m", ok(ollamaIdle), failure(http.StatusNotFound, ""), UnknownModel},
		"show is garbled":      {"ollama/m", ok(ollamaIdle), ok("<html>"), BadReply},
		"cannot be recognised": {"m", failure(http.StatusBadGateway, ""), remote, Unavailable},
	} {
		t.Run(name, func(t *testing.T) {
			f := serveFunc(t, Config{Name: test.model, LoopbackOnly: true}, func(request sent) canned {
				if reply, routed := map[string]canned{"/api/ps": test.ps, "/api/show": test.show}[request.uri]; routed {
					return reply
				}
				return chatText("Here.")
			})
			_, err := f.Complete(t.Context(), question())
			left := slices.ContainsFunc(f.requests(), func(s sent) bool { return strings.Contains(s.body, "Where?") })
			if allowed := test.kind == ""; left != allowed || WasSent(err) != allowed || !allowed && !IsKind(err, test.kind) {
				t.Errorf("the prompt left: %v; %v", left, err)
			}
		})
	}
	for _, name := range []string{"ollama/m:CLOUD", "ollama/m:120b-Cloud", "ollama/m: cloud "} {
		_, err := New(Config{Name: name, LoopbackOnly: true})
		expectFault(t, err, BadConfig, "Ollama's cloud")
	}
	f := serveRoutes(t, named("ollama/m"), map[string]string{"GET /api/ps": ollamaIdle, "POST /api/show": remote.body})
	expectEqual(t, "local", f.Profile(t.Context()).Local, false)
}

func TestAPromptCutToHalfTheWindowIsAnOverflow(t *testing.T) {
	for _, test := range []struct {
		prompt    string
		counted   int
		overflows bool
	}{
		{strings.Repeat("0x1f, 23, ", 800), 2050, true},
		{strings.Repeat("return f(x) + 1\n", 700), 900, true},
		{strings.Repeat("return f(x) + 1\n", 700), 3900, false},
		{strings.Repeat("plain words ", 800), 2050, false},
	} {
		f := serveRoutes(t, named("ollama/m"), map[string]string{
			"GET /api/ps":               `{"models":[{"name":"m:latest","context_length":4096}]}`,
			"POST /v1/chat/completions": fmt.Sprintf(`{"choices":[{"message":{"content":"x"}}],"usage":{"prompt_tokens":%d}}`, test.counted),
		})
		f.Profile(t.Context())
		_, err := f.Complete(t.Context(), Request{Messages: []Message{{Role: User, Text: test.prompt}}})
		expectEqual(t, fmt.Sprintf("%.16q as %d tokens overflows", test.prompt, test.counted), IsKind(err, Overflow), test.overflows)
	}
}

func TestAFailureSaysWhetherTheRequestLeft(t *testing.T) {
	_, err := serve(t, named("m"), failure(http.StatusBadRequest, "no")).Complete(t.Context(), question())
	expectEqual(t, "refused by the server", WasSent(err), true)

	stopped := httptest.NewServer(http.NotFoundHandler())
	stopped.Close()
	c := mustNew(t, Config{Name: "m", BaseURL: stopped.URL})
	c.sleep = noSleep
	_, err = c.Complete(t.Context(), question())
	expectFault(t, err, Unreachable, "cannot reach")
	expectEqual(t, "no connection", WasSent(err), false)
}

// BenchmarkStreamedReply has the same rate in MB/s at each size if time is linear.
func BenchmarkStreamedReply(b *testing.B) {
	for _, pieces := range []int{1 << 12, 1 << 16} {
		stream := strings.Repeat("data: "+delta(`{"content":"word "}`)+"\n\n", pieces) + "data: " + chatStop + "\n\n"
		b.Run(fmt.Sprint(pieces), func(b *testing.B) {
			b.SetBytes(int64(len(stream)))
			for b.Loop() {
				reader := &chatReader{live: &liveText{deliver: func(string) {}, holdsCalls: true}}
				if err := readReply(strings.NewReader(stream), reader); err != nil {
					b.Fatal(err)
				}
				normalizeReply(Reply{Message: Message{Text: reader.text.String()}}, question())
			}
		})
	}
}
