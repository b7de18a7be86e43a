package model

import (
	"cmp"
	"encoding/json"
	"regexp"
	"slices"
	"strings"
)

var (
	// callStart matches where a call written as text may begin. Its groups are
	// the tool's name in <function=NAME> and in Mistral's NAME[ARGS].
	callStart = regexp.MustCompile(`<function=([\w.-]+)>|\[TOOL_CALLS\]\s*([\w.-]+)\s*(?:\[CALL_ID\]\w+)?(?:\[ARGS\])?\s*|` +
		`(?:\[\s*)?\{\s*["']?(?:name|tool|function|type|id|arguments|parameters|tool_calls?)["']?\s*:`)
	// wrapperBefore and wrapperAfter match the tags and fences around a call.
	wrapperBefore = regexp.MustCompile("(?:(?:<tool_calls?>|<tools>|<function_call>|<\\|python_tag\\|>|\\[TOOL_CALLS\\]|```\\w*)\\s*)+$")
	wrapperAfter  = regexp.MustCompile("^(?:\\s*(?:</tool_calls?>|</tools>|</function_call>|```(?:\\n|$)))+")
	parameterTag  = regexp.MustCompile(`<parameter=([\w.-]+)>`)
)

// extractCalls takes calls of the offered tools out of a text, for servers
// that do not parse their model's format. The rest of the text is returned.
func extractCalls(text string, tools []Tool) (string, []ToolCall) {
	var prose strings.Builder
	var calls []ToolCall
	rest := text
	for range maxCandidates {
		match := callStart.FindStringSubmatchIndex(rest)
		if match == nil {
			break
		}
		found, end := parseCall(rest, match, tools)
		if len(found) == 0 {
			prose.WriteString(rest[:end])
			rest = rest[end:]
			continue
		}
		calls = append(calls, found...)
		prose.WriteString(wrapperBefore.ReplaceAllString(rest[:match[0]], ""))
		rest = wrapperAfter.ReplaceAllString(rest[end:], "")
	}
	if len(calls) == 0 {
		return text, nil
	}
	return strings.TrimSpace(prose.String() + rest), calls
}

// parseCall reads from a match of callStart, and returns where it stopped.
func parseCall(text string, match []int, tools []Tool) ([]ToolCall, int) {
	end := match[1]
	switch {
	case match[2] >= 0:
		tool, offered := findTool(tools, text[match[2]:match[3]])
		if !offered {
			return nil, end
		}
		body, length := functionBody(text[end:])
		return []ToolCall{{Name: tool.Name, Arguments: taggedArguments(body, tool)}}, end + length
	case match[4] >= 0:
		tool, offered := findTool(tools, text[match[4]:match[5]])
		if !offered || !strings.HasPrefix(text[end:], "{") {
			return nil, end
		}
		length := valueLength(text[end:])
		return []ToolCall{{Name: tool.Name, Arguments: json.RawMessage(text[end : end+length])}}, end + length
	}
	value, length := leadingValue(text[match[0]:])
	return jsonCalls(value, tools), match[0] + length
}

func findTool(tools []Tool, name string) (Tool, bool) {
	i := slices.IndexFunc(tools, func(tool Tool) bool { return tool.Name == name })
	if i < 0 {
		return Tool{}, false
	}
	return tools[i], true
}

// functionBody reads up to </function>, or to the next call if that is missing.
func functionBody(text string) (body string, length int) {
	body, _, _ = strings.Cut(text, "<function=")
	if inside, _, closed := strings.Cut(body, "</function>"); closed {
		return inside, len(inside) + len("</function>")
	}
	body, _, _ = strings.Cut(body, "</tool_call>")
	return body, len(body)
}

// taggedArguments reads <parameter=NAME> tags, whose values have no quotes, so
// the tool's schema says which are strings. A body without tags is JSON.
func taggedArguments(body string, tool Tool) json.RawMessage {
	tags := parameterTag.FindAllStringSubmatchIndex(body, maxCandidates)
	if tags == nil {
		return json.RawMessage(body)
	}
	var schema struct {
		Properties map[string]struct{ Type any }
	}
	_ = json.Unmarshal(tool.Schema, &schema) // without a schema, values speak for themselves
	arguments := object{}
	for i, tag := range tags {
		end := len(body)
		if i+1 < len(tags) {
			end = tags[i+1][0]
		}
		name := body[tag[2]:tag[3]]
		value, _, _ := strings.Cut(body[tag[1]:end], "</parameter>")
		arguments[name] = taggedValue(strings.Trim(value, "\r\n"), schema.Properties[name].Type)
	}
	encoded, err := json.Marshal(arguments)
	if err != nil {
		return json.RawMessage(body)
	}
	return encoded
}

func taggedValue(text string, schemaType any) json.RawMessage {
	if schemaType != "string" && json.Valid([]byte(text)) {
		return json.RawMessage(text)
	}
	if schemaType == "array" || schemaType == "object" {
		if mended, ok := RepairJSON(text); ok {
			return mended
		}
	}
	return quote(text)
}

// jsonCalls reads {"name": …, "arguments": …}, its variants, or a list of them.
func jsonCalls(value json.RawMessage, tools []Tool) []ToolCall {
	var wrapper object
	if json.Unmarshal(value, &wrapper) == nil {
		value = firstPresent(wrapper["tool_calls"], wrapper["tool_call"], value)
	}
	var list []json.RawMessage
	if json.Unmarshal(value, &list) != nil {
		list = []json.RawMessage{value}
	}
	var calls []ToolCall
	for _, item := range list {
		if call, ok := jsonCall(item, tools); ok {
			calls = append(calls, call)
		}
	}
	return calls
}

func jsonCall(value json.RawMessage, tools []Tool) (ToolCall, bool) {
	var fields, nested object
	if json.Unmarshal(value, &fields) != nil {
		return ToolCall{}, false
	}
	if json.Unmarshal(fields["function"], &nested) == nil && nested != nil {
		fields = nested
	}
	name := cmp.Or(unquote(fields["name"]), unquote(fields["tool"]), unquote(fields["function"]))
	arguments := firstPresent(fields["arguments"], fields["parameters"], fields["args"], fields["input"])
	_, offered := findTool(tools, name)
	// With a description it is the tool's definition, repeated from the prompt.
	return ToolCall{Name: name, Arguments: arguments}, offered && arguments != nil && fields["description"] == nil
}

func firstPresent(values ...json.RawMessage) json.RawMessage {
	for _, value := range values {
		if value != nil {
			return value
		}
	}
	return nil
}
