// Package audit checks the solver against the theorem of Poker Nim: whatever the reserves, the
// player to move wins exactly when the nim-sum of the heaps is not 0.
//
// [PokerNim] is the audit of every build, by plain search. [Sweep] is the same comparison over a
// range of any size, by a search that decides 64 positions at a time. Neither search knows the
// nim-sum, which appears in this package only as the claim that their verdicts are compared with.
//
// An audit that can only agree shows nothing, so each also has to catch claims known to be false.
package audit

import (
	"fmt"
	"strings"
)

// A Report is the result of an audit.
type Report struct {
	Cases, Wins, Losses int      // the positions, and the search's verdicts for the player to move
	Disagreements       int      // the positions where the search and the nim-sum differ
	Failures            []string // each names what disagreed; empty if all is well
}

func (r *Report) failf(format string, args ...any) {
	r.Failures = append(r.Failures, fmt.Sprintf(format, args...))
}

// A position of Poker Nim, with the mover's reserve first.
type position struct {
	heaps        []int
	mine, theirs int
}

// String is independent of the solver, whose faults it has to report.
func (p position) String() string {
	return fmt.Sprintf("poker_nim(%s, %d, %d)", strings.ReplaceAll(fmt.Sprint(p.heaps), " ", ", "), p.mine, p.theirs)
}

func nimSum(heaps []int) int {
	sum := 0
	for _, size := range heaps {
		sum ^= size
	}
	return sum
}

// disagreement describes the first of count positions where a search contradicts the nim-sum.
func disagreement(search string, first position, wins bool, count, cases int) string {
	verdict := "loses"
	if wins {
		verdict = "wins"
	}
	return fmt.Sprintf("%s says that the player to move %s %v, but its nim-sum is %d (they disagree on %d of %d positions)",
		search, verdict, first, nimSum(first.heaps), count, cases)
}
