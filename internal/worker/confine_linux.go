//go:build !race

package worker

import (
	"fmt"
	"os"

	"golang.org/x/sys/unix"
)

// confine has the kernel refuse a child more than mb megabytes on top of what it has now, which
// stops one huge allocation before the watchdog could. The limit is on data: one on address space
// would count the gigabytes that Go and Starlark reserve and never use. If the kernel declines,
// the watchdog remains.
func confine(pid, mb int) {
	const threadStacks = 64 << 20 // they count as data, though hardly touched

	statm, err := os.ReadFile(fmt.Sprintf("/proc/%d/statm", pid))
	var skip, pages uint64
	if err == nil {
		_, err = fmt.Sscan(string(statm), &skip, &skip, &skip, &skip, &skip, &pages)
	}
	if err == nil {
		most := pages*uint64(os.Getpagesize()) + threadStacks + uint64(bytes(mb))
		_ = unix.Prlimit(pid, unix.RLIMIT_DATA, &unix.Rlimit{Cur: most, Max: most}, nil)
	}
}
