package board

import (
	"errors"
	"strings"

	"example.com/bouton/solver"
)

// A position of built-in games travels as the call that makes it. One with an author's game in it
// travels in this private format, which is UTF-8 text:
//
//	game   = magic, number of parts, part...
//	part   = 0, call | 1 + misère + 2 × partizan, turn, node..., 0
//	node   = 1, state, number of panels, panel..., moves, and if partizan Right's moves
//	moves  = their number, (name, index of a node)...
//	panel  = words, text | grid, number of rows, row... | stacks, number of heaps, size..., reserves
//	reserves = 0 | 1, mine, theirs
//
// The first node is the start. A number is written in base 32, lowest digit first; its last digit
// counts from '0' and the others from 'P'. A string is 0, its length and its bytes, or if it has
// come before, its index plus 1.
const (
	magic      = "graph 1\n"
	base       = 32
	lastDigit  = '0'
	otherDigit = lastDigit + base
)

// ErrTooLarge says that a game's graph passes the size given to [Pack].
var ErrTooLarge = errors.New("the game's graph is too large")

// Pack writes a position for [Open]. If an author's game is part of it, isGraph is true and the
// text holds every position of that game that play can reach, in at most maxBytes.
func Pack(p solver.Position, maxBytes int) (packed string, isGraph bool, err error) {
	parts := p.Parts()
	w := packer{strings: map[string]int{}, maxBytes: maxBytes}
	w.out.WriteString(magic)
	w.number(len(parts))
	for _, part := range parts {
		if _, defined := part.State(); !defined {
			w.number(0)
			w.string(part.String())
			continue
		}
		isGraph = true
		if err := w.graph(part, len(parts) > 1); err != nil {
			return "", false, err
		}
	}
	if !isGraph {
		return p.String(), false, nil
	}
	if w.full() {
		return "", false, ErrTooLarge
	}
	return w.out.String(), true, nil
}

type packer struct {
	out      strings.Builder
	strings  map[string]int
	maxBytes int
}

func (w *packer) full() bool { return w.out.Len() > w.maxBytes }

func (w *packer) number(n int) {
	for ; n >= base; n /= base {
		w.out.WriteByte(byte(otherDigit + n%base))
	}
	w.out.WriteByte(byte(lastDigit + n))
}

func (w *packer) string(s string) {
	if index, seen := w.strings[s]; seen {
		w.number(index + 1)
		return
	}
	w.strings[s] = len(w.strings)
	s = strings.ToValidUTF8(s, "\uFFFD")
	w.number(0)
	w.number(len(s))
	w.out.WriteString(s)
}

// A visit is a state that play can reach, and each side's moves there, if it can be that side's turn.
type visit struct {
	position solver.Position
	reached  [2]bool
	moves    [2][]edge
}

type edge struct {
	name string
	to   int
}

func (w *packer) graph(start solver.Position, inSum bool) error {
	turn, partizan := start.Turn()
	w.number(1 + either(start.Convention() == solver.Misere, 1, 0) + either(partizan, 2, 0))
	w.number(int(turn))
	visits, err := explore(start, inSum && partizan, w.maxBytes-w.out.Len())
	if err != nil {
		return err
	}
	for _, v := range visits {
		panels, err := panelsOf(v.position)
		if err != nil {
			return err
		}
		w.number(1)
		w.string(v.position.String())
		w.number(len(panels))
		for _, p := range panels {
			w.panel(p)
		}
		for _, edges := range v.moves[:either(partizan, 2, 1)] {
			w.number(len(edges))
			for _, e := range edges {
				w.string(e.name)
				w.number(e.to)
			}
		}
		if w.full() {
			return ErrTooLarge
		}
	}
	w.number(0)
	return nil
}

// explore finds every state that play can reach. In a sum, either side may come to move in any of
// them. It gives up as soon as they are sure to need more than room bytes.
func explore(start solver.Position, eitherSide bool, room int) ([]*visit, error) {
	const leastPerState, leastPerMove = 8, 2
	var visits []*visit
	var queue []solver.Position
	indexes := map[any]int{}
	reach := func(p solver.Position) int {
		state, _ := p.State()
		index, seen := indexes[state]
		if !seen {
			index, visits = len(visits), append(visits, &visit{position: p})
			indexes[state] = index
			room -= leastPerState + len(p.String())/2 // states may print alike, but seldom do
		}
		if turn, _ := p.Turn(); !visits[index].reached[turn] {
			visits[index].reached[turn] = true
			queue = append(queue, p)
		}
		return index
	}
	for reach(start); len(queue) > 0; queue = queue[1:] {
		p := queue[0]
		v := visits[reach(p)]
		turn, _ := p.Turn()
		for move, err := range p.Moves() {
			if err != nil {
				return nil, err
			}
			v.moves[turn] = append(v.moves[turn], edge{move.Name, reach(move.To)})
			if room -= leastPerMove; room < 0 {
				return nil, ErrTooLarge
			}
		}
		if eitherSide {
			reach(passed(p))
		}
	}
	return visits, nil
}

// passed returns p with the other side to move, as it is after a move in another part of a sum.
func passed(p solver.Position) solver.Position {
	counter, _ := solver.Nim([]int{1}, p.Convention())
	sum, _ := solver.Sum(counter, p) // neither call can fail
	for move := range sum.Moves() {
		return move.To.Parts()[1]
	}
	return p
}

func (w *packer) panel(p panel) {
	w.number(int(p.kind))
	switch p.kind {
	case words:
		w.string(p.text)
	case grid:
		w.number(len(p.squares))
		for _, squares := range p.squares {
			w.string(strings.Join(squares, ""))
		}
	case stacks:
		w.number(len(p.heaps))
		for _, size := range p.heaps {
			w.number(size)
		}
		w.number(either(p.reserves, 1, 0))
		if p.reserves {
			w.number(p.mine)
			w.number(p.theirs)
		}
	}
}
