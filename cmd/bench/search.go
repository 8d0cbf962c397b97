//go:build unix

package main

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
)

var benchmarkLine = regexp.MustCompile(`(?m)^Benchmark(\S+?)(?:-\d+)?\s+\d+\s+(.*)$`)

// goBenchmark runs benchmarks that live beside the code they measure. It returns the median of
// each result that is wanted, by name and unit, such as "Range/packed ns/op".
func goBenchmark(pkg, pattern string, count int, wanted ...string) ([]float64, error) {
	cmd := exec.Command("go", "test", pkg, "-run=^$", "-bench="+pattern, "-count="+strconv.Itoa(count), "-timeout=1h")
	output, err := cmd.CombinedOutput()
	if err != nil {
		return nil, fmt.Errorf("%s: %w\n%s", cmd, err, output)
	}
	found := map[string][]float64{}
	for _, line := range benchmarkLine.FindAllStringSubmatch(string(output), -1) {
		for fields := strings.Fields(line[2]); len(fields) >= 2; fields = fields[2:] {
			if value, err := strconv.ParseFloat(fields[0], 64); err == nil {
				key := line[1] + " " + fields[1]
				found[key] = append(found[key], value)
			}
		}
	}
	medians := make([]float64, len(wanted))
	for i, key := range wanted {
		if found[key] == nil {
			return nil, fmt.Errorf("%s did not report %s:\n%s", cmd, key, output)
		}
		medians[i] = median(found[key])
	}
	return medians, nil
}

func (b *bench) search() error {
	audit := func(size, reserve string) job {
		return job{args: []string{b.bouton, "audit", "--size", size, "--reserve", reserve}}
	}
	costs, err := b.compare(audit("31", "15"), audit("127", "31"))
	if err != nil {
		return err
	}
	ns, err := goBenchmark("./internal/audit", "Range/^(packed|general)$", min(b.runs, 3), "Range/packed ns/op", "Range/general ns/op")
	if err != nil {
		return err
	}
	plain, general := seconds(ns[0]/1e9), seconds(ns[1]/1e9)
	row("`bouton audit`, 8,388,608 positions", costs[0].time, "plain search", plain, 0.01)
	row("`bouton audit`, 2,147,483,648 positions", costs[1].time, "plain search of 8,388,608", plain, 1)
	row("its memory", costs[1].memory, "a budget of", 256, 1)
	row("the search behind `wins`, 8,388,608 positions", general, "plain search", plain, 1)
	return nil
}

// browser measures what a reader of this checkout's own site waits for.
func (b *bench) browser() error {
	out := filepath.Join(b.dir, "out")
	if _, err := (job{[]string{b.bouton, "build", "-d", out}, []string{out}}).run(); err != nil {
		return err
	}
	modules, _ := filepath.Glob(filepath.Join(out, "assets", "*.wasm"))
	if len(modules) != 1 {
		return fmt.Errorf("the site has %d WebAssembly modules", len(modules))
	}
	module, err := os.ReadFile(modules[0])
	if err != nil {
		return err
	}
	var packed bytes.Buffer
	packer := gzip.NewWriter(&packed)
	packer.Write(module) // to memory, which cannot fail
	packer.Close()
	row("the solver's download, gzipped", kilobytes(packed.Len())/1000, "a budget of", 800, 1)

	ms, err := goBenchmark("./e2e", "^BenchmarkReply$", 1, "Reply answered-p95-ms", "Reply answered-slowest-ms", "Reply drawn-median-ms", "Reply drawn-slowest-ms")
	if err != nil {
		return err
	}
	for i, work := range []string{"its answer, 95th percentile", "its slowest answer", "a tap and the reply, both drawn, median", "the slowest of those"} {
		row(work, seconds(ms[i]/1000), "a frame", 1.0/60, 1)
	}
	return nil
}
