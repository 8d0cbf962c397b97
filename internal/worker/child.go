package worker

import (
	"context"
	"encoding/gob"
	"errors"
	"os"
	"os/signal"
	"runtime/debug"

	"example.com/bouton/internal/diag"
	"example.com/bouton/internal/script"
)

// Main must be the first call of main, and of TestMain in a package whose tests use a [Pool].
// In a child it serves jobs and exits; otherwise it returns at once.
func Main() {
	if os.Getenv(childVariable) == "" {
		return
	}
	// Ctrl-C reaches the whole process group. The parent decides what it means.
	signal.Ignore(os.Interrupt)
	debug.SetMaxStack(512 << 20)
	debug.SetGCPercent(200)

	c := &child{orders: make(chan order), reports: gob.NewEncoder(os.Stdout), memory: newWatchdog()}
	go c.listen()
	c.send(report{}) // ready
	for o := range c.orders {
		c.serve(*o.Job)
	}
}

type child struct {
	orders  chan order
	reports *gob.Encoder
	memory  *watchdog
}

// listen reads even while a job runs, for the end of the input is how a child learns that its
// parent has gone, however that came about.
func (c *child) listen() {
	orders := gob.NewDecoder(os.Stdin)
	for {
		var o order
		if orders.Decode(&o) != nil {
			os.Exit(0)
		}
		c.orders <- o
	}
}

func (c *child) send(r report) {
	if c.reports.Encode(r) != nil {
		os.Exit(0)
	}
}

func (c *child) serve(job script.Job) {
	defer c.memory.watch(job.Limits.MemoryMB)()

	running := job.Place(0)
	var claims, printed, diagnostics int
	news := func(sofar *script.Result) report {
		r := report{Running: running, Claims: sofar.Claims[claims:], Printed: sofar.Printed[printed:], Diagnostics: sofar.Diagnostics[diagnostics:]}
		claims, printed, diagnostics = len(sofar.Claims), len(sofar.Printed), len(sofar.Diagnostics)
		return r
	}
	files := func(name string) ([]byte, error) {
		c.send(report{Running: running, Read: name})
		answer := <-c.orders
		if answer.Failure != "" {
			return nil, errors.New(answer.Failure)
		}
		return answer.File, nil
	}
	result := script.Run(context.Background(), job, files, func(at diag.Place, sofar *script.Result) {
		running = at
		c.send(news(sofar))
	})

	last := news(&result)
	last.Done, last.Outputs, last.Spent = true, result.Outputs, c.memory.grown()
	c.send(last)
}
