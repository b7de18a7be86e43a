// Package process runs a command that the user typed, keeps its output in a
// log, and picks from that log what is worth reading.
package process

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"syscall"
	"time"
)

// The statuses that shells give a command that never started.
const (
	CannotExecute = 126
	NotFound      = 127
)

const (
	// How long a command may take to end before it is killed. One that was sent
	// the user's own signal gets time to clean up.
	cancelGrace, signalGrace = time.Second, 5 * time.Second
	// lingerLimit is how long output is awaited from processes that outlive the command.
	lingerLimit = time.Second
)

// A Command is a program and its arguments. No shell reads them.
type Command struct {
	Arguments []string
	Dir       string
	// Stdin may be nil, for no input.
	Stdin io.Reader
	// Secrets are masked in the log.
	Secrets []string
}

// An Interrupt is a signal to pass on, given as the cause of a context's end.
type Interrupt struct{ Signal os.Signal } //nolint:errname // a cause, which is never returned

func (i Interrupt) Error() string { return i.Signal.String() }

// An Exit is how a command ended.
type Exit struct {
	// Code is as a shell has it: 128 plus its number for a signal.
	Code int
	// Signal names the one that ended the command, if any did.
	Signal string
	// StartError says why the command never ran.
	StartError error
	Warnings   []string
}

// Run writes both streams of a command to log, in the order they came and within
// logLimits. When ctx ends, so does the command with all its descendants.
func Run(ctx context.Context, command Command, log io.Writer) (Exit, error) {
	if err := ctx.Err(); err != nil {
		return Exit{}, err
	}
	capped := &cappedWriter{to: log, room: logLimits}
	output := &logWriter{to: capped, secrets: command.Secrets}
	process := exec.Command(command.Arguments[0], command.Arguments[1:]...)
	process.Dir, process.Stdin, process.Stdout, process.Stderr = command.Dir, command.Stdin, output, output
	process.WaitDelay = lingerLimit
	family, err := startTree(process)
	if err != nil {
		return notStarted(command.Arguments[0], err), nil
	}
	defer family.release()

	ended := make(chan struct{})
	keep := context.AfterFunc(ctx, func() {
		defer close(ended)
		if interrupt, ok := errors.AsType[Interrupt](context.Cause(ctx)); ok {
			family.end(interrupt.Signal, signalGrace)
		} else {
			family.end(syscall.SIGTERM, cancelGrace)
		}
	})
	err = process.Wait()
	if !keep() {
		<-ended
	}
	output.flush()
	logErr := cmp.Or(output.err, capped.flush())
	if process.ProcessState == nil {
		return Exit{}, fmt.Errorf("cannot wait for %s: %w", command.Arguments[0], err)
	}
	exit := exitOf(process.ProcessState)
	if errors.Is(err, exec.ErrWaitDelay) {
		exit.Warnings = append(exit.Warnings, "the command left a process running, whose further output is not logged")
	}
	if capped.leftOut > 0 {
		exit.Warnings = append(exit.Warnings, logLimits.warning(capped.leftOut))
	}
	if logErr != nil {
		exit.Warnings = append(exit.Warnings, fmt.Sprintf("the log is incomplete: %v", logErr))
	}
	return exit, nil
}

func exitOf(state *os.ProcessState) Exit {
	const signalBase = 128
	if status, ok := state.Sys().(syscall.WaitStatus); ok && status.Signaled() {
		return Exit{Code: signalBase + int(status.Signal()), Signal: status.Signal().String()}
	}
	return Exit{Code: state.ExitCode()}
}

func notStarted(program string, err error) Exit {
	if errors.Is(err, exec.ErrNotFound) || errors.Is(err, fs.ErrNotExist) {
		return Exit{Code: NotFound, StartError: fmt.Errorf("%s: command not found", program)}
	}
	if cause := errors.Unwrap(err); cause != nil {
		err = cause
	}
	return Exit{Code: CannotExecute, StartError: fmt.Errorf("%s: %w", program, err)}
}
