package process

import "golang.org/x/sys/unix"

// liveParents maps each running process to its parent. If the system will not
// say, it is empty, and only the command's process group is reached.
func liveParents() map[int]int {
	const zombie = 5
	parents := map[int]int{}
	processes, _ := unix.SysctlKinfoProcSlice("kern.proc.all")
	for _, process := range processes {
		if process.Proc.P_stat != zombie {
			parents[int(process.Proc.P_pid)] = int(process.Eproc.Ppid)
		}
	}
	return parents
}
