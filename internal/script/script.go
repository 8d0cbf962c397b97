// Package script runs the Starlark in an essay: its cells, inline values and checks.
//
// [Run] takes a [Job] and returns plain data, so it can run in a process of its own, as package
// worker has it do. A job goes through three stages.
//
//  1. Every snippet, and every file that they load, is parsed. Their lines are numbered in one
//     sequence (source.go), which maps a Starlark position back to its place in the Markdown.
//  2. The snippets are joined into one program, so that they share a namespace. Calls of hidden
//     functions, whose names start with "$", mark each statement and receive its value.
//  3. The program runs. A false claim is recorded; any error ends the essay.
//
// A function for authors is a method of essay, registered with define from its own file. It
// reports a mistake with call.fail; the place is filled in from the Starlark stack. A value
// chooses how it looks by implementing drawer, for a cell, or phraser, for the prose.
package script

import (
	"context"
	"fmt"
	"strings"
	"time"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"example.com/bouton/internal/diag"
	"example.com/bouton/internal/limits"
	"example.com/bouton/solver"
)

// Run runs a job in this process. For a caller that may not live to see the result, it calls
// progress, if not nil, as each statement begins and whenever there is something to tell the author.
// It gives the statement's place and the result so far, whose lists only grow.
func Run(ctx context.Context, job Job, files Files, progress func(running diag.Place, sofar *Result)) Result {
	ctx, cancel := context.WithTimeoutCause(ctx, job.Duration(), tooSlow(job.Limits))
	defer cancel()

	e := &essay{ctx: ctx, job: job, files: files, progress: progress, running: job.Place(0)}
	e.startSolver()
	e.result.Outputs = make([]Output, len(job.Snippets))
	e.thread = &starlark.Thread{Print: e.print, Load: e.load, OnMaxSteps: func(*starlark.Thread) { e.halt(e.tooManySteps()) }}
	e.thread.SetLocal(essayKey, e)
	e.thread.SetMaxExecutionSteps(uint64(job.Limits.Steps))
	defer context.AfterFunc(ctx, func() { e.thread.Cancel("interrupted") })()

	e.run()
	return e.result
}

// Duration is the time that the job may take.
func (j Job) Duration() time.Duration {
	const century = 100 * 365 * 24 * 60 * 60 // keeps a huge limit from overflowing
	return time.Duration(min(int64(j.Limits.Seconds), century)) * time.Second
}

// essayKey is where a thread keeps its essay.
const essayKey = "essay"

// An essay is the state of one running job.
type essay struct {
	ctx      context.Context
	job      Job
	files    Files
	progress func(running diag.Place, sofar *Result)
	thread   *starlark.Thread

	source   source
	modules  map[string]*module
	loads    map[point]string // the file that each load statement names; "" after a mistake
	sites    map[point]*site  // the calls of audit, refute and check
	numerals *numerals        // made on first need

	solver     *solver.Solver        // use it through ask, which the fields below serve
	functions  map[point]syntax.Node // each def and lambda, by where it begins
	reassigned map[string]bool       // the globals, of any file, that may be set more than once
	hasGames   bool
	questions  int // that are open, one within another
	statements int // that have begun

	snippet int        // the one that is running
	running diag.Place // of the statement in that snippet
	halted  error      // why the thread was cancelled; see halt
	context string     // what was being worked on when an error arose; see blame
	printed strings.Builder
	result  Result
}

func (e *essay) startSolver() {
	e.solver = solver.New(solver.Limits{Positions: e.job.Limits.Positions, Moves: e.job.Limits.Moves})
}

func (e *essay) run() {
	defer func() {
		if fault := recover(); fault != nil {
			e.report(e.running, fmt.Sprint("internal error in Bouton: ", fault), "please report it, with the code of this cell")
		}
	}()
	if program := e.compile(); program != nil {
		if _, err := program.Init(e.thread, builtins); err != nil || e.halted != nil {
			e.diagnose(err)
		}
	}
}

func (e *essay) tell() {
	if e.progress != nil {
		e.progress(e.running, &e.result)
	}
}

// halt ends the essay from code that cannot return an error, such as an iterator.
// The interpreter stops before its next instruction.
func (e *essay) halt(err error) {
	if e.halted == nil {
		e.halted = err
	}
	e.thread.Cancel("halted")
}

// spend counts n steps for work that a builtin does, and fails if the essay must stop.
func (e *essay) spend(n int) error {
	before := e.thread.Steps
	e.thread.Steps += uint64(n)
	switch {
	case e.halted != nil:
		return e.halted
	case e.thread.Steps > uint64(e.job.Limits.Steps):
		return e.tooManySteps()
	case before>>10 != e.thread.Steps>>10:
		return e.ctx.Err()
	}
	return nil
}

func (e *essay) tooManySteps() error {
	steps := e.job.Limits.Steps
	return failf("look for a loop or a range that is far too long; "+limits.Raise("steps", steps),
		"the essay's code takes more than %s steps (the limit \"steps\")", english(steps))
}

func tooSlow(l limits.Limits) error {
	message, remedy := TooSlow(l)
	return &failure{message, remedy}
}

// TooSlow words the error for passing the limit on time.
func TooSlow(l limits.Limits) (message, remedy string) {
	return fmt.Sprintf("the essay's code runs for more than %s (the limit \"seconds\")", plural(l.Seconds, "second")),
		limits.Raise("seconds", l.Seconds)
}

// TooLarge words the error for passing the limit on memory, which only another process can enforce.
func TooLarge(l limits.Limits) (message, remedy string) {
	return fmt.Sprintf("the essay's code needs more than %s MB of memory (the limit \"memory_mb\")", english(l.MemoryMB)),
		"look for a list, or a game, that is far too large; " + limits.Raise("memory_mb", l.MemoryMB)
}

// maxPrinted keeps a print in an endless loop from flooding the terminal.
const maxPrinted = 1 << 20

func (e *essay) print(_ *starlark.Thread, text string) {
	room := maxPrinted - e.printed.Len()
	if room <= 0 {
		return
	}
	if len(text)+1 >= room {
		text = text[:min(len(text), room)] + "\n(print has written 1 MB; the rest is left out)"
	}
	e.printed.WriteString(clean(text) + "\n")
	e.result.Printed = e.printed.String()
	e.tell()
}
