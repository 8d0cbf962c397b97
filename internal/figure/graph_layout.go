package figure

import (
	"math"
	"math/rand/v2"
	"slices"
)

// Products in this file are wrapped in float64, which forbids fused multiply-adds:
// they would give the iteration another course on another processor.

// stressVertices is the most for which a layout may take quadratic time.
const stressVertices = 300

// layOut places the vertices of a graph, the same way every time.
func layOut(neighbours [][]int) []Point {
	n, ends := len(neighbours), 0
	for _, around := range neighbours {
		ends += len(around)
	}
	switch {
	case n > stressVertices:
		return inRows(neighbours)
	case n == 1 || ends == 0 || n > 2 && 10*ends >= 7*n*(n-1): // distances say little
		return onCircle(n)
	}
	hops := make([][]float64, n)
	for i := range hops {
		hops[i] = hopsFrom(neighbours, i)
	}
	apart := 1.0 // between components
	for _, row := range hops {
		apart = max(apart, slices.Max(row))
	}
	for _, row := range hops {
		for j := range row {
			if row[j] < 0 {
				row[j] = apart/2 + 1
			}
		}
	}

	random := rand.New(rand.NewPCG(1, 2))
	// Relaxing never quite straightens a path, so a straight line is the layout to beat.
	best := inLine(hops)
	leastStress := relax(best, hops)
	for try := range min(12, 1+3000/(n*n)) {
		points := guess(hops, try == 0, random)
		if stress := relax(points, hops); stress < leastStress-1e-6 {
			best, leastStress = points, stress
		}
	}
	level(best)
	return best
}

func onCircle(n int) []Point {
	points := make([]Point, n)
	for i := range points {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(n))
		points[i] = Point{sin, -cos}
	}
	return points
}

// inLine places each vertex by its distance from an outermost one.
func inLine(hops [][]float64) []Point {
	end := slices.Index(hops[0], slices.Max(hops[0]))
	points := make([]Point, len(hops))
	for i := range points {
		points[i].X = hops[end][i] + float64(i)/1e6 // no two in one place
	}
	return points
}

// inRows fills a square, winding to and fro, in the order of a breadth-first search.
func inRows(neighbours [][]int) []Point {
	points, seen := make([]Point, len(neighbours)), make([]bool, len(neighbours))
	side, placed := int(math.Ceil(math.Sqrt(float64(len(points))))), 0
	for root := range neighbours {
		for queue := []int{root}; len(queue) > 0; queue = queue[1:] {
			v := queue[0]
			if seen[v] {
				continue
			}
			row, column := placed/side, placed%side
			if row%2 == 1 {
				column = side - 1 - column
			}
			seen[v], points[v] = true, Point{float64(column), float64(row)}
			placed++
			queue = append(queue, neighbours[v]...)
		}
	}
	return points
}

// hopsFrom gives each vertex's distance from root, or -1.
func hopsFrom(neighbours [][]int, root int) []float64 {
	hops := slices.Repeat([]float64{-1}, len(neighbours))
	hops[root] = 0
	for queue := []int{root}; len(queue) > 0; queue = queue[1:] {
		for _, next := range neighbours[queue[0]] {
			if hops[next] < 0 {
				hops[next] = hops[queue[0]] + 1
				queue = append(queue, next)
			}
		}
	}
	return hops
}

// guess gives a layout to start from. An informed one measures from far-flung vertices,
// which unfolds a large graph that a random start would leave twisted.
func guess(hops [][]float64, informed bool, random *rand.Rand) []Point {
	farthest := func(from ...int) int {
		nearest := slices.Clone(hops[from[0]])
		for _, v := range from {
			for i, d := range hops[v] {
				nearest[i] = min(nearest[i], d) + 1e-3*d // among equals, the farthest from them all
			}
		}
		return slices.Index(nearest, slices.Max(nearest))
	}
	west := farthest(0)
	east := farthest(west)
	north := farthest(west, east)
	south := farthest(west, east, north)
	points := make([]Point, len(hops))
	for i := range points {
		points[i] = Point{random.Float64(), random.Float64()}
		if informed {
			points[i].X += hops[west][i] - hops[east][i]
			points[i].Y += hops[north][i] - hops[south][i]
		}
	}
	return points
}

// relax moves points until their distances match hops as well as they can (stress majorization,
// after Gansner, Koren and North), and returns the mismatch that is left.
func relax(points []Point, hops [][]float64) (stress float64) {
	for range min(600, 12_000_000/(len(points)*len(points))) {
		stress = 0
		for i, p := range points {
			var sum Point
			total := 0.0
			for j, q := range points {
				if j == i {
					continue
				}
				want, have := hops[i][j], max(distance(p, q), 1e-9)
				weight := 1 / (want * want)
				sum.X += float64(weight * (q.X + want*(p.X-q.X)/have))
				sum.Y += float64(weight * (q.Y + want*(p.Y-q.Y)/have))
				total += weight
				stress += float64(weight * (have - want) * (have - want))
			}
			points[i] = Point{sum.X / total, sum.Y / total}
		}
	}
	return stress
}

func distance(p, q Point) float64 {
	dx, dy := p.X-q.X, p.Y-q.Y
	return math.Sqrt(float64(dx*dx) + float64(dy*dy))
}

// level turns a layout to where it is least tall, with the first vertex to the left and above the last.
func level(points []Point) {
	turned := func(p Point, degrees int) Point {
		sin, cos := math.Sincos(float64(degrees) * math.Pi / 180)
		return Point{float64(p.X*cos) - float64(p.Y*sin), float64(p.X*sin) + float64(p.Y*cos)}
	}
	best, leastHeight := 0, math.Inf(1)
	for degrees := range 180 {
		top, bottom := math.Inf(1), math.Inf(-1)
		for _, p := range points {
			y := turned(p, degrees).Y
			top, bottom = min(top, y), max(bottom, y)
		}
		if bottom-top < leastHeight-1e-6 {
			best, leastHeight = degrees, bottom-top
		}
	}
	first, last := turned(points[0], best), turned(points[len(points)-1], best)
	for i, p := range points {
		p = turned(p, best)
		points[i] = Point{p.X * math.Copysign(1, last.X-first.X), p.Y * math.Copysign(1, last.Y-first.Y)}
	}
}
