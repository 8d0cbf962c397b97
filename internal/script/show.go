package script

import (
	"slices"

	"go.starlark.net/starlark"

	"example.com/bouton/internal/figure"
)

// A drawer is a value that a cell shows as a picture or a block. Every other value shows as text.
type drawer interface {
	starlark.Value
	draw(e *essay) (figure.Fragment, error)
}

// A drawing is a figure that was drawn when its function was called.
type drawing struct {
	immutable
	call     string // the function that made it
	fragment figure.Fragment
	live     bool // it needs a script, so it is not a still
}

// newStill wraps a finished still, made by the function called name.
func newStill(name string, f figure.Fragment) *drawing { return &drawing{call: name, fragment: f} }

// newFigure wraps a finished figure that the reader works, which cannot stand where a still must.
func newFigure(name string, f figure.Fragment) *drawing {
	return &drawing{call: name, fragment: f, live: true}
}

func (d *drawing) String() string                       { return "<" + d.call + " figure>" }
func (d *drawing) Type() string                         { return "figure" }
func (d *drawing) Hash() (uint32, error)                { return unhashable(d) }
func (d *drawing) draw(*essay) (figure.Fragment, error) { return d.fragment, nil }

func init() { define("$show(value)", (*essay).show) }

// show makes a value the output of the snippet that is running.
func (e *essay) show(c call) (starlark.Value, error) {
	v, out := c.args[0], &e.result.Outputs[e.snippet]
	var err error
	switch e.job.Snippets[e.snippet].Kind {
	case Cell:
		if v != starlark.None {
			out.Fragment, err = e.block(v, true, 0)
		}
	case Value:
		out.Fragment, err = e.inline(v)
		out.Text = e.text(v)
	case Formula:
		out.TeX, err = e.tex(v, 0)
		out.Text = e.text(v)
	case Eval:
		out.Text = str(v)
		return starlark.None, nil
	}
	if err == nil {
		err = e.budget().Check(len(out.Text))
	}
	if err != nil {
		*out = Output{}
	}
	return starlark.None, err
}

// still draws any value but an interactive figure, as blocks.
func (e *essay) still(v starlark.Value) (figure.Fragment, error) { return e.block(v, false, 0) }

// maxRows bounds the depth of lists of stills, which is endless in a list that holds itself.
const maxRows = 10

func (e *essay) block(v starlark.Value, allowLive bool, depth int) (figure.Fragment, error) {
	if d, ok := v.(*drawing); ok && d.live && !allowLive {
		return nil, failf("show it in a cell of its own; a still is text, a position, or a board, tree, table, chart, grid, graph or svg",
			"%s is interactive, and only a still can stand here", d.call)
	}
	if d, ok := v.(drawer); ok {
		return d.draw(e)
	}
	var b figure.Builder
	if items := listed(v); isRow(items) {
		if depth > maxRows {
			return nil, failf("check that the list does not hold itself", "lists of stills are nested more than %d deep", maxRows)
		}
		b.HTML(`<div class="stills">`)
		for _, item := range items {
			f, err := e.block(item, allowLive, depth+1)
			if err != nil {
				return nil, err
			}
			b.HTML("<div>")
			b.Append(f)
			b.HTML("</div>")
			if err := e.budget().Check(b.Size()); err != nil {
				return nil, err
			}
		}
		b.HTML("</div>")
		return b.Fragment(), nil
	}
	b.HTML(`<p class="value">`)
	b.Append(e.phrase(v))
	b.HTML("</p>")
	return b.Fragment(), e.budget().Check(b.Size())
}

// budget bounds what one figure, or one value, sends to the reader.
func (e *essay) budget() figure.Budget { return figure.Budget(e.job.Limits.FigureKB) }

// listed returns the elements of a list or a tuple, and nil for any other value.
func listed(v starlark.Value) []starlark.Value {
	switch v := v.(type) {
	case starlark.Tuple:
		return v
	case *starlark.List:
		return slices.Collect(v.Elements())
	}
	return nil
}

// isRow reports whether items are stills to be set side by side, and not data such as [1, 2].
func isRow(items []starlark.Value) bool {
	isOther := func(v starlark.Value) bool { _, text := v.(starlark.String); return !text }
	isDrawer := func(v starlark.Value) bool { _, ok := v.(drawer); return ok }
	draws := func(v starlark.Value) bool { return isDrawer(v) || slices.ContainsFunc(listed(v), isDrawer) }
	return len(items) > 0 && (!slices.ContainsFunc(items, isOther) || slices.ContainsFunc(items, draws))
}
