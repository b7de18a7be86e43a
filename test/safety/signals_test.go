//go:build unix

package safety_test

import (
	"bufio"
	"io"
	"os"
	"os/signal"
	"path/filepath"
	"syscall"
	"testing"
	"time"
)

func TestACommandEndsWithTheServer(t *testing.T) {
	t.Parallel()
	signal.Notify(make(chan os.Signal, 1), syscall.SIGHUP) // or under nohup the server would inherit ignoring it
	// The server hears the first two, and so also reaches a job in another process group.
	// The pause lets the server tell its watchdog of the command.
	const stubborn = `(trap "" TERM HUP; sleep 1; echo up; exec sleep 120) >"$0" & wait`
	for ending, script := range map[syscall.Signal]string{
		syscall.SIGHUP: "set -m; " + stubborn, syscall.SIGTERM: "set -m; " + stubborn,
		syscall.SIGQUIT: stubborn, syscall.SIGKILL: stubborn,
	} {
		t.Run(ending.String(), func(t *testing.T) {
			t.Parallel()
			c := newRig(t, files{"a.py": source}, nil).serve("--stdio")
			c.call("initialize", object{"rootUri": "file://" + c.Root, "capabilities": object{}})
			c.send(object{"method": "initialized", "params": object{}})
			pipe := filepath.Join(t.TempDir(), "pipe")
			c.must(syscall.Mkfifo(pipe, 0o600))
			c.send(object{"id": 99, "method": "isolate/run", "params": object{"command": []string{"bash", "-c", script, pipe}}})
			held, err := os.Open(pipe)
			c.must(err)
			defer func() { _ = held.Close() }()
			_, err = bufio.NewReader(held).ReadString('\n')
			c.must(err)

			c.must(c.process.Signal(ending))
			closed := make(chan struct{})
			go func() { _, _ = io.Copy(io.Discard, held); close(closed) }()
			select {
			case <-closed:
			case <-time.After(30 * time.Second):
				t.Error("the command's child still holds the pipe")
			}
		})
	}
}
