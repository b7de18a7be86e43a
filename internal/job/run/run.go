package run

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"
	"time"

	"isolate-ls/internal/job"
	"isolate-ls/internal/model"
	"isolate-ls/internal/process"
	"isolate-ls/internal/redact"
	"isolate-ls/internal/result"
	"isolate-ls/internal/subagent"
)

// Run runs a command, and returns a line or two if it succeeds and its output if
// it fails. A failure is a result, not an error. If ctx ends with a
// process.Interrupt for its cause, there is a result too.
func (r Request) Run(ctx context.Context, env job.Env) (*result.Result, error) {
	command, err := r.command()
	if err != nil {
		return nil, err
	}
	started := time.Now()
	env.Dir = cmp.Or(env.Dir, env.Workspace().Root())
	file, err := newLog(env)
	if err != nil {
		return nil, fmt.Errorf("nothing was run, as its log cannot be kept: %w", err)
	}
	defer func() { _ = file.Close() }() // every write has been checked
	exit, err := process.Run(ctx, process.Command{
		Arguments: command, Dir: env.Dir, Stdin: env.Stdin, Secrets: model.KeysIn(env.Workspace().Getenv, env.Settings.APIKey),
	}, file)
	if err != nil {
		return nil, err
	}
	if _, signalled := errors.AsType[process.Interrupt](context.Cause(ctx)); ctx.Err() != nil && !signalled {
		return nil, ctx.Err()
	}

	res := resultOfExit(command, exit, file.Name())
	if ctx.Err() != nil {
		res.Status, res.Receipt.Cause, res.Receipt.Reason = result.Partial, result.CutShort, "the command was interrupted"
	}
	// The status is the command's, whatever becomes of reading its output.
	if err := readLog(context.WithoutCancel(ctx), file, res); err != nil {
		res.Warnings = append(res.Warnings, fmt.Sprintf("the log could not be read: %v", err))
	}
	if exit.Code != 0 && ctx.Err() == nil {
		if err := placeFailures(ctx, env, commandLine(command), res); err != nil {
			res.Warnings = append(res.Warnings, fmt.Sprintf("the places in the output were not looked up: %v", err))
		}
	}
	res.Receipt.ElapsedMS = time.Since(started).Milliseconds()
	return res.CountReturned(), nil
}

func newLog(env job.Env) (*os.File, error) {
	folder, err := env.StateFolder("logs")
	if err != nil {
		return nil, err
	}
	return process.NewLog(folder)
}

func resultOfExit(command []string, exit process.Exit, log string) *result.Result {
	res := result.New(result.Run, result.Found, result.NoModelNeeded, "a command needs no model")
	res.Run, res.Warnings = &result.RunInfo{ExitCode: exit.Code, Log: log}, exit.Warnings
	res.Run.Command = redact.Command(command)
	switch line := commandLine(command); {
	case exit.StartError != nil:
		res.Status, res.Answer = result.NotFound, redact.Text(exit.StartError.Error())
	case exit.Signal != "":
		res.Answer = fmt.Sprintf("Ended by a signal (%s), status %d: %s", exit.Signal, exit.Code, line)
	case exit.Code != 0:
		res.Answer = fmt.Sprintf("Failed with status %d: %s", exit.Code, line)
	default:
		res.Answer = "Passed: " + line
	}
	return res
}

// commandLine shows a command on one line, redacted.
func commandLine(command []string) string {
	words := redact.Command(command)
	for at, word := range words {
		if words[at] = strconv.Quote(word); word != "" && words[at] == `"`+word+`"` && !strings.Contains(word, " ") {
			words[at] = word
		}
	}
	return strings.Join(words, " ")
}

func readLog(ctx context.Context, file *os.File, r *result.Result) error {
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
