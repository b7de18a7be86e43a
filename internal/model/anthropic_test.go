package model

import "testing"

const (
	thinkingBlock      = `{"signature":"c2ln","thinking":"Two searches.","type":"thinking"}`
	anthropicWithCalls = `{"type":"message","stop_reason":"tool_use","content":[` + thinkingBlock + `,` +
		`{"text":"","type":"text"},{"text":"On it.","type":"text"},` +
		`{"id":"toolu_1","input":{"query":"a"},"name":"search","type":"tool_use"},{"id":"toolu_2","input":{},"name":"read","type":"tool_use"}],` +
		`"usage":{"input_tokens":3,"cache_read_input_tokens":20,"cache_creation_input_tokens":7,"output_tokens":5}}`
	blockStop = `{"type":"content_block_stop"}`
)

func blockStart(block string) string {
	return `{"type":"content_block_start","content_block":` + block + `}`
}
func blockDelta(delta string) string { return `{"type":"content_block_delta","delta":` + delta + `}` }

var anthropicStream = ok("event: message_start\n" + events(
	`{"type":"message_start","message":{"content":[],"usage":`+
		`{"input_tokens":3,"cache_read_input_tokens":20,"cache_creation_input_tokens":7,"output_tokens":1}}}`,
	blockStart(`{"type":"thinking","thinking":"","signature":""}`),
	blockDelta(`{"type":"thinking_delta","thinking":"Two "}`), blockDelta(`{"type":"thinking_delta","thinking":"searches."}`),
	blockDelta(`{"type":"signature_delta","signature":"c2ln"}`), blockStop, `{"type":"ping"}`,
	blockStart(`{"type":"text","text":""}`), blockDelta(`{"type":"text_delta","text":"On it."}`), blockStop,
	blockStart(`{"type":"tool_use","id":"toolu_1","name":"search","input":{}}`),
	blockDelta(`{"type":"input_json_delta","partial_json":"{\"query\": "}`),
	blockDelta(`{"type":"input_json_delta","partial_json":"\"a\"}"}`), blockStop,
	blockStart(`{"type":"tool_use","id":"toolu_2","name":"read","input":{}}`),
	blockDelta(`{"type":"input_json_delta","partial_json":""}`), blockStop,
	`{"type":"message_delta","delta":{"stop_reason":"tool_use"},"usage":{"output_tokens":5}}`, `{"type":"message_stop"}`,
).body)

func TestAnthropicRoundTrip(t *testing.T) {
	for _, body := range []canned{ok(anthropicWithCalls), anthropicStream} {
		f := serve(t, Config{Name: "anthropic/claude", BaseURL: "/", APIKey: testKey}, body)
		request, shown := question(), ""
		request.OnText = func(text string) { shown += text }
		reply := f.ask(t, request)
		expectEqual(t, "shown", shown, "On it.")
		expectEqual(t, "calls", showCalls(reply.Message.ToolCalls), `search{"query":"a"} read{}`)
		expectEqual(t, "usage", showUsage(reply.Usage), "[30,20,5]")

		f.ask(t, answered(request, reply.Message))
		expectEqual(t, "URI", f.last().uri, "/v1/messages")
		expectEqual(t, "key", f.last().header.Get("X-Api-Key"), testKey)
		expectEqual(t, "version", f.last().header.Get("Anthropic-Version"), "2023-06-01")
		f.last().expect(t, map[string]string{
			"model": `"claude"`, "max_tokens": "8192", "stream": "true", "tool_choice": "", "output_config": "",
			"cache_control": ephemeral, "system.0.cache_control": ephemeral, "tools.0.input_schema": string(testTools[0].Schema),
			"messages.1.content.0": thinkingBlock, "messages.1.content.1.text": `"On it."`, "messages.1.content.2.input": `{"query":"a"}`,
			"messages.2": `{"role":"user","content":[{"type":"tool_result","tool_use_id":"toolu_1","content":"found"},` +
				`{"type":"tool_result","tool_use_id":"toolu_2","content":"found"}]}`,
		})
	}
}

func TestAnthropicSchemaEffortAndBlankMessage(t *testing.T) {
	f := serve(t, Config{Name: "anthropic/claude", ReasoningEffort: "low"}, ok(anthropicWithCalls))
	f.ask(t, Request{Messages: []Message{{Role: User, Text: "Q"}, {Role: Assistant}, {Role: User, Text: "Well?"}}, ReplySchema: []byte(`{}`)})
	f.last().expect(t, map[string]string{
		"output_config": `{"effort":"low","format":{"schema":{},"type":"json_schema"}}`,
		"system":        "", "stream": "", "messages.1.content.0.text": `"(empty)"`,
	})
}

func TestAnthropicTruncatedCallCannotBeRun(t *testing.T) {
	reply := serve(t, named("anthropic/claude"), ok(`{"stop_reason":"max_tokens","content":`+
		`[{"type":"tool_use","id":"a","name":"read","input":{"path":"a"}}]}`)).ask(t, question())
	expectEqual(t, "truncated", reply.Truncated, true)
	expectEqual(t, "arguments", unquote(reply.Message.ToolCalls[0].Arguments), `{"path":"a"`)
}
