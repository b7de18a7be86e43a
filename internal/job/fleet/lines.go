package fleet

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"regexp"
	"strings"

	"isolate-ls/internal/finding"
	"isolate-ls/internal/job"
	"isolate-ls/internal/job/ask"
	"isolate-ls/internal/job/find"
	"isolate-ls/internal/redact"
	"isolate-ls/internal/render"
	"isolate-ls/internal/result"
)

// A briefLine is one line of a fleet, numbered as in its file.
type briefLine struct {
	number int
	text   string
}

// A writtenBrief is a line in JSON. Goal and Query are other names for Question.
type writtenBrief struct {
	Question   string        `json:"question"`
	Goal       string        `json:"goal"`
	Query      string        `json:"query"`
	Agent      string        `json:"agent"`
	Sufficient string        `json:"sufficient"`
	Fields     []string      `json:"fields"`
	Facts      []string      `json:"facts"`
	Hints      []string      `json:"hints"`
	Files      []string      `json:"files"`
	In         []string      `json:"in"`
	Depth      result.Depth  `json:"depth"`
	Top        int           `json:"top"`
	MaxWords   int           `json:"max_words"`
	Stakes     finding.Level `json:"stakes"`
}

// Each of these lines would otherwise be put to a model, and paid for.
var (
	notABrief = regexp.MustCompile("^(?:$|```\\w*$|(?:#|//)(?: |$))")
	wholeJSON = regexp.MustCompile(`^(?:[\[{]$|\[\s*\{\s*")`)
)

func splitBriefs(lines string) (briefs []briefLine, err error) {
	if len(lines) > maxBytes {
		return nil, job.BadInput("the lines are over the limit of %d MiB", maxBytes>>20)
	}
	number := 0
	for line := range strings.Lines(lines) {
		number++
		switch line = strings.TrimSpace(line); {
		case wholeJSON.MatchString(line):
			return nil, job.BadInput("line %d opens a JSON list, or an object of several lines: write one object a line, as jq -c '.[]' does", number)
		case !notABrief.MatchString(line):
			briefs = append(briefs, briefLine{number, line})
		}
		if len(briefs) > maxBriefs {
			return nil, job.BadInput("the lines are over the limit of %d briefs", maxBriefs)
		}
	}
	if len(briefs) == 0 {
		return nil, job.BadInput("there is nothing to ask: write one question a line")
	}
	return briefs, nil
}

func (l briefLine) request() (ask.Request, error) {
	if !strings.HasPrefix(l.text, "{") {
		return ask.Request{Brief: find.Brief{Query: l.text}}, nil
	}
	var b writtenBrief
	decoder := json.NewDecoder(strings.NewReader(l.text))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&b); err != nil {
		return ask.Request{}, explainJSON(err)
	}
	request := ask.Request{
		Agent: b.Agent, Sufficient: b.Sufficient, Fields: b.Fields, Files: b.Files,
		Brief: find.Brief{
			Query: cmp.Or(b.Question, b.Goal, b.Query), Facts: b.Facts, Hints: b.Hints, In: b.In,
			Depth: b.Depth, Top: b.Top, MaxWords: b.MaxWords, Stakes: b.Stakes,
		},
	}
	switch {
	case decoder.InputOffset() < int64(len(l.text)):
		return request, errors.New("there is more after the JSON object")
	case b.Question+b.Goal+b.Query != request.Query:
		return request, errors.New("give only one of question, goal and query")
	}
	return request, nil
}

// explainJSON speaks of the line's keys, not of Go's types.
func explainJSON(err error) error {
	if wrong := (*json.UnmarshalTypeError)(nil); errors.As(err, &wrong) {
		wanted := map[reflect.Kind]string{reflect.Slice: "a list of texts", reflect.Int: "a whole number"}[wrong.Type.Kind()]
		return fmt.Errorf("%s has a %s where it needs %s", wrong.Field, wrong.Value, cmp.Or(wanted, "text"))
	}
	if key, unknown := strings.CutPrefix(err.Error(), "json: unknown field "); unknown {
		return fmt.Errorf("there is no key %s: use question, agent, sufficient, fields, facts, hints, files, in, depth, top, max_words or stakes", render.Headline(key))
	}
	return fmt.Errorf("it is not one JSON object: %w", err)
}

// titleOf stands for a brief beside its result. A pasted log may hold a key.
func titleOf(question string) string { return render.Headline(redact.Text(question)) }
