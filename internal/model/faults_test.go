package model

import (
	"context"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"
)

func failure(status int, body string) canned { return canned{status: status, body: body} }

func TestFaults(t *testing.T) {
	const once, always = 1, 1 + maxRetries
	text := delta(`{"content":"Half"}`)
	for _, test := range []struct {
		name, model string
		reply       canned
		kind        FaultKind
		phrase      string
		attempts    int
	}{
		{"key repeated back", "m", failure(401, `{"error":{"message":"Bad key\n\u001b[31m`+testKey+`"}}`), BadKey, "ISOLATE_API_KEY", once},
		{"Gemini key", "gemini/m", failure(400, `[{"error":{"code":400,"message":"API key not valid."}}]`), BadKey, "400: API key not valid", once},
		{"forbidden", "m", failure(403, `no`), BadKey, "403", once},
		{"moderation", "openrouter/m", failure(403, `{"error":{"message":"Your input was flagged"}}`), Rejected, "flagged", once},
		{"OpenAI quota", "openai/m", failure(429, `{"error":{"type":"insufficient_quota"}}`), Quota, "credit", once},
		{"OpenAI credit", "openai/m", failure(429, `{"error":{"code":"credit_balance_exhausted"}}`), Quota, "", once},
		{"OpenAI usage", "openai/m", failure(429, `{"error":{"code":"organization_usage_limit_exceeded"}}`), Quota, "", once},
		{"OpenAI spend", "openai/m", failure(429, `{"error":{"code":"organization_spend_limit_exceeded"}}`), Quota, "", once},
		{"OpenAI project", "openai/m", failure(429, `{"error":{"code":"project_spend_limit_exceeded"}}`), Quota, "", once},
		{"Anthropic credit", "anthropic/m", failure(400, `{"error":{"message":"Your credit balance is too low"}}`), Quota, "", once},
		{"OpenRouter credit", "openrouter/m", failure(402, `{"error":{"code":402}}`), Quota, "", once},
		{
			"Gemini per day", "gemini/m",
			failure(429, `[{"error":{"details":[{"violations":[{"quotaId":"GenerateRequestsPerDayPerProjectPerModel"}]},{"retryDelay":"3s"}]}}]`),
			Quota, "", once,
		},
		{"Gemini per minute", "gemini/m", failure(429, `[{"error":{"message":"Check your plan and billing details"}}]`), RateLimited, "", always},
		{"timeout", "m", failure(408, ""), Unavailable, "408", always},
		{"conflict", "m", failure(409, ""), Unavailable, "409", always},
		{"gateway", "m", failure(502, "<html>Bad Gateway</html>"), Unavailable, "Bad Gateway", always},
		{"overloaded", "anthropic/m", failure(529, `{"type":"error","error":{"message":"Overloaded"}}`), Unavailable, "Overloaded", always},
		{"upstream text", "openrouter/m", failure(400, `{"error":{"message":"Failed","metadata":{"raw":"why"}}}`), Rejected, "Failed: why", once},
		{"detail", "m", failure(422, `{"detail":"no such field"}`), Rejected, "422: no such field", once},
		{"no tools", "ollama/m", failure(400, `{"error":{"message":"m does not support tools"}}`), NoTools, "--depth quick", once},
		{"no jinja", "m", failure(500, `{"error":{"message":"tools param requires --jinja flag"}}`), NoTools, "", once},
		{"not pulled", "ollama/m", failure(404, `{"error":"model 'm' not found"}`), UnknownModel, "ollama pull m", once},
		{"name like a prefix", "openai/gpt-oss", failure(404, ""), UnknownModel, "custom/openai/gpt-oss", once},
		{"web page", "m", ok("<!doctype html>\n<p>Welcome"), BadReply, "ISOLATE_BASE_URL", once},
		{"no choices", "m", ok(`{"choices":[]}`), BadReply, "no message", once},
		{"empty body", "m", ok(""), BadReply, "cut off", always},
		{"cut document", "m", ok(`{"choices":[{"mess`), BadReply, "cut off", always},
		{"cut stream", "m", events(text), BadReply, "cut off", always},
		{"cut inside an event", "m", ok(`data: {"choi`), BadReply, "cut off", always},
		{"done but not finished", "m", events(text, streamEnd), BadReply, "cut off", always},
		{"cut response", "openai/m", events(`{"type":"response.output_text.delta","delta":"x"}`), BadReply, "cut off", always},
		{"cut message", "anthropic/m", events(blockStart(`{"type":"text"}`), blockStop), BadReply, "cut off", always},
		{"error under 200", "m", ok(`{"error":{"code":402,"message":"Pay"}}`), Quota, "Pay", once},
		{"late error key", "m", ok(": hi\n\n" + events(text, `{"id":"x","error":{"message":"Died"}}`, chatStop).body), Unavailable, "Died", always},
		{"error in a choice", "m", ok(`{"choices":[{"message":{"content":"x"},"error":{"code":429}}]}`), RateLimited, "", always},
		{"error finish", "m", events(text, `{"choices":[{"finish_reason":"error"}]}`), Unavailable, "ended with error", always},
		{"error field", "m", ok("error: {\"type\":\"exceed_context_size_error\"}\n\n"), Overflow, "", once},
		{"error event", "anthropic/m", events(`{"type":"error","error":{"type":"overloaded_error"}}`), Unavailable, "", always},
		{"error event", "openai/m", events(`{"type":"error","code":"rate_limit_exceeded","message":"Slow"}`), RateLimited, "Slow", always},
		{
			"failed response", "openai/m",
			events(`{"type":"response.failed","response":{"status":"failed","error":{"code":"context_length_exceeded"}}}`), Overflow, "", once,
		},
		{"filtered", "m", ok(`{"choices":[{"message":{},"finish_reason":"content_filter"}]}`), Rejected, "filter", once},
		{"refusal", "openai/m", ok(`{"output":[{"type":"message","content":[{"refusal":"No"}]}]}`), Rejected, "declined", once},
		{"refusal", "anthropic/m", ok(`{"content":[],"stop_reason":"refusal"}`), Rejected, "declined", once},
	} {
		t.Run(test.name, func(t *testing.T) {
			f := serve(t, named(test.model), test.reply)
			_, err := f.Complete(t.Context(), question())
			expectFault(t, err, test.kind, test.phrase)
			expectEqual(t, "attempts", len(f.requests()), test.attempts)
		})
	}
}

