package solver

import (
	"slices"
	"sync"
)

// PokerNimWins reports whether the player to move wins Poker Nim in normal play, where mine is the
// mover's reserve and counters may be added to any heap. It is a plain memoised search over every
// take and every addition, and knows no nim-sum. It has no limits, and counts a negative number as 0.
// For positions that may be large or wrong, use [PokerNim] and a [Solver].
func PokerNimWins(heaps []int, mine, theirs int) bool {
	search := plainSearches.Get().(*PlainSearch)
	defer plainSearches.Put(search)
	return search.Wins(heaps, mine, theirs)
}

// plainSearches lets a run of calls share their work, until the garbage collector wants the memory.
var plainSearches = sync.Pool{New: func() any { return new(PlainSearch) }}

// A PlainSearch is the search behind [PokerNimWins]. It shares no rule and no table with [Solver],
// so each can check the other.
//
// Its verdicts alone cannot show that it is right: reserves never change who wins, so a search that
// forgot them would pass. Hence it lets its moves be counted and its rules be changed.
// The zero value is ready to use, by one goroutine at a time.
type PlainSearch struct {
	// MayTake, if set before the first call, says whether the mover may take from heaps[i].
	// The heaps are in ascending order, and must not be changed or kept.
	MayTake func(heaps []int, i int) bool

	memo map[string]bool
	key  []byte
}

// A plainPosition has its heaps in ascending order.
type plainPosition struct {
	heaps        []int
	mine, theirs int
}

// A plainMove takes from a heap or adds to it. Its zero value is the first move to try: all takes
// come before any addition, since a winning take spares the search of ever larger heaps.
type plainMove struct {
	adds       bool
	heap, size int // the heap's index, and what it becomes
}

func (m plainMove) next() plainMove { return plainMove{m.adds, m.heap, m.size + 1} }

func newPlainPosition(heaps []int, mine, theirs int) plainPosition {
	p := plainPosition{make([]int, len(heaps)), max(mine, 0), max(theirs, 0)}
	for i, size := range heaps {
		p.heaps[i] = max(size, 0)
	}
	slices.Sort(p.heaps)
	return p
}

// legal returns the first legal move that is not before m.
func (s *PlainSearch) legal(p plainPosition, m plainMove) (plainMove, bool) {
	for !m.adds {
		switch {
		case m.heap == len(p.heaps):
			m = plainMove{adds: true}
		case m.size < p.heaps[m.heap] && (s.MayTake == nil || s.MayTake(p.heaps, m.heap)):
			return m, true
		default:
			m = plainMove{heap: m.heap + 1}
		}
	}
	for ; m.heap < len(p.heaps); m.heap, m.size = m.heap+1, 0 {
		size := p.heaps[m.heap]
		if m.size = max(m.size, size+1); m.size-size <= p.mine {
			return m, true
		}
	}
	return m, false
}

// after returns the position that the opponent faces after m, with its heaps in buffer.
func (p plainPosition) after(m plainMove, buffer []int) plainPosition {
	heaps := append(buffer[:0], p.heaps...)
	heaps[m.heap] = m.size
	slices.Sort(heaps)
	added := max(0, m.size-p.heaps[m.heap])
	return plainPosition{heaps, p.theirs, p.mine - added}
}

func (s *PlainSearch) keyOf(p plainPosition) []byte {
	s.key = appendVarint(appendVarint(s.key[:0], p.mine), p.theirs)
	for _, size := range p.heaps {
		s.key = appendVarint(s.key, size)
	}
	return s.key
}

// Wins is [PokerNimWins], under this search's rules and with its memory.
func (s *PlainSearch) Wins(heaps []int, mine, theirs int) bool {
	root := newPlainPosition(heaps, mine, theirs)
	if wins, ok := s.memo[string(s.keyOf(root))]; ok {
		return wins
	}
	if s.memo == nil {
		s.memo = map[string]bool{}
	}
	type frame struct {
		position plainPosition
		move     plainMove
	}
	stack := []frame{{position: root}}
	buffer := make([]int, len(heaps))
	for len(stack) > 0 {
		f := &stack[len(stack)-1]
		move, hasMove := s.legal(f.position, f.move)
		if hasMove {
			option := f.position.after(move, buffer)
			opponentWins, solved := s.memo[string(s.keyOf(option))]
			if !solved {
				f.move = move
				option.heaps = slices.Clone(option.heaps)
				stack = append(stack, frame{position: option})
				continue
			}
			if opponentWins {
				f.move = move.next()
				continue
			}
		}
		// Either this move leaves the opponent lost, or there was none left to try.
		s.memo[string(s.keyOf(f.position))] = hasMove
		stack = stack[:len(stack)-1]
	}
	return s.memo[string(s.keyOf(root))]
}

// Count returns how many takes and how many additions the search sees in a position.
func (s *PlainSearch) Count(heaps []int, mine, theirs int) (takes, additions int) {
	p := newPlainPosition(heaps, mine, theirs)
	for m, ok := s.legal(p, plainMove{}); ok; m, ok = s.legal(p, m.next()) {
		if m.adds {
			additions++
		} else {
			takes++
		}
	}
	return takes, additions
}
