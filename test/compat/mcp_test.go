package compat_test

import (
	"fmt"
	"maps"
	"slices"
	"testing"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

// schema notes a tool's arguments: their types, their choices, and which may be left out.
func (s *surface) schema(subject string, schema any) {
	for _, properties := range pick(schema, "properties") {
		object, _ := properties.(map[string]any)
		for name, property := range object {
			s.property(subject, name, property)
			if !slices.Contains(words(schema, "required"), name) {
				s.note(subject, name+":optional")
			}
		}
	}
}

func (s *surface) property(subject, name string, property any) {
	for _, kind := range words(property, "type") {
		s.note(subject, name+":"+kind)
	}
	for _, choice := range words(property, "enum") {
		s.note(subject, name+"="+choice)
	}
}

func TestMCP(t *testing.T) {
	seen, u := observe(t, "mcp"), newUser(t)
	id := first(t, u.json(nil, "--query=Cancel"), "findings.id")
	transport := &sdk.CommandTransport{Command: u.command(u.modelEnv(), "mcp", "--root", u.root)}
	session, err := sdk.NewClient(&sdk.Implementation{Name: "test"}, nil).Connect(t.Context(), transport, nil)
	must(t, err)
	defer func() { must(t, session.Close()) }()
	for tool, err := range session.Tools(t.Context(), nil) {
		must(t, err)
		seen.schema(tool.Name, tool.InputSchema)
	}
	for _, call := range []struct {
		tool      string
		arguments object
		out       string
		sent      []string
	}{
		{"find", object{"query": "persist"}, "", nil},
		{"find", object{"query": "who pays", "hints": []string{"MARK1"}, "path": "billing", "depth": "deep", "stakes": "high"}, "billing/refund.go:4", []string{"MARK1"}},
		{"find", object{}, "", nil},
		{"ask", object{"question": "Who pays?"}, "paid back", nil},
		{"ask", object{"question": "@privacy Who pays?", "facts": []string{"MARK1"}, "hints": []string{"MARK2"}, "path": "billing", "stakes": "high"}, "paid back", []string{"MARK1", "MARK2", "numbers"}},
		{"map", object{}, "billing/", nil},
		{"map", object{"path": "store", "budget": 200}, "DiskStore", nil},
		{"review", object{}, "negative", []string{"Broken"}},
		{"review", object{"path": "billing", "diff": "HEAD"}, "negative", []string{"!Broken"}},
		{"check", object{}, "", nil},
		{"check", object{"ids": []string{id}}, "billing/order.go:3", nil},
	} {
		subject := fmt.Sprint(call.tool, slices.Sorted(maps.Keys(call.arguments)))
		result, err := session.CallTool(t.Context(), &sdk.CallToolParams{Name: call.tool, Arguments: call.arguments})
		must(t, err)
		seen.note(subject, fmt.Sprint("isError=", result.IsError))
		expect(t, subject, result.Content[0].(*sdk.TextContent).Text, call.out)
		expect(t, "what the model got from "+subject, u.sent(), call.sent...)
	}
}
