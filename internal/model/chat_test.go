package model

import (
	"encoding/json"
	"net/http"
	"strings"
	"testing"
)

func TestPlainChatRequest(t *testing.T) {
	f := serve(t, Config{Name: "Qwen/Qwen3-8B", Getenv: func(string) string { return testKey }}, chatText("Here."))
	reply := f.ask(t, Request{
		System: "S", MaxOutputTokens: 50, CacheKey: "find", Tools: testTools[:1],
		Messages: []Message{
			{Role: User, Text: "Q"},
			{Role: Assistant, ToolCalls: []ToolCall{{ID: "a", Name: "search", Arguments: quote("past mending")}}},
			{Role: ToolResult, ToolCallID: "a"},
		},
	})
	expectEqual(t, "text", reply.Message.Text, "Here.")
	expectEqual(t, "requests", len(f.requests()), 1)
	expectEqual(t, "URI", f.last().uri, "/v1/chat/completions")
	expectEqual(t, "authorization", f.last().header.Get("Authorization"), "")
	expectEqual(t, "body", f.last().body, `{"max_tokens":50,"model":"Qwen/Qwen3-8B","stream":false,"tools":[{"function":`+
		`{"name":"search","description":"Search.","parameters":{"type":"object","properties":{"query":{"type":"string"}}}},"type":"function"}],`+
		`"messages":[{"content":"S","role":"system"},{"content":"Q","role":"user"},`+
		`{"role":"assistant","tool_calls":[{"id":"a","type":"function","function":{"name":"search","arguments":"{}"}}]},`+
		`{"content":"","role":"tool","tool_call_id":"a"}]}`)
}

func TestChatQuirks(t *testing.T) {
	for name, want := range map[string]map[string]string{
		"openai/gpt-4.1":              {"prompt_cache_key": `"find"`, "max_completion_tokens": "50", "max_tokens": ""},
		"gemini/gemini-3-flash":       {"prompt_cache_key": "", "store": "", "max_tokens": "50"},
		"ollama/qwen3:8b":             {"model": `"qwen3:8b"`, "max_tokens": "50", "max_completion_tokens": ""},
		"deepseek/deepseek-chat":      {"tool_choice": "", "temperature": ""},
		"openrouter/anthropic/claude": {"model": `"anthropic/claude"`, "cache_control": ephemeral, "provider": ""},
		"openrouter/qwen/qwen3":       {"cache_control": ""},
		"custom/openai/gpt-oss-20b":   {"model": `"openai/gpt-oss-20b"`, "prompt_cache_key": ""},
		"gpt-5-behind-a-gateway":      {"max_completion_tokens": "50", "max_tokens": ""},
	} {
		t.Run(name, func(t *testing.T) {
			f := serve(t, Config{Name: name, API: apiChat, APIKey: testKey}, chatText("Here."))
			request := question()
			request.MaxOutputTokens, request.CacheKey = 50, "find"
			f.ask(t, request)
			f.last().expect(t, want)
			expectEqual(t, "authorization", f.last().header.Get("Authorization"), "Bearer "+testKey)
		})
	}
}

func TestChatUsage(t *testing.T) {
	for name, test := range map[string]struct{ fields, want string }{
		"absent":       {`"usage":null`, "[null,null,null]"},
		"standard":     {`"usage":{"prompt_tokens":9,"completion_tokens":2,"prompt_tokens_details":{"cached_tokens":0}}`, "[9,0,2]"},
		"vLLM":         {`"usage":{"prompt_tokens":9,"completion_tokens":2,"prompt_tokens_details":null}`, "[9,null,2]"},
		"DeepSeek":     {`"usage":{"prompt_tokens":9,"completion_tokens":2,"prompt_cache_hit_tokens":4}`, "[9,4,2]"},
		"llama-server": {`"usage":{"prompt_tokens":9,"completion_tokens":2},"timings":{"cache_n":5}`, "[9,5,2]"},
	} {
		whole := ok(`{"choices":[{"message":{"content":"x"}}],` + test.fields + `}`)
		streamed := events(delta(`{"content":"x"}`), chatStop, `{"choices":[],`+test.fields+`}`, streamEnd)
		for _, reply := range []canned{whole, streamed} {
			expectEqual(t, name, showUsage(serve(t, named("m"), reply).ask(t, question()).Usage), test.want)
		}
	}
}

