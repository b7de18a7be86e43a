package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"isolate-ls/internal/config"
	"isolate-ls/internal/finding"
	"isolate-ls/internal/model"
	"isolate-ls/internal/process"
	"isolate-ls/internal/subagent"
	"isolate-ls/internal/workspace"
)

// RunRequest is a command to run. It must come from what the user typed, never
// from a model or a file.
type RunRequest struct {
	Command []string
	// Dir is where it runs; by default the root.
	Dir      string
	Stdin    io.Reader
	Progress func(string)
}

// Run runs a command, and returns a line or two if it succeeds and its output if
// it fails. A failure is a result, not an error. If ctx ends with a
// process.Interrupt for its cause, there is a result too.
func (e *Engine) Run(ctx context.Context, request RunRequest) (*Result, error) {
	if len(request.Command) == 0 || request.Command[0] == "" {
		return nil, BadInput("the command is empty: say what to run")
	}
	started := time.Now()
	request.Dir = cmp.Or(request.Dir, e.workspace.Root())
	file, err := e.newLog()
	if err != nil {
		return nil, fmt.Errorf("nothing was run, as its log cannot be kept: %w", err)
	}
	defer func() { _ = file.Close() }() // every write has been checked
	exit, err := process.Run(ctx, process.Command{
		Arguments: request.Command, Dir: request.Dir, Stdin: request.Stdin, Secrets: model.KeysIn(e.workspace.Getenv, e.settings.APIKey),
	}, file)
	if err != nil {
		return nil, err
	}
	if _, signalled := errors.AsType[process.Interrupt](context.Cause(ctx)); ctx.Err() != nil && !signalled {
		return nil, ctx.Err()
	}

	result := resultOfExit(request.Command, exit, file.Name())
	if ctx.Err() != nil {
		result.Status, result.Receipt.Reason = Partial, "the command was interrupted"
	}
	// The status is the command's, whatever becomes of reading its output.
	if err := result.readLog(context.WithoutCancel(ctx), file); err != nil {
		result.Warnings = append(result.Warnings, fmt.Sprintf("the log could not be read: %v", err))
	}
	if exit.Code != 0 && ctx.Err() == nil {
		if err := e.placeFailures(ctx, request, result); err != nil {
			result.Warnings = append(result.Warnings, fmt.Sprintf("the places in the output were not looked up: %v", err))
		}
	}
	result.Receipt.ReturnedTokens, result.Receipt.ElapsedMS = result.returnedTokens(), time.Since(started).Milliseconds()
	return result, nil
}

// newLog refuses a folder in the workspace, where the log would be searched and sent.
func (e *Engine) newLog() (*os.File, error) {
	state, err := config.StateDir(e.workspace.Getenv)
	if err != nil {
		return nil, err
	}
	folder := filepath.Join(state, "logs")
	if _, err := e.workspace.Rel(folder); err == nil {
		return nil, fmt.Errorf("%s is inside the workspace; set XDG_STATE_HOME to a folder outside it", folder)
	}
	return process.NewLog(folder)
}

func resultOfExit(command []string, exit process.Exit, log string) *Result {
	result := &Result{
		Schema: Schema, Status: Found, Findings: []finding.Finding{}, Warnings: exit.Warnings,
		Run:     &RunInfo{ExitCode: exit.Code, Log: log},
		Receipt: Receipt{Depth: DepthIndex, Reason: "a command needs no model", Sent: []string{}, Skipped: map[string]int{}},
	}
	for _, argument := range command {
		result.Run.Command = append(result.Run.Command, workspace.Redact(argument))
	}
	switch line := CommandLine(command); {
	case exit.StartError != nil:
		result.Status, result.Answer = NotFound, workspace.Redact(exit.StartError.Error())
	case exit.Signal != "":
		result.Answer = fmt.Sprintf("Ended by a signal (%s), status %d: %s", exit.Signal, exit.Code, line)
	case exit.Code != 0:
		result.Answer = fmt.Sprintf("Failed with status %d: %s", exit.Code, line)
	default:
		result.Answer = "Passed: " + line
	}
	return result
}

// CommandLine shows a command on one line, redacted.
func CommandLine(command []string) string {
	words := make([]string, len(command))
	for at, word := range command {
		word = workspace.Redact(word)
		if words[at] = strconv.Quote(word); word != "" && words[at] == `"`+word+`"` && !strings.Contains(word, " ") {
			words[at] = word
		}
	}
	return strings.Join(words, " ")
}

func (r *Result) readLog(ctx context.Context, file *os.File) error {
	info, err := file.Stat()
	if err != nil {
		return err
	}
	log := process.Log{SectionReader: io.NewSectionReader(file, 0, info.Size())}
	r.Receipt.ReadTokens = subagent.EstimateTokens(int(info.Size()))
	if r.Run.ExitCode == 0 {
		r.Text, err = log.LastLine()
		return err
	}
	if info.Size() > process.FullBytes {
		r.Receipt.Reason += fmt.Sprintf("; its output is over %d KiB, so this is the failures and the tail", process.FullBytes>>10)
	}
	r.Text, err = log.Failure(ctx)
	return err
}
