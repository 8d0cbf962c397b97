package solver

import (
	"math/bits"
	"strconv"
)

// maxStar bounds a nimber in a text, since a comparison may have to go through all its options.
const maxStar = 1<<20 - 1

// ParseValue reads a game in the notation of [Value.String], and returns its canonical form.
// Spaces are ignored, and the text need not be canonical: "{ -1, 0 | 1 }" is 1/2.
// Braces may be nested 1,000 deep.
func ParseValue(text string) (Value, error) {
	s := scratchStore(arithmetic)
	r := valueReader{scanner{what: "a value", text: text}, s, false}
	f := r.value(0)
	r.end()
	v := s.export(f)
	if err := s.failure(); err != nil {
		r.fail(err.Error())
	}
	if r.err != nil {
		return Value{}, r.err
	}
	return v, nil
}

// load returns v as a form of s.
func (s *store) load(v Value) *form {
	r := valueReader{scanner{text: v.String()}, s, true}
	return r.value(0)
}

type valueReader struct {
	scanner
	store     *store
	canonical bool // the text is that of a Value
}

func (r *valueReader) value(depth int) *form {
	if !r.accept("{") {
		a := r.atom()
		if a.star > maxStar && !r.canonical {
			r.fail("a nimber is at most *" + strconv.Itoa(maxStar))
		}
		return r.store.named(a)
	}
	if depth == maxDepth {
		r.fail(errTooDeep.Error())
	}
	options := [2][]*form{r.options("|", depth+1), r.options("}", depth+1)}
	switch {
	case r.err != nil:
		return r.store.zero()
	case r.canonical:
		return r.store.intern(options)
	}
	return r.store.canonical(options)
}

func (r *valueReader) options(closer string, depth int) []*form {
	if r.accept(closer) || r.err != nil {
		return nil
	}
	options := []*form{r.value(depth)}
	for r.accept(",") {
		options = append(options, r.value(depth))
	}
	if !r.accept(closer) {
		r.expected(`"," or "` + closer + `"`)
	}
	return options
}

func (s *scanner) atom() atom {
	var a atom
	s.skipSpace()
	start := s.at
	if s.accept("-") {
		a.number = s.dyadic().neg()
	} else if s.atDigit() {
		a.number = s.dyadic()
	}
	if s.accept("^") {
		a.ups = 1
	} else if s.accept("v") {
		a.ups = -1
	}
	if s.accept("*") {
		if a.star = 1; s.atDigit() {
			a.star = int(s.natural())
		}
	}
	if s.at == start {
		s.expected("a number, ^, v, * or {")
	}
	return a
}

func (s *scanner) dyadic() dyadic {
	numerator, denominator := s.natural(), uint64(1)
	if s.accept("/") {
		denominator = uint64(s.natural())
	}
	if bits.OnesCount64(denominator) != 1 {
		s.fail("a denominator must be a power of 2")
		return dyadic{}
	}
	return ratio(numerator, bits.TrailingZeros64(denominator))
}

func appendForm(text []byte, f *form) []byte {
	if f.isAtom {
		return appendAtom(text, f.atom)
	}
	for p, side := range f.options {
		text = append(text, "{|"[p])
		for i, o := range side {
			if i > 0 {
				text = append(text, ',')
			}
			text = appendForm(text, o)
		}
	}
	return append(text, '}')
}

func appendAtom(text []byte, a atom) []byte {
	if a.number != (dyadic{}) || a == (atom{}) {
		text = strconv.AppendInt(text, a.number.numerator(), 10)
	}
	if e := a.number.exponent(); e > 0 {
		text = strconv.AppendInt(append(text, '/'), 1<<e, 10)
	}
	if a.ups != 0 {
		text = append(text, "v ^"[a.ups+1])
	}
	if a.star > 0 {
		text = append(text, '*')
	}
	if a.star > 1 {
		text = strconv.AppendInt(text, int64(a.star), 10)
	}
	return text
}
