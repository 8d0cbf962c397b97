package solver

import (
	"cmp"
	"math/bits"
)

// A dyadic is a fraction whose denominator is a power of 2, in fixed point: whole + fraction/2⁶⁴.
// Sums and comparisons of those that fit cannot overflow.
type dyadic struct {
	whole    int64
	fraction uint64
}

// dyadicBits bounds a numerator, which is less than 2⁶², and a denominator, which is at most that.
const dyadicBits = 62

// ratio returns numerator/2^exponent.
func ratio(numerator int64, exponent int) dyadic {
	return dyadic{numerator >> exponent, uint64(numerator) << (64 - exponent)}
}

// exponent is that of the denominator, in lowest terms.
func (x dyadic) exponent() int { return 64 - bits.TrailingZeros64(x.fraction) }

func (x dyadic) numerator() int64 {
	e := x.exponent()
	return x.whole<<e | int64(x.fraction>>(64-e))
}

func (x dyadic) fits() bool {
	if x.whole < 0 {
		x = x.neg()
	}
	return bits.Len64(uint64(x.whole))+x.exponent() <= dyadicBits
}

func (x dyadic) add(y dyadic) dyadic {
	fraction, carry := bits.Add64(x.fraction, y.fraction, 0)
	return dyadic{x.whole + y.whole + int64(carry), fraction}
}

func (x dyadic) neg() dyadic { return dyadic{^x.whole, ^x.fraction}.add(dyadic{0, 1}) }

func (x dyadic) compare(y dyadic) int {
	if x.whole != y.whole {
		return cmp.Compare(x.whole, y.whole)
	}
	return cmp.Compare(x.fraction, y.fraction)
}

// A bound is one end of an interval of numbers. Its zero value is no bound at all.
type bound struct {
	at        dyadic
	set, open bool
}

func (b bound) neg() bound { return bound{b.at.neg(), b.set, b.open} }

// admits reports whether x satisfies b as a lower bound.
func (b bound) admits(x dyadic) bool {
	c := x.compare(b.at)
	return !b.set || c > 0 || c == 0 && !b.open
}

// simplest returns the simplest number between two bounds, if there is any: the integer nearest to 0,
// or else the fraction with the smallest denominator. It need not fit.
func simplest(low, high bound) (dyadic, bool) {
	var zero dyadic
	if low.admits(zero) {
		if high.neg().admits(zero) {
			return zero, true
		}
		x, ok := simplest(high.neg(), low.neg())
		return x.neg(), ok
	}
	if high.set && low.at.compare(high.at) > 0 {
		return zero, false
	}
	for e := range 64 {
		x := dyadic{low.at.whole, low.at.fraction &^ (1<<(64-e) - 1)}
		if !low.admits(x) {
			x = x.add(ratio(1, e))
		}
		if high.neg().admits(x.neg()) {
			return x, true
		}
	}
	return zero, false
}
