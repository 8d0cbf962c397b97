package audit

import (
	"context"
	"slices"

	"example.com/bouton/solver"
)

// The range of the audit of every build.
const (
	heapCount  = 3
	maxHeap    = 4
	maxReserve = 2
)

// PokerNim compares the plain search with the nim-sum on three heaps of 0 to 4 counters and reserves
// of 0 to 2, and holds the general solver to the same verdicts.
//
// A search that ignored the reserves would agree everywhere. So the audit also requires that false
// formulas are caught, that a changed rule is caught, that both searches see as many moves as the
// rules give, and that the general solver does visit the positions that additions lead to.
func PokerNim() Report { return realSubject().audit() }

// A subject is what is audited. Tests plant faults in it.
type subject struct {
	wins         func(heaps []int, mine, theirs int) bool
	smallestWins func(heaps []int, mine, theirs int) bool // when only a smallest heap may be taken from
	count        func(heaps []int, mine, theirs int) (takes, additions int)
	general      func(position) (answer, error)
	fits         func(p position, room int) bool // the general solver decides p within that many positions
}

// An answer is what a search makes of a position.
type answer struct {
	wins             bool
	takes, additions int
}

func realSubject() subject {
	general := solver.New(solver.Limits{})
	return subject{
		wins:         solver.PokerNimWins,
		smallestWins: (&solver.PlainSearch{MayTake: isSmallest}).Wins,
		count:        new(solver.PlainSearch).Count,
		general:      func(p position) (answer, error) { return askSolver(general, p) },
		fits:         fits,
	}
}

// isSmallest reports whether heaps[i] is a smallest heap that is not empty, of heaps in ascending order.
func isSmallest(heaps []int, i int) bool {
	first, _ := slices.BinarySearch(heaps, 1)
	return first < len(heaps) && heaps[i] == heaps[first]
}

func decide(s *solver.Solver, at position) (solver.Position, solver.Outcome, error) {
	p, err := solver.PokerNim(at.heaps, at.mine, at.theirs, solver.AddAny, solver.Normal)
	if err != nil {
		return p, 0, err
	}
	outcome, err := s.Outcome(context.Background(), p)
	return p, outcome, err
}

func fits(p position, room int) bool {
	_, _, err := decide(solver.New(solver.Limits{Positions: room}), p)
	return err == nil
}

func askSolver(s *solver.Solver, at position) (answer, error) {
	p, outcome, err := decide(s, at)
	if err != nil {
		return answer{}, err
	}
	a := answer{wins: outcome == solver.Win}
	for m, err := range p.Moves() {
		if err != nil {
			return answer{}, err
		}
		if _, left, _ := m.To.Reserves(); left < at.mine {
			a.additions++
		} else {
			a.takes++
		}
	}
	return a, nil
}

// A control is something false, and how the comparison has to catch it.
type control struct {
	name          string
	disagreements int
	first         string
}

var (
	oddTotal     = control{`the false formula "the heaps' total is odd"`, 396, "poker_nim([0, 0, 2], 0, 0)"}
	withReserve  = control{`the false formula "the nim-sum of the heaps and the mover's reserve is not 0"`, 228, "poker_nim([0, 0, 0], 1, 0)"}
	smallestOnly = control{`the changed rule "take only from a smallest heap"`, 480, "poker_nim([0, 1, 1], 1, 0)"}
)