func TestOverflowIsRecognised(t *testing.T) {
	for _, fields := range []string{
		`"code":"context_length_exceeded"`,
		`"code":400,"type":"exceed_context_size_error"`,
		`"message":"prompt is too long: 210000 tokens > 200000 maximum"`,
		`"message":"Your input exceeds the context window of this model."`,
		`"message":"The input token count (1196265) exceeds the maximum"`,
		`"message":"This endpoint's maximum context length is 8192 tokens."`,
		`"message":"the prompt is longer than the context length"`,
	} {
		for _, status := range []int{200, 400, 500} {
			_, err := serve(t, named("m"), failure(status, `{"error":{`+fields+`}}`)).Complete(t.Context(), question())
			expectFault(t, err, Overflow, "")
		}
	}
}

func TestRetryHonoursTheRequestedDelay(t *testing.T) {
	for want, reply := range map[time.Duration]canned{
		7 * time.Second:         {status: 429, header: http.Header{"Retry-After": {"7"}}},
		250 * time.Millisecond:  {status: 503, header: http.Header{"Retry-After": {"1"}, "Retry-After-Ms": {"250"}}},
		2 * time.Second:         {status: 402, header: http.Header{"Retry-After": {"2"}}},
		time.Millisecond:        {status: 429, header: http.Header{"Retry-After": {"Sat, 01 Jan 2000 00:00:00 GMT"}}},
		1500 * time.Millisecond: failure(429, `[{"error":{"details":[{"@type":"RetryInfo","retryDelay":"1.5s"}]}}]`),
		loadingWait:             failure(503, `{"error":{"message":"Loading model","type":"unavailable_error","code":503}}`),
	} {
		f := serve(t, named("m"), reply, chatText("Here."))
		expectEqual(t, "text", f.ask(t, question()).Message.Text, "Here.")
		if len(f.waits) != 1 || f.waits[0] != want {
			t.Errorf("waited %v, want %v", f.waits, want)
		}
		expectEqual(t, "second body", f.last().body, f.requests()[0].body)
	}
}

