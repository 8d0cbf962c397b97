//go:build unix

// Bench measures Bouton beside Hugo, and its searches beside a plain one, and prints a Markdown table.
// Run it from the checkout, on a machine that is doing nothing else:
//
//	go run ./cmd/bench [-runs N] [-hugo PATH] [-keep DIR] [GROUP...]
//
// The groups are essays, math, large, cells, serve, search and browser. Every figure is a ratio, to
// a measurement from the same run or to a budget.
package main

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
)

// A bench is one run of the benchmark.
type bench struct {
	dir    string // for the command, the corpora and their output
	bouton string
	hugo   string
	runs   int
}

var groups = []struct {
	name string
	run  func(*bench) error
}{
	{"essays", (*bench).essays},
	{"math", (*bench).math},
	{"large", (*bench).large},
	{"cells", (*bench).cells},
	{"serve", (*bench).serve},
	{"search", (*bench).search},
	{"browser", (*bench).browser},
}

func main() {
	log.SetFlags(0)
	var b bench
	flag.IntVar(&b.runs, "runs", 5, "how often to repeat each measurement")
	flag.StringVar(&b.hugo, "hugo", "hugo", "the Hugo to compare with")
	flag.StringVar(&b.dir, "keep", "", "a folder to leave the corpora in, for profiling")
	flag.Parse()
	if err := b.run(flag.Args()); err != nil {
		log.Fatal("error: ", err)
	}
}

func (b *bench) run(chosen []string) (err error) {
	if b.hugo, err = exec.LookPath(b.hugo); err != nil {
		return errors.New("there is no hugo on PATH; get one with: micromamba create -p DIR -c conda-forge hugo, and add DIR/bin to PATH")
	}
	if b.dir == "" {
		if b.dir, err = os.MkdirTemp("", "bouton-bench-"); err != nil {
			return err
		}
		defer os.RemoveAll(b.dir)
	}
	b.bouton = filepath.Join(b.dir, "bouton")
	compile := exec.Command("go", "build", "-trimpath", "-o", b.bouton, "./cmd/build")
	compile.Env = append(os.Environ(), "CGO_ENABLED=0")
	if output, err := compile.CombinedOutput(); err != nil {
		return fmt.Errorf("go build: %w\n%s", err, output)
	}

	version, err := exec.Command(b.hugo, "version").Output()
	if err != nil {
		return fmt.Errorf("hugo version: %w", err)
	}
	fmt.Printf("%d cores, %s, %s\n", runtime.NumCPU(), runtime.Version(), version)
	fmt.Println("| work | Bouton | beside | ratio | goal | met |\n|---|---|---|---|---|---|")
	for _, group := range groups {
		if len(chosen) == 0 || slices.Contains(chosen, group.name) {
			if err := group.run(b); err != nil {
				return fmt.Errorf("%s: %w", group.name, err)
			}
		}
	}
	return nil
}

// row prints how ours compares with theirs, given the most that their ratio may be.
func row[T quantity](work string, ours T, beside string, theirs T, goal float64) {
	ratio, met := float64(ours)/float64(theirs), "yes"
	if ratio > goal {
		met = "no"
	}
	fmt.Printf("| %s | %s | %s %s | %.3g | %g | %s |\n", work, ours, beside, theirs, ratio, goal, met)
}
