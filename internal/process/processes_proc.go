//go:build unix && !darwin

package process

import (
	"bytes"
	"os"
	"strconv"
)

// liveParents maps each running process to its parent. Where there is no /proc
// it is empty, and only the command's process group is reached.
func liveParents() map[int]int {
	parents := map[int]int{}
	entries, _ := os.ReadDir("/proc")
	for _, entry := range entries {
		pid, err := strconv.Atoi(entry.Name())
		if err != nil {
			continue
		}
		stat, _ := os.ReadFile("/proc/" + entry.Name() + "/stat") // it may have just ended
		// The state and the parent follow the name, which may hold anything.
		fields := bytes.Fields(stat[bytes.LastIndexByte(stat, ')')+1:])
		if len(fields) > 1 && string(fields[0]) != "Z" {
			parents[pid], _ = strconv.Atoi(string(fields[1]))
		}
	}
	return parents
}
