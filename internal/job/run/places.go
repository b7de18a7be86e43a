package run

import (
	"context"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"isolate-ls/internal/finding"
	"isolate-ls/internal/finding/store"
	"isolate-ls/internal/index"
	"isolate-ls/internal/job"
	"isolate-ls/internal/process"
	"isolate-ls/internal/result"
	"isolate-ls/internal/subagent/tools"
)

const (
	maxRunFindings = 20
	maxRunMessage  = 300
)

// placeFailures turns the places that a result's text names into its findings.
func placeFailures(ctx context.Context, env job.Env, question string, res *result.Result) error {
	mentions := process.Mentions(res.Text)
	if len(mentions) == 0 {
		return nil
	}
	env.Buffers = nil // the command read the disk
	j, err := job.Start(ctx, env)
	if err != nil {
		return err
	}
	byName := map[string][]string{}
	for _, file := range j.View.Snapshot().Files() {
		byName[path.Base(file.Path)] = append(byName[path.Base(file.Path)], file.Path)
	}
	for _, mention := range mentions {
		file, confidence := fileMentioned(env, mention, byName)
		f, ok := findingAt(ctx, j.View, question, file, mention)
		if !ok || slices.ContainsFunc(res.Findings, f.SamePlace) {
			continue
		}
		if len(res.Findings) == maxRunFindings {
			res.Receipt.Reason += fmt.Sprintf("; only the first %d places are findings", maxRunFindings)
			break
		}
		f.Confidence = confidence
		res.Findings = append(res.Findings, f)
	}
	j.Remember(store.RunJob, question, res.Findings)
	read := res.Receipt.ReadTokens
	j.Finish(res).Receipt.ReadTokens = read
	return ctx.Err()
}

// fileMentioned returns "" unless one file fits. Tools print paths from where
// they ran, from the root, or from a folder that only they know.
func fileMentioned(env job.Env, mention process.Mention, byName map[string][]string) (string, finding.Level) {
	var endings []string
	for _, name := range mention.Paths {
		slashed := filepath.ToSlash(name)
		namesakes := byName[path.Base(slashed)]
		if file := inPackage(namesakes, mention.Package); file != "" && slashed == path.Base(slashed) {
			return file, finding.High
		}
		if len(namesakes) == 0 {
			continue
		}
		readings := []string{name}
		if !filepath.IsAbs(name) {
			readings = []string{filepath.Join(env.Dir, name), name}
		}
		for _, reading := range readings {
			if file, err := env.Workspace().Rel(reading); err == nil && slices.Contains(namesakes, file) {
				return file, finding.High
			}
		}
		for _, file := range namesakes {
			if strings.HasSuffix(file, "/"+strings.TrimPrefix(slashed, "./")) && !slices.Contains(endings, file) {
				endings = append(endings, file)
			}
		}
	}
	if len(endings) != 1 {
		return "", ""
	}
	return endings[0], finding.Medium
}

// inPackage picks the file whose folder is the longest ending of a Go import path.
func inPackage(files []string, importPath string) (best string) {
	for _, file := range files {
		if strings.HasSuffix("/"+importPath, "/"+path.Dir(file)) && len(file) > len(best) {
			best = file
		}
	}
	return best
}

// findingAt reports false for a file that the gate refuses, or a line that it lacks.
func findingAt(ctx context.Context, view *index.View, question, file string, mention process.Mention) (finding.Finding, bool) {
	if file == "" {
		return finding.Finding{}, false
	}
	source, err := view.Source(ctx, file)
	if err != nil || mention.Line > source.LineCount() {
		return finding.Finding{}, false
	}
	line := source.TrimmedLine(mention.Line)
	f := finding.New(question, source.Enclosing(line), line)
	f.Range, f.Focus, f.StartLine, f.EndLine, f.Why = line, line, mention.Line, mention.Line, tools.Shorten(mention.Message, maxRunMessage)
	return f, true
}
