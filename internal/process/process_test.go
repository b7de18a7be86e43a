//go:build unix

package process

import (
	"bufio"
	"context"
	"io"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"
)

func TestStatusesAreAShells(t *testing.T) {
	for want, arguments := range map[int][]string{
		0: {"true"}, 3: {"sh", "-c", "exit 3"}, 137: {"sh", "-c", "kill -KILL $$"},
		NotFound: {"no such program; true"}, CannotExecute: {"./process.go"},
	} {
		if exit, err := Run(t.Context(), Command{Arguments: arguments}, io.Discard); err != nil || exit.Code != want {
			t.Errorf("%q: got %+v, %v, want %d", arguments, exit, err, want)
		}
	}
}

// interrupted ends a script once it has printed a line, and returns that line.
func interrupted(t *testing.T, script string, cause error) (Exit, string) {
	t.Helper()
	ctx, cancel := context.WithCancelCause(t.Context())
	output, log := io.Pipe()
	first := make(chan string, 1)
	go func() {
		line, _ := bufio.NewReader(output).ReadString('\n')
		first <- strings.TrimSpace(line)
		cancel(cause)
		_, _ = io.Copy(io.Discard, output)
	}()
	exit, err := Run(ctx, Command{Arguments: []string{"bash", "-c", script}}, log)
	if _ = log.Close(); err != nil {
		t.Fatal(err)
	}
	return exit, <-first
}

func TestTheSignalItselfIsPassedOn(t *testing.T) {
	exit, _ := interrupted(t, `trap "exit 42" USR1; echo ready; while :; do sleep 1; done`, Interrupt{syscall.SIGUSR1})
	if exit.Code != 42 {
		t.Errorf("got %+v", exit)
	}
}

func TestCancelEndsAStubbornGrandchildInAnotherGroup(t *testing.T) {
	exit, line := interrupted(t, `set -m; sh -c 'trap "" TERM; echo $$; exec sleep 600' & wait`, nil)
	pid, err := strconv.Atoi(line)
	if err != nil || exit.Code != 143 {
		t.Fatalf("got %+v, %v", exit, err)
	}
	for deadline := time.Now().Add(time.Minute); liveParents()[pid] != 0; time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("the grandchild lives")
		}
	}
}

func TestAProcessLeftBehindDoesNotHoldUpTheResult(t *testing.T) {
	var log strings.Builder
	exit, err := Run(t.Context(), Command{Arguments: []string{"sh", "-c", "sleep 600 & echo $!"}}, &log)
	if pid, _ := strconv.Atoi(strings.TrimSpace(log.String())); pid > 1 {
		_ = syscall.Kill(pid, syscall.SIGKILL)
	}
	if err != nil || exit.Code != 0 || len(exit.Warnings) != 1 {
		t.Errorf("got %+v, %v", exit, err)
	}
}

func TestAFloodOfOutputIsCappedWithAWarning(t *testing.T) {
	var log strings.Builder
	const script = `yes fine | head -c 18000000; echo "error: in the middle"; yes fine | head -c 20000000; echo last`
	exit, err := Run(t.Context(), Command{Arguments: []string{"sh", "-c", script}}, &log)
	if err != nil || len(exit.Warnings) != 1 || !strings.Contains(exit.Warnings[0], "keeps the first 16 MiB") {
		t.Fatalf("got %+v, %v", exit, err)
	}
	if got := log.String(); len(got) > 21<<20 || !strings.Contains(got, "\nerror: in the middle\n") || !strings.HasSuffix(got, "\nlast\n") {
		t.Errorf("the log has %d bytes, and ends in %q", len(got), got[len(got)-20:])
	}
}
