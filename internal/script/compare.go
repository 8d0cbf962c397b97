package script

import (
	"math"
	"math/big"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

// mixedOperators names the hidden function that stands for each operator; see mayMixNumbers.
var mixedOperators = map[syntax.Token]string{
	syntax.EQL: "$==", syntax.NEQ: "$!=", syntax.LT: "$<", syntax.LE: "$<=", syntax.GT: "$>", syntax.GE: "$>=",
	syntax.IN: "$in", syntax.NOT_IN: "$not in",
}

func init() {
	for op, name := range mixedOperators {
		builtins[name] = starlark.NewBuiltin(name, func(_ *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, _ []starlark.Tuple) (starlark.Value, error) {
			holds, err := compare(op, args[0], args[1])
			return starlark.Bool(holds), err
		})
	}
}

// A comparer is a value that can be compared with those of some other types.
type comparer interface {
	// compareWith says whether "receiver op y" holds; ok is false if y is of no such type.
	compareWith(op syntax.Token, y starlark.Value) (holds, ok bool, err error)
}

// compare is Starlark's comparison, extended to comparers, also inside lists, tuples, dicts and sets.
func compare(op syntax.Token, x, y starlark.Value) (bool, error) {
	if op == syntax.IN || op == syntax.NOT_IN {
		found, err := contains(y, x)
		return found == (op == syntax.IN), err
	}
	return compareDepth(op, x, y, starlark.CompareLimit)
}

func compareDepth(op syntax.Token, x, y starlark.Value, depth int) (bool, error) {
	if c, ok := x.(comparer); ok {
		if holds, ok, err := c.compareWith(op, y); ok {
			return holds, err
		}
	}
	if c, ok := y.(comparer); ok {
		if holds, ok, err := c.compareWith(mirror(op), x); ok {
			return holds, err
		}
	}
	if depth > 0 {
		switch x := x.(type) {
		case starlark.Tuple, *starlark.List:
			if x.Type() == y.Type() {
				return compareSequences(op, x.(starlark.Indexable), y.(starlark.Indexable), depth-1)
			}
		case *starlark.Dict, *starlark.Set:
			if x.Type() == y.Type() && (op == syntax.EQL || op == syntax.NEQ) {
				same, err := equalKeyed(x.(starlark.Sequence), y.(starlark.Sequence), depth-1)
				return same == (op == syntax.EQL), err
			}
		}
	}
	return starlark.CompareDepth(op, x, y, depth)
}

func compareSequences(op syntax.Token, xs, ys starlark.Indexable, depth int) (bool, error) {
	equality := op == syntax.EQL || op == syntax.NEQ
	if equality && xs.Len() != ys.Len() {
		return op == syntax.NEQ, nil
	}
	for i := range min(xs.Len(), ys.Len()) {
		same, err := compareDepth(syntax.EQL, xs.Index(i), ys.Index(i), depth)
		switch {
		case err != nil:
			return false, err
		case !same && equality:
			return op == syntax.NEQ, nil
		case !same:
			return compareDepth(op, xs.Index(i), ys.Index(i), depth)
		}
	}
	return ordered(op, xs.Len()-ys.Len()), nil
}

// equalKeyed compares two dicts, or two sets.
func equalKeyed(x, y starlark.Sequence, depth int) (bool, error) {
	if x.Len() != y.Len() {
		return false, nil
	}
	for key := range starlark.Elements(x) {
		match := matchingKey(y, key, depth)
		if match == nil {
			return false, nil
		}
		if dict, ok := x.(*starlark.Dict); ok {
			mine, _, _ := dict.Get(key)
			theirs, _, _ := y.(*starlark.Dict).Get(match)
			if same, err := compareDepth(syntax.EQL, mine, theirs, depth); err != nil || !same {
				return false, err
			}
		}
	}
	return true, nil
}

// matchingKey finds key among keys, or else returns nil. Hashing misses a fraction that equals an integer.
func matchingKey(keys starlark.Sequence, key starlark.Value, depth int) starlark.Value {
	if found, _ := contains(keys, key); found {
		return key
	}
	for other := range starlark.Elements(keys) {
		if same, _ := compareDepth(syntax.EQL, key, other, depth); same {
			return other
		}
	}
	return nil
}

func contains(container, x starlark.Value) (bool, error) {
	switch xs := container.(type) {
	case starlark.Tuple, *starlark.List:
		items := xs.(starlark.Indexable)
		for i := range items.Len() {
			if same, err := compare(syntax.EQL, items.Index(i), x); err != nil || same {
				return same, err
			}
		}
		return false, nil
	}
	found, err := starlark.Binary(syntax.IN, x, container)
	return found == starlark.True, err
}

// mirror is the operator that says the same with its operands swapped.
func mirror(op syntax.Token) syntax.Token {
	switch op {
	case syntax.LT:
		return syntax.GT
	case syntax.GT:
		return syntax.LT
	case syntax.LE:
		return syntax.GE
	case syntax.GE:
		return syntax.LE
	}
	return op
}

// ordered applies op to two values whose difference has the sign of sign.
func ordered(op syntax.Token, sign int) bool {
	switch op {
	case syntax.LT:
		return sign < 0
	case syntax.LE:
		return sign <= 0
	case syntax.GT:
		return sign > 0
	case syntax.GE:
		return sign >= 0
	}
	return (sign == 0) == (op == syntax.EQL)
}

// rational is the exact value of an integer, a fraction or a finite float, and otherwise nil.
func rational(v starlark.Value) *big.Rat {
	switch v := v.(type) {
	case starlark.Int:
		return new(big.Rat).SetInt(v.BigInt())
	case *fraction:
		return v.rat
	case starlark.Float:
		if f := float64(v); !math.IsInf(f, 0) && !math.IsNaN(f) {
			return new(big.Rat).SetFloat64(f)
		}
	}
	return nil
}
