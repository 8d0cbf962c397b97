package script

import (
	"errors"
	"math"
	"math/big"
	"strconv"
	"strings"

	"go.starlark.net/starlark"

	"example.com/bouton/internal/figure"
)

// This file turns authors' values into the plain data that package figure draws.

// A drawFunc reads a figure's arguments and draws it.
type drawFunc func(*essay, call) (figure.Fragment, error)

// defineDrawing registers a figure; wrap is newStill or newFigure.
func defineDrawing(signature string, wrap func(string, figure.Fragment) *drawing, draw drawFunc) {
	define(signature, func(e *essay, c call) (starlark.Value, error) {
		fragment, err := draw(e, c)
		if err != nil {
			return nil, c.figureFailure(err)
		}
		return wrap(c.name, fragment), nil
	})
}

func (c call) figureFailure(err error) error {
	if _, worded := errors.AsType[*failure](err); worded {
		return err
	}
	if fault, ok := errors.AsType[*figure.Error](err); ok {
		return c.fail(fault.Remedy, "%s", fault.Message)
	}
	return err
}

// drawable is elements for a figure: it refuses a sequence too long to draw before going through it.
func (e *essay) drawable(c call, name string, xs starlark.Value) ([]starlark.Value, error) {
	if err := e.budget().Check(starlark.Len(xs)); err != nil {
		return nil, err
	}
	return e.elements(c, name, xs)
}

// nonEmpty is drawable for a sequence without which there is nothing to draw.
func (e *essay) nonEmpty(c call, name string, xs starlark.Value) ([]starlark.Value, error) {
	items, err := e.drawable(c, name, xs)
	if err == nil && len(items) == 0 {
		err = c.fail("give it at least one entry, or leave the figure out", "%s is empty, so there is nothing to draw", name)
	}
	return items, err
}

// naturals reads numbers from 0 to the largest that a reader's browser counts exactly.
func (e *essay) naturals(c call, name string, xs starlark.Value) ([]int, error) {
	const largest = 1<<52 - 2
	if err := e.budget().Check(starlark.Len(xs)); err != nil {
		return nil, err
	}
	numbers, err := e.ints(c, name, xs)
	for _, n := range numbers {
		if n < 0 {
			return nil, c.fail("use whole numbers from 0 up", "%s holds the negative number %d", name, n)
		} else if n > largest {
			return nil, c.fail("use a smaller number", "%d in %s is too large", n, name)
		}
	}
	return numbers, err
}

// largestQuantity leaves room for a scale to be rounded outward.
const largestQuantity = 1e300

// numberOf gives the size of an integer, a float, a fraction, or a canonical form that is a number.
func numberOf(v starlark.Value) (float64, bool) {
	if x, ok := asFloat(v); ok {
		return x, true
	}
	if _, ok := v.(typesetter); ok {
		if rat, ok := new(big.Rat).SetString(v.String()); ok {
			x, _ := rat.Float64()
			return x, true
		}
	}
	return 0, false
}

// labelOf is a value as short text; a float keeps that many significant digits.
func labelOf(v starlark.Value, digits int) string {
	if p, ok := v.(position); ok {
		return clean(figure.ShortName(p.Position))
	}
	if x, ok := v.(starlark.Float); ok && math.Abs(float64(x)) < largestQuantity {
		for math.Abs(float64(x)) >= math.Pow10(digits) && digits < 15 {
			digits++ // the whole part is never rounded away
		}
		return strconv.FormatFloat(float64(x), 'g', digits, 64)
	}
	if _, ok := v.(typesetter); ok {
		return arrows.Replace(str(v))
	}
	return str(v)
}

// arrows writes the ups and downs of a canonical form as the prose has them.
var arrows = strings.NewReplacer("^", "↑", "v", "↓")

// datumOf reads one value of the argument called name.
func datumOf(c call, name string, v starlark.Value, digits int) (figure.Datum, error) {
	d := figure.Datum{Type: figure.Label, Text: shorten(labelOf(v, digits), 60)}
	switch v := v.(type) {
	case starlark.NoneType:
		return figure.Datum{}, nil
	case starlark.Bool:
		if d.Type = figure.Truth; v {
			d.Number = 1
		}
		return d, nil
	case markdown:
		return d, c.fail("give a plain string; a table can hold Markdown", "%s holds md(…), which a drawing cannot show", name)
	case *drawing, *squares, starlark.Callable:
		return d, c.fail("use a number or a short text; a table can hold figures", "%s holds %s", name, brief(v))
	}
	if x, ok := numberOf(v); math.IsNaN(x) {
		return d, c.fail("use None for a missing value", "%s holds nan, which is not a number", name)
	} else if ok && math.Abs(x) <= largestQuantity {
		d.Type, d.Number = figure.Quantity, x
	}
	return d, nil
}

func dataOf(c call, name string, values []starlark.Value) ([]figure.Datum, error) {
	data := make([]figure.Datum, len(values))
	for i, v := range values {
		var err error
		if data[i], err = datumOf(c, name, v, 6); err != nil {
			return nil, err
		}
	}
	return data, nil
}

// compact is still for a small place, where text needs no paragraph and None leaves nothing.
func (e *essay) compact(v starlark.Value) (figure.Fragment, error) {
	switch v.(type) {
	case starlark.NoneType:
		return nil, nil
	case drawer:
		return e.still(v)
	}
	if isRow(listed(v)) {
		return e.still(v)
	}
	return e.inline(v)
}
