// Package overview is the job "map": the outline of a folder, a source file or a document.
package overview

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"isolate-ls/internal/index"
	"isolate-ls/internal/index/overview"
	"isolate-ls/internal/job"
	"isolate-ls/internal/result"
)

// The bounds of a map's budget, in tokens.
const (
	defaultBudget = 1500
	minBudget     = 50
	maxBudget     = 100_000
	bytesPerToken = 4
)

// receiptBytes is kept free for the line that follows a map.
const receiptBytes = 200

// Run returns an outline as the result's Text. If the model fails, that lacks some summaries.
func (r Request) Run(ctx context.Context, env job.Env) (*result.Result, error) {
	budget, depth := cmp.Or(r.Budget, defaultBudget), cmp.Or(r.Depth, result.Depth(env.Settings.Depth))
	if budget < minBudget || budget > maxBudget {
		return nil, job.BadInput("the budget must be from %d to %d tokens, not %d", minBudget, maxBudget, budget)
	}
	asked, err := r.subject(env)
	if err = cmp.Or(job.CheckDepth(depth), err); err != nil {
		return nil, err
	}
	j, err := job.Start(ctx, env)
	if err != nil {
		return nil, err
	}
	j.Scope = index.Scope{asked.Path}
	if err := checkMappable(j, asked); err != nil {
		return nil, err
	}
	asked.Bytes, asked.Summaries = budget*bytesPerToken-min(budget, receiptBytes), depth != result.DepthIndex && j.Model != nil
	outline, err := overview.Build(ctx, j.View, asked)
	if err != nil {
		return nil, err
	}
	name := cmp.Or(asked.Path, "the workspace")
	if outline == nil {
		res := result.New(result.Outline, result.NotFound, result.NoModelNeeded, "nothing to map")
		res.Answer = fmt.Sprintf("No file in %s can be read: it is empty, ignored or skipped.", name)
		return j.Finish(res), nil
	}
	res := result.New(result.Outline, result.Found, result.NoModel, "no model is named, so there are no summaries")
	switch {
	case depth == result.DepthIndex:
		res.Receipt.Cause, res.Receipt.Reason = result.ModelNotAllowed, "depth index was asked for"
	case j.ModelError != nil:
		j.Warn(j.ModelError.Error())
		res.Status, res.Receipt.Cause, res.Receipt.Reason = result.Partial, result.BadModel, "the model's settings are wrong"
	case asked.Summaries:
		if err := summarise(ctx, j, outline.Subjects, r.NoCache, res); err != nil {
			return nil, err
		}
	}
	res.Answer, res.Text, j.ReadBytes = "A map of "+name+".", outline.String(), j.ReadBytes+outline.ReadBytes
	res.Map = outline.Structure()
	return j.Finish(res), nil
}

var lineSuffix = regexp.MustCompile(`^(.+):([1-9]\d{0,8})$`)

// splitPath separates a part's name into the file or folder, and what a map added to that.
func splitPath(name string) (path, suffix string) {
	if found := lineSuffix.FindStringSubmatch(name); found != nil {
		return found[1], ":" + found[2]
	}
	if name == "*" || strings.HasSuffix(name, "/*") {
		return name[:len(name)-1] + ".", "/*"
	}
	return name, ""
}

// subject prefers a file that really has the name asked for.
func (r Request) subject(env job.Env) (asked overview.Request, err error) {
	if r.Path == "" {
		return asked, nil
	}
	scope, err := env.ScopeOf(r.Path)
	if path, suffix := splitPath(r.Path); err != nil && suffix != "" {
		scope, err = env.ScopeOf(path)
		asked.Line, _ = strconv.Atoi(suffix[1:]) // 0 for a folder
		asked.Loose = suffix == "/*"
	}
	if err != nil {
		return asked, err
	}
	asked.Path = scope[0]
	return asked, nil
}

func checkMappable(j *job.Job, asked overview.Request) error {
	for _, skip := range j.View.Skipped(j.Scope) {
		if skip.Path == asked.Path {
			return job.BadInput("cannot map %s: it is skipped (%s)", skip.Path, skip.Reason)
		}
	}
	if files := j.View.Files(j.Scope); asked.Line > 0 && len(files) > 0 && (files[0].Path != asked.Path || asked.Line > files[0].Lines) {
		return job.BadInput("cannot map %s: it has no line %d", asked.Path, asked.Line)
	}
	return nil
}
