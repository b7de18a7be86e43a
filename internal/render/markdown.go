package render

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"isolate-ls/internal/finding"
	"isolate-ls/internal/redact"
	"isolate-ls/internal/result"
	"isolate-ls/internal/workspace"
)

const noteHeader = "<!-- isolate-ls note 1 -->\n\n"

var (
	// markup is what Markdown could act on. An underscore inside a name is not,
	// and stays as it is so that the name can be searched for.
	markup     = regexp.MustCompile("[\\\\`*\\[\\]<>&|~#$]|://|\\b_+|_+\\b")
	listMarker = regexp.MustCompile(`^(\d*)([-+=.)])(\s|$|[-=])`)
	backticks  = regexp.MustCompile("`+")
)

// Markdown returns the result as a note. Whatever a model, a file or the user
// wrote stays text in it.
func Markdown(r *result.Result, question string) string {
	if r.Kind == result.Review {
		question = "Review of " + question
	}
	n := &note{}
	n.result("#", question, r)
	return noteHeader + strings.Join(n.blocks, "\n\n") + "\n"
}

type note struct{ blocks []string }

func (n *note) add(format string, values ...any) {
	n.blocks = append(n.blocks, fmt.Sprintf(format, values...))
}

// paragraph adds nothing for an empty text.
func (n *note) paragraph(label, text string) {
	if text = escaped(text); text != "" && label != "" {
		n.add("**%s:** %s", escaped(label), text)
	} else if text != "" {
		n.add("%s", text)
	}
}

func (n *note) code(text string) {
	if text = strings.TrimRight(workspace.Printable(text), "\n"); text != "" {
		fence := fenceFor(text, 3)
		n.add("%s\n%s\n%s", fence, text, fence)
	}
}

func (n *note) result(level, question string, r *result.Result) {
	question = redact.Text(strings.TrimSpace(question))
	title := Headline(question)
	n.add("%s %s", level, cmp.Or(escaped(title), "Result"))
	if title != question {
		n.code(question)
	}
	if r.Error != "" {
		n.paragraph("Error", r.Error)
		return
	}
	if labelOf(r) != "" && len(r.Results) == 0 {
		n.add("**%s**", strings.TrimSpace(StatusLabel(r.Status)))
	}
	n.paragraph("", r.Answer)
	for _, name := range slices.Sorted(maps.Keys(r.Fields)) {
		n.paragraph(name, r.Fields[name])
	}
	n.code(strings.Join(commitLines(r), "\n"))
	n.code(r.Text)
	n.paragraph("", strings.Join(footnotes(r), " "))
	n.code(strings.Join(referenceLines(r), "\n"))
	if r.Run != nil && r.Run.Log != "" {
		n.add("**Log:** %s", codeSpan(r.Run.Log))
	}
	if len(r.Results) > 0 {
		n.paragraph("Receipt", Receipt(r.Receipt))
		for _, each := range r.Results {
			n.result(level+"#", each.Question, each)
		}
		return
	}
	for _, line := range gapLines(r, "", 0) {
		n.paragraph("", line)
	}
	for _, warning := range r.Warnings {
		n.paragraph("Warning", warning)
	}
	n.paragraph("Receipt", Receipt(r.Receipt))
	for _, f := range r.Findings {
		n.finding(level+"#", f)
	}
}

func (n *note) finding(level string, f finding.Finding) {
	n.add("%s %s", level, placeSpan(f.Place))
	facts := []string{string(f.State), string(f.Confidence) + " confidence"}
	if f.Severity != "" {
		facts = append(facts, string(f.Severity)+" severity")
	}
	if f.Challenge != "" {
		facts = append(facts, "challenge "+string(f.Challenge))
	}
	if f.Step > 0 {
		facts = append(facts, StepLabel(f))
	}
	n.paragraph("", strings.Join(append(facts, f.ID), " · "))
	if f.Signature != "" && !strings.Contains(f.Quote, f.Signature) {
		n.add("%s", codeSpan(f.Signature))
	}
	n.code(f.Quote)
	n.paragraph("Why", f.Why)
	n.paragraph("Check", f.Check)
	if f.Replacement != nil {
		n.add("**Suggested fix:**")
		n.code(*f.Replacement)
	}
	for _, other := range f.Related {
		n.add("**See:** %s (%s)", placeSpan(other.Place), escaped(RelatedNote(other)))
	}
	for _, rival := range f.Rivals {
		n.add("**Rival:** %s (%s)", placeSpan(rival.Place), escaped(strings.ReplaceAll(rival.Relation, "_", " ")))
	}
}

func placeSpan(place finding.Place) string {
	return strings.TrimSpace(codeSpan(fmt.Sprintf("%s:%d", place.Path, place.StartLine)) + " " + escaped(place.Symbol))
}

// escaped returns text on one line, with no markup left in it.
func escaped(text string) string {
	text = markup.ReplaceAllStringFunc(strings.Join(strings.Fields(workspace.Printable(text)), " "), func(marks string) string {
		return `\` + strings.Join(strings.Split(marks, ""), `\`)
	})
	return listMarker.ReplaceAllString(strings.ReplaceAll(text, "www.", `www\.`), `$1\$2$3`)
}

func codeSpan(text string) string {
	text = strings.Join(strings.Fields(workspace.Printable(text)), " ")
	fence := fenceFor(text, 1)
	if len(fence) > 1 {
		text = " " + text + " "
	}
	return fence + text + fence
}

// Fenced keeps text from being read as Markdown.
func Fenced(text string) string {
	fence := fenceFor(text, 3)
	return fence + "text\n" + text + "\n" + fence
}

// fenceFor returns more backticks than text has in a row.
func fenceFor(text string, least int) string {
	for _, run := range backticks.FindAllString(text, -1) {
		least = max(least, len(run)+1)
	}
	return strings.Repeat("`", least)
}
