package worker

import (
	"os"
	"runtime/debug"
	"runtime/metrics"
	"sync"
	"time"
)

const (
	patrol          = 10 * time.Millisecond
	patrolsPerPulse = 5
)

// A watchdog ends its own process when that holds more memory than a job may. It is all there is
// where the system sets no limit; see confine.
type watchdog struct {
	idle  int64  // the bytes that the process held before its first job
	pulse func() // called every so often during a job

	mu         sync.Mutex
	limit      int64 // the bytes that a job may add
	collectAt  int64 // the runtime's own, soft limit
	working    bool
	patrolling bool // it outlasts a job, so that a stream of short ones wakes no other thread
}

func newWatchdog(pulse func()) *watchdog {
	held, _ := usage()
	return &watchdog{idle: held, pulse: pulse}
}

// usage is the memory that the Go runtime has taken from the system and not given back, and how
// much of the heap was in use at the last collection.
func usage() (held, live int64) {
	samples := []metrics.Sample{{Name: "/memory/classes/total:bytes"}, {Name: "/memory/classes/heap/released:bytes"}, {Name: "/gc/heap/live:bytes"}}
	metrics.Read(samples)
	return int64(samples[0].Value.Uint64() - samples[1].Value.Uint64()), int64(samples[2].Value.Uint64())
}

// bytes converts the limit memory_mb, which may be any size.
func bytes(mb int) int64 { return min(int64(mb), 1<<40) << 20 }

// begin keeps watch over a job until end is called.
func (w *watchdog) begin(mb int) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.limit, w.working = bytes(mb), true
	w.collectBy(w.idle + w.limit/4*3) // early, so that garbage is not held against the job
	if !w.patrolling {
		w.patrolling = true
		go w.keepWatch()
	}
}

// end reports whether the process has grown enough to count against the next job.
func (w *watchdog) end() (grown bool) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.working = false
	held, _ := w.enforce() // a job may have ended between two patrols
	return held-w.idle > min(w.limit/4, 64<<20)
}

func (w *watchdog) collectBy(size int64) {
	if size != w.collectAt {
		w.collectAt = size
		debug.SetMemoryLimit(size)
	}
}

func (w *watchdog) keepWatch() {
	for n := 1; ; n++ {
		if time.Sleep(patrol); !w.inspect() {
			return
		}
		if n%patrolsPerPulse == 0 {
			w.pulse()
		}
	}
}

// inspect reports whether there is still a job to watch.
func (w *watchdog) inspect() bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.patrolling = w.working; !w.working {
		return false
	}
	_, live := w.enforce()
	// A heap that is mostly in use would be collected over and over: give it room to grow.
	w.collectBy(max(w.collectAt, live+(w.idle+w.limit-live)/2))
	return true
}

// enforce is [usage], if that is within the limit.
func (w *watchdog) enforce() (held, live int64) {
	if held, live = usage(); held > w.idle+w.limit {
		os.Exit(exitMemory)
	}
	return held, live
}
