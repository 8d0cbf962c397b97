package worker

import (
	"os"
	"runtime/debug"
	"runtime/metrics"
	"time"
)

// A watchdog ends its own process when that holds more memory than a job may. It is all there is
// where the system sets no limit; see confine.
type watchdog struct {
	idle  int64 // the bytes that the process held before its first job
	limit int64
}

func newWatchdog() *watchdog {
	held, _ := usage()
	return &watchdog{idle: held}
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

// watch keeps watch until stop is called.
func (w *watchdog) watch(mb int) (stop func()) {
	if w.limit != bytes(mb) {
		w.limit = bytes(mb)
		debug.SetMemoryLimit(w.idle + w.limit/4*3) // collect early, so that garbage is not held against the job
	}
	most, early, done := w.idle+w.limit, w.idle+w.limit/4*3, make(chan struct{})
	go func() {
		ticker := time.NewTicker(10 * time.Millisecond)
		defer ticker.Stop()
		for {
			select {
			case <-done:
				return
			case <-ticker.C:
				held, live := usage()
				if held > most {
					os.Exit(exitMemory)
				}
				// A heap that is mostly in use would be collected over and over: give it room to grow.
				if halfway := live + (most-live)/2; halfway > early {
					early = halfway
					debug.SetMemoryLimit(early)
				}
			}
		}
	}()
	return func() { close(done) }
}

// grown reports whether the process holds enough to count against the next job.
func (w *watchdog) grown() bool {
	held, _ := usage()
	return held-w.idle > min(w.limit/4, 64<<20)
}
