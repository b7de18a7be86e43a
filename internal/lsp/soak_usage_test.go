//go:build linux

package lsp

import (
	"fmt"
	"os"
	"runtime"
	"runtime/debug"
	"strings"
	"testing"

	"isolate-ls/internal/index/syntax"
)

// usage is that of the whole process: the server, the editor and the model.
// Resident memory creeps as glibc caches freed blocks for each thread that parses.
// To tell a leak from that, set GLIBC_TUNABLES=glibc.malloc.tcache_count=0.
type usage struct {
	heap, resident            float64 // in MiB
	goroutines, files, mapped int
}

const usageHeading = "heap MiB  resident MiB  goroutines  open files  mapped files"

func (u usage) String() string {
	return fmt.Sprintf("%8.1f %13.1f %11d %11d %13d", u.heap, u.resident, u.goroutines, u.files, u.mapped)
}

// outnumbers allows for idle connections, and for an index between two merges.
func (u usage) outnumbers(warm usage) bool {
	return u.goroutines > warm.goroutines+6 || u.files > warm.files+4 || u.mapped > warm.mapped+32
}

// floorOf is the least memory of some rounds. A leak raises that, while a parse
// between jobs raises only one round's.
func floorOf(rounds []usage) usage {
	floor := rounds[0]
	for _, u := range rounds {
		floor.heap, floor.resident = min(floor.heap, u.heap), min(floor.resident, u.resident)
	}
	return floor
}

func (u usage) outweighs(warm usage) bool {
	return u.heap > warm.heap*1.1+1 || u.resident > warm.resident*1.1+2
}

func measure(t *testing.T, cache string) usage {
	runtime.GC() // a first collection only starts the cleanups, and empties half of each pool
	debug.FreeOSMemory()
	syntax.ReleaseMemory() // as an idle server does; what C has leaked stays
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	files, _ := os.ReadDir("/proc/self/fd")
	maps, _ := os.ReadFile("/proc/self/maps")
	statm, _ := os.ReadFile("/proc/self/statm")
	var size, pages int
	if _, err := fmt.Sscan(string(statm), &size, &pages); err != nil || len(files) == 0 {
		t.Fatalf("/proc cannot be read: %v", err)
	}
	return usage{
		heap: float64(stats.HeapAlloc) / (1 << 20), resident: float64(pages*os.Getpagesize()) / (1 << 20),
		goroutines: runtime.NumGoroutine(), files: len(files), mapped: strings.Count(string(maps), cache),
	}
}
