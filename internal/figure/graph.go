package figure

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// A Graph is a drawing of vertices joined by undirected edges.
type Graph struct {
	Vertices []Vertex
	Edges    [][2]int // indexes into Vertices
	Placed   bool     // every vertex has its At
}

// A Vertex is one vertex of a graph.
type Vertex struct {
	Name  string
	At    Point // in any unit, with y upward
	Color Datum
}

// A Point is a place in a drawing.
type Point struct{ X, Y float64 }

const (
	vertexRadius   = 15
	spokenVertices = 60 // a larger graph is summed up in the text alternative
)

// colorWords are the tones of the colours that an author may call by name.
var colorWords = map[string]tone{
	"blue": 0, "red": 1, "green": 2, "gold": 3, "yellow": 3, "violet": 4, "purple": 4, "teal": 5,
}

// A colouring gives each colour of a graph a tone, and a key short enough to write beside a vertex.
type colouring struct {
	names []string
	tones map[string]tone
	keys  map[string]string
}

func newColouring(vertices []Vertex) colouring {
	var colors []Datum
	for _, v := range vertices {
		if v.Color.Type != Missing {
			colors = append(colors, v.Color)
		}
	}
	slices.SortFunc(colors, func(a, b Datum) int {
		return cmp.Or(cmp.Compare(a.Number, b.Number), strings.Compare(a.Text, b.Text))
	})
	colors = slices.Compact(colors)
	short := widestText(colors) <= textWidth("00")
	// A number keeps its tone whatever others appear, as from one frame of explore to the next.
	numbered := short && allOfType(colors, Quantity) && allWhole(colors) && (len(colors) == 0 || colors[0].Number >= 0)
	worded := !slices.ContainsFunc(colors, func(d Datum) bool { _, ok := colorWords[d.Text]; return !ok })

	c := colouring{tones: map[string]tone{}, keys: map[string]string{}}
	for i, color := range colors {
		c.tones[color.Text], c.keys[color.Text] = tone(i), color.Text
		if numbered {
			c.tones[color.Text] = tone(color.Number)
		} else if worded {
			c.tones[color.Text] = colorWords[color.Text]
		}
		if !short {
			c.keys[color.Text] = strconv.Itoa(i + 1)
			c.names = append(c.names, color.Text)
		}
	}
	return c
}

func (c colouring) drawKey(b *Builder, name string, x, y float64) {
	b.Printf(`<g class="graph-key %s"><circle cx="%s" cy="%s" r="8.5" fill="Canvas" stroke="currentColor"/>`,
		c.tones[name].class(), px(x), px(y))
	b.Printf(`<text x="%s" y="%s" font-size="11" text-anchor="middle">%s</text></g>`, px(x), px(y+4), c.keys[name])
}

// Draw draws a graph that has at least one vertex.
func (g Graph) Draw(budget Budget) (Fragment, error) {
	if err := budget.Check(100*len(g.Vertices) + 12*len(g.Edges)); err != nil {
		return nil, err
	}
	neighbours := make([][]int, len(g.Vertices))
	for _, e := range g.Edges {
		neighbours[e[0]] = append(neighbours[e[0]], e[1])
		neighbours[e[1]] = append(neighbours[e[1]], e[0])
	}
	points, reach := make([]Point, len(g.Vertices)), float64(vertexRadius)
	for i, v := range g.Vertices {
		slices.Sort(neighbours[i])
		neighbours[i] = slices.Compact(neighbours[i])
		points[i] = Point{v.At.X, -v.At.Y}
		reach = max(reach, halfWidth(v.Name))
	}
	if !g.Placed {
		points = layOut(neighbours)
	}
	margin := Point{reach + 10, vertexRadius + 10}
	if hasLoop(g.Edges) {
		margin.Y += 16
	}
	size := fit(points, 2*reach+14, margin)
	arcs := routeEdges(points, neighbours)
	size = makeRoom(points, arcs, size)

	var b Builder
	colours := newColouring(g.Vertices)
	b.HTML(`<div data-figure="graph">`)
	canvas(&b, size.X, size.Y, size.X*leastZoom, g.describe(neighbours), func() {
		drawEdges(&b, points, arcs)
		for i, v := range g.Vertices {
			drawVertex(&b, v, points[i], colours)
		}
	})
	if len(colours.names) > 0 {
		legend(&b, plainNames(colours.names), func(i int) { colours.drawKey(&b, colours.names[i], 0, 0) })
	}
	b.HTML(`</div>`)
	return budget.finish(&b)
}