func TestChatReplies(t *testing.T) {
	const both = `search{"query":"a"} search{"query":"b"}`
	call := func(fields, name, arguments string) string {
		return delta(`{"tool_calls":[{` + fields + `"function":{"name":"` + name + `","arguments":` + string(quote(arguments)) + `}}]}`)
	}
	for name, test := range map[string]struct {
		reply       canned
		text, calls string
	}{
		"arguments as an object": {
			reply: ok(`{"choices":[{"message":{"content":null,"tool_calls":[{"function":{"name":"search","arguments":{"query":"a"}}},` +
				`{"function":{"name":"search","arguments":"{query: 'b',}"}}]}}]}`),
			calls: both,
		},
		"content in parts": {
			reply: ok(`{"choices":[{"message":{"content":[{"type":"thinking","thinking":[]},{"type":"text","text":"Hi"}]}}]}`), text: "Hi",
		},
		"odd finish reason": {reply: ok(`{"choices":[{"message":{"content":"Hi"},"finish_reason":"e\"os"}],"error":null}`), text: "Hi"},
		"interleaved calls": {
			reply: events(call(`"index":0,"id":"x",`, "search", `{"query":`), call(`"index":1,"id":"y",`, "search", `{"query":`),
				call(`"index":0,`, "", `"a"}`), call(`"index":1,`, "", `"b"}`), chatStop),
			calls: both,
		},
		"no index or ID": {
			reply: events(call("", "search", `{"query":"a"}`), call("", "search", `{"query":`), call("", "", `"b"}`), chatStop), calls: both,
		},
		"one index for all": {
			reply: events(call(`"index":0,"id":"x",`, "search", `{"query":"a"}`), call(`"index":0,"id":"y",`, "search", `{"query":"b"}`), chatStop),
			calls: both,
		},
		"name in every piece": {
			reply: events(call(`"index":0,`, "search", `{"query":`), call(`"index":0,`, "search", `"a"}`), chatStop), calls: `search{"query":"a"}`,
		},
		"many keep-alives": {
			reply: ok(strings.Repeat(": waiting\n\n", 1000) + events(delta(`{"content":"Hi"}`), chatStop).body), text: "Hi",
		},
		"CRLF, two-line event, no last newline": {
			reply: ok("\uFEFFdata: {\"choices\":\r\ndata: [{\"delta\":{\"content\":\"Hi\"}}]}\r\n\r\ndata:" + chatStop), text: "Hi",
		},
		"call in the text": {
			reply: chatText("<think>\nhm\n</think>\nLooking.\n<function=search>\n<parameter=query>\na\n</parameter>\n</function>\n</tool_call>"),
			text:  "Looking.", calls: `search{"query":"a"}`,
		},
	} {
		t.Run(name, func(t *testing.T) {
			for _, streams := range []bool{false, true} {
				request, shown := question(), ""
				if streams {
					request.OnText = func(text string) { shown += text }
				}
				f := serve(t, named("m"), test.reply)
				message := f.ask(t, request).Message
				expectEqual(t, "text", message.Text, test.text)
				expectEqual(t, "calls", showCalls(message.ToolCalls), test.calls)
				if streams {
					expectEqual(t, "shown", shown, test.text)
					f.last().expect(t, map[string]string{"stream": "true", "stream_options.include_usage": "true"})
				}
			}
		})
	}
}

func TestTruncatedCallIsNotMended(t *testing.T) {
	reply := serve(t, named("m"), ok(`{"choices":[{"finish_reason":"length","message":`+
		`{"tool_calls":[{"id":"a","function":{"name":"read","arguments":"{\"path\":\"ma"}}]}}]}`)).ask(t, question())
	expectEqual(t, "truncated", reply.Truncated, true)
	expectEqual(t, "arguments", unquote(reply.Message.ToolCalls[0].Arguments), `{"path":"ma`)
}

func TestChatEchoes(t *testing.T) {
	const (
		function  = `"function":{"name":"search","arguments":"{}"}`
		calls     = `"tool_calls":[{"id":"a",` + function + `}]`
		signature = `{"google":{"thought_signature":"c2ln"}}`
	)
	for name, test := range map[string]struct {
		reply canned
		want  map[string]string
	}{
		"gemini/flash": {
			events(delta(`{"tool_calls":[{"extra_content":`+signature+`,`+function+`},{`+function+`}]}`), chatStop),
			map[string]string{
				"messages.2.tool_calls.0.extra_content": signature,
				"messages.2.tool_calls.1.extra_content": "", "messages.2.tool_calls.1.type": `"function"`,
			},
		},
		"deepseek/reasoner": {
			events(delta(`{"reasoning_content":"Let me "}`), delta(`{"reasoning_content":"look.",`+calls+`}`), chatStop),
			map[string]string{"messages.2.reasoning_content": `"Let me look."`},
		},
		"openrouter/anthropic/claude": {
			events(delta(`{"reasoning":"A","reasoning_details":[{"type":"reasoning.text","index":0,"text":"A","signature":""}]}`),
				delta(`{"reasoning_details":[{"type":"reasoning.text","index":0,"text":"B"}]}`),
				delta(`{"reasoning_details":[{"type":"reasoning.text","index":0,"signature":"s"},{"type":"reasoning.encrypted","data":"e"}]}`),
				delta(`{`+calls+`}`), chatStop),
			map[string]string{
				"messages.2.reasoning": "",
				"messages.2.reasoning_details": `[{"index":0,"signature":"s","text":"AB","type":"reasoning.text"},` +
					`{"data":"e","type":"reasoning.encrypted"}]`,
			},
		},
		"ollama/qwen3": {
			ok(`{"choices":[{"message":{"reasoning":"Hm.",` + calls + `}}]}`), map[string]string{"messages.2.reasoning": `"Hm."`},
		},
	} {
		t.Run(name, func(t *testing.T) { serve(t, named(name), test.reply).followUp(t).expect(t, test.want) })
	}
}

