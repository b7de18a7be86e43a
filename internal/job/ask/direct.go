package ask

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"isolate-ls/internal/finding"
	"isolate-ls/internal/index/search"
	"isolate-ls/internal/result"
)

// maxDirectBytes is less than a subagent's prompt and tools take before it has read anything.
const maxDirectBytes = 1600

// reachesFurther marks a question that one file cannot answer, though it names one.
var reachesFurther = regexp.MustCompile(
	`(?i)\b(call|use|usage|affect|impact|break|depend|import|referenc|test|compar|who|where|other|else)\w*`)

// directly answers a question that is not worth delegating, or returns nil.
// Naming an agent, a depth, fields or high stakes asks for a model's work.
func (q *question) directly(ctx context.Context) *result.Result {
	isPlain := q.Depth == result.DepthAuto && q.Stakes != finding.High && len(q.request.Fields) == 0
	switch {
	case !isPlain || q.request.Agent != "" && !q.onlyFinds():
		return nil
	case q.Ranking.Sure != "" && (q.onlyFinds() || len(strings.Fields(q.Query)) == 1):
		return q.FromIndex(result.IndexSure, "answered directly: "+q.Ranking.Sure)
	case q.onlyFinds():
		return nil
	}
	source, err := q.View.Source(ctx, q.knownFile())
	if err != nil || len(source.Text) > maxDirectBytes || strings.TrimSpace(source.Text) == "" {
		return nil
	}
	q.ReadBytes = len(source.Text)
	res := result.New(result.Answer, result.Found, result.NoModelNeeded, "answered directly: one short file is not worth delegating")
	res.Answer, res.Text = fmt.Sprintf("%s is short (lines: %d), so here it is whole.", source.Path, source.LineCount()), source.Redacted()
	// One finding, for the front ends that go to a place.
	if at := slices.IndexFunc(q.Ranking.Hits, func(hit search.Hit) bool { return hit.Source.Path == source.Path }); at >= 0 {
		res.Findings = append(res.Findings, finding.FromHit(q.Query, q.Ranking.Hits[at]))
	} else {
		first := source.TrimmedLine(source.Line(strings.IndexFunc(source.Text, func(r rune) bool { return !unicode.IsSpace(r) })))
		res.Findings = append(res.Findings, finding.New(q.Query, source.Enclosing(first), first))
	}
	return res
}

// knownFile returns the one file that the question is confined to, or "".
func (q *question) knownFile() string {
	isFile := func(path string) bool {
		_, exists := q.View.Snapshot().Lookup(path)
		return exists && q.Scope.Contains(path)
	}
	if len(q.Scope) == 1 && isFile(q.Scope[0]) {
		return q.Scope[0]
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
