package subagent

import (
	"context"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"isolate-ls/internal/finding"
	"isolate-ls/internal/index"
	"isolate-ls/internal/index/search"
	"isolate-ls/internal/model"
	"isolate-ls/internal/subagent/tools"
)

const (
	quickSearches   = 3
	quickCandidates = 10
	// quickPicks is the most that the prompt allows.
	quickPicks     = 3
	maxSearchRunes = 120
)

var (
	searchesSchema = json.RawMessage(`{"type":"object","properties":{"searches":{"type":"array","items":{"type":"string"}}},` +
		`"required":["searches"],"additionalProperties":false}`)
	picksSchema = json.RawMessage(`{"type":"object","properties":{"picks":{"type":"array","items":{"type":"integer"}},` +
		`"answer":{"type":"string"}},"required":["picks","answer"],"additionalProperties":false}`)

	listMarker = regexp.MustCompile(`^\s*(?:\d+[.)]|[-*])\s*`)
	// bareNumbers is a reply of numbers alone, such as "2, 5" or "[3]".
	bareNumbers = regexp.MustCompile(`^[\s\[\]#,.\d]+$`)
	number      = regexp.MustCompile(`\d+`)
)

// Quick runs a subagent of two calls and no tools: the model writes searches,
// then picks among their results by number. It fails only if ctx is cancelled.
func Quick(ctx context.Context, task Task) (*Outcome, error) {
	return run(ctx, task, (*session).quick)
}

func (s *session) quick(ctx context.Context) error {
	page := s.box.NewPage()
	s.Brief.writeRequest(page)
	s.tell("Asking " + s.Model.Name() + " for searches")
	reply, err := s.askOnce(ctx, searchesPrompt, page, searchesSchema)
	if err != nil {
		return err
	}
	searches := searchesIn(reply)
	for _, search := range searches {
		s.tell(fmt.Sprintf("search %q", search))
	}
	page, hits, err := s.Brief.Choices(ctx, s.box, searches)
	if err != nil || len(hits) == 0 {
		return err
	}
	s.tell(fmt.Sprintf("Asking %s to pick among %d", s.Model.Name(), len(hits)))
	if reply, err = s.askOnce(ctx, pickPrompt, page, picksSchema); err != nil {
		return err
	}
	return s.acceptPicks(reply, hits)
}

// askOnce fails on a reply that was cut, whose JSON would be mended into something else.
func (s *session) askOnce(ctx context.Context, prompt string, page *tools.Page, schema json.RawMessage) (string, error) {
	request := model.Request{System: prompt, Messages: []model.Message{{Role: model.User, Text: s.show(page)}}, ReplySchema: schema}
	if err := s.window.fit(request); err != nil {
		return "", err
	}
	reply, err := s.ask(ctx, request)
	if err == nil && isIncomplete(reply) && !json.Valid([]byte(reply.Message.Text)) {
		err = s.endedEarly(reply)
	}
	return reply.Message.Text, err
}

// searchesIn reads the JSON that was asked for, or else one search a line.
func searchesIn(reply string) []string {
	var asked struct{ Searches []string }
	written, _ := model.RepairJSON(reply)
	if json.Unmarshal(written, &asked) != nil && json.Unmarshal(written, &asked.Searches) != nil {
		asked.Searches = strings.Split(reply, "\n")
	}
	var searches []string
	for _, search := range asked.Searches {
		search = strings.Trim(listMarker.ReplaceAllString(search, ""), " \t\r\"`")
		if search != "" && !strings.HasSuffix(search, ":") && !slices.Contains(searches, search) && len(searches) < quickSearches {
			searches = append(searches, tools.Shorten(search, maxSearchRunes))
		}
	}
	return searches
}

// Choices ranks the goal together with searches, and numbers the hits that fit a page.
func (b Brief) Choices(ctx context.Context, box *tools.Box, searches []string) (*tools.Page, []search.Hit, error) {
	ranking, err := search.Rank(ctx, box.View, search.Query{
		Text: b.Goal, Hints: slices.Concat(b.Hints, searches), Scope: box.Scope, Limit: quickCandidates,
	})
	if err != nil {
		return nil, nil, err
	}
	page := tools.NewPage(2 * box.MaxBytes)
	shown := 0
	for ; shown < len(ranking.Hits) && !page.Full(); shown++ {
		page.Hit(fmt.Sprintf("[%d] ", shown+1), ranking.Hits[shown])
	}
	page.Note("")
	b.writeRequest(page)
	return page, ranking.Hits[:shown], nil
}

func (s *session) acceptPicks(reply string, hits []search.Hit) error {
	picks, answer, understood := picksIn(reply)
	if !understood {
		return stop(BadAnswer, "the model did not pick by number")
	}
	out := s.outcome
	for _, pick := range picks {
		if pick < 1 || pick > len(hits) {
			out.Dropped++
			continue
		}
		if f := finding.FromHit(s.Brief.Goal, hits[pick-1]); !slices.ContainsFunc(out.Findings, f.SamePlace) {
			out.Findings = append(out.Findings, f)
		}
	}
	if out.Dropped > 0 && len(out.Findings) == 0 {
		return stop(BadAnswer, "the model picked numbers that were not on offer")
	}
	if sign := signOfGuessing(out.Findings, hits, answer); sign != "" {
		return stop(BadAnswer, "the model's picks look like guesses: %s", sign)
	}
	s.conclude(answer)
	return nil
}

// placeTrimmings are what may stand around a bare name or path: `run()`, a.go:3-9.
var placeTrimmings = regexp.MustCompile("^[\\s`]+|(?:[\\s`.]|\\(\\)|:\\d+(?:-\\d+)?)+$")

// signOfGuessing says how a reply shows that the model did not follow the task,
// or returns "". Such a model's picks are no better than the index's order.
func signOfGuessing(picked []finding.Finding, offered []search.Hit, answer string) string {
	answer = placeTrimmings.ReplaceAllString(answer, "")
	isName := func(d index.Definition) bool { return answer != "" && (answer == d.Name || answer == d.Label()) }
	isPath := func(d index.Definition) bool { return answer == d.Source.Path }
	anyPicked := func(is func(index.Definition) bool) bool {
		return slices.ContainsFunc(picked, func(f finding.Finding) bool { return is(f.Definition) })
	}
	namesAnOffer := slices.ContainsFunc(offered, func(hit search.Hit) bool { return isName(hit.Definition) || isPath(hit.Definition) })
	switch {
	case len(picked) > quickPicks:
		return fmt.Sprintf("it made %d when %d were allowed", len(picked), quickPicks)
	case len(picked) > 1 && anyPicked(isPath):
		return "it made several, and only copied a path as its answer"
	case namesAnOffer && !anyPicked(isName) && !anyPicked(isPath):
		return "its answer is a place that it did not pick"
	}
	return ""
}

func picksIn(reply string) (picks []int, answer string, understood bool) {
	var asked struct {
		Picks  json.RawMessage
		Answer string
	}
	if written, _ := model.RepairJSON(reply); json.Unmarshal(written, &asked) == nil && asked.Picks != nil {
		reply = strings.ReplaceAll(string(asked.Picks), `"`, "")
	}
	if !bareNumbers.MatchString(reply) {
		return nil, "", false
	}
	for _, digits := range number.FindAllString(reply, maxClaims) {
		pick, _ := strconv.Atoi(digits) // an overflow is out of range like any other
		picks = append(picks, pick)
	}
	return picks, asked.Answer, len(picks) > 0 || asked.Picks != nil
}
