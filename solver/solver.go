package solver

import (
	"context"
	"slices"
)

// A Solver answers questions about positions, and remembers what it has solved, up to a few million
// positions. It is for one goroutine at a time. A defined game's functions may put questions of
// their own to the Solver that is calling them; each has the limits to itself.
type Solver struct {
	meter
	memory
	busy   bool
	nested *Solver // takes the questions that are asked while this one is busy
}

// memory is all that a Solver keeps between questions.
type memory struct {
	remembered int // positions, in the meter's measure

	machines    []machine
	machineIDs  map[machineName]int
	lastName    machineName
	lastMachine int

	verdicts table // outcomes
	runs     table // how many moves at the start of each run leave the opponent a win
	grundies table // Grundy values
	formIDs  table // canonical forms
	boards   table // canonical forms of Domineering's regions
	forms    *store

	// Scratch, kept so that a small question allocates nothing.
	root           []int
	node           node
	stack          pile[frame]
	needs          pile[ref]
	mostNeeds      int // the greatest length that needs has had, which has been charged for
	region, mirror []int
}

// maxRemembered keeps the memory of earlier questions small beside what one question may need.
const maxRemembered = 3_000_000

// New returns a Solver with those limits. It costs one small allocation.
func New(limits Limits) *Solver {
	return &Solver{meter: meter{limits: limits}}
}

// ask runs one question. A question that fails leaves tables half filled in, so they are dropped.
func ask[T any](ctx context.Context, s *Solver, question func(*Solver) T) (answer T, err error) {
	if err := ctx.Err(); err != nil {
		return answer, err
	}
	for s.busy {
		if s.nested == nil {
			s.nested = New(s.limits)
		}
		s = s.nested
	}
	if s.limits.Positions <= 0 {
		s.limits.Positions = defaultPositions
	}
	if s.limits.Moves <= 0 {
		s.limits.Moves = defaultMoves
	}
	s.limits.Positions = min(s.limits.Positions, maxPositions)
	s.meter, s.busy = meter{ctx: ctx, limits: s.limits}, true
	answered := false
	defer func() {
		s.remembered += s.held()
		if !answered || s.remembered > maxRemembered {
			s.memory = memory{}
		}
		s.ctx, s.busy = nil, false
	}()
	result := question(s)
	if s.err != nil {
		return answer, s.err
	}
	answered = true
	return result, nil
}

// Outcome returns the result of best play from p, for the player to move.
func (s *Solver) Outcome(ctx context.Context, p Position) (Outcome, error) {
	return ask(ctx, s, func(s *Solver) Outcome { return s.outcome(p) })
}

// Winning returns the moves that leave the opponent lost, in the order of [Position.Moves].
func (s *Solver) Winning(ctx context.Context, p Position) ([]Move, error) {
	return ask(ctx, s, func(s *Solver) []Move { return s.movesTo(p, Loss) })
}

// Best returns the moves that keep p's outcome, in the order of [Position.Moves]. When p is lost
// that is all of them, and when it is drawn, those that hold the draw. When it is won they are the
// winning moves; but where play can loop, only those that win soonest, so that a player who always
// picks one of them does win in the end.
func (s *Solver) Best(ctx context.Context, p Position) ([]Move, error) {
	return ask(ctx, s, func(s *Solver) []Move {
		switch s.outcome(p) {
		case Loss:
			return s.movesTo(p, Win)
		case Draw:
			return s.movesTo(p, Draw)
		}
		moves := s.movesTo(p, Loss)
		if len(moves) < 2 || !has[definedPart](p) || !s.measure(s.simplify(p)).loops() {
			return moves
		}
		length := s.measure(p).length()
		return slices.DeleteFunc(moves, func(m Move) bool { return s.measure(m.To).length() >= length })
	})
}

// movesTo returns the moves from p after which the opponent has that outcome.
func (s *Solver) movesTo(p Position, want Outcome) []Move {
	key, err := s.encode(p)
	s.fail(err)
	if s.node.key = append(s.node.key[:0], key...); !s.open() {
		return nil
	}
	words := len(key)
	var moves []Move
	for m, err := range p.Moves() {
		s.fail(err)
		if s.examine(moveCost(words)); s.err != nil {
			return nil
		}
		if s.outcome(m.To) == want {
			moves = append(moves, m)
			s.holdBytes(8 * words)
		}
	}
	return moves
}

// find returns the record of p in t, or false if the question has failed.
func (s *Solver) find(t *table, p Position) (ref, bool) {
	if s.err != nil {
		return 0, false
	}
	key, err := s.encode(p)
	if s.fail(err); err != nil {
		return 0, false
	}
	r := t.find(key, &s.meter)
	return r, s.err == nil
}
