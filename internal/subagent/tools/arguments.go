package tools

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// arguments are a call's checked values. A number may have come as a string.
type arguments map[string]string

func (a arguments) number(name string) int {
	n, _ := strconv.Atoi(a[name]) // parse has checked it; absent is 0
	return n
}

// flag returns a boolean argument, or usual if it was left out.
func (a arguments) flag(name string, usual bool) bool {
	value, err := strconv.ParseBool(a[name])
	return value || err != nil && usual
}

func (t tool) parse(raw json.RawMessage) (arguments, error) {
	var values map[string]any
	if len(bytes.TrimSpace(raw)) > 0 && json.Unmarshal(raw, &values) != nil {
		return nil, errors.New("the arguments are not a JSON object")
	}
	args := arguments{}
	for _, p := range t.parameters {
		switch value := values[p.name].(type) {
		case nil:
		case string:
			args[p.name] = value
		case bool:
			args[p.name] = strconv.FormatBool(value)
		case float64:
			args[p.name] = strconv.FormatFloat(value, 'f', -1, 64)
		default:
			return nil, fmt.Errorf("%s must be one %s", p.name, p.kind)
		}
		delete(values, p.name)
		if p.required && strings.TrimSpace(args[p.name]) == "" {
			return nil, fmt.Errorf("%s is missing", p.name)
		}
		if _, err := strconv.Atoi(args[p.name]); p.kind == "integer" && args[p.name] != "" && err != nil {
			return nil, fmt.Errorf("%s must be a whole number", p.name)
		}
		if _, err := strconv.ParseBool(args[p.name]); p.kind == "boolean" && args[p.name] != "" && err != nil {
			return nil, fmt.Errorf("%s must be true or false", p.name)
		}
	}
	if len(values) > 0 {
		return nil, fmt.Errorf("there is no argument %q", slices.Min(slices.Collect(maps.Keys(values))))
	}
	return args, nil
}
