package worker

import (
	"fmt"
	"os"
	"runtime/debug"
	"slices"

	"golang.org/x/sys/unix"
)

// confine has the kernel refuse a child more than mb megabytes on top of what it has now. The limit
// is on data: one on address space would count the gigabytes that Go and Starlark reserve and never use.
//
// It returns a test of whether the child holds more all the same. The kernel lets one huge allocation
// through if it replaces reserved space, and the child's watchdog may not get to run while that is filled.
func confine(pid, mb int) (exceeded func() bool) {
	const threadStacks = 64 << 20 // they count as data, though hardly touched

	idle, data := memoryOf(pid)
	if data == 0 {
		return func() bool { return false }
	}
	if !underRaceDetector() { // whose shadow memory counts as data
		most := uint64(data + threadStacks + bytes(mb))
		_ = unix.Prlimit(pid, unix.RLIMIT_DATA, &unix.Rlimit{Cur: most, Max: most}, nil) // if it declines, the test remains
	}
	return func() bool {
		held, _ := memoryOf(pid)
		return held-idle > bytes(mb)
	}
}

func underRaceDetector() bool {
	info, ok := debug.ReadBuildInfo()
	return ok && slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"})
}

// memoryOf returns the bytes that a process has of its own in memory, and as data; or zeros.
func memoryOf(pid int) (held, data int64) {
	statm, _ := os.ReadFile(fmt.Sprintf("/proc/%d/statm", pid))
	var skip, resident, shared int64
	if _, err := fmt.Sscan(string(statm), &skip, &resident, &shared, &skip, &skip, &data); err != nil {
		return 0, 0
	}
	page := int64(os.Getpagesize())
	return (resident - shared) * page, data * page
}
