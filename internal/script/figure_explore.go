package script

import (
	"slices"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"example.com/bouton/internal/figure"
)

func init() { defineDrawing("explore(f, sliders, start = None)", newFigure, (*essay).explore) }

func (e *essay) explore(c call) (figure.Fragment, error) {
	const example = `name each slider's values, as in {"n": range(1, 10)}`
	var f starlark.Callable
	var given, start starlark.Value
	if err := c.unpack("f", &f, "sliders", &given, "start??", &start); err != nil {
		return nil, err
	}
	dict, ok := given.(*starlark.Dict)
	if !ok || dict.Len() == 0 {
		return nil, c.fail(example, "sliders must be a dict with at least one entry, not %s", describe(given))
	}
	var sliders []figure.Slider
	var values [][]starlark.Value
	for _, pair := range dict.Items() {
		name, ok := starlark.AsString(pair[0])
		if !ok || name == "" {
			return nil, c.fail(example, "a slider's name must be a word, not %s", describe(pair[0]))
		}
		choices, err := e.nonEmpty(c, "the slider "+name, pair[1])
		if err != nil {
			return nil, err
		}
		slider := figure.Slider{Name: name}
		for _, v := range choices {
			slider.Values = append(slider.Values, shorten(labelOf(v, 12), 60))
		}
		sliders, values = append(sliders, slider), append(values, choices)
	}
	if err := setStart(c, sliders, values, start); err != nil {
		return nil, err
	}

	return figure.Explore(sliders, func(chosen []int) (figure.Fragment, error) {
		named, words := make([]starlark.Tuple, len(chosen)), make([]string, len(chosen))
		for i, s := range sliders {
			named[i] = starlark.Tuple{starlark.String(s.Name), values[i][chosen[i]]}
			words[i] = s.Name + " = " + s.Values[chosen[i]]
		}
		frame, err := e.exploreFrame(c, f, named)
		if err != nil {
			return nil, e.blame(err, "in the frame for %s", strings.Join(words, ", "))
		}
		return frame, nil
	}, e.budget())
}

func (e *essay) exploreFrame(c call, f starlark.Callable, named []starlark.Tuple) (figure.Fragment, error) {
	v, err := starlark.Call(e.thread, f, nil, named)
	if err != nil {
		return nil, err
	}
	if _, function := v.(starlark.Callable); function || v == starlark.None {
		return nil, c.fail(`return a still, or "" for an empty frame`, "%s gives %s", f.Name(), describe(v))
	}
	return e.still(v)
}

// setStart reads start: a dict of some sliders' first values, or the first value of the only slider.
func setStart(c call, sliders []figure.Slider, values [][]starlark.Value, start starlark.Value) error {
	var names []string
	for _, s := range sliders {
		names = append(names, s.Name)
	}
	var pairs []starlark.Tuple
	switch dict, ok := start.(*starlark.Dict); {
	case ok:
		pairs = dict.Items()
	case start != nil && len(sliders) == 1:
		pairs = []starlark.Tuple{{starlark.String(names[0]), start}}
	case start != nil:
		return c.fail(`name the sliders, as in start = {"`+names[0]+`": …}`, "start must be a dict, not %s", describe(start))
	}
	for _, pair := range pairs {
		name := str(pair[0])
		i := slices.Index(names, name)
		if i < 0 {
			return c.fail("the sliders are "+strings.Join(names, ", "), "start names %s, which is no slider%s", brief(pair[0]), didYouMean(name, names))
		}
		sliders[i].Start = slices.IndexFunc(values[i], func(v starlark.Value) bool {
			same, _ := compare(syntax.EQL, v, pair[1])
			return same
		})
		if sliders[i].Start < 0 {
			return c.fail("its values are "+shorten(strings.Join(sliders[i].Values, ", "), 200), "the slider %s cannot start at %s", name, brief(pair[1]))
		}
	}
	return nil
}
