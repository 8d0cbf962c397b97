//go:build !linux

package worker

// confine leaves the limit to the child's watchdog. Only Linux counts mapped memory as data.
func confine(pid, mb int) (exceeded func() bool) { return func() bool { return false } }
