package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// paceCollector lets the heap grow by 20 MB between collections, or by two fifths once that is more.
// Go's rule, to let it double, collects too often for a small site and holds too much for a large one.
func paceCollector() {
	const leastGrowth, leastPercent, mostPercent = 20 << 20, 40, 500
	if os.Getenv("GOGC") != "" {
		return
	}
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	percent := 100 * leastGrowth / max(live[0].Value.Uint64(), 1)
	debug.SetGCPercent(int(min(max(percent, leastPercent), mostPercent)))
	runtime.AddCleanup(new([64]byte), func(struct{}) { paceCollector() }, struct{}{}) // after the next collection
}
