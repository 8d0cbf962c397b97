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

func newWatchdog() *watchdog { return &watchdog{idle: held()} }

// held is the memory that the Go runtime has taken from the system and not given back.
func held() int64 {
	samples := []metrics.Sample{{Name: "/memory/classes/total:bytes"}, {Name: "/memory/classes/heap/released:bytes"}}
	metrics.Read(samples)
	return int64(samples[0].Value.Uint64() - samples[1].Value.Uint64())
}

// bytes converts the limit memory_mb, which may be any size.
func bytes(mb int) int64 { return min(int64(mb), 1<<40) << 20 }

// watch keeps watch until stop is called.
func (w *watchdog) watch(mb int) (stop func()) {
	if w.limit != bytes(mb) {
		w.limit = bytes(mb)
		debug.SetMemoryLimit(w.idle + w.limit/4*3) // collect early, so that garbage is not held against the job
	}
	most, done := w.idle+w.limit, make(chan struct{})
	go func() {
		ticker := time.NewTicker(10 * time.Millisecond)
		defer ticker.Stop()
		for {
			select {
			case <-done:
				return
			case <-ticker.C:
				if held() > most {
					os.Exit(exitMemory)
				}
			}
		}
	}()
	return func() { close(done) }
}

// grown reports whether the process holds enough to count against the next job.
func (w *watchdog) grown() bool { return held()-w.idle > min(w.limit/4, 64<<20) }
