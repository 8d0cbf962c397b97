package script

import (
	"math"
	"math/big"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

// A fraction is an exact rational number. It stays one when it is whole, so that dividing it is exact.
type fraction struct {
	immutable
	rat *big.Rat // never changed
}

func init() {
	define("fraction(a, b)", func(_ *essay, c call) (starlark.Value, error) {
		var a, b starlark.Value
		if err := c.unpack("a", &a, "b", &b); err != nil {
			return nil, err
		}
		for _, v := range []starlark.Value{a, b} {
			if !isExact(v) {
				return nil, c.fail("give a numerator and a denominator, as in fraction(1, 3)", "a and b must be integers or fractions, not %s", describe(v))
			}
		}
		if !b.Truth() {
			return nil, c.fail("test for zero first", "division by zero")
		}
		return &fraction{rat: new(big.Rat).Quo(rational(a), rational(b))}, nil
	})
	for _, name := range []string{"abs", "float", "int"} {
		define(name+"(x)", (*essay).convert)
	}
}

func isExact(v starlark.Value) bool {
	switch v.(type) {
	case starlark.Int, *fraction:
		return true
	}
	return false
}

// convert extends Starlark's abs, float and int to fractions, and to games' values that are numbers.
func (e *essay) convert(c call) (starlark.Value, error) {
	if len(c.args) != 1 || len(c.kwargs) != 0 {
		return e.original(c)
	}
	f, ok := c.args[0].(*fraction)
	if g, isValue := c.args[0].(gameValue); isValue {
		f = new(fraction)
		f.rat, ok = new(big.Rat).SetString(g.String())
	}
	switch {
	case !ok:
		return e.original(c)
	case c.name == "abs":
		return &fraction{rat: new(big.Rat).Abs(f.rat)}, nil
	case c.name == "float":
		return f.float(), nil
	}
	return starlark.MakeBigInt(new(big.Int).Quo(f.rat.Num(), f.rat.Denom())), nil
}

func (f *fraction) String() string       { return f.rat.RatString() }
func (f *fraction) Type() string         { return "fraction" }
func (f *fraction) Truth() starlark.Bool { return f.rat.Sign() != 0 }

func (f *fraction) Hash() (uint32, error) {
	return starlark.Tuple{starlark.MakeBigInt(f.rat.Num()), starlark.MakeBigInt(f.rat.Denom())}.Hash()
}

func (f *fraction) float() starlark.Float {
	x, _ := f.rat.Float64()
	return starlark.Float(x)
}

func (f *fraction) AttrNames() []string { return []string{"denominator", "numerator"} }

func (f *fraction) Attr(name string) (starlark.Value, error) {
	switch name {
	case "numerator":
		return starlark.MakeBigInt(f.rat.Num()), nil
	case "denominator":
		return starlark.MakeBigInt(f.rat.Denom()), nil
	}
	return nil, nil
}

func (f *fraction) Cmp(y starlark.Value, _ int) (int, error) {
	return f.rat.Cmp(y.(*fraction).rat), nil
}

func (f *fraction) compareWith(op syntax.Token, y starlark.Value) (holds, ok bool, err error) {
	if r := rational(y); r != nil {
		return ordered(op, f.rat.Cmp(r)), true, nil
	}
	if y, ok := y.(starlark.Float); ok { // infinite or NaN, which every finite number stands to as 0 does
		holds, err = starlark.Compare(op, starlark.Float(0), y)
		return holds, true, err
	}
	return false, false, nil
}

func (f *fraction) Unary(op syntax.Token) (starlark.Value, error) {
	switch op {
	case syntax.PLUS:
		return f, nil
	case syntax.MINUS:
		return &fraction{rat: new(big.Rat).Neg(f.rat)}, nil
	}
	return nil, nil
}

func (f *fraction) Binary(op syntax.Token, other starlark.Value, side starlark.Side) (starlark.Value, error) {
	if y, ok := other.(starlark.Float); ok {
		if side == starlark.Left {
			return starlark.Binary(op, f.float(), y)
		}
		return starlark.Binary(op, y, f.float())
	}
	if !isExact(other) {
		return nil, nil
	}
	x, y, z := f.rat, rational(other), new(big.Rat)
	if side == starlark.Right {
		x, y = y, x
	}
	switch op {
	case syntax.PLUS:
		z.Add(x, y)
	case syntax.MINUS:
		z.Sub(x, y)
	case syntax.STAR:
		z.Mul(x, y)
	case syntax.SLASH, syntax.SLASHSLASH, syntax.PERCENT:
		if y.Sign() == 0 {
			return nil, failf("test for zero first", "division by zero")
		}
		if z.Quo(x, y); op == syntax.SLASHSLASH {
			return starlark.MakeBigInt(floor(z)), nil
		} else if op == syntax.PERCENT {
			z.Sub(x, z.Mul(z.SetInt(floor(z)), y))
		}
	default:
		return nil, nil
	}
	return &fraction{rat: z}, nil
}

func floor(r *big.Rat) *big.Int { return new(big.Int).Div(r.Num(), r.Denom()) }

// nearest rounds to an integer, and a half to the even one.
func nearest(r *big.Rat) *big.Int {
	n, rest := new(big.Int).DivMod(r.Num(), r.Denom(), new(big.Int))
	if side := rest.Lsh(rest, 1).Cmp(r.Denom()); side > 0 || side == 0 && n.Bit(0) == 1 {
		n.Add(n, big.NewInt(1))
	}
	return n
}

// powerOfTen is 10 to the n, for n of either sign.
func powerOfTen(n int) *big.Rat {
	p := new(big.Rat).SetInt(new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(math.Abs(float64(n)))), nil))
	if n < 0 {
		p.Inv(p)
	}
	return p
}

func (f *fraction) tex(e *essay) string {
	if f.rat.IsInt() {
		return e.groupTeX(f.rat.Num().String())
	}
	sign := ""
	if f.rat.Sign() < 0 {
		sign = "-"
	}
	return sign + `\frac{` + e.groupTeX(new(big.Int).Abs(f.rat.Num()).String()) + "}{" + e.groupTeX(f.rat.Denom().String()) + "}"
}
