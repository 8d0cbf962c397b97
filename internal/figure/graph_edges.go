package figure

import (
	"math"
	"slices"
)

// An arc is an edge as drawn, between two indexes into the vertices.
type arc struct {
	from, to int
	bow      Point // from the middle of the straight line to the middle of the curve
}

// routeEdges bends each edge that would pass under another vertex, where it would read as two edges.
func routeEdges(points []Point, neighbours [][]int) []arc {
	var arcs []arc
	for i := range points {
		for _, j := range neighbours[i] {
			if j < i {
				continue
			}
			a := arc{from: i, to: j}
			if len(points) <= stressVertices {
				a.bow = detour(points[i], points[j], points)
			}
			arcs = append(arcs, a)
		}
	}
	return arcs
}

// detour is the bow that takes the line from p to q round the points in its way.
func detour(p, q Point, points []Point) Point {
	length := distance(p, q)
	if length < 2*vertexRadius {
		return Point{}
	}
	along := Point{(q.X - p.X) / length, (q.Y - p.Y) / length}
	if along.X > 0 { // so that the edges of one row all bend downward, away from the keys
		p, along = q, Point{-along.X, -along.Y}
	}
	rise := 0.0
	for _, r := range points {
		x, y := r.X-p.X, r.Y-p.Y
		ahead, aside := float64(x*along.X)+float64(y*along.Y), float64(x*along.Y)-float64(y*along.X)
		if ahead < vertexRadius || ahead > length-vertexRadius || math.Abs(aside) > vertexRadius {
			continue
		}
		// A parabola is lower towards its ends, so it must rise more to clear a vertex there.
		t := ahead / length
		need := min(length/2, (vertexRadius+9-math.Abs(aside))/(4*t*(1-t))+length/16)
		if need > math.Abs(rise) {
			rise = math.Copysign(need, 1-aside)
		}
	}
	return Point{rise * along.Y, -rise * along.X}
}

// makeRoom moves the points, and returns a larger size, if an arc would leave the drawing.
func makeRoom(points []Point, arcs []arc, size Point) Point {
	const clearance = 6
	var low Point
	for _, a := range arcs {
		top := a.middle(points, 1)
		low = Point{min(low.X, top.X-clearance), min(low.Y, top.Y-clearance)}
		size = Point{max(size.X, top.X+clearance), max(size.Y, top.Y+clearance)}
	}
	for i, p := range points {
		points[i] = Point{p.X - low.X, p.Y - low.Y}
	}
	return Point{size.X - low.X, size.Y - low.Y}
}

// middle is the point that many bows from the middle of the straight line.
func (a arc) middle(points []Point, bows float64) Point {
	p, q := points[a.from], points[a.to]
	return Point{(p.X+q.X)/2 + bows*a.bow.X, (p.Y+q.Y)/2 + bows*a.bow.Y}
}

func hasLoop(edges [][2]int) bool {
	return slices.ContainsFunc(edges, func(e [2]int) bool { return e[0] == e[1] })
}

func drawEdges(b *Builder, points []Point, arcs []arc) {
	b.HTML(`<path class="graph-edges" fill="none" stroke="currentColor" stroke-width="1.5" d="`)
	for _, a := range arcs {
		p, q := points[a.from], points[a.to]
		b.Printf("M%s %s", px(p.X), px(p.Y))
		switch control := a.middle(points, 2); {
		case a.from == a.to:
			b.HTML("c-36-46 20-52 0 0")
		case a.bow == Point{}:
			b.Printf(" %s %s", px(q.X), px(q.Y))
		default:
			b.Printf("Q%s %s %s %s", px(control.X), px(control.Y), px(q.X), px(q.Y))
		}
	}
	b.HTML(`"/>`)
}
