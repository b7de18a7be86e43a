package job

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/pflag"

	"isolate-ls/internal/result"
)

// A Param is one argument of a job.
type Param struct {
	// Value is a *string, a *[]string, an *int, a *bool or a func(string) error.
	Value any
	// Name is the member in an editor's request or a tool's arguments; empty, there is none.
	Name string
	// Flag is its name on the command line; empty, there is none. Help has the
	// value's placeholder in backquotes.
	Flag, Help string
	// Setting, if there is one, is what the flag sets on the command line, in place of Value.
	Setting string
	Choices []string
	// Tool describes it to a model; empty, a model cannot give it.
	Tool     string
	Required bool
}

// Described returns the parameter as one that a model can give.
func (p Param) Described(tool string) Param {
	p.Tool = tool
	return p
}

// In confines a job to some paths.
func In(paths *[]string) Param {
	return Param{Value: paths, Name: "in", Flag: "in", Help: "look only in `PATH`; repeatable"}
}

// Path is In for a model, which gives at most one.
func Path(paths *[]string, tool string) Param {
	return Param{Name: "path", Tool: tool, Value: func(path string) error {
		*paths = append(*paths, path)
		return nil
	}}
}

// Depth says how much work a job may take.
func Depth(depth *result.Depth, help string) Param {
	return Param{Value: (*string)(depth), Name: "depth", Flag: "depth", Setting: "depth", Choices: depths, Help: help}
}

// Top limits the findings.
func Top(top *int) Param {
	return Param{Value: top, Name: "top", Flag: "top", Setting: "top", Help: "return at most `N` findings (default 5)"}
}

// NoCache keeps an earlier answer from being reused.
func NoCache(noCache *bool) Param {
	return Param{Value: noCache, Flag: "no-cache", Help: "do not reuse an earlier answer"}
}

var depths = []string{string(result.DepthAuto), string(result.DepthIndex), string(result.DepthQuick), string(result.DepthDeep)}

// CheckDepth returns an *InputError for an unknown depth.
func CheckDepth(depth result.Depth) error {
	if !slices.Contains(depths, string(depth)) {
		return BadInput("depth must be auto, index, quick or deep, not %q", depth)
	}
	return nil
}

// NonEmpty is the Value of a text that, once given, must name something.
func NonEmpty(into *string, what string) func(string) error {
	return func(value string) error {
		if *into = value; value == "" {
			return errors.New("it must name " + what)
		}
		return nil
	}
}

// Declare adds the parameter's flag, if it has one. A flag for a setting goes
// into settings, unless that is nil.
func (p Param) Declare(flags *pflag.FlagSet, settings map[string]any) {
	if p.Flag == "" {
		return
	}
	switch value := p.Value.(type) {
	case *bool:
		flags.BoolVar(value, p.Flag, false, p.Help)
	case *[]string:
		flags.StringArrayVar(value, p.Flag, nil, p.Help)
	case func(string) error:
		flags.Func(p.Flag, p.Help, value)
	case *int:
		flags.Func(p.Flag, p.Help, func(text string) error {
			n, err := strconv.Atoi(text)
			if err != nil || n < 1 {
				return errors.New("it must be a whole number, at least 1")
			}
			set(p, settings, value, n)
			return nil
		})
	case *string:
		help := p.Help
		if p.Choices != nil {
			help += ": `" + strings.Join(p.Choices, "|") + "`"
		}
		flags.Func(p.Flag, help, func(text string) error {
			if p.Choices != nil && !slices.Contains(p.Choices, text) {
				return fmt.Errorf("it must be one of %s", strings.Join(p.Choices, ", "))
			}
			set(p, settings, value, text)
			return nil
		})
	}
}

func set[T any](p Param, settings map[string]any, field *T, value T) {
	if p.Setting != "" && settings != nil {
		settings[p.Setting] = value
	} else {
		*field = value
	}
}

// Type returns the parameter's type in JSON Schema, and in words.
func (p Param) Type() (schema, words string) {
	switch p.Value.(type) {
	case *bool:
		return "boolean", "true or false"
	case *int:
		return "integer", "a whole number"
	case *[]string:
		return "array", "a list of strings"
	}
	return "string", "a string"
}

// Decode sets the parameters that members has. The job checks their values.
func Decode(params []Param, members map[string]json.RawMessage) error {
	for _, p := range params {
		raw, given := members[p.Name]
		if p.Name == "" || !given {
			continue
		}
		into, text := p.Value, ""
		set, isFunc := p.Value.(func(string) error)
		if isFunc {
			into = &text
		}
		if json.Unmarshal(raw, into) != nil {
			_, words := p.Type()
			return BadInput("%s must be %s", p.Name, words)
		}
		if isFunc && text != "" {
			if err := set(text); err != nil {
				return BadInput("%s: %v", p.Name, err)
			}
		}
	}
	return nil
}
