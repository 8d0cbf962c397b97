package script

import (
	"maps"
	"math"
	"math/big"

	starmath "go.starlark.net/lib/math"
	"go.starlark.net/starlark"
	"go.starlark.net/starlarkstruct"
	"go.starlark.net/syntax"
)

func init() {
	define("nimsum(xs)", (*essay).nimsum)
	define("mex(xs)", (*essay).mex)
	define("sum(xs)", (*essay).sum)
	define("pow(base, exp, mod = None)", (*essay).pow)
	define("gcd(*integers)", (*essay).gcd)
	define("comb(n, k)", (*essay).comb)
	define("round(number, ndigits = None)", (*essay).round)
	builtins["math"] = mathModule()
}

// fold visits the elements of a function's only argument, xs.
func (e *essay) fold(c call, visit func(starlark.Value) error) error {
	if len(c.args) > 1 {
		return c.fail("put the values in a list, as in "+c.name+"([1, 2, 3])", "got %d arguments, want one list", len(c.args))
	}
	xs, err := only[starlark.Value](c, "xs")
	if err != nil {
		return err
	}
	if err := e.afford(xs); err != nil {
		return err
	}
	return e.each(c, "xs", xs, visit)
}

// natural reads an element of xs that must be 0, 1, 2, …
func natural(c call, x starlark.Value) (starlark.Int, error) {
	n, ok := x.(starlark.Int)
	if !ok || n.Sign() < 0 {
		return n, c.fail(integerRemedy(c, x), "xs must hold integers of 0 or more, not %s", describe(x))
	}
	return n, nil
}

func (e *essay) nimsum(c call) (starlark.Value, error) {
	total := starlark.MakeInt(0)
	err := e.fold(c, func(x starlark.Value) error {
		n, err := natural(c, x)
		if err == nil {
			total = total.Xor(n)
		}
		return err
	})
	return total, err
}

func (e *essay) mex(c call) (starlark.Value, error) {
	var members []int64
	err := e.fold(c, func(x starlark.Value) error {
		n, err := natural(c, x)
		if err != nil {
			return err
		}
		if small, ok := n.Int64(); ok {
			members = append(members, small)
		}
		return nil
	})
	present := make([]bool, len(members)+1)
	for _, n := range members {
		if n < int64(len(present)) {
			present[n] = true
		}
	}
	least := 0
	for present[least] {
		least++
	}
	return starlark.MakeInt(least), err
}

// sum starts from the first element and not from 0, so that it adds positions and their values too.
func (e *essay) sum(c call) (starlark.Value, error) {
	var total starlark.Value
	err := e.fold(c, func(x starlark.Value) (err error) {
		switch v := x.(type) {
		case starlark.Bool:
			if x = starlark.MakeInt(0); v {
				x = starlark.MakeInt(1)
			}
		case starlark.String, starlark.NoneType:
			return c.fail(`sum adds numbers; "".join(xs) joins strings`, "cannot add %s", describe(x))
		}
		if total == nil {
			total = x
			return nil
		}
		total, err = starlark.Binary(syntax.PLUS, total, x)
		return err
	})
	if total == nil {
		total = starlark.MakeInt(0)
	}
	return total, err
}

func (e *essay) pow(c call) (starlark.Value, error) {
	var base, exp, mod starlark.Value
	if err := c.unpackInOrder("base", &base, "exp", &exp, "mod??", &mod); err != nil {
		return nil, err
	}
	if mod != nil {
		return modularPower(c, base, exp, mod)
	}
	if n := rational(exp); isExact(base) && isExact(exp) && n.IsInt() {
		return e.exactPower(c, base, n.Num())
	}
	x, okBase := asFloat(base)
	y, okExp := asFloat(exp)
	if !okBase || !okExp {
		return nil, c.misuse("cannot raise %s to %s", describe(base), describe(exp))
	}
	power := math.Pow(x, y)
	if math.IsNaN(power) || math.IsInf(power, 0) {
		return nil, c.fail("integers and fractions have exact powers of any size", "%s to the power %s is not a finite real number", brief(base), brief(exp))
	}
	return starlark.Float(power), nil
}

// asFloat is the nearest float to any number.
func asFloat(v starlark.Value) (float64, bool) {
	if f, ok := v.(*fraction); ok {
		v = f.float()
	}
	return starlark.AsFloat(v)
}

func (e *essay) exactPower(c call, base starlark.Value, exp *big.Int) (starlark.Value, error) {
	r, n := rational(base), new(big.Int).Abs(exp)
	if r.Sign() == 0 && exp.Sign() < 0 {
		return nil, c.fail("test for zero first", "division by zero")
	}
	times, _ := n.Float64()
	if bits := max(r.Num().BitLen(), r.Denom().BitLen()) - 1; bits > 0 {
		if err := e.fits(c, times*float64(bits)); err != nil {
			return nil, err
		}
	}
	num, den := new(big.Int).Exp(r.Num(), n, nil), new(big.Int).Exp(r.Denom(), n, nil)
	if exp.Sign() < 0 {
		num, den = den, num
	} else if _, whole := base.(starlark.Int); whole {
		return starlark.MakeBigInt(num), nil
	}
	return &fraction{rat: new(big.Rat).SetFrac(num, den)}, nil
}

