package model

import (
	"net/http"
	"strings"
	"testing"
)

const (
	reasoningItem    = `{"id":"rs_1","type":"reasoning","summary":[],"encrypted_content":"gAAA"}`
	messageItem      = `{"id":"msg_1","type":"message","role":"assistant","phase":"commentary","content":[{"type":"output_text","text":"On it."}]}`
	callItem         = `{"id":"fc_1","type":"function_call","call_id":"call_1","name":"search","arguments":"{\"query\":\"a\"}"}`
	responseUsage    = `"usage":{"input_tokens":30,"input_tokens_details":{"cached_tokens":20},"output_tokens":5}`
	responseWithCall = `{"status":"completed","error":null,"created_at":1.5,"output":[` +
		reasoningItem + "," + messageItem + "," + callItem + `],` + responseUsage + `}`
)

var responseStream = events(
	`{"type":"response.created","response":{"status":"in_progress","error":null}}`,
	`{"type":"response.output_item.done","item":`+reasoningItem+`}`,
	`{"type":"response.output_text.delta","delta":"On "}`, `{"type":"response.output_text.delta","delta":"it."}`,
	`{"type":"response.output_item.done","item":`+messageItem+`}`,
	`{"type":"response.output_item.done","item":`+callItem+`}`,
	`{"type":"response.completed","response":{"status":"completed","output":[],`+responseUsage+`}}`,
)

func TestResponsesRoundTrip(t *testing.T) {
	for _, body := range []canned{ok(responseWithCall), responseStream} {
		f := serve(t, Config{Name: "openai/gpt-6-astra", APIKey: testKey, ReasoningEffort: "low"}, body)
		request, shown := question(), ""
		request.CacheKey, request.MaxOutputTokens = "find", 1
		request.OnText = func(text string) { shown += text }
		reply := f.ask(t, request)
		expectEqual(t, "shown", shown, "On it.")
		expectEqual(t, "text", reply.Message.Text, "On it.")
		expectEqual(t, "calls", showCalls(reply.Message.ToolCalls), `search{"query":"a"}`)
		expectEqual(t, "usage", showUsage(reply.Usage), "[30,20,5]")

		f.ask(t, answered(request, reply.Message))
		expectEqual(t, "URI", f.last().uri, "/v1/responses")
		expectEqual(t, "authorization", f.last().header.Get("Authorization"), "Bearer "+testKey)
		f.last().expect(t, map[string]string{
			"model": `"gpt-6-astra"`, "instructions": `"Be brief."`, "store": "false", "stream": "true",
			"include": `["reasoning.encrypted_content"]`, "prompt_cache_key": `"find"`, "reasoning.effort": `"low"`,
			"max_output_tokens": "16", "tools.0.name": `"search"`, "tools.0.strict": "false", "tool_choice": "",
			"input.0": `{"role":"user","content":"Where?"}`, "input.1": reasoningItem, "input.2": messageItem, "input.3": callItem,
			"input.4": `{"type":"function_call_output","call_id":"call_1","output":"found"}`,
		})
	}
}

func TestResponsesSchemaAndLongCacheKey(t *testing.T) {
	f := serve(t, named("openai/gpt"), ok(responseWithCall))
	f.ask(t, Request{Messages: question().Messages, ReplySchema: testTools[0].Schema, CacheKey: strings.Repeat("k", 65)})
	f.last().expect(t, map[string]string{"text.format.schema": string(testTools[0].Schema), "stream": ""})
	expectEqual(t, "cache key length", len(unquote([]byte(f.last().at("prompt_cache_key")))), 64)
}

func TestTruncatedReasoningIsNotEchoed(t *testing.T) {
	reply := serve(t, named("openai/gpt"),
		ok(`{"status":"incomplete","incomplete_details":{"reason":"max_output_tokens"},"output":[`+reasoningItem+`]}`)).ask(t, question())
	expectEqual(t, "truncated", reply.Truncated, true)
	expectEqual(t, "raw", string(reply.Message.Raw), "")
	expectEqual(t, "usage", showUsage(reply.Usage), "[null,null,null]")
}

func TestDroppedCallIsNotEchoed(t *testing.T) {
	f := serve(t, named("openai/gpt"), ok(responseWithCall))
	message := f.ask(t, question()).Message
	message.ToolCalls = nil
	f.ask(t, answered(question(), message))
	f.last().expect(t, map[string]string{"input.1": `{"role":"assistant","content":"On it."}`, "input.2": ""})
}

func TestModelWithoutEncryptedReasoning(t *testing.T) {
	f := serve(t, named("openai/gpt-4.1"),
		canned{status: http.StatusBadRequest, body: `{"error":{"message":"Encrypted content is not supported with this model."}}`},
		ok(responseWithCall))
	f.ask(t, question())
	f.last().expect(t, map[string]string{"include": ""})
}

func TestAzureUsesTheV1Path(t *testing.T) {
	f := serve(t, Config{Name: "azure/my-deployment", BaseURL: "/openai/v1/"}, ok(responseWithCall))
	f.ask(t, question())
	expectEqual(t, "URI", f.last().uri, "/openai/v1/responses")
	f.last().expect(t, map[string]string{"model": `"my-deployment"`})
}

func TestChatPointsToResponsesForReasoningWithTools(t *testing.T) {
	refusal := canned{status: http.StatusBadRequest, body: `{"error":{"param":"reasoning_effort","message":` +
		`"Function tools with reasoning_effort are not supported in /v1/chat/completions. Please use /v1/responses instead."}}`}
	for _, name := range []string{"gpt-5.6", "gpt-6-astra"} {
		_, err := serve(t, named(name), refusal).Complete(t.Context(), question())
		expectFault(t, err, Rejected, "ISOLATE_API=responses")
	}
}
