package script

import (
	"errors"
	"math"
	"slices"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

// This file replaces some of Starlark's own functions. The originals spend no steps, so that
// max(range(1 << 40)) would run for hours, and they cannot order a fraction and an integer.

func init() {
	for _, name := range []string{"dict", "enumerate", "list", "reversed", "set", "tuple", "zip"} {
		define(name+"(xs)", (*essay).metered)
	}
	define("range(start, stop, step)", (*essay).boundedRange)
	define("all(xs)", (*essay).anyOrAll)
	define("any(xs)", (*essay).anyOrAll)
	define("min(*xs, key = None)", (*essay).extreme)
	define("max(*xs, key = None)", (*essay).extreme)
	define("sorted(xs, key = None, reverse = False)", (*essay).sorted)
}

// original calls the function of Starlark's own that the builtin replaces.
func (e *essay) original(c call) (starlark.Value, error) {
	return starlark.Universe[c.name].(*starlark.Builtin).CallInternal(e.thread, c.args, c.kwargs)
}

// metered pays in advance for a function that goes through its shortest argument.
func (e *essay) metered(c call) (starlark.Value, error) {
	shortest := -1
	for _, arg := range c.args {
		if xs, ok := arg.(starlark.Sequence); ok && (shortest < 0 || xs.Len() < shortest) {
			shortest = xs.Len()
		}
	}
	if err := e.spend(max(shortest, 0)); err != nil {
		return nil, err
	}
	v, err := e.original(c)
	if e.halted != nil {
		return nil, e.halted
	}
	return v, err
}

// boundedRange refuses a range whose length would overflow, which the original takes for a short one.
func (e *essay) boundedRange(c call) (starlark.Value, error) {
	r, err := e.original(c)
	if err == nil && len(c.args) > 1 {
		width := c.args[1].(starlark.Int).Sub(c.args[0].(starlark.Int))
		if n, ok := width.Int64(); !ok || n == math.MinInt64 {
			return nil, c.fail("count the steps with a smaller range, and multiply", "%s and %s are too far apart", c.args[0], c.args[1])
		}
	}
	return r, err
}

var errFound = errors.New("found")

func (e *essay) anyOrAll(c call) (starlark.Value, error) {
	var xs starlark.Value
	if err := c.unpack("xs", &xs); err != nil {
		return nil, err
	}
	sought := starlark.Bool(c.name == "any")
	err := e.each(c, "xs", xs, func(x starlark.Value) error {
		if x.Truth() == sought {
			return errFound
		}
		return nil
	})
	if err == errFound {
		return sought, nil
	}
	return !sought, err
}

func (e *essay) keyOf(key starlark.Callable, x starlark.Value) (starlark.Value, error) {
	if key == nil {
		return x, nil
	}
	return e.apply(key, x)
}

func (e *essay) extreme(c call) (starlark.Value, error) {
	var xs starlark.Value = c.args
	if len(c.args) == 1 {
		xs = c.args[0]
	}
	c.args = nil
	var key starlark.Callable
	if err := c.unpack("key??", &key); err != nil {
		return nil, err
	}
	if err := e.afford(xs); err != nil {
		return nil, err
	}
	better := syntax.LT
	if c.name == "max" {
		better = syntax.GT
	}
	var best, bestKey starlark.Value
	err := e.each(c, "its argument", xs, func(x starlark.Value) error {
		k, err := e.keyOf(key, x)
		wins := best == nil
		if err == nil && !wins {
			wins, err = compare(better, k, bestKey)
		}
		if wins {
			best, bestKey = x, k
		}
		return err
	})
	if err == nil && best == nil {
		return nil, c.fail("add a value to fall back on, as in "+c.name+"([0] + xs)", "the sequence is empty")
	}
	return best, err
}

func (e *essay) sorted(c call) (starlark.Value, error) {
	var xs starlark.Value
	var key starlark.Callable
	var reverse bool
	if err := c.unpackInOrder("iterable", &xs, "key??", &key, "reverse?", &reverse); err != nil {
		return nil, err
	}
	items, err := e.elements(c, "xs", xs)
	if err != nil {
		return nil, err
	}
	type entry struct{ item, key starlark.Value }
	entries := make([]entry, len(items))
	for i, item := range items {
		k, err := e.keyOf(key, item)
		if err != nil {
			return nil, err
		}
		entries[i] = entry{item, k}
	}
	before := syntax.LT
	if reverse {
		before = syntax.GT
	}
	slices.SortStableFunc(entries, func(a, b entry) int {
		less := false
		if err == nil {
			less, err = compare(before, a.key, b.key)
		}
		if less {
			return -1
		}
		return 0 // the sort asks only whether the result is negative
	})
	for i, entry := range entries {
		items[i] = entry.item
	}
	return starlark.NewList(items), err
}
