//go:build unix

package process

import (
	"os"
	"os/exec"
	"strconv"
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
	if err := process.Start(); err != nil {
		return nil, err
	}
	return &tree{leader: process.Process.Pid, members: map[int]bool{}, watchdog: startWatchdog(process.Process.Pid)}, nil
}

// startWatchdog ends a process group if this program crashes or is killed, and
// so cannot. The watchdog waits on a pipe, which the system closes at our death.
func startWatchdog(group int) *exec.Cmd {
	const script = `read never; kill -s TERM -- "-$0" && sleep 1 && kill -s KILL -- "-$0"`
	watchdog := exec.Command("/bin/sh", "-c", script, strconv.Itoa(group))
	watchdog.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	if _, err := watchdog.StdinPipe(); err != nil || watchdog.Start() != nil {
		return nil
	}
	return watchdog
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
