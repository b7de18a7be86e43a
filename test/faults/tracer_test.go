//go:build linux

package faults_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"syscall"
	"unsafe"

	"golang.org/x/sys/unix"
)

// A kill that is timed by a clock nearly always misses the few microseconds of
// writing. So the program is traced, and stopped at its system calls.

// syscallInfo is the kernel's struct ptrace_syscall_info, at a call's entry.
type syscallInfo struct {
	op        uint8
	_         [23]byte
	number    uint64
	arguments [6]uint64
}

// A point is a moment between or inside the calls that change what is stored.
type point struct {
	// call counts those calls from 0. The kill comes just before it.
	call int
	// torn, if not 0, is the part of a write that is done before the kill.
	torn float64
}

// killAt runs the command up to the point. It returns the number of calls that
// it let pass, and which kind of call it stopped at, or "" if the command ended first.
func (w *world) killAt(command *exec.Cmd, at point) (passed int, stoppedAt string) {
	w.t.Helper()
	runtime.LockOSThread() // Only the thread that started a process may trace it.
	defer runtime.UnlockOSThread()
	command.SysProcAttr = &syscall.SysProcAttr{Ptrace: true, Setpgid: true}
	command.Cancel = nil
	w.must(command.Start())
	pid := command.Process.Pid
	defer command.Process.Release() //nolint:errcheck // It has been waited for below.

	tearing := 0 // the thread whose write is being cut short
	for isFirst := true; ; isFirst = false {
		var status unix.WaitStatus
		thread, err := unix.Wait4(-pid, &status, unix.WALL, nil)
		w.must(err)
		if !status.Stopped() {
			if thread != pid {
				continue
			} else if stoppedAt == "" && status.ExitStatus() != 0 {
				w.t.Fatalf("%q ended by itself with status %#x", command.Args, status)
			}
			return passed, stoppedAt
		}
		signal := status.StopSignal()
		switch {
		case isFirst:
			w.must(unix.PtraceSetOptions(pid, unix.PTRACE_O_TRACESYSGOOD|unix.PTRACE_O_TRACECLONE|unix.PTRACE_O_EXITKILL))
		case thread == tearing:
			_ = unix.Kill(pid, unix.SIGKILL)
		case signal == syscallStop && stoppedAt == "":
			switch kind, info := w.change(pid, thread); {
			case kind == "":
			case passed < at.call:
				passed++
			case kind == "write" && at.torn > 0 && cutShort(pid, info, at.torn):
				stoppedAt, tearing = "torn write", thread
			default:
				stoppedAt = kind
				_ = unix.Kill(pid, unix.SIGKILL)
			}
		}
		if signal == syscallStop || signal == unix.SIGTRAP || signal == unix.SIGSTOP {
			signal = 0 // These come from the tracing itself.
		}
		_ = unix.PtraceSyscall(thread, int(signal)) // fails only once the process is dying
	}
}

const syscallStop = unix.SIGTRAP | 0x80

// change names the call that a thread is entering, if it changes what is stored.
func (w *world) change(pid, thread int) (kind string, info syscallInfo) {
	_, _, errno := unix.Syscall6(unix.SYS_PTRACE, unix.PTRACE_GET_SYSCALL_INFO, uintptr(thread), unsafe.Sizeof(info), uintptr(unsafe.Pointer(&info)), 0, 0)
	if errno != 0 || info.op != unix.PTRACE_SYSCALL_INFO_ENTRY {
		return "", info
	}
	if info.number == unix.SYS_OPENAT && info.arguments[2]&(unix.O_CREAT|unix.O_TRUNC) != 0 {
		return "create", info
	}
	if kind = callsOnFiles[info.number]; kind == "" {
		return callsOnNames[info.number], info
	}
	if file, _ := os.Readlink(fmt.Sprintf("/proc/%d/fd/%d", pid, info.arguments[0])); !strings.HasPrefix(file, filepath.Dir(w.cache)+"/") {
		return "", info
	}
	return kind, info
}

var (
	callsOnFiles = map[uint64]string{unix.SYS_WRITE: "write", unix.SYS_PWRITE64: "write", unix.SYS_FTRUNCATE: "truncate", unix.SYS_FSYNC: "flush"}
	callsOnNames = map[uint64]string{unix.SYS_MKDIRAT: "mkdir", unix.SYS_RENAMEAT: "rename", unix.SYS_RENAMEAT2: "rename", unix.SYS_LINKAT: "link", unix.SYS_UNLINKAT: "remove"}
)

// cutShort limits the size of files so that a write at a file's end stops part of the way.
func cutShort(pid int, write syscallInfo, part float64) bool {
	file, err := os.Stat("/proc/" + strconv.Itoa(pid) + "/fd/" + strconv.FormatUint(write.arguments[0], 10))
	if err != nil {
		return false
	}
	size := uint64(file.Size()) + uint64(part*float64(write.arguments[2]))
	return unix.Prlimit(pid, unix.RLIMIT_FSIZE, &unix.Rlimit{Cur: size, Max: size}, nil) == nil
}
