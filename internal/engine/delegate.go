package engine

import (
	"cmp"
	"context"

	"isolate-ls/internal/finding"
	"isolate-ls/internal/subagent"
)

// answer does the lookup, and has it challenged if the stakes are high.
func (l *lookup) answer(ctx context.Context) (*Result, error) {
	if l.Stakes != "" && l.Stakes != finding.Low && l.Stakes != finding.High {
		return nil, BadInput("stakes must be low or high, not %q", l.Stakes)
	}
	result, err := l.search(ctx)
	if err == nil && l.Stakes == finding.High {
		err = l.raiseStakes(ctx, result)
	}
	return result, err
}

// search sizes the lookup, and does it.
func (l *lookup) search(ctx context.Context) (*Result, error) {
	doubt := "no clear leader in the index"
	if l.ranking.Absent {
		doubt = "the index has no match"
	}
	switch {
	case l.Depth == DepthIndex:
		return l.fromIndex(cmp.Or(l.ranking.Sure, "depth index was asked for")), nil
	case l.Depth == DepthAuto && l.ranking.Sure != "":
		return l.fromIndex(l.ranking.Sure), nil
	case l.modelError != nil:
		l.warnings = append(l.warnings, l.modelError.Error())
		return l.standIn(DepthIndex, "the model's settings are wrong"), nil
	case l.model == nil:
		result := l.fromIndex(cmp.Or(l.ranking.Sure, doubt) + ", and no model is named")
		result.WantsModel = true
		return result, nil
	case l.Depth != DepthAuto:
		return l.delegate(ctx, "depth "+string(l.Depth)+" was asked for")
	}
	return l.delegate(ctx, doubt)
}

// delegate has a subagent do the lookup.
func (l *lookup) delegate(ctx context.Context, reason string) (*Result, error) {
	if l.Candidates != nil {
		readBytes := l.readBytes
		early := l.fromIndex(reason)
		if err := l.examine(ctx, early.Findings); err != nil {
			return nil, err
		}
		l.Candidates(l.finish(early))
		l.readBytes = readBytes
	}
	depth, outcome, err := l.runSubagent(ctx)
	if err != nil {
		return nil, err
	}
	if outcome.Shortfall != "" {
		l.warnOnce(outcome.Warning())
		return l.standIn(depth, outcome.Shortfall), nil
	}
	if depth == DepthQuick && l.Depth == DepthAuto {
		reason += ", and the model cannot call tools, or has no room for them"
	}
	result := &Result{Status: Found, Answer: outcome.Answer, Findings: outcome.Findings, Receipt: Receipt{Depth: depth, Reason: reason}}
	if len(outcome.Findings) == 0 {
		result.Status, result.Answer = NotFound, cmp.Or(result.Answer, "Nothing fits.")
	}
	if result.Status == NotFound && outcome.Unsearched && !l.ranking.Absent {
		// An absence that nobody looked into must not hide the index's matches.
		result.Receipt.Reason += "; the model searched no further, so the index's matches are listed"
		result.Findings = l.fromIndex(reason).Findings
		for at := range result.Findings {
			result.Findings[at].Confidence = finding.Low
		}
	}
	result.PassedOver = l.passedOver(result.Findings)
	return result, nil
}

// runSubagent explores if the model can. That it cannot may only show in the attempt.
func (l *lookup) runSubagent(ctx context.Context) (Depth, *subagent.Outcome, error) {
	profile := l.profile(ctx)
	ctx, cancel := l.bounded(ctx, profile)
	defer cancel()
	seeds := *l.ranking
	seeds.Hits = seeds.Hits[:min(len(seeds.Hits), seedCandidates)]
	task := l.task(subagent.Finder, subagent.Brief{
		Goal: l.Query, Facts: l.Facts, Hints: l.Hints, Candidates: &seeds,
		Contract: subagent.Contract{Findings: l.Top, Words: l.MaxWords},
	}, profile)

	if l.Depth == DepthDeep || l.Depth == DepthAuto && profile.CallsTools {
		outcome, err := l.explore(ctx, task, l.NoCache)
		if err != nil || l.Depth == DepthDeep || !outcome.Unfit {
			return DepthDeep, outcome, err
		}
	}
	outcome, err := l.runCached(ctx, subagent.Quick, task, l.NoCache)
	return DepthQuick, outcome, err
}
