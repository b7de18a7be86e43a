package model

import (
	"strings"
	"testing"
)

var textReplies = []struct{ sent, text, calls string }{
	{"Looking.\n<tool_call>\n{\"name\": \"search\", \"arguments\": {\"query\": \"a\"}}\n</tool_call>", "Looking.", `search{"query":"a"}`},
	{`<tool_call>{"name":"search","arguments":{}}</tool_call><tool_call>{"name":"read","arguments":{"path":"a"}`, "", `search{} read{"path":"a"}`},
	{`<tool_call>[{"name":"search","arguments":{"query":"a"}}, {"name":"read","arguments":{}}]</tool_call>`, "", `search{"query":"a"} read{}`},
	{`<tool_call>{'name': 'search', 'arguments': {'query': 'a}',}</tool_call>`, "", `search{"query":"a}"}`},
	{
		"<tool_call>\n<function=read>\n<parameter=path>\n12\n</parameter>\n<parameter=start_line>\n3\n</parameter>\n" +
			"<parameter=tags>\n['a']\n</function>\n</tool_call>",
		"", `read{"path":"12","start_line":3,"tags":["a"]}`,
	},
	{`<function=search>{"query":"a"}</function><function=read>`, "", `search{"query":"a"} read{}`},
	{`[TOOL_CALLS] [{"name":"search","arguments":{"query":"a"},"id":"abc"}]`, "", `search{"query":"a"}`},
	{`[TOOL_CALLS]search[ARGS]{"query":"a"}[TOOL_CALLS]read{"path":"b"}`, "", `search{"query":"a"} read{"path":"b"}`},
	{`<|python_tag|>{"name":"search","parameters":{"query":"a"}}`, "", `search{"query":"a"}`},
	{"First:\n```json\n{\n  \"name\": \"search\",\n  \"arguments\": \"{\\\"query\\\":\\\"a\\\"}\"\n}\n```\nThen.", "First:\nThen.", `search{"query":"a"}`},
	{`{"tool_calls":[{"type":"function","function":{"name":"search","arguments":{"query":"a"}}}]}`, "", `search{"query":"a"}`},
	{`{"name":"search","arguments":{"query":"<function=read> </tool_call>"}}`, "", `search{"query":"<function=read> </tool_call>"}`},
	{"<think>\n" + `{"name":"read","arguments":{}}` + "\n</think>\n\nIn a.go.", "In a.go.", ""},
	{"<think>never closed", "", ""},
}

var plainReplies = []string{
	`<tool_call>{"name":"shell","arguments":{"command":"ls"}}</tool_call>`,
	`<function=shell><parameter=command>ls</parameter></function>`,
	`[TOOL_CALLS]shell[ARGS]{}`,
	"package.json has\n```json\n{\"name\": \"search\", \"version\": \"1\"}\n```\nand no more.",
	`{"name":"search","description":"Search.","parameters":{"type":"object"}}`,
	"It strips `<think>` and `</think>` in tidy.go.",
	"a < b, x[0], f() {} and é <",
	"<thi",
}

func tidyText(sent string) Message {
	return normalizeReply(Reply{Message: Message{Text: sent}}, question()).Message
}

// streamed is what a user sees of a text that arrives in pieces of this size.
func streamed(sent string, size int) string {
	var shown strings.Builder
	live := liveText{deliver: func(text string) { shown.WriteString(text) }, holdsCalls: true}
	for start := 0; start < len(sent); start += size {
		live.add(sent[start:min(start+size, len(sent))])
	}
	live.finish(tidyText(sent).Text)
	return shown.String()
}

func TestCallsAndThinkingInText(t *testing.T) {
	check := func(sent, text, calls string) {
		message := tidyText(sent)
		expectEqual(t, "text of "+sent, message.Text, text)
		expectEqual(t, "calls of "+sent, showCalls(message.ToolCalls), calls)
		for _, size := range []int{1, 5, 1000} {
			expectEqual(t, "stream of "+sent, streamed(sent, size), text)
		}
	}
	for _, test := range textReplies {
		check(test.sent, test.text, test.calls)
	}
	for _, sent := range plainReplies {
		check(sent, sent, "")
	}
	expectEqual(t, "text after a lone closing tag", tidyText("Hm, so.\n</think>\n\nIn a.go.").Text, "In a.go.")
}

func TestTextIsShownBeforeTheReplyEnds(t *testing.T) {
	shown := ""
	live := liveText{deliver: func(text string) { shown += text }, holdsCalls: true}
	live.add("<think>hm</think>\nIt is in f() {\n\tg()\n} <tool")
	expectEqual(t, "shown", shown, "It is in f() {\n\tg()\n}")
}

func TestTruncatedTextMakesNoCall(t *testing.T) {
	reply := normalizeReply(Reply{Truncated: true, Message: Message{Text: `{"name":"read","arguments":{"path":"ma`}}, question())
	expectEqual(t, "calls", showCalls(reply.Message.ToolCalls), "")
}

func TestArguments(t *testing.T) {
	for sent, want := range map[string]string{
		``: `{}`, `null`: `{}`, `{"a": 1}`: `{"a": 1}`, `"{\"a\":1}"`: `{"a":1}`, `{"a":1}{"a":1}`: `{"a":1}`,
		`{"a":True`: `{"a":true}`, "{\"a\":\"x\ny\"}": `{"a":"x\ny"}`, `[1]`: `"[1]"`, `main.go`: `"main.go"`,
	} {
		expectEqual(t, sent, string(normalizeArguments(sent, false)), want)
	}
}

func TestCallIDsAreUnique(t *testing.T) {
	history := []Message{{Role: Assistant, ToolCalls: []ToolCall{{ID: "call_0"}, {ID: "call00003"}}}}
	message := Message{ToolCalls: []ToolCall{{ID: "call_0"}, {}, {ID: "x"}, {ID: "x"}}}
	assignCallIDs(message.ToolCalls, history)
	expectEqual(t, "IDs", strings.Join(callIDs(message), " "), "call00004 call00005 x call00006")
}

var repairs = map[string]string{
	`Sure! {"picks": [1, 2]} Anything else?`:     `{"picks": [1, 2]}`,
	"See [1].\n```json\n{\"a\": 1}\n```":         `{"a": 1}`,
	"```json\n{\"a\": [1\n```\nDone.":            `{"a":[1]}`,
	"{\"a\": \"```go\\nf([1])\\n```\"} is all.":  "{\"a\": \"```go\\nf([1])\\n```\"}",
	`[as asked] it's {here}: {a: 'it', b: [1,]}`: `{"a":"it","b":[1]}`,
	`{"pattern": "func \(", "path": "a"}`:        `{"pattern":"func \\(","path":"a"}`,
	`["one", "tw`:                                `["one","tw"]`,
	`No JSON here.`:                              "",
	`42`:                                         "",
	``:                                           "",
	strings.Repeat("[", 100):                     "",
	"[" + strings.Repeat("1,", 9000):             "",
}

func TestRepairJSON(t *testing.T) {
	for text, want := range repairs {
		got, found := RepairJSON(text)
		squeeze := strings.NewReplacer(" ", "", "\n", "").Replace
		expectEqual(t, text[:min(len(text), 60)], squeeze(string(got)), squeeze(want))
		expectEqual(t, "found", found, want != "")
	}
}
