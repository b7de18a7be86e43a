package process

import (
	"fmt"
	"os"
	"os/exec"
	"time"

	"golang.org/x/sys/windows"
)

// A tree is a command and its descendants, which inherit its job object.
type tree struct {
	job     windows.Handle
	process windows.Handle
}

func startTree(process *exec.Cmd) (*tree, error) {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return nil, fmt.Errorf("creating a job object: %w", err)
	}
	t := &tree{job: job}
	if err := process.Start(); err != nil {
		t.release()
		return nil, err
	}
	const access = windows.PROCESS_SET_QUOTA | windows.PROCESS_TERMINATE | windows.SYNCHRONIZE
	if t.process, err = windows.OpenProcess(access, false, uint32(process.Process.Pid)); err == nil {
		// This fails for a command that has ended already; end allows for that.
		_ = windows.AssignProcessToJobObject(job, t.process)
	}
	return t, nil
}

func (t *tree) release() {
	_ = windows.CloseHandle(t.job)
	_ = windows.CloseHandle(t.process)
}

// end waits only after Ctrl+C, which the console has sent to the command too.
func (t *tree) end(signal os.Signal, grace time.Duration) {
	const interrupted = 130
	if signal == os.Interrupt {
		_, _ = windows.WaitForSingleObject(t.process, uint32(grace.Milliseconds()))
	}
	_ = windows.TerminateJobObject(t.job, interrupted)
	_ = windows.TerminateProcess(t.process, interrupted)
}
