package subagent

import (
	"cmp"
	"context"
	"encoding/json"
	"maps"
	"regexp"
	"slices"
	"strings"

	"isolate-ls/internal/model"
)

// Details is what an answer has besides its Outcome.
type Details struct {
	// Fields holds those of the contract's fields that the model filled in.
	Fields map[string]string
	// Unbacked lists the answer's figures that the model was never shown.
	Unbacked []string
}

var (
	// figure leaves out single digits, which nobody needs a tool to count to.
	figure      = regexp.MustCompile(`\b(?:\d{1,3}(?:,\d{3})+|\d{2,})\b`)
	shownFigure = regexp.MustCompile(`\d+(?:[,_]\d{3})*\d*`)
	ungrouped   = strings.NewReplacer(",", "", "_", "").Replace
)

// Ask explores with only the agent's tools, and checks the report's fields and
// figures too. It fails only if ctx is cancelled.
func Ask(ctx context.Context, task Task) (*Outcome, Details, error) {
	w := &figureRecorder{Model: task.Model, figures: map[string]bool{}}
	task.Model = w
	outcome, err := run(ctx, task, func(s *session, ctx context.Context) error {
		s.box.Counts = true
		return (&explorer{session: s, answered: map[string]int{}}).explore(ctx)
	})
	if err != nil {
		return nil, Details{}, err
	}
	reports, _ := task.Agent.reportsIn(w.last)
	if len(reports) == 0 || outcome.Dropped > 0 && len(outcome.Findings) == 0 {
		return outcome, Details{}, nil
	}
	fields := task.Brief.Contract.fitFields(outcome, reports[0].Fields)
	return outcome, Details{Fields: fields, Unbacked: w.unseen(outcome.Answer, fields)}, nil
}

// A figureRecorder notes the figures that a model is shown, and its last reply.
type figureRecorder struct {
	model.Model
	figures map[string]bool
	read    int
	last    model.Reply
}

func (w *figureRecorder) Complete(ctx context.Context, request model.Request) (model.Reply, error) {
	w.note(request.System)
	for _, message := range request.Messages[w.read:] {
		if message.Role != model.Assistant {
			w.note(message.Text)
		}
	}
	w.read = len(request.Messages)
	reply, err := w.Model.Complete(ctx, request)
	w.last = reply
	return reply, err
}

func (w *figureRecorder) note(text string) {
	for _, written := range shownFigure.FindAllString(text, -1) {
		w.figures[ungrouped(written)] = true
		for _, part := range strings.Split(written, ",") {
			w.figures[part] = true
		}
	}
}

func (w *figureRecorder) unseen(answer string, fields map[string]string) (unseen []string) {
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		answer += " " + fields[name]
	}
	for _, written := range figure.FindAllString(answer, -1) {
		if !w.figures[ungrouped(written)] && !w.isListOfLines(written) && !slices.Contains(unseen, written) {
			unseen = append(unseen, written)
		}
	}
	return unseen
}

// isListOfLines tells "45,117", two lines that were shown, from one large figure.
func (w *figureRecorder) isListOfLines(written string) bool {
	parts := strings.Split(written, ",")
	ascending := slices.IsSortedFunc(parts, func(a, b string) int { return cmp.Or(len(a)-len(b), strings.Compare(a, b)) })
	return ascending && !slices.ContainsFunc(parts, func(part string) bool { return !w.figures[part] })
}

// fitFields keeps the fields that were asked for, and has them share the
// contract's words with the outcome's prose.
func (c Contract) fitFields(out *Outcome, reported json.RawMessage) map[string]string {
	if len(c.Fields) == 0 {
		return nil
	}
	given := fieldsIn(reported)
	values := make([]string, len(c.Fields))
	var prose []*string
	for at, name := range c.Fields {
		values[at], prose = valueText(lookUpField(given, name)), append(prose, &values[at])
	}
	prose = append(prose, &out.Answer)
	for at := range out.Findings {
		prose = append(prose, &out.Findings[at].Why)
	}
	c.Fit(prose...)
	fields := map[string]string{}
	for at, name := range c.Fields {
		if values[at] != "" {
			fields[name] = values[at]
		}
	}
	return fields
}

// fieldsIn reads the list that was asked for or a plain object, either of
// which a small model may send as a string.
func fieldsIn(reported json.RawMessage) map[string]json.RawMessage {
	var inner string
	if json.Unmarshal(reported, &inner) == nil {
		reported = []byte(inner)
	}
	given := map[string]json.RawMessage{}
	var list []struct {
		Name  string
		Value json.RawMessage
	}
	if json.Unmarshal(reported, &given) != nil && json.Unmarshal(reported, &list) == nil {
		for _, field := range list {
			given[field.Name] = field.Value
		}
	}
	return given
}

// lookUpField forgives another case or separator in a name.
func lookUpField(given map[string]json.RawMessage, name string) json.RawMessage {
	if value, exact := given[name]; exact {
		return value
	}
	plain := strings.NewReplacer(" ", "", "_", "", "-", "").Replace
	for _, written := range slices.Sorted(maps.Keys(given)) {
		if strings.EqualFold(plain(written), plain(name)) {
			return given[written]
		}
	}
	return nil
}

// Counting returns a model whose replies the meter also records, for a run that
// spends another meter's budget and has a receipt of its own.
func (m *Meter) Counting(inner model.Model) model.Model { return countedModel{inner, m} }

type countedModel struct {
	model.Model
	meter *Meter
}

func (c countedModel) Complete(ctx context.Context, request model.Request) (model.Reply, error) {
	reply, err := c.Model.Complete(ctx, request)
	if err == nil {
		c.meter.record(reply.Usage, 0)
	}
	return reply, err
}
