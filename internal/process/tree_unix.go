//go:build unix

package process

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// A tree is a command and its descendants. A process group would miss those
// that start their own, as ninja's and timeout's children do.
type tree struct {
	leader  int
	members map[int]bool
	// watchdog is nil on a system with no shell.
	watchdog *exec.Cmd
}

// startTree gives the command a session of its own. With no terminal, a prompt
// that nobody could see fails rather than hangs.
func startTree(process *exec.Cmd) (*tree, error) {
	process.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	watchdog, pipe := startWatchdog() // first, so that the command is never long without it
	t := &tree{members: map[int]bool{}, watchdog: watchdog}
	if err := process.Start(); err != nil {
		t.release()
		return nil, err
	}
	t.leader = process.Process.Pid
	_, _ = fmt.Fprintln(pipe, t.leader) // the command can run without a watchdog
	return t, nil
}

// startWatchdog ends a process group if this program crashes or is killed, and
// so cannot. The watchdog reads the group from a pipe, which the system closes at our death.
func startWatchdog() (*exec.Cmd, io.Writer) {
	const script = `read group || exit; read never; kill -s TERM -- "-$group" && sleep 1 && kill -s KILL -- "-$group"`
	watchdog := exec.Command("/bin/sh", "-c", script)
	watchdog.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	pipe, err := watchdog.StdinPipe()
	if err != nil || watchdog.Start() != nil {
		return nil, io.Discard
	}
	return watchdog, pipe
}

func (t *tree) release() {
	if t.watchdog != nil {
		_ = t.watchdog.Process.Kill()
		_ = t.watchdog.Wait() // it reports the kill
	}
}

// end sends a signal to the whole tree, and kills what is left after grace.
func (t *tree) end(signal os.Signal, grace time.Duration) {
	const poll = 20 * time.Millisecond
	number, ok := signal.(syscall.Signal)
	if !ok {
		number = syscall.SIGTERM
	}
	t.refresh()
	t.send(number)
	for deadline := time.Now().Add(grace); len(t.members) > 0 && time.Now().Before(deadline); t.refresh() {
		time.Sleep(poll)
	}
	t.send(syscall.SIGKILL)
}

// send reaches each process once, as a second interrupt often means "don't clean up".
func (t *tree) send(signal syscall.Signal) {
	for pid := range t.members {
		if group, err := unix.Getpgid(pid); err == nil && group != t.leader {
			_ = unix.Kill(pid, signal) // it may have just ended
		}
	}
	_ = unix.Kill(-t.leader, signal)
}

// refresh drops the members that have ended and adds those that were born.
func (t *tree) refresh() {
	children := map[int][]int{}
	var pending []int
	for pid, parent := range liveParents() {
		children[parent] = append(children[parent], pid)
		if session, err := unix.Getsid(pid); t.members[pid] || err == nil && session == t.leader {
			pending = append(pending, pid)
		}
	}
	clear(t.members)
	for ; len(pending) > 0; pending = pending[1:] {
		if pid := pending[0]; !t.members[pid] {
			t.members[pid] = true
			pending = append(pending, children[pid]...)
		}
	}
}