func halfWidth(name string) float64 { return max(vertexRadius, textWidth(name)/2+6) }

func drawVertex(b *Builder, v Vertex, at Point, colours colouring) {
	half, class := halfWidth(v.Name), Markup("")
	if v.Color.Type != Missing {
		class = " " + colours.tones[v.Color.Text].class()
	}
	b.Printf(`<rect class="graph-vertex%s" x="%s" y="%s" width="%s" height="%d" rx="%d" fill="Canvas" stroke="currentColor"/>`,
		class, px(at.X-half), px(at.Y-vertexRadius), px(2*half), 2*vertexRadius, vertexRadius)
	b.Printf(`<text x="%s" y="%s">%s</text>`, px(at.X), px(at.Y+4.5), v.Name)
	if v.Color.Type != Missing {
		colours.drawKey(b, v.Color.Text, at.X+half-2, at.Y-vertexRadius+2)
	}
}

// fit scales and moves points into a drawing, and returns its size. It aims at the width
// of a phone, and grows as far as it may to keep the points gap apart.
func fit(points []Point, gap float64, margin Point) Point {
	low, high := points[0], points[0]
	for _, p := range points {
		low, high = Point{min(low.X, p.X), min(low.Y, p.Y)}, Point{max(high.X, p.X), max(high.Y, p.Y)}
	}
	extent := max(high.X-low.X, high.Y-low.Y, 1e-300)
	for i, p := range points {
		points[i] = Point{(p.X - low.X) / extent, (p.Y - low.Y) / extent}
	}
	side := 2 * gap * math.Sqrt(float64(len(points)))
	if len(points) <= stressVertices {
		nearest := 1.0
		for i, p := range points {
			for _, q := range points[:i] {
				nearest = min(nearest, distance(p, q))
			}
		}
		pleasant := min(2.2*gap/nearest, phoneWidth/leastZoom-2*margin.X)
		// Points that nearly meet must not blow the drawing up.
		side = min(max(pleasant, gap/nearest), max(columnWidth, 1.2*gap*float64(len(points))))
	}
	for i, p := range points {
		points[i] = Point{margin.X + p.X*side, margin.Y + p.Y*side}
	}
	return Point{(high.X-low.X)/extent*side + 2*margin.X, (high.Y-low.Y)/extent*side + 2*margin.Y}
}

// describe is the graph's text alternative.
func (g Graph) describe(neighbours [][]int) string {
	var text strings.Builder
	edges := 0
	for i, v := range g.Vertices {
		var names []string
		for _, j := range neighbours[i] {
			if j >= i {
				edges++
			}
			names = append(names, g.Vertices[j].Name)
		}
		if i >= spokenVertices {
			continue
		}
		text.WriteString(" " + v.Name)
		if v.Color.Type != Missing {
			fmt.Fprintf(&text, ", coloured %s,", v.Color.Text)
		}
		fmt.Fprintf(&text, " is joined to %s.", cmp.Or(strings.Join(names, ", "), "nothing"))
	}
	if more := len(g.Vertices) - spokenVertices; more > 0 {
		fmt.Fprintf(&text, " And %d more.", more)
	}
	return fmt.Sprintf("Graph of %s and %s.%s",
		counted(len(g.Vertices), "vertex", "vertices"), counted(edges, "edge", "edges"), text.String())
}
