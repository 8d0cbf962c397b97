//go:build !linux || race

package worker

// confine leaves the limit to the child's watchdog. Only Linux counts mapped memory as data, and
// there the race detector's shadow memory would count too.
func confine(pid, mb int) (exceeded func() bool) { return func() bool { return false } }