func TestHopelessDelayFailsAtOnce(t *testing.T) {
	soon, cancel := context.WithTimeout(t.Context(), 40*time.Second)
	defer cancel()
	for delay, ctx := range map[string]context.Context{"3600": t.Context(), "50": soon} {
		f := serve(t, named("m"), canned{status: 429, header: http.Header{"Retry-After": {delay}}})
		_, err := f.Complete(ctx, question())
		expectFault(t, err, RateLimited, "try again in ")
		expectEqual(t, "waits", len(f.waits), 0)
	}
}

func TestShownTextIsNotRepeatedByARetry(t *testing.T) {
	f, request := serve(t, named("m"), events(delta(`{"content":"Half"}`))), question()
	request.OnText = func(string) {}
	_, err := f.Complete(t.Context(), request)
	expectFault(t, err, BadReply, "cut off")
	expectEqual(t, "attempts", len(f.requests()), 1)
}

func serveHandler(t *testing.T, handler http.HandlerFunc) (*client, *httptest.Server) {
	t.Helper()
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return mustNew(t, Config{Name: "m", BaseURL: server.URL + "/v1?token=" + testKey}), server
}

func TestRefusedConnectionWaitsLittle(t *testing.T) {
	c, server := serveHandler(t, http.NotFound)
	server.Close()
	var waited time.Duration
	c.sleep = func(_ context.Context, wait time.Duration) error { waited += wait; return nil }
	_, err := c.Complete(t.Context(), question())
	expectFault(t, err, Unreachable, server.Listener.Addr().String())
	if waited == 0 || waited > 500*time.Millisecond {
		t.Errorf("asked to wait %v", waited)
	}
}

func TestDroppedConnectionIsRetried(t *testing.T) {
	first := make(chan bool, 1)
	first <- true
	c, _ := serveHandler(t, func(w http.ResponseWriter, _ *http.Request) {
		select {
		case <-first:
			panic(http.ErrAbortHandler)
		default:
			_, _ = io.WriteString(w, chatText("Here.").body)
		}
	})
	c.sleep = noSleep
	if _, err := c.Complete(t.Context(), question()); err != nil {
		t.Error(err)
	}
}

func TestCancellationReachesTheRequest(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	hungUp := make(chan struct{})
	c, _ := serveHandler(t, func(_ http.ResponseWriter, r *http.Request) {
		_, _ = io.Copy(io.Discard, r.Body)
		cancel()
		<-r.Context().Done()
		close(hungUp)
	})
	if _, err := c.Complete(ctx, question()); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	<-hungUp
}

func TestCancellationReachesTheRetryWait(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	f := serve(t, named("m"), failure(429, ""))
	f.sleep = func(ctx context.Context, _ time.Duration) error { cancel(); return sleep(ctx, time.Hour) }
	if _, err := f.Complete(ctx, question()); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestEndlessReplyIsRefused(t *testing.T) {
	for _, start := range []string{`{"choices":"`, "data: "} {
		c, _ := serveHandler(t, func(w http.ResponseWriter, _ *http.Request) {
			filler := strings.Repeat("x", 1<<20)
			for _, err := io.WriteString(w, start); err == nil; {
				_, err = io.WriteString(w, filler)
			}
		})
		_, err := c.Complete(t.Context(), question())
		expectFault(t, err, BadReply, "64 MiB")
	}
}

func TestRedirectsStayOnTheServer(t *testing.T) {
	other := serve(t, named("m"), chatText("Elsewhere."))
	redirect := func(to string) canned {
		return canned{status: http.StatusTemporaryRedirect, header: http.Header{"Location": {to}}}
	}
	for _, name := range []string{"m", "openai/m", "anthropic/m"} {
		f := serve(t, named(name), redirect(other.url))
		f.Profile(t.Context())
		_, err := f.Complete(t.Context(), question())
		expectFault(t, err, Rejected, "redirects to another server")
	}
	expectEqual(t, "requests elsewhere", len(other.requests()), 0)
	expectEqual(t, "text", serve(t, named("m"), redirect("/moved"), chatText("Here.")).ask(t, question()).Message.Text, "Here.")
}
