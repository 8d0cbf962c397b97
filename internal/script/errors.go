package script

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"go.starlark.net/starlark"

	"example.com/bouton/internal/diag"
	"example.com/bouton/internal/figure"
	"example.com/bouton/solver"
)

// A failure is an author's mistake, and what to do about it.
type failure struct{ message, remedy string }

func (f *failure) Error() string { return f.message }

// failf returns an error that ends the essay with that remedy.
func failf(remedy, format string, args ...any) error {
	return &failure{fmt.Sprintf(format, args...), remedy}
}

// errReported ends an essay whose mistake already has its diagnostic.
var errReported = errors.New("already reported")

func (e *essay) report(at diag.Place, message, remedy string) {
	e.result.Diagnostics.Error(at, clean(message), clean(remedy))
	e.tell()
}

// blame says what an author's function was working on when it failed with err, as in
// "for the case (1, 2)". The innermost such note joins the error's message. It returns err.
func (e *essay) blame(err error, format string, args ...any) error {
	if e.context == "" {
		e.context = fmt.Sprintf(format, args...)
	}
	return err
}

// diagnose reports the error that ended the essay.
func (e *essay) diagnose(err error) {
	if errors.Is(err, errReported) {
		return
	}
	stack := stackOf(e.halted)
	if stack == nil {
		stack = stackOf(err)
	}
	switch {
	case e.ctx.Err() != nil: // first, since it is also why a lazy sequence would have halted
		err = context.Cause(e.ctx)
	case e.halted != nil:
		err = e.halted
	}

	message, remedy := explain(err)
	if e.context != "" {
		message += ", " + e.context
	}
	at, calledFrom := e.trace(stack)
	e.report(at, message+calledFrom, remedy)
}

// stackOf returns the deepest stack in err; one that a load statement wraps is deeper than its own.
func stackOf(err error) (stack starlark.CallStack) {
	for ; err != nil; err = errors.Unwrap(err) {
		if eval, ok := err.(*starlark.EvalError); ok && len(eval.CallStack) > len(stack) {
			stack = eval.CallStack
		}
	}
	return stack
}

// trace returns the innermost place on a stack. If that is outside the snippet that is running,
// it also returns words that say where the snippet made the call.
func (e *essay) trace(stack starlark.CallStack) (at diag.Place, calledFrom string) {
	var points []point
	for _, frame := range stack {
		if p := pointOf(frame.Pos); e.source.has(p) {
			points = append(points, p)
		}
	}
	if len(points) == 0 {
		return e.running, ""
	}
	outer, inner := points[0], points[len(points)-1]
	if e.source.line(outer).unit != e.source.line(inner).unit {
		calledFrom = fmt.Sprintf(" (called from %s)", e.source.place(e.source.callee(outer)))
	}
	return e.source.place(e.source.callee(inner)), calledFrom
}

// explain words an error that arose while running.
func explain(err error) (message, remedy string) {
	if f, ok := errors.AsType[*failure](err); ok {
		return f.message, f.remedy
	}
	if f, ok := errors.AsType[*figure.Error](err); ok {
		return f.Message, f.Remedy
	}
	if limit, ok := errors.AsType[*solver.LimitError](err); ok {
		return explain(passed(limit))
	}
	if errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded) {
		return "the essay's code was interrupted", ""
	}
	for inner := err; inner != nil; inner = errors.Unwrap(inner) {
		if eval, ok := inner.(*starlark.EvalError); ok {
			err = eval // drops the "cannot load" around an error in a loaded file
		}
	}
	message = shorten(err.Error(), 1000)
	if name, ok := between(message, "global variable ", " referenced before assignment"); ok {
		return usedTooEarly(name)
	}
	if name, ok := between(message, "internal error: predeclared variable ", " is uninitialized"); ok {
		return explainName("undefined: "+name, nil) // see compile
	}
	if message == "Starlark stack overflow" {
		return "the recursion passes Starlark's limit of 100,000 nested calls", "check that it has a base case; that depth cannot be raised, but a while loop has no such limit"
	}
	if strings.HasPrefix(message, "fail: ") {
		return message, "" // the author's own words
	}
	return message, cmp.Or(remedyFor(message), "to see the values that it is given, print(…) them just before")
}

func between(text, prefix, suffix string) (string, bool) {
	text, starts := strings.CutPrefix(text, prefix)
	text, ends := strings.CutSuffix(text, suffix)
	return text, starts && ends
}
