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
		if state, defined := part.State(); defined {
			g := state.(*node).graph
			l.frames = append(l.frames, g.frames...)
			scene = append(scene, make([]panel, len(g.frames))...)
			for _, label := range g.buttons {
				l.buttons = append(l.buttons, label+either(len(parts) > 1, join(" (game ", i+1, ")"), ""))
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
		if state, defined := part.State(); defined {
			copy(scene[slot:], state.(*node).panels)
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
	row, column, isSquare := parseSquare(step.Name)
	found := false
	for i, p := range from.panels {
		found = found || isSquare && p.square(row, column) != ""
		if q := panelAt(step.To.panels, i); p.kind == stacks && q.kind == stacks {
			for _, r := range resizes(p.heaps, q.heaps, from.keepsSorted(i)) {
				found = true
				g.frames[i].grows = g.frames[i].grows || r.to > r.from
			}
		}
	}
	return found
}

// keepsSorted reports whether the heaps of a panel are in order here and after every move. Then
// the author presumably sorts them, and a heap's place says nothing about which heap it is.
func (n *node) keepsSorted(i int) bool {
	if n.sorted == nil {
		n.sorted = make([]bool, len(n.panels))
		for i := range n.panels {
			inOrder := func(sign int) bool {
				unsorted := func(step solver.Step[*node]) bool {
					return !slices.IsSortedFunc(panelAt(step.To.panels, i).heaps, func(a, b int) int { return sign * (a - b) })
				}
				return !unsorted(solver.Step[*node]{To: n}) &&
					!slices.ContainsFunc(n.steps[0], unsorted) && !slices.ContainsFunc(n.steps[1], unsorted)
			}
			n.sorted[i] = inOrder(1) || inOrder(-1)
		}
	}
	return n.sorted[i]
}
