package cli

import (
	"context"
	"fmt"
	"io"
	"os"
	"slices"

	"isolate-ls/internal/engine"
	"isolate-ls/internal/finding"
	"isolate-ls/internal/review"
	"isolate-ls/internal/review/change"
	"isolate-ls/internal/subagent"
	"isolate-ls/internal/workspace"
)

// The formats that only a review has.
const (
	SARIF  Format = "sarif"
	GitHub Format = "github"
)

// Never is the threshold that no finding reaches.
const Never finding.Level = "none"

// A review's exit statuses, besides ExitError.
const (
	exitClean  = 0
	exitFaults = 1
)

// ReviewOptions are what a review takes besides its request.
type ReviewOptions struct {
	FailOn finding.Level
	// Version is the program's, for SARIF.
	Version string
}

// Review reviews a module or a change, and returns the exit status.
func (t Terminal) Review(ctx context.Context, options Options, request engine.ReviewRequest, reviewOptions ReviewOptions) int {
	if request.DryRun && options.Format != Text && options.Format != JSON {
		return t.Fail(fmt.Errorf("--dry-run has no findings to write as %s: use text or json", options.Format))
	}
	e, err := t.openEngine(options)
	if err != nil {
		return t.Fail(err)
	}
	if request.Diff == "-" {
		patch, err := io.ReadAll(io.LimitReader(t.In, change.MaxBytes+1))
		if err != nil {
			return t.Fail(fmt.Errorf("cannot read standard input: %w", err))
		}
		request.Patch = string(patch)
	}
	request.Paths = t.reviewPaths(e, request.Paths)
	result, err := t.runJob(options, "Reading", func(progress func(string), trace *subagent.Trace) (*engine.Result, error) {
		request.Progress, request.Trace = progress, trace
		return e.Review(ctx, request)
	})
	if err != nil {
		return t.Fail(err)
	}
	status := statusOfReview(result, reviewOptions.FailOn)
	if request.DryRun {
		status = exitClean
	}
	status = t.deliver(e, options, "Review", result, t.renderReview(result, e, options.Format, reviewOptions.Version), status)
	if options.Format != Text && options.Format != JSON {
		t.Warn(result.Answer)
	}
	if result.WantsModel {
		t.Warn("a review needs a model: name one, such as ISOLATE_MODEL=ollama/qwen3")
	}
	return status
}

// reviewPaths also reads a deleted file's path from the working folder.
func (t Terminal) reviewPaths(e *engine.Engine, paths []string) []string {
	paths = t.pathsIn(e, paths)
	for at, path := range paths {
		if _, err := os.Lstat(e.Workspace().Abs(path)); err != nil && workspace.IsWithin(t.Dir, e.Workspace().Root()) {
			paths[at] = t.absolute(path)
		}
	}
	return paths
}

func (t Terminal) renderReview(result *engine.Result, e *engine.Engine, format Format, version string) string {
	root := e.Workspace().Root()
	switch format {
	case JSON:
		return renderJSON(result)
	case Vimgrep:
		return t.renderFaultLines(result, root)
	case SARIF:
		return renderSARIF(result, e.Workspace().Prefix(), version)
	case GitHub:
		return renderAnnotations(result, e.Workspace().Prefix())
	default:
		return t.renderReviewText(result, root)
	}
}

func statusOfReview(result *engine.Result, failOn finding.Level) int {
	switch {
	case failOn != Never && slices.ContainsFunc(result.Findings, func(f finding.Finding) bool { return review.AtLeast(f.Severity, failOn) }):
		return exitFaults
	case result.Status == engine.Partial:
		return ExitError
	}
	return exitClean
}