func (s subject) audit() Report {
	cases := positions(heapCount, maxHeap, maxReserve)
	r := Report{Cases: len(cases)}
	plain, general := make([]answer, len(cases)), make([]answer, len(cases))
	for i, p := range cases {
		plain[i].wins = s.wins(p.heaps, p.mine, p.theirs)
		plain[i].takes, plain[i].additions = s.count(p.heaps, p.mine, p.theirs)
		if plain[i].wins {
			r.Wins++
		} else {
			r.Losses++
		}
	}
	r.Disagreements = r.checkVerdicts("the plain search", cases, plain)
	r.checkMoves("the plain search", cases, plain)

	// The false formulas are measured against the verdicts, so wrong verdicts would be reported again.
	if r.Disagreements == 0 {
		r.checkControl(oddTotal, cases, func(i int, p position) bool { return plain[i].wins != (total(p.heaps)%2 == 1) })
		r.checkControl(withReserve, cases, func(i int, p position) bool { return plain[i].wins != (nimSum(p.heaps) != p.mine) })
	}
	r.checkControl(smallestOnly, cases, func(_ int, p position) bool {
		return s.smallestWins(p.heaps, p.mine, p.theirs) != (nimSum(p.heaps) != 0)
	})

	for i, p := range cases {
		var err error
		if general[i], err = s.general(p); err != nil {
			r.failf("the general solver fails on %v: %v", p, err)
			return r
		}
	}
	r.Disagreements = max(r.Disagreements, r.checkVerdicts("the general solver", cases, general))
	r.checkMoves("the general solver", cases, general)

	// No verdict shows whether additions were searched, but the room that the search needs does. On an
	// empty table they are the only moves, and all lose, so it has to hold the position after each.
	empty := position{make([]int, heapCount), maxReserve, 0}
	if s.fits(empty, empty.mine) {
		r.failf("the general solver decides %v without visiting the positions that its additions lead to", empty)
	}
	return r
}

// positions lists a range in lexicographic order.
func positions(heaps, size, reserve int) []position {
	var all []position
	for sizes, more := make([]int, heaps), true; more; more = advance(sizes, size) {
		shared := slices.Clone(sizes)
		for mine := range reserve + 1 {
			for theirs := range reserve + 1 {
				all = append(all, position{shared, mine, theirs})
			}
		}
	}
	return all
}

// advance steps digits of 0 to most on to their successor, and reports whether there was one.
func advance(digits []int, most int) bool {
	for i := len(digits) - 1; i >= 0; i-- {
		if digits[i] < most {
			digits[i]++
			return true
		}
		digits[i] = 0
	}
	return false
}

func total(heaps []int) int {
	sum := 0
	for _, size := range heaps {
		sum += size
	}
	return sum
}

// tally counts the cases that differ, and returns the index of the first.
func tally(cases []position, differs func(int, position) bool) (count, first int) {
	for i, p := range slices.Backward(cases) {
		if differs(i, p) {
			count, first = count+1, i
		}
	}
	return count, first
}

func (r *Report) checkVerdicts(search string, cases []position, answers []answer) int {
	count, first := tally(cases, func(i int, p position) bool { return answers[i].wins != (nimSum(p.heaps) != 0) })
	if count > 0 {
		r.Failures = append(r.Failures, disagreement(search, cases[first], answers[first].wins, count, len(cases)))
	}
	return count
}

// checkMoves requires a take for each counter on the table, and an addition for each heap and each
// counter in the mover's reserve.
func (r *Report) checkMoves(search string, cases []position, answers []answer) {
	var seen, due answer
	count, first := tally(cases, func(i int, p position) bool {
		a, takes, additions := answers[i], total(p.heaps), len(p.heaps)*p.mine
		seen.takes, seen.additions = seen.takes+a.takes, seen.additions+a.additions
		due.takes, due.additions = due.takes+takes, due.additions+additions
		return a.takes != takes || a.additions != additions
	})
	if count > 0 {
		r.failf("%s sees %d takes and %d additions, but the rules give %d and %d; the first position with the wrong moves is %v",
			search, seen.takes, seen.additions, due.takes, due.additions, cases[first])
	}
}

func (r *Report) checkControl(c control, cases []position, differs func(int, position) bool) {
	count, first := tally(cases, differs)
	switch {
	case count == 0:
		r.failf("%s was not caught; it should be at %d positions, first at %s", c.name, c.disagreements, c.first)
	case count != c.disagreements || cases[first].String() != c.first:
		r.failf("%s was caught at %d positions, first at %v; it should be at %d, first at %s",
			c.name, count, cases[first], c.disagreements, c.first)
	}
}
