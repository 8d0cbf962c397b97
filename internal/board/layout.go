package board

import (
	"slices"
	"unicode/utf8"

	"example.com/bouton/solver"
)

// A layout is what stays the same throughout a game: a slot for each panel, and room for buttons.
type layout struct {
	frames     []frame
	firstSlots []int    // of each part of the sum
	buttons    []string // the labels of the longest set that is ever on offer
}

// newLayout also returns the first scene.
func newLayout(start solver.Position) (*layout, []panel) {
	l := &layout{}
	var scene []panel
	parts := start.Parts()
	for i, part := range parts {
		first := len(l.frames)
		l.firstSlots = append(l.firstSlots, first)
		if n := nodeOf(part); n != nil {
			g := n.graph
			l.frames = append(l.frames, g.frames...)
			scene = append(scene, make([]panel, len(g.frames))...)
			for _, label := range g.buttons {
				l.buttons = append(l.buttons, label+either(len(parts) > 1, gameSuffix(i), ""))
			}
		} else {
			p := builtIn(part)
			l.frames, scene = append(l.frames, frameOf(p)), append(scene, p)
		}
		l.frames[first].summand = true
	}
	return l, l.sceneAfter(scene, start)
}

// sceneAfter returns the scene of a position that follows the one of before.
func (l *layout) sceneAfter(before []panel, p solver.Position) []panel {
	scene := make([]panel, len(before))
	for i, part := range p.Parts() {
		slot := l.firstSlots[i]
		if n := nodeOf(part); n != nil {
			copy(scene[slot:], n.panels)
		} else {
			scene[slot] = before[slot].becomes(part)
		}
	}
	return scene
}

// measure finds the room that an author's game needs, by looking at all its positions and moves.
func (g *graph) measure() {
	g.frames = make([]frame, 1)
	for _, n := range g.nodes {
		for i, p := range n.panels {
			if i == len(g.frames) {
				g.frames = append(g.frames, frame{})
			}
			g.frames[i].fit(p)
		}
	}
	for i := range g.frames {
		g.frames[i].sorted = g.keepsSorted(i, 1) || g.keepsSorted(i, -1)
	}
	longest := 0
	for _, n := range g.nodes {
		for _, steps := range n.steps {
			var labels []string
			length := 0
			for _, step := range steps {
				if !g.tapped(n, step) {
					label := either(step.Name != "", step.Name, step.To.text)
					labels, length = append(labels, label), length+utf8.RuneCountInString(label)+padding
				}
			}
			if length > longest {
				g.buttons, longest = labels, length
			}
		}
	}
}

// padding is what a button adds to its label, in characters.
const padding = 4

// tapped reports whether a move is made on the board, and notes if it makes a heap grow.
func (g *graph) tapped(from *node, step solver.Step[*node]) bool {
	_, _, _, found := from.squareOf(step.Name)
	for i := range from.panels {
		for _, heaps := range from.readings(i, step.To) {
			found = true
			g.frames[i].grows = g.frames[i].grows || slices.ContainsFunc(heaps, func(r resize) bool { return r.to() > r.from })
		}
	}
	return found
}

// keepsSorted reports whether every move leaves the heaps of the i-th panel in rising order, or
// with a sign of -1 in falling order. The start is as the author typed it, so it does not count.
func (g *graph) keepsSorted(i, sign int) bool {
	inOrder := func(n *node) bool {
		return slices.IsSortedFunc(panelAt(n.panels, i).heaps, func(a, b int) int { return sign * (a - b) })
	}
	return !slices.ContainsFunc(g.nodes[1:], func(n *node) bool { return !inOrder(n) })
}

// squareOf finds the square that a move is named after, in the first panel that has it.
func (n *node) squareOf(name string) (i, row, column int, ok bool) {
	row, column, ok = parseSquare(name)
	i = slices.IndexFunc(n.panels, func(p panel) bool { return p.square(row, column) != "" })
	return i, row, column, ok && i >= 0
}

// readings tells what the move to another node does to the heaps of the i-th panel.
func (n *node) readings(i int, to *node) [][]resize {
	before, after := n.panels[i], panelAt(to.panels, i)
	if before.kind != stacks || after.kind != stacks {
		return nil
	}
	return readings(before.heaps, after.heaps, n.graph.frames[i].sorted)
}
