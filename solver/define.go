package solver

import (
	"errors"
	"hash/maphash"
	"strconv"
)

// A Step is one move of a defined game.
type Step[S comparable] struct {
	Name string // optional
	To   S      // the state after the move
}

// Rules describe a game by its moves. The functions must give the same answer each time they are
// asked about a state. An error from one of them ends the question, and is returned as it is.
// If S is an interface type, the states must be usable as the keys of a map.
type Rules[S comparable] struct {
	Moves      func(S) ([]Step[S], error) // the moves of either player, or Left's if Right is set
	Right      func(S) ([]Step[S], error) // Right's moves; nil in an impartial game
	Convention Convention
	Format     func(S) string // optional: a state as text, for Position.String and for errors
}

// A Game is a game defined by its Rules. Play in it may loop.
type Game[S comparable] struct{ rules Rules[S] }

// Define returns the game with those rules. Positions of different Games are never Equal.
func Define[S comparable](rules Rules[S]) *Game[S] {
	if rules.Moves == nil {
		rules.Moves = func(S) ([]Step[S], error) { return nil, errors.New("the game's rules have no Moves") }
	}
	if rules.Convention != Misere {
		rules.Convention = Normal
	}
	return &Game[S]{rules}
}

// At returns the position of g with that state. An impartial game ignores the turn.
func (g *Game[S]) At(state S, turn Player) Position {
	if !g.partizan() || turn != Right {
		turn = Left
	}
	return lone(&statePart[S]{g, state, turn}, g.rules.Convention)
}

func (g *Game[S]) partizan() bool { return g.rules.Right != nil }

func (g *Game[S]) steps(state S, turn Player) ([]Step[S], error) {
	if turn == Right {
		return g.rules.Right(state)
	}
	return g.rules.Moves(state)
}

// State returns the state of p, if it is a position of a defined game and no sum.
func (p Position) State() (any, bool) {
	q, ok := only[definedPart](p)
	if !ok {
		return nil, false
	}
	return q.anyState(), true
}

// A definedPart is a statePart of any type.
type definedPart interface {
	part
	anyState() any
}

type statePart[S comparable] struct {
	game  *Game[S]
	state S
	turn  Player
}

func (p *statePart[S]) anyState() any { return p.state }

func (p *statePart[S]) format(Convention) string {
	if p.game.rules.Format != nil {
		return p.game.rules.Format(p.state)
	}
	switch state := any(p.state).(type) {
	case string:
		return state
	case int:
		return strconv.Itoa(state)
	case interface{ String() string }:
		return state.String()
	}
	return "a position of a defined game"
}

func (p *statePart[S]) equal(other part) bool {
	q, ok := other.(*statePart[S])
	return ok && *p == *q
}

func (p *statePart[S]) mover() (Player, bool) { return p.turn, p.game.partizan() }

func (p *statePart[S]) passed() part { return p.after(p.state) }

func (p *statePart[S]) after(state S) part {
	if p.game.partizan() {
		return &statePart[S]{p.game, state, p.turn.other()}
	}
	return &statePart[S]{p.game, state, Left}
}

func (p *statePart[S]) moves(yield func(part, int, string) bool) error {
	steps, err := p.game.steps(p.state, p.turn)
	if err != nil {
		return err
	}
	for _, step := range steps {
		if !yield(p.after(step.To), -1, step.Name) {
			break
		}
	}
	return nil
}

func (p *statePart[S]) encode(s *Solver, w []int) ([]int, int, error) {
	id := s.machineFor(machineName{game: p.game}, func() machine {
		m := &stateMachine[S]{game: p.game, meter: &s.meter}
		if p.game.partizan() {
			m.turnBits = 1
		}
		m.edges.push(0) // so that no list starts at 0
		return m
	})
	m := s.machines[id].(*stateMachine[S])
	return append(w, m.number(p.state)<<m.turnBits|int(p.turn)), id, s.err
}

// A stateMachine plays a defined game in the search. It numbers the states as they turn up, and
// asks for each one's moves once. Its one word is the state's number and, below it, the turn.
type stateMachine[S comparable] struct {
	game     *Game[S]
	meter    *meter
	turnBits int // 1 in a partizan game, else 0
	states   pile[S]
	slots    []uint32     // a hash table of the states' numbers plus 1; a quarter the size of a map
	lists    pile[uint32] // for each word, where its moves start in edges, or 0 if not yet asked
	edges    pile[uint32] // lists of moves: a length, and that many states' numbers
}

// The seed differs between runs, which no answer can tell: nothing is visited in hash order.
var hashSeed = maphash.MakeSeed()

func (m *stateMachine[S]) number(state S) int {
	if m.states.len() >= len(m.slots)/4*3 {
		m.slots = make([]uint32, max(16, 2*len(m.slots)))
		for n := range m.states.len() {
			slot, tag := m.slot(*m.states.at(n))
			*slot = tag + uint32(n+1)
		}
	}
	slot, tag := m.slot(state)
	if *slot == 0 {
		m.states.push(state)
		for range 1 << m.turnBits {
			m.lists.push(0)
		}
		*slot = tag + uint32(m.states.len())
		m.meter.holdState()
	}
	return int(*slot - tag - 1)
}

// slot returns the slot that holds state's number, or else the empty one where it belongs. The bits
// that no number needs hold a tag from the hash, so that other states are seldom fetched to compare.
func (m *stateMachine[S]) slot(state S) (slot *uint32, tag uint32) {
	hash, mask := maphash.Comparable(hashSeed, state), uint32(len(m.slots)-1)
	tag = uint32(hash>>32) &^ mask
	for i := uint32(hash); ; i++ {
		slot = &m.slots[i&mask]
		if *slot == 0 || *slot&^mask == tag && *m.states.at(int(*slot&mask - 1)) == state {
			return slot, tag
		}
	}
}

func (m *stateMachine[S]) count(w []int) (int, error) {
	if start := *m.lists.at(w[0]); start != 0 {
		return int(*m.edges.at(int(start))), nil
	}
	// The game's function may be slow, so the context is consulted before every call.
	if err := m.meter.ctx.Err(); err != nil {
		return 0, err
	}
	steps, err := m.game.steps(*m.states.at(w[0] >> m.turnBits), Player(w[0]&m.turnBits))
	if err != nil {
		return 0, err
	}
	*m.lists.at(w[0]) = uint32(m.edges.len())
	m.edges.push(uint32(len(steps)))
	m.meter.holdBytes(4 * len(steps))
	for _, step := range steps {
		if m.meter.err != nil {
			break
		}
		m.edges.push(uint32(m.number(step.To)))
	}
	return len(steps), m.meter.err
}

func (m *stateMachine[S]) move(out, w []int, i int) []int {
	to := *m.edges.at(int(*m.lists.at(w[0])) + 1 + i)
	return append(out, int(to)<<m.turnBits|w[0]&m.turnBits)
}

func (m *stateMachine[S]) pass(w []int) { w[0] ^= m.turnBits }
