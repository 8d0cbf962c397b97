package script

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

func init() {
	define("product(*xs, repeat = 1)", func(e *essay, c call) (starlark.Value, error) {
		repeat, factors := 1, c.args
		c.args = nil
		if err := c.unpack("repeat?", &repeat); err != nil {
			return nil, err
		}
		if repeat < 0 {
			return nil, c.misuse("repeat is %d, but cannot be negative", repeat)
		}
		return e.newProduct(c, nil, factors, repeat)
	})
	define("cases(f, *xs)", func(e *essay, c call) (starlark.Value, error) {
		factors := c.args[min(1, len(c.args)):]
		c.args = c.args[:min(1, len(c.args))]
		var f starlark.Callable
		if err := c.unpack("f", &f); err != nil {
			return nil, err
		}
		if len(factors) == 0 {
			return nil, c.misuse("there is nothing to apply %s to", f.Name())
		}
		return e.newProduct(c, f, factors, 1)
	})
}

// A product is the lazy result of product or of cases.
type product struct {
	immutable
	e       *essay
	f       starlark.Callable // applied to each tuple; nil gives the tuple itself
	factors []starlark.Sequence
	repeat  int
	length  int
}

func (e *essay) newProduct(c call, f starlark.Callable, factors []starlark.Value, repeat int) (starlark.Value, error) {
	p := &product{e: e, f: f, repeat: repeat, length: 1}
	for _, factor := range factors {
		// Whatever could change later is copied; ranges and products stay lazy.
		if _, lazy := factor.(*product); !lazy && factor.Type() != "range" {
			items, err := e.elements(c, "each argument", factor)
			if err != nil {
				return nil, err
			}
			factor = starlark.Tuple(items)
		}
		p.factors = append(p.factors, factor.(starlark.Sequence))
	}
	if err := e.spend(repeat); err != nil {
		return nil, err
	}
	if repeat > 0 && slices.ContainsFunc(p.factors, func(s starlark.Sequence) bool { return s.Len() == 0 }) {
		p.length = 0
		return p, nil
	}
	for i := range repeat * len(p.factors) {
		n := p.factor(i).Len()
		if p.length > math.MaxInt/n {
			return nil, c.fail("use smaller ranges", "there are more than %s cases, too many to count", english(math.MaxInt))
		}
		p.length *= n
	}
	return p, nil
}

func (p *product) factor(i int) starlark.Sequence { return p.factors[i%len(p.factors)] }

func (p *product) Len() int              { return p.length }
func (p *product) Truth() starlark.Bool  { return p.length > 0 }
func (p *product) Hash() (uint32, error) { return unhashable(p) }

func (p *product) Type() string {
	if p.f != nil {
		return "cases"
	}
	return "product"
}

func (p *product) String() string {
	var args []string
	if p.f != nil {
		args = append(args, p.f.Name())
	}
	for _, factor := range p.factors {
		args = append(args, factor.String())
	}
	if p.repeat != 1 {
		args = append(args, fmt.Sprint("repeat = ", p.repeat))
	}
	return p.Type() + "(" + strings.Join(args, ", ") + ")"
}

// Has implements the operator in.
func (p *product) Has(x starlark.Value) (bool, error) {
	for item := range starlark.Elements(p) {
		if same, err := compare(syntax.EQL, item, x); same || err != nil {
			return same, err
		}
	}
	return false, p.e.halted
}

func (p *product) Iterate() starlark.Iterator { return &odometer{product: p, left: p.length} }

// An odometer runs through a product, turning its last wheel fastest.
type odometer struct {
	*product
	left    int
	wheels  []starlark.Iterator // none holds a lock, so none needs its Done
	reading starlark.Tuple
}

// Next cannot return an error, so it halts the essay: a failure must never pass for the end.
func (o *odometer) Next(x *starlark.Value) bool {
	if o.left == 0 {
		return false
	}
	o.left--
	o.turn()
	if err := o.e.spend(1); err != nil {
		o.e.halt(err)
		return false
	}
	args := slices.Clone(o.reading)
	if o.f == nil {
		*x = args
		return true
	}
	v, err := o.e.apply(o.f, args...)
	if err != nil {
		arguments := strings.TrimSuffix(strings.TrimSuffix(brief(args), ")"), ",")
		o.e.halt(o.e.blame(err, "in the case %s%s)", o.f.Name(), arguments))
		return false
	}
	*x = v
	return true
}

func (o *odometer) turn() {
	stale := 0 // the first wheel that must start again
	if o.wheels == nil {
		n := o.repeat * len(o.factors)
		o.wheels, o.reading = make([]starlark.Iterator, n), make(starlark.Tuple, n)
	} else {
		for stale = len(o.wheels); stale > 0 && !o.wheels[stale-1].Next(&o.reading[stale-1]); {
			stale--
		}
	}
	for i := stale; i < len(o.wheels); i++ {
		o.wheels[i] = o.factor(i).Iterate()
		o.wheels[i].Next(&o.reading[i])
	}
}

func (o *odometer) Done() {}
