package script

import (
	"encoding/json"
	"fmt"
	"math"
	"path"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"go.starlark.net/starlark"

	"example.com/bouton/internal/figure"
	"example.com/bouton/internal/limits"
)

func init() {
	defineDrawing("widget(file, data = None, fallback = None)", newFigure, (*essay).widget)
}

var moduleExtensions = []string{".ts", ".js", ".mts", ".mjs", ".tsx", ".jsx"}

func (e *essay) widget(c call) (figure.Fragment, error) {
	var file string
	var data, fallback starlark.Value = starlark.None, nil
	if err := c.unpack("file", &file, "data?", &data, "fallback??", &fallback); err != nil {
		return nil, err
	}
	module, err := e.locate(file)
	if f, ok := err.(*failure); ok {
		return nil, c.fail(f.remedy, "cannot use %s: %s", brief(starlark.String(file)), f.message)
	}
	if !slices.Contains(moduleExtensions, strings.ToLower(path.Ext(module))) {
		return nil, c.fail(`write the whole name, as in widget("colouring.ts")`, "%s is not a JavaScript or TypeScript module", brief(starlark.String(file)))
	}
	if _, err := e.files(module); err != nil {
		return nil, c.fail(`a module is found beside the essay, or in content/ if its name starts with "/"`, "%v", err)
	}

	w := &jsonWriter{e: e, c: c}
	if err := w.write(data); err != nil {
		return nil, err
	}
	widget := figure.Widget{Module: module, Data: w.text, BigInts: w.bigInts}
	if fallback != nil {
		if widget.Fallback, err = e.still(fallback); err != nil {
			return nil, e.blame(err, "as the widget's fallback")
		}
	}
	return widget.Draw(e.budget())
}

// A jsonWriter encodes a widget's data, keeping the order of dicts.
type jsonWriter struct {
	e       *essay
	c       call
	text    []byte
	path    []any   // to the value being written
	bigInts [][]any // the paths of integers that a JavaScript number would round
}

func (w *jsonWriter) write(v starlark.Value) error {
	if err := w.e.budget().Check(len(w.text)); err != nil {
		return err
	}
	if nesting := w.e.job.Limits.Nesting; len(w.path) > nesting {
		return w.c.fail("check that it does not hold itself; "+limits.Raise("nesting", nesting), "data nests deeper than the limit nesting = %d", nesting)
	}
	switch v := v.(type) {
	case starlark.NoneType:
		w.text = append(w.text, "null"...)
	case starlark.Bool:
		w.text = strconv.AppendBool(w.text, bool(v))
	case starlark.Int:
		if n, ok := v.Int64(); ok && n > -1<<53 && n < 1<<53 {
			w.text = strconv.AppendInt(w.text, n, 10)
		} else {
			w.bigInts = append(w.bigInts, append([]any{}, w.path...))
			w.quote(v.String())
		}
	case starlark.Float, *fraction:
		x, _ := numberOf(v)
		if math.IsNaN(x) || math.IsInf(x, 0) {
			return w.c.fail("use None or a string in its place", "data holds %s, which JSON has no number for", brief(v))
		}
		w.text = strconv.AppendFloat(w.text, x, 'g', -1, 64)
	case starlark.String:
		w.quote(string(v))
	case *starlark.Dict:
		return w.writeObject(v)
	case starlark.Iterable:
		return w.writeArray(v)
	default:
		_, game := v.(position)
		if _, value := v.(typesetter); !game && !value {
			return w.c.fail("send numbers, strings, lists and dicts", "data holds %s", describe(v))
		}
		w.quote(v.String())
	}
	return nil
}

// quote escapes every control character, since the page's escaping would replace them.
func (w *jsonWriter) quote(text string) {
	quoted, _ := json.Marshal(text) // a string always encodes
	for _, r := range string(quoted) {
		if r >= 0x7F && r <= 0x9F || r == 0xFFFE || r == 0xFFFF {
			w.text = fmt.Appendf(w.text, `\u%04x`, r)
		} else {
			w.text = utf8.AppendRune(w.text, r)
		}
	}
}

func (w *jsonWriter) writeAt(key any, v starlark.Value) error {
	w.path = append(w.path, key)
	err := w.write(v)
	w.path = w.path[:len(w.path)-1]
	return err
}

func (w *jsonWriter) writeArray(xs starlark.Iterable) error {
	w.text = append(w.text, '[')
	index := -1
	err := w.e.each(w.c, "data", xs, func(x starlark.Value) error {
		if index++; index > 0 {
			w.text = append(w.text, ',')
		}
		return w.writeAt(index, x)
	})
	w.text = append(w.text, ']')
	return err
}

func (w *jsonWriter) writeObject(dict *starlark.Dict) error {
	w.text = append(w.text, '{')
	seen := map[string]bool{}
	for key, v := range dict.Entries() {
		name, ok := starlark.AsString(key)
		if !ok {
			name = key.String()
		}
		if seen[name] {
			return w.c.fail("keys become strings in JavaScript, so make them differ as text", "data has two keys that are both written %s", shorten(name, 60))
		}
		if len(seen) > 0 {
			w.text = append(w.text, ',')
		}
		seen[name] = true
		w.quote(name)
		w.text = append(w.text, ':')
		if err := w.writeAt(name, v); err != nil {
			return err
		}
	}
	w.text = append(w.text, '}')
	return nil
}
