package script

import (
	"fmt"
	"slices"
	"strings"

	"go.starlark.net/starlark"

	"example.com/bouton/internal/diag"
)

// builtins holds every name that Bouton adds to Starlark, or replaces in it.
// It is complete once the package is initialised, and its values are immutable.
var builtins = starlark.StringDict{}

// define registers a function for authors. Its signature, such as "nim(heaps, misere = False)",
// gives its name and is shown to an author who calls it wrongly.
func define(signature string, run func(*essay, call) (starlark.Value, error)) {
	name, _, _ := strings.Cut(signature, "(")
	builtins[name] = starlark.NewBuiltin(name, func(t *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
		return run(t.Local(essayKey).(*essay), call{name, signature, args, kwargs})
	})
}

// A call is one call of a builtin.
type call struct {
	name, signature string
	args            starlark.Tuple
	kwargs          []starlark.Tuple
}

// unpack reads the arguments as [starlark.UnpackArgs] does: a name that ends in "?" is optional,
// and one that ends in "??" also takes None for absent. Optional arguments are keyword-only.
func (c call) unpack(pairs ...any) error {
	for i := 0; i < len(c.args) && 2*i < len(pairs); i++ {
		if name := pairs[2*i].(string); strings.HasSuffix(name, "?") {
			return c.misuse("got %d arguments without a name, want %d; name the others, as in %s = …", len(c.args), i, strings.TrimRight(name, "?"))
		}
	}
	return c.unpackInOrder(pairs...)
}

// unpackInOrder is unpack for the few functions whose optional arguments need no name.
func (c call) unpackInOrder(pairs ...any) error {
	err := starlark.UnpackArgs(c.name, c.args, c.kwargs, pairs...)
	if err == nil {
		return nil
	}
	var names []string
	for i := 0; i < len(pairs); i += 2 {
		names = append(names, strings.TrimRight(pairs[i].(string), "?"))
	}
	for _, pair := range c.kwargs {
		if name := string(pair[0].(starlark.String)); !slices.Contains(names, name) {
			return c.misuse("unexpected keyword argument %s%s", name, didYouMean(name, names))
		}
	}
	return c.misuse("%s", strings.ReplaceAll(strings.TrimPrefix(err.Error(), c.name+": "), "want callable", "want a function"))
}

// only is unpack for a function of one argument. A plain call allocates nothing.
func only[T starlark.Value](c call, name string) (T, error) {
	if len(c.args) == 1 && len(c.kwargs) == 0 {
		if v, ok := c.args[0].(T); ok {
			return v, nil
		}
	}
	var v T
	err := c.unpack(name, &v)
	return v, err
}

// fail reports a mistake in the call. The message is prefixed with the function's name.
func (c call) fail(remedy, format string, args ...any) error {
	return &failure{c.name + ": " + fmt.Sprintf(format, args...), remedy}
}

// misuse is fail with the function's signature for a remedy.
func (c call) misuse(format string, args ...any) error {
	return c.fail("call it as "+c.signature, format, args...)
}

// apply calls an author's function.
func (e *essay) apply(f starlark.Value, args ...starlark.Value) (starlark.Value, error) {
	return starlark.Call(e.thread, f, args, nil)
}

// each visits the elements of the argument called name, at one step apiece. Builtins must iterate
// through it, since only it tells a lazy sequence that failed from one that ended.
func (e *essay) each(c call, name string, xs starlark.Value, visit func(starlark.Value) error) error {
	if tuple, ok := xs.(starlark.Tuple); ok { // the heaps of every case of an audit: spare them an iterator
		for _, x := range tuple {
			if err := visit(x); err != nil {
				return err
			}
		}
		return e.spend(len(tuple))
	}
	iter := starlark.Iterate(xs)
	if iter == nil {
		return c.notIterable(name, xs)
	}
	defer iter.Done()
	var x starlark.Value
	for iter.Next(&x) {
		if err := e.spend(1); err != nil {
			return err
		}
		if err := visit(x); err != nil {
			return err
		}
	}
	return e.halted
}

func (c call) notIterable(name string, xs starlark.Value) error {
	remedy := "call it as " + c.signature
	if _, ok := xs.(starlark.String); ok {
		remedy = stringsAreNotIterable
	}
	return c.fail(remedy, "%s must be a list or another sequence, not %s", name, describe(xs))
}

// elements returns the elements of the argument called name.
func (e *essay) elements(c call, name string, xs starlark.Value) ([]starlark.Value, error) {
	if err := e.afford(xs); err != nil {
		return nil, err
	}
	var all []starlark.Value
	err := e.each(c, name, xs, func(x starlark.Value) error {
		all = append(all, x)
		return nil
	})
	return all, err
}

// afford fails at once if there are too few steps left to go through all of xs.
func (e *essay) afford(xs starlark.Value) error {
	if n := starlark.Len(xs); n > 0 && e.thread.Steps+uint64(n) > uint64(e.job.Limits.Steps) {
		return e.tooManySteps()
	}
	return nil
}

// ints returns the elements of the argument called name, which must be integers.
func (e *essay) ints(c call, name string, xs starlark.Value) ([]int, error) {
	if err := e.afford(xs); err != nil {
		return nil, err
	}
	all := make([]int, 0, min(max(starlark.Len(xs), 0), 64))
	err := e.each(c, name, xs, func(x starlark.Value) error {
		i, ok := x.(starlark.Int)
		if !ok {
			return c.fail(integerRemedy(c, x), "%s must hold integers, but %s holds %s", name, brief(xs), describe(x))
		}
		n, ok := i.Int64()
		if !ok || int64(int(n)) != n {
			return c.fail("use a smaller number", "%s in %s is too large", brief(x), name)
		}
		all = append(all, int(n))
		return nil
	})
	return all, err
}

func integerRemedy(c call, got starlark.Value) string {
	if _, ok := got.(starlark.Float); ok {
		return "a / b is always a float; a // b divides integers"
	}
	return "call it as " + c.signature
}

// brief prints a value for a message: as repr does, but of bounded length.
func brief(v starlark.Value) string { return shorten(clean(v.String()), 200) }

// describe prints a value and its type for a message, such as `the string "a"`.
func describe(v starlark.Value) string {
	switch v.(type) {
	case starlark.NoneType:
		return "None"
	case starlark.Callable:
		return brief(v)
	}
	return "the " + v.Type() + " " + brief(v)
}

func shorten(text string, most int) string {
	count := 0
	for i := range text {
		if count++; count > most {
			return text[:i] + "…"
		}
	}
	return text
}

func didYouMean(word string, known []string) string {
	if near := diag.Nearest(word, slices.Values(known)); near != "" {
		return " (did you mean " + near + "?)"
	}
	return ""
}

// immutable is embedded in the values that Bouton defines, none of which can change.
type immutable struct{}

func (immutable) Freeze()              {}
func (immutable) Truth() starlark.Bool { return true }

func unhashable(v starlark.Value) (uint32, error) {
	return 0, fmt.Errorf("unhashable type: %s", v.Type())
}
