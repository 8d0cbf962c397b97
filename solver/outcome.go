package solver

import "math"

// A verdict is an entry of the table of outcomes. Its two lowest bits are the outcome plus 1, or 0
// while that is unknown, when the other bits are the search's to use. Retrograde analysis adds a
// bit that says whether play can loop, and above that the length of best play plus 1.
type verdict uint32

const (
	onStack      verdict = 1 << 2 // the depth-first search is inside this position
	onStackDrawn verdict = 2 << 2 // and has found a move to a draw

	loopBit     verdict = 1 << 2
	lengthShift         = 3
)

func verdictOf(o Outcome) verdict { return verdict(o + 1) }

func (v verdict) known() bool      { return v&3 != 0 }
func (v verdict) outcome() Outcome { return Outcome(v&3) - 1 }
func (v verdict) measured() bool   { return v.known() && v>>lengthShift != 0 }
func (v verdict) loops() bool      { return v&loopBit != 0 }
func (v verdict) length() int      { return int(v>>lengthShift) - 1 }

func (s *Solver) verdict(r ref) verdict { return verdict(s.verdicts.entry(r)) }

func (s *Solver) setVerdict(r ref, v verdict) { s.verdicts.setEntry(r, uint32(v)) }

// stuck is the outcome of a player who has no move in the position with that key.
func stuck(key []int) Outcome {
	if Convention(key[0]) == Misere {
		return Win
	}
	return Loss
}

// A frame is a position that a depth-first search is inside, and how far it has got there.
type frame struct {
	position ref
	next     uint32
}

// outcome decides p. Like all the search's methods, it returns nonsense once s.err is set.
func (s *Solver) outcome(p Position) Outcome {
	root, ok := s.find(&s.verdicts, s.simplify(p))
	if !ok {
		return Loss
	}
	if !s.verdict(root).known() {
		s.expect(leastMoves(p))
		if s.descend(root); s.err == nil && !s.verdict(root).known() {
			s.retrograde(root)
		}
	}
	return s.verdict(root).outcome()
}

// descend decides root depth first, leaving each position at its first winning move. If it comes
// upon a loop it gives up, and root stays unknown.
func (s *Solver) descend(root ref) {
	s.stack.truncate(0)
	s.enter(root)
search:
	for s.stack.len() > 0 {
		f := s.stack.top()
		if !s.load(&s.verdicts, f.position) {
			return
		}
		result := Loss
		if s.node.moves == 0 {
			result = stuck(s.node.key)
		}
		for ; int(f.next) < s.node.moves && result != Win; f.next++ {
			option := s.option(&s.verdicts, int(f.next))
			switch v := s.verdict(option); {
			case s.err != nil:
				return
			case v == 0:
				s.enter(option)
				continue search
			case !v.known():
				for i := range s.stack.len() {
					s.setVerdict(s.stack.at(i).position, 0)
				}
				return
			case v.outcome() == Loss:
				result = Win
			case v.outcome() == Draw:
				s.setVerdict(f.position, onStackDrawn)
			}
		}
		if result == Loss && s.verdict(f.position) == onStackDrawn {
			result = Draw
		}
		s.leave(result)
	}
}

func (s *Solver) enter(r ref) {
	s.setVerdict(r, onStack)
	s.stack.push(frame{position: r})
}

// leave records the outcome of the innermost position, and tells the position that led to it.
func (s *Solver) leave(result Outcome) {
	for {
		s.setVerdict(s.stack.top().position, verdictOf(result))
		if s.stack.truncate(s.stack.len() - 1); s.stack.len() == 0 {
			return
		}
		if result != Loss {
			break
		}
		result = Win
	}
	parent := s.stack.top()
	parent.next++
	if result == Draw {
		s.setVerdict(parent.position, onStackDrawn)
	}
}

// leastMoves is a lower bound on the moves that descend examines in p, so that a hopeless question
// is refused at once and not after half a billion moves. It never decides an outcome.
//
// In Nim the search empties the smaller heaps first, and so has to solve the two largest alone. If
// the lesser of those is m, that takes it through all pairs of heaps below m, at m³/3 moves in all.
func leastMoves(p Position) int {
	q, ok := only[*heapPart](p)
	if !ok || q.rule.kind > pokerKind {
		return 0
	}
	largest, second := 0, 0
	for _, size := range q.heaps {
		largest, second = max(largest, size), max(second, min(largest, size))
	}
	m := float64(max(0, second-2))
	return int(min(m*m*m/4, math.MaxInt/2))
}
