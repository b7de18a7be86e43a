package engine

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"isolate-ls/internal/finding"
	"isolate-ls/internal/index/search"
)

// maxDirectBytes is less than a subagent's prompt and tools take before it has read anything.
const maxDirectBytes = 1600

// reachesFurther marks a question that one file cannot answer, though it names one.
var reachesFurther = regexp.MustCompile(
	`(?i)\b(call|use|usage|affect|impact|break|depend|import|referenc|test|compar|who|where|other|else)\w*`)

// directly answers a question that is not worth delegating, or returns nil.
// Naming an agent, a depth, fields or high stakes asks for a model's work.
func (q *inquiry) directly(ctx context.Context) *Result {
	isPlain := q.Depth == DepthAuto && q.Stakes != finding.High && len(q.request.Fields) == 0
	switch {
	case !isPlain || q.request.Agent != "" && !q.onlyFinds():
		return nil
	case q.ranking.Sure != "" && (q.onlyFinds() || len(strings.Fields(q.Query)) == 1):
		return q.fromIndex("answered directly: " + q.ranking.Sure)
	case q.onlyFinds():
		return nil
	}
	source, err := q.view.Source(ctx, q.knownFile())
	if err != nil || len(source.Text) > maxDirectBytes || strings.TrimSpace(source.Text) == "" {
		return nil
	}
	q.readBytes = len(source.Text)
	result := &Result{
		Status: Found, Text: source.Redacted(),
		Answer:  fmt.Sprintf("%s is short (lines: %d), so here it is whole.", source.Path, source.LineCount()),
		Receipt: Receipt{Depth: DepthIndex, Reason: "answered directly: one short file is not worth delegating"},
	}
	// One finding, for the front ends that go to a place.
	if at := slices.IndexFunc(q.ranking.Hits, func(hit search.Hit) bool { return hit.Source.Path == source.Path }); at >= 0 {
		result.Findings = append(result.Findings, finding.FromHit(q.Query, q.ranking.Hits[at]))
	} else {
		first := source.TrimmedLine(source.Line(strings.IndexFunc(source.Text, func(r rune) bool { return !unicode.IsSpace(r) })))
		result.Findings = append(result.Findings, finding.New(q.Query, source.Enclosing(first), first))
	}
	return result
}

// knownFile returns the one file that the question is confined to, or "".
func (q *inquiry) knownFile() string {
	isFile := func(path string) bool {
		_, exists := q.view.Snapshot().Lookup(path)
		return exists && q.scope.Contains(path)
	}
	if len(q.scope) == 1 && isFile(q.scope[0]) {
		return q.scope[0]
	}
	files := slices.Clone(q.files)
	for word := range strings.FieldsSeq(q.Query) {
		path := strings.TrimRight(strings.Trim(word, "`'\"(),:;?!"), ".`'\"")
		if strings.ContainsAny(path, "./") && isFile(path) {
			files = append(files, path)
		} else if reachesFurther.MatchString(word) {
			return ""
		}
	}
	if slices.Sort(files); len(slices.Compact(files)) != 1 {
		return ""
	}
	return files[0]
}
