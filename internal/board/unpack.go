package board

import (
	"errors"
	"strings"

	"example.com/bouton/solver"
)

// A graph is an author's game without the author's code.
type graph struct {
	nodes   []*node
	frames  []frame  // one for each panel that a node may show
	buttons []string // see layout
}

// A node is one state of a graph.
type node struct {
	graph  *graph
	text   string // as str gives it
	panels []panel
	steps  [2][]solver.Step[*node] // Left's and Right's; an impartial game has only the first
}

// nodeOf returns nil if a part of a position is not of a graph.
func nodeOf(part solver.Position) *node {
	state, _ := part.State()
	n, _ := state.(*node)
	return n
}

var errDamaged = errors.New("the game's data is damaged")

// unpack is the inverse of [Pack].
func unpack(packed string) (solver.Position, error) {
	rest, isGraph := strings.CutPrefix(packed, magic)
	if !isGraph {
		p, err := solver.Parse(packed)
		if err != nil { // say, a host's page for a missing file
			return p, errDamaged
		}
		return p, nil
	}
	r := unpacker{rest: rest}
	var parts []solver.Position
	for range r.count() {
		if part := r.part(); !r.damaged {
			parts = append(parts, part)
		}
	}
	sum, err := solver.Sum(parts...)
	if err != nil || r.damaged || r.rest != "" {
		return solver.Position{}, errDamaged
	}
	return sum, nil
}

// An unpacker reads zeros once it has met damage, so that its callers need to look only once.
type unpacker struct {
	rest    string
	strings []string
	damaged bool
}

func (r *unpacker) fail() { r.rest, r.damaged = "", true }

func (r *unpacker) number() int {
	const maxDigits = 12 // fewer than could overflow
	n, weight := 0, 1
	for i := range min(len(r.rest), maxDigits) {
		digit := int(r.rest[i]) - lastDigit
		if digit < 0 || digit >= 2*base {
			break
		}
		n, weight = n+digit%base*weight, weight*base
		if digit < base {
			r.rest = r.rest[i+1:]
			return n
		}
	}
	r.fail()
	return 0
}

// count reads how many things follow, each of at least one byte.
func (r *unpacker) count() int {
	if n := r.number(); n <= len(r.rest) {
		return n
	}
	r.fail()
	return 0
}

func (r *unpacker) string() string {
	index := r.number()
	if index > len(r.strings) {
		r.fail()
		return ""
	}
	if index > 0 {
		return r.strings[index-1]
	}
	length := r.count()
	s := r.rest[:length]
	r.rest, r.strings = r.rest[length:], append(r.strings, s)
	return s
}

func (r *unpacker) part() solver.Position {
	flags := r.number() - 1
	if flags < 0 {
		p, err := solver.Parse(r.string())
		if err != nil {
			r.fail()
		}
		return p
	}
	rules := solver.Rules[*node]{
		Moves:      func(n *node) ([]solver.Step[*node], error) { return n.steps[solver.Left], nil },
		Convention: either(flags&1 != 0, solver.Misere, solver.Normal),
		Format:     func(n *node) string { return n.text },
	}
	partizan := flags&2 != 0
	if partizan {
		rules.Right = func(n *node) ([]solver.Step[*node], error) { return n.steps[solver.Right], nil }
	}
	turn := solver.Player(r.number())
	g := r.graph(either(partizan, 2, 1))
	if r.damaged {
		return solver.Position{}
	}
	g.measure()
	return solver.Define(rules).At(g.nodes[0], turn)
}

func (r *unpacker) graph(sides int) *graph {
	g := &graph{}
	var targets []int // of all steps, in order; a node may lead to a later one
	for r.number() != 0 {
		n := &node{graph: g, text: r.string()}
		for i := r.count(); i > 0 && !r.damaged; i-- {
			n.panels = append(n.panels, r.panel())
		}
		for side := range sides {
			n.steps[side] = make([]solver.Step[*node], r.count())
			for i := range n.steps[side] {
				n.steps[side][i].Name = r.string()
				targets = append(targets, r.number())
			}
		}
		g.nodes = append(g.nodes, n)
	}
	if tallest(targets) >= len(g.nodes) { // or there is no node at all
		r.fail()
		return nil
	}
	for _, n := range g.nodes {
		for _, steps := range n.steps {
			for i := range steps {
				steps[i].To, targets = g.nodes[targets[0]], targets[1:]
			}
		}
	}
	return g
}

func (r *unpacker) panel() panel {
	switch r.number() {
	case int(words):
		return panel{kind: words, text: r.string()}
	case int(grid):
		rows := make([]string, r.count())
		for i := range rows {
			rows[i] = r.string()
		}
		return gridOf(rows)
	case int(stacks):
		p := panel{kind: stacks, heaps: make([]int, r.count())}
		for i := range p.heaps {
			p.heaps[i] = r.number()
		}
		if p.reserves = r.number() != 0; p.reserves {
			p.mine, p.theirs = r.number(), r.number()
		}
		return p
	}
	r.fail()
	return panel{}
}
