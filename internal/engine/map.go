package engine

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"isolate-ls/internal/index/overview"
	"isolate-ls/internal/subagent"
)

// The bounds of a map's budget, in tokens.
const (
	DefaultMapBudget = 1500
	minMapBudget     = 50
	maxMapBudget     = 100_000
	bytesPerToken    = 4
)

// receiptBytes is kept free for the line that follows a map.
const receiptBytes = 200

// MapRequest asks for the outline of a folder, a source file or a document.
type MapRequest struct {
	// Path is absolute or root-relative; empty, it is the root. It may be a
	// part's name as a map prints it: "folder/*", or "guide.md:120" for a section.
	Path string
	// Budget is the most tokens that the outline may take; 0 is the default.
	Budget int
	// Depth index asks no model for summaries. Left empty, it follows the settings.
	Depth Depth
	// NoCache keeps earlier summaries from being reused.
	NoCache bool
	// Buffers maps root-relative paths to unsaved text.
	Buffers map[string]string
	// Progress is told each step, from any goroutine.
	Progress func(step string)
	Trace    *subagent.Trace
}

// Map returns an outline as the result's Text. A failing model gives a partial
// result, whose outline lacks some summaries; the errors are an *InputError, a
// workspace that cannot be read, and ctx's.
func (e *Engine) Map(ctx context.Context, request MapRequest) (*Result, error) {
	budget, depth := cmp.Or(request.Budget, DefaultMapBudget), cmp.Or(request.Depth, Depth(e.settings.Depth))
	if budget < minMapBudget || budget > maxMapBudget {
		return nil, BadInput("the budget must be from %d to %d tokens, not %d", minMapBudget, maxMapBudget, budget)
	}
	if !slices.Contains([]Depth{DepthAuto, DepthIndex, DepthQuick, DepthDeep}, depth) {
		return nil, BadInput("depth must be auto, index, quick or deep, not %q", depth)
	}
	asked, err := e.mapSubject(request)
	if err != nil {
		return nil, err
	}
	j, err := e.startJob(ctx, []string{asked.Path}, request.Buffers, request.Progress)
	if err != nil {
		return nil, err
	}
	j.trace = request.Trace
	if err := j.checkMappable(asked); err != nil {
		return nil, err
	}
	asked.Bytes, asked.Summaries = budget*bytesPerToken-min(budget, receiptBytes), depth != DepthIndex && j.model != nil
	outline, err := overview.Build(ctx, j.view, asked)
	if err != nil {
		return nil, err
	}
	name := cmp.Or(asked.Path, "the workspace")
	result := &Result{Status: Found, Answer: "A map of " + name + ".", Receipt: Receipt{Depth: DepthIndex, Reason: "no model is named, so there are no summaries"}}
	switch {
	case outline == nil:
		result.Status, result.Answer = NotFound, fmt.Sprintf("No file in %s can be read: it is empty, ignored or skipped.", name)
		result.Receipt.Reason = "nothing to map"
		return j.finish(result), nil
	case depth == DepthIndex:
		result.Receipt.Reason = "depth index was asked for"
	case j.modelError != nil:
		j.warnOnce(j.modelError.Error())
		result.Status, result.Receipt.Reason = Partial, "the model's settings are wrong"
	case asked.Summaries:
		if err := j.summariseParts(ctx, outline.Subjects, request.NoCache, result); err != nil {
			return nil, err
		}
	}
	result.Text, j.readBytes = outline.String(), j.readBytes+outline.ReadBytes
	j.finish(result).Receipt.ReturnedTokens = subagent.EstimateTokens(len(result.Text))
	return result, nil
}

var lineSuffix = regexp.MustCompile(`^(.+):([1-9]\d{0,8})$`)

// SplitMapPath separates a part's name into the file or folder, and what a map added to that.
func SplitMapPath(name string) (path, suffix string) {
	if found := lineSuffix.FindStringSubmatch(name); found != nil {
		return found[1], ":" + found[2]
	}
	if name == "*" || strings.HasSuffix(name, "/*") {
		return name[:len(name)-1] + ".", "/*"
	}
	return name, ""
}

// mapSubject prefers a file that really has the name asked for.
func (e *Engine) mapSubject(request MapRequest) (asked overview.Request, err error) {
	scope, err := e.scopeOf([]string{cmp.Or(request.Path, ".")}, request.Buffers)
	if path, suffix := SplitMapPath(request.Path); err != nil && suffix != "" {
		scope, err = e.scopeOf([]string{path}, request.Buffers)
		asked.Line, _ = strconv.Atoi(suffix[1:]) // 0 for a folder
		asked.Loose = suffix == "/*"
	}
	if err != nil {
		return asked, err
	}
	asked.Path = scope[0]
	return asked, nil
}

func (j *job) checkMappable(asked overview.Request) error {
	for _, skip := range j.view.Skipped(j.scope) {
		if skip.Path == asked.Path {
			return BadInput("cannot map %s: it is skipped (%s)", skip.Path, skip.Reason)
		}
	}
	if files := j.view.Files(j.scope); asked.Line > 0 && len(files) > 0 && (files[0].Path != asked.Path || asked.Line > files[0].Lines) {
		return BadInput("cannot map %s: it has no line %d", asked.Path, asked.Line)
	}
	return nil
}
