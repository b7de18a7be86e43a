package lend

import (
	"bytes"
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"strings"

	"isolate-ls/internal/engine"
	"isolate-ls/internal/finding"
)

// A kind is a parameter's type in JSON Schema.
type kind string

const (
	text   kind = "string"
	list   kind = "array"
	number kind = "integer"
)

var kindNames = map[kind]string{text: "a string", list: "a list of strings", number: "a whole number"}

type parameter struct {
	name, about string
	kind        kind
	choices     []string
	required    bool
}

// arguments has room for the parameters of every tool.
type arguments struct {
	Query, Question, Path, Diff string
	Hints, Facts, IDs           []string
	Depth                       engine.Depth
	Stakes                      finding.Level
	Budget                      int
}

func (a arguments) scope() []string {
	if a.Path == "" {
		return nil
	}
	return []string{a.Path}
}

// Schema returns the JSON Schema of the arguments, in the subset that every provider takes.
func (t *Tool) Schema() map[string]any {
	properties := map[string]any{}
	schema := map[string]any{"type": "object", "properties": properties}
	for _, p := range t.parameters {
		property := map[string]any{"type": p.kind, "description": p.about}
		if p.kind == list {
			property["items"] = map[string]any{"type": text}
		}
		if p.choices != nil {
			property["enum"] = p.choices
		}
		if properties[p.name] = property; p.required {
			schema["required"] = []string{p.name}
		}
	}
	return schema
}

// decode words its errors for a model that will try again. The engine checks the values.
func (t *Tool) decode(raw []byte) (a arguments, err error) {
	var given map[string]json.RawMessage
	if len(bytes.TrimSpace(raw)) == 0 {
		return a, nil
	} else if json.Unmarshal(raw, &given) != nil {
		return a, engine.BadInput("the arguments must be an object")
	}
	var names []string
	for _, p := range t.parameters {
		names = append(names, p.name)
	}
	for _, name := range slices.Sorted(maps.Keys(given)) {
		if !slices.Contains(names, name) {
			return a, engine.BadInput("%s has no argument %.60q; it takes %s", t.Name, name, strings.Join(names, ", "))
		}
	}
	err = json.Unmarshal(raw, &a)
	if mistyped, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		for _, p := range t.parameters {
			if strings.EqualFold(p.name, mistyped.Field) {
				return a, engine.BadInput("%s must be %s", p.name, kindNames[p.kind])
			}
		}
	}
	return a, err
}
