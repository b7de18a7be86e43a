package engine

import (
	"context"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"isolate-ls/internal/finding"
	"isolate-ls/internal/process"
	"isolate-ls/internal/subagent/tools"
)

const (
	maxRunFindings = 20
	maxRunMessage  = 300
)

// placeFailures turns the places that a result's text names into its findings.
func (e *Engine) placeFailures(ctx context.Context, request RunRequest, result *Result) error {
	mentions := process.Mentions(result.Text)
	if len(mentions) == 0 {
		return nil
	}
	j, err := e.startJob(ctx, nil, nil, request.Progress)
	if err != nil {
		return err
	}
	byName := map[string][]string{}
	for _, file := range j.view.Snapshot().Files() {
		byName[path.Base(file.Path)] = append(byName[path.Base(file.Path)], file.Path)
	}
	question := CommandLine(request.Command)
	for _, mention := range mentions {
		file, confidence := j.fileMentioned(mention, request.Dir, byName)
		f, ok := j.findingAt(ctx, question, file, mention)
		if !ok || slices.ContainsFunc(result.Findings, f.SamePlace) {
			continue
		}
		if len(result.Findings) == maxRunFindings {
			result.Receipt.Reason += fmt.Sprintf("; only the first %d places are findings", maxRunFindings)
			break
		}
		f.Confidence = confidence
		result.Findings = append(result.Findings, f)
	}
	j.remember(RunJob, question, result.Findings)
	read := result.Receipt.ReadTokens
	j.finish(result).Receipt.ReadTokens = read
	return ctx.Err()
}

// fileMentioned returns "" unless one file fits. Tools print paths from where
// they ran, from the root, or from a folder that only they know.
func (j *job) fileMentioned(mention process.Mention, dir string, byName map[string][]string) (string, finding.Level) {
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
			readings = []string{filepath.Join(dir, name), name}
		}
		for _, reading := range readings {
			if file, err := j.workspace.Rel(reading); err == nil && slices.Contains(namesakes, file) {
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
func (j *job) findingAt(ctx context.Context, question, file string, mention process.Mention) (finding.Finding, bool) {
	if file == "" {
		return finding.Finding{}, false
	}
	source, err := j.view.Source(ctx, file)
	if err != nil || mention.Line > source.LineCount() {
		return finding.Finding{}, false
	}
	line := source.TrimmedLine(mention.Line)
	f := finding.New(question, source.Enclosing(line), line)
	f.Range, f.Focus, f.StartLine, f.EndLine, f.Why = line, line, mention.Line, mention.Line, tools.Shorten(mention.Message, maxRunMessage)
	return f, true
}
