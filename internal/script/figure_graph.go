package script

import (
	"math"
	"slices"

	"go.starlark.net/starlark"

	"example.com/bouton/internal/figure"
)

func init() { defineDrawing("graph(edges, at = None, colors = None)", newStill, (*essay).graph) }

// A graphReader numbers an author's vertices in the order in which they appear.
type graphReader struct {
	figure.Graph
	e       *essay
	c       call
	numbers starlark.Dict
}

func (e *essay) graph(c call) (figure.Fragment, error) {
	var edges, at, colors starlark.Value
	if err := c.unpack("edges", &edges, "at??", &at, "colors??", &colors); err != nil {
		return nil, err
	}
	r := &graphReader{e: e, c: c}
	if err := r.readEdges(edges); err != nil {
		return nil, err
	}
	if err := r.eachVertex("colors", colors, r.readColor); err != nil {
		return nil, err
	}
	if err := r.readPlaces(at); err != nil {
		return nil, err
	}
	if len(r.Vertices) == 0 {
		return nil, c.fail("give it an edge, or name lone vertices in at or colors", "edges is empty, so there is nothing to draw")
	}
	return r.Draw(e.budget())
}

func (r *graphReader) number(v starlark.Value) (int, error) {
	known, found, err := r.numbers.Get(v)
	if err != nil {
		return 0, r.c.fail("use a number, a string or a tuple", "%s cannot be a vertex", describe(v))
	}
	if found {
		return starlark.AsInt32(known)
	}
	r.Vertices = append(r.Vertices, figure.Vertex{Name: shorten(labelOf(v, 6), 60)})
	return len(r.Vertices) - 1, r.numbers.SetKey(v, starlark.MakeInt(len(r.Vertices)-1))
}

func (r *graphReader) join(ends ...starlark.Value) (err error) {
	var edge [2]int
	for i := range edge {
		if edge[i], err = r.number(ends[i]); err != nil {
			return err
		}
	}
	r.Edges = append(r.Edges, edge)
	return r.e.budget().Check(12 * len(r.Edges))
}

// readEdges takes pairs, or a dict from each vertex to its neighbours.
func (r *graphReader) readEdges(edges starlark.Value) error {
	if _, ok := edges.(*starlark.Dict); ok {
		return r.eachVertex("edges", edges, func(v starlark.Value, _ int, neighbours starlark.Value) error {
			return r.e.each(r.c, "the neighbours of "+brief(v), neighbours, func(w starlark.Value) error { return r.join(v, w) })
		})
	}
	return r.e.each(r.c, "edges", edges, func(edge starlark.Value) error {
		ends := listed(edge)
		if set, ok := edge.(*starlark.Set); ok {
			ends = slices.Collect(set.Elements())
		}
		if len(ends) != 2 {
			return r.c.fail(`write each edge as a pair, such as ("a", "b")`, "%s is not an edge", describe(edge))
		}
		return r.join(ends...)
	})
}

// eachVertex visits a dict whose keys are vertices, or a list whose indexes are.
func (r *graphReader) eachVertex(name string, given starlark.Value, visit func(v starlark.Value, number int, value starlark.Value) error) error {
	var pairs []starlark.Tuple
	switch given := given.(type) {
	case nil:
	case *starlark.Dict:
		pairs = given.Items()
	case *starlark.List, starlark.Tuple:
		if slices.ContainsFunc(r.numbers.Keys(), func(v starlark.Value) bool { return v.Type() != "int" }) {
			return r.c.fail("give a dict from each vertex to its value", "%s is a list, but the vertices are not its indexes", name)
		}
		for i, value := range listed(given) {
			pairs = append(pairs, starlark.Tuple{starlark.MakeInt(i), value})
		}
	default:
		return r.c.fail("give a dict from each vertex to its value", "%s is %s", name, describe(given))
	}
	for _, pair := range pairs {
		number, err := r.number(pair[0])
		if err != nil {
			return err
		}
		if err := visit(pair[0], number, pair[1]); err != nil {
			return err
		}
	}
	return nil
}

func (r *graphReader) readColor(_ starlark.Value, number int, color starlark.Value) (err error) {
	r.Vertices[number].Color, err = datumOf(r.c, "colors", color, 6)
	return err
}

func (r *graphReader) readPlaces(at starlark.Value) error {
	if r.Placed = at != nil; !r.Placed {
		return nil
	}
	placed := map[int]bool{}
	err := r.eachVertex("at", at, func(v starlark.Value, number int, place starlark.Value) error {
		var xy []float64
		for _, coordinate := range listed(place) {
			if x, ok := numberOf(coordinate); ok && math.Abs(x) <= largestQuantity {
				xy = append(xy, x)
			}
		}
		if len(xy) != 2 || starlark.Len(place) != 2 {
			return r.c.fail("give two finite numbers, (x, y)", "at puts the vertex %s at %s", brief(v), brief(place))
		}
		r.Vertices[number].At, placed[number] = figure.Point{X: xy[0], Y: xy[1]}, true
		return nil
	})
	if err != nil {
		return err
	}
	for number, v := range r.numbers.Keys() {
		if !placed[number] {
			return r.c.fail("place every vertex, or leave at out for a layout of Bouton's own", "at has no place for the vertex %s", brief(v))
		}
	}
	return nil
}