func TestHistoryFromAnotherModel(t *testing.T) {
	first := serve(t, named("m"), ok(`{"choices":[{"message":{"reasoning_content":"mine",`+
		`"tool_calls":[{"id":"functions.read:0","function":{"name":"read","arguments":"{}"}}]}}]}`))
	request := answered(question(), first.ask(t, question()).Message)
	for name, test := range map[string]struct {
		reply      canned
		path, want string
	}{
		"deepseek/chat": {chatText("x"), "messages.2.reasoning_content", `""`},
		"gemini/flash":  {chatText("x"), "messages.2.tool_calls.0.extra_content", providers["gemini"].unsignedCall},
		"openai/gpt":    {ok(responseWithCall), "input.1", `{"type":"function_call","call_id":"functions.read:0","name":"read","arguments":"{}"}`},
		"anthropic/c":   {ok(anthropicWithCalls), "messages.1.content", `[{"type":"tool_use","id":"functions_read_0","name":"read","input":{}}]`},
	} {
		f := serve(t, named(name), test.reply)
		f.ask(t, request)
		f.last().expect(t, map[string]string{test.path: test.want})
		expectEqual(t, name+" saw the reasoning", strings.Contains(f.last().body, "mine"), false)
	}
}

func TestRequestsOnlyGrowAndSurviveStorage(t *testing.T) {
	for name, reply := range map[string]canned{
		"m": ok(`{"choices":[{"message":{"reasoning_details":[{"z": "<", "a": 1.0}],` +
			`"tool_calls":[{"id":"a","function":{"name":"search","arguments":"{\"query\": \"a < b && \\\\u003c\"}"}}]}}]}`),
		"openai/gpt":  ok(responseWithCall),
		"anthropic/c": ok(anthropicWithCalls),
	} {
		t.Run(name, func(t *testing.T) {
			f, request, prefix := serve(t, named(name), reply), question(), ""
			for range 3 {
				message := f.ask(t, request).Message
				body := f.last().body
				if !strings.HasPrefix(body, prefix) {
					t.Fatalf("%s\ndoes not start with\n%s", body, prefix)
				}
				stored, err := json.MarshalIndent(request.Messages, "", "  ")
				restored := question()
				if restored.Messages = nil; err != nil || json.Unmarshal(stored, &restored.Messages) != nil {
					t.Fatalf("cannot store %v: %v", request.Messages, err)
				}
				f.ask(t, restored)
				expectEqual(t, "body after storage", f.last().body, body)
				request, prefix = answered(request, message), strings.TrimSuffix(body, "]}")
			}
		})
	}
}

func TestOptionalFieldsAreGivenUpOnce(t *testing.T) {
	for field, complaint := range map[string]string{
		"max_tokens":      "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead.",
		"stream_options":  "Extra inputs are not permitted: stream_options",
		"response_format": "Failed to initialize samplers",
	} {
		f := serveFunc(t, named("openrouter/m"), func(request sent) canned {
			if request.at(field) != "" {
				return canned{status: http.StatusBadRequest, body: complaint}
			}
			return chatText("x")
		})
		request := Request{Messages: question().Messages, MaxOutputTokens: 9, ReplySchema: testTools[0].Schema, OnText: func(string) {}}
		f.ask(t, request)
		f.ask(t, request)
		expectEqual(t, field+" requests", len(f.requests()), 3)
	}
}

func TestReplySchemaGoesOnlyWhereItIsUnderstood(t *testing.T) {
	schema := string(testTools[0].Schema)
	for _, test := range []struct {
		name, props string
		tools       []Tool
		want        string
	}{
		{name: "unknown-server"},
		{name: "on-llama-server", props: llamaProps, want: schema},
		{name: "on-llama-server", props: llamaProps, tools: testTools},
		{name: "ollama/m", want: schema},
		{name: "deepseek/m"},
	} {
		f := serveRoutes(t, named(test.name), map[string]string{"GET /props": test.props, "POST /v1/chat/completions": chatText("{}").body})
		f.ask(t, Request{Messages: question().Messages, Tools: test.tools, ReplySchema: testTools[0].Schema})
		f.last().expect(t, map[string]string{"response_format.json_schema.schema": test.want})
	}
}