// fits refuses a result of that many bits if it could never be held, before minutes go into it.
func (e *essay) fits(c call, bits float64) error {
	if mb := e.job.Limits.MemoryMB; bits/8 > float64(mb)*(1<<20)/4 { // working it out takes several copies
		message, remedy := TooLarge(e.job.Limits)
		return c.fail(remedy, "%s", message)
	}
	return nil
}

func modularPower(c call, base, exp, mod starlark.Value) (starlark.Value, error) {
	var n [3]*big.Int
	for i, v := range []starlark.Value{base, exp, mod} {
		whole, ok := v.(starlark.Int)
		if !ok {
			return nil, c.fail(integerRemedy(c, v), "with mod, all three arguments must be integers, not %s", describe(v))
		}
		n[i] = whole.BigInt()
	}
	if n[2].Sign() == 0 {
		return nil, c.fail("test for zero first", "mod is 0")
	}
	modulus := new(big.Int).Abs(n[2])
	power := new(big.Int).Exp(new(big.Int).Mod(n[0], modulus), n[1], modulus)
	if power == nil {
		return nil, c.fail("a negative power needs gcd(base, mod) == 1", "%s has no inverse modulo %s", brief(base), brief(mod))
	}
	return starlark.MakeBigInt(power).Mod(mod.(starlark.Int)), nil
}

func (e *essay) gcd(c call) (starlark.Value, error) {
	if len(c.kwargs) > 0 {
		return nil, c.misuse("its arguments have no names")
	}
	divisor := new(big.Int)
	for _, arg := range c.args {
		n, ok := arg.(starlark.Int)
		if !ok {
			return nil, c.fail("write gcd(a, b), or gcd(*xs) for a list", "its arguments must be integers, not %s", describe(arg))
		}
		divisor.GCD(nil, nil, divisor, n.BigInt())
	}
	return starlark.MakeBigInt(divisor), nil
}

func (e *essay) comb(c call) (starlark.Value, error) {
	var n, k starlark.Int
	if err := c.unpack("n", &n, "k", &k); err != nil {
		return nil, err
	}
	if n.Sign() < 0 || k.Sign() < 0 {
		return nil, c.misuse("n and k cannot be negative, but are %s and %s", brief(n), brief(k))
	}
	rest := n.Sub(k)
	if rest.Sign() < 0 {
		return starlark.MakeInt(0), nil
	}
	if rest.Sub(k).Sign() < 0 {
		k = rest
	}
	factors, err := starlark.AsInt32(k)
	if err != nil {
		return nil, e.tooManySteps()
	}
	ways, factor := big.NewInt(1), n.BigInt()
	for i := 1; i <= factors; i++ {
		if err := e.spend(1 + len(ways.Bits())/8); err != nil {
			return nil, err
		}
		ways.Quo(ways.Mul(ways, factor), big.NewInt(int64(i)))
		factor.Sub(factor, big.NewInt(1))
	}
	return starlark.MakeBigInt(ways), nil
}

// maxDigits bounds the width and precision of format and round.
const maxDigits = 100_000

func (e *essay) round(c call) (starlark.Value, error) {
	var number, ndigits starlark.Value
	if err := c.unpackInOrder("number", &number, "ndigits??", &ndigits); err != nil {
		return nil, err
	}
	r := rational(number)
	if r == nil {
		return nil, c.misuse("cannot round %s", describe(number))
	}
	if ndigits == nil {
		return starlark.MakeBigInt(nearest(r)), nil
	}
	digits, err := starlark.AsInt32(ndigits)
	if err != nil || digits < -maxDigits || digits > maxDigits {
		return nil, c.misuse("ndigits must be an integer of at most %s, not %s", english(maxDigits), describe(ndigits))
	}
	scale := powerOfTen(digits)
	rounded := &fraction{rat: new(big.Rat).SetInt(nearest(new(big.Rat).Mul(r, scale)))}
	rounded.rat.Quo(rounded.rat, scale)
	switch number.(type) {
	case starlark.Int:
		return starlark.MakeBigInt(rounded.rat.Num()), nil
	case starlark.Float:
		return rounded.float(), nil
	}
	return rounded, nil
}

// mathModule is Starlark's math, made to take fractions: floor and ceil exactly, the rest as floats.
func mathModule() *starlarkstruct.Module {
	members := maps.Clone(starmath.Module.Members)
	for name, member := range starmath.Module.Members {
		original, ok := member.(*starlark.Builtin)
		if !ok {
			continue
		}
		members[name] = starlark.NewBuiltin(name, func(t *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
			plain := make(starlark.Tuple, len(args))
			for i, arg := range args {
				switch f, ok := arg.(*fraction); {
				case !ok:
					plain[i] = arg
				case name == "floor":
					plain[i] = starlark.MakeBigInt(floor(f.rat))
				case name == "ceil":
					below := floor(new(big.Rat).Neg(f.rat))
					plain[i] = starlark.MakeBigInt(below.Neg(below))
				default:
					plain[i] = f.float()
				}
			}
			return original.CallInternal(t, plain, kwargs)
		})
	}
	return &starlarkstruct.Module{Name: "math", Members: members}
}
