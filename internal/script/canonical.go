package script

import (
	"regexp"
	"strings"
	"sync"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"example.com/bouton/solver"
)

func init() {
	question("grundy(p)", func(e *essay, s *solver.Solver, _ call, p position) (starlark.Value, error) {
		n, err := s.Grundy(e.ctx, p.Position)
		return starlark.MakeInt(n), err
	})
	define("canonical(x)", (*essay).canonical)
}

// A gameValue is a canonical form.
type gameValue struct {
	immutable
	solver.Value
}

func (e *essay) canonical(c call) (starlark.Value, error) {
	var x starlark.Value
	if err := c.unpack("x", &x); err != nil {
		return nil, err
	}
	switch x := x.(type) {
	case gameValue:
		return x, nil
	case position:
		v, err := ask(e, func(s *solver.Solver) (solver.Value, error) { return s.Canonical(e.ctx, x.Position) }, x.Position)
		if err != nil {
			return nil, e.searchError(c, x.Position, err)
		}
		return gameValue{Value: v}, nil
	case starlark.String, starlark.Int, *fraction:
		v, err := solver.ParseValue(str(x))
		if err != nil {
			return nil, c.fail(`write a value as it prints, such as "-3/2", "*2", "^*", "1*" or "{1|-1}"`, "%v", err)
		}
		return gameValue{Value: v}, nil
	}
	return nil, c.fail(`give a position, an integer, or a text such as "1/2"`, "%s has no canonical form", describe(x))
}

// asGameValue reads the other operand of a game's value. ok is false if it is not even a number.
func asGameValue(x starlark.Value) (v solver.Value, ok bool, err error) {
	if g, ok := x.(gameValue); ok {
		return g.Value, true, nil
	}
	r := rational(x)
	if r == nil {
		return v, false, nil
	}
	if v, err = solver.ParseValue(r.RatString()); err != nil {
		err = failf("a game's value is a number only if its denominator is a power of 2", "%v", err)
	}
	return v, true, err
}

func (g gameValue) Type() string          { return "canonical" }
func (g gameValue) Truth() starlark.Bool  { return g.Value != solver.Value{} }
func (g gameValue) Hash() (uint32, error) { return starlark.String(g.String()).Hash() }

func (g gameValue) CompareSameType(op syntax.Token, y starlark.Value, _ int) (bool, error) {
	holds, _, err := g.compareWith(op, y)
	return holds, err
}

// compareWith follows the partial order of games: of two that are confused, neither is the less.
func (g gameValue) compareWith(op syntax.Token, y starlark.Value) (holds, ok bool, err error) {
	v, ok, err := asGameValue(y)
	switch {
	case !ok:
		return false, false, nil
	case op == syntax.EQL || op == syntax.NEQ:
		return (err == nil && g.Equal(v)) == (op == syntax.EQL), true, nil
	case err != nil:
		return false, true, err
	}
	sign, comparable := g.Compare(v)
	return comparable && ordered(op, sign), true, nil
}

func (g gameValue) Unary(op syntax.Token) (starlark.Value, error) {
	switch op {
	case syntax.PLUS:
		return g, nil
	case syntax.MINUS:
		return gameValue{Value: g.Neg()}, nil
	}
	return nil, nil
}

func (g gameValue) Binary(op syntax.Token, other starlark.Value, side starlark.Side) (starlark.Value, error) {
	y, ok, err := asGameValue(other)
	if !ok || op != syntax.PLUS && op != syntax.MINUS {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	x := g.Value
	if side == starlark.Right {
		x, y = y, x
	}
	if op == syntax.MINUS {
		y = y.Neg()
	}
	sum, err := x.Add(y)
	if err != nil {
		return nil, failf("ask for the outcome of the sum of the positions instead", "%v", err)
	}
	return gameValue{Value: sum}, nil
}

// Braces keep the arrows and the star from being spaced as operators.
var valueSymbols = strings.NewReplacer("{", `\{`, "}", `\}`, "|", `\mid `, "^", `{\uparrow}`, "v", `{\downarrow}`, "*", `{\ast}`, "-", "{-}")

var valueRatio = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(\d+)/(\d+)`) })

func (g gameValue) tex(*essay) string {
	return valueRatio().ReplaceAllString(valueSymbols.Replace(g.String()), `\tfrac{$1}{$2}`)
}
