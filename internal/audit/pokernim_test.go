package audit

import (
	"errors"
	"slices"
	"strings"
	"testing"
)

func TestPokerNim(t *testing.T) {
	r := PokerNim()
	if r.Cases != 1125 || r.Wins != 954 || r.Losses != 171 || r.Disagreements != 0 || r.Failures != nil {
		t.Errorf("PokerNim() = %+v", r)
	}
}

func TestPlantedFaultsAreNamed(t *testing.T) {
	target := position{[]int{1, 2, 3}, 2, 1}
	isTarget := func(p position) bool { return p.String() == target.String() }
	for _, test := range []struct {
		name          string
		plant         func(s *subject, sound subject)
		disagreements int
		want          string
	}{
		{"one verdict flipped", func(s *subject, sound subject) {
			s.wins = func(h []int, m, t int) bool { return sound.wins(h, m, t) != isTarget(position{h, m, t}) }
		}, 1, "the plain search says that the player to move wins poker_nim([1, 2, 3], 2, 1), but its nim-sum is 0 (they disagree on 1 of 1125 positions)"},
		{"additions not generated", func(s *subject, sound subject) {
			s.count = func(h []int, _, t int) (int, int) { return sound.count(h, 0, t) }
		}, 0, "the plain search sees 6750 takes and 0 additions, but the rules give 6750 and 3375; the first position with the wrong moves is poker_nim([0, 0, 0], 1, 0)"},
		{"additions generated but not searched", func(s *subject, sound subject) {
			s.smallestWins = func(h []int, _, _ int) bool { return sound.smallestWins(h, 0, 0) }
		}, 0, `the changed rule "take only from a smallest heap" was caught at 432 positions, first at poker_nim([0, 1, 2], 0, 0); it should be at 480`},
		{"the nim-sum in place of a search", func(s *subject, _ subject) {
			s.smallestWins = func(h []int, _, _ int) bool { return nimSum(h) != 0 }
		}, 0, `the changed rule "take only from a smallest heap" was not caught`},
		{"the general solver's verdict flipped", func(s *subject, sound subject) {
			s.general = func(p position) (answer, error) {
				a, err := sound.general(p)
				a.wins = a.wins != isTarget(p)
				return a, err
			}
		}, 1, "the general solver says that the player to move wins poker_nim([1, 2, 3], 2, 1)"},
		{"the general solver's additions ignored", func(s *subject, sound subject) {
			s.general = func(p position) (answer, error) { return sound.general(position{p.heaps, 0, 0}) }
		}, 0, "the general solver sees 6750 takes and 0 additions"},
		{"the general solver's additions listed but not searched", func(s *subject, sound subject) {
			s.fits = func(p position, room int) bool { return sound.fits(position{p.heaps, 0, 0}, room) }
		}, 0, "the general solver decides poker_nim([0, 0, 0], 2, 0) without visiting"},
		{"the general solver fails", func(s *subject, _ subject) {
			s.general = func(position) (answer, error) { return answer{}, errors.New("broken") }
		}, 0, "the general solver fails on poker_nim([0, 0, 0], 0, 0): broken"},
	} {
		t.Run(test.name, func(t *testing.T) {
			s := realSubject()
			test.plant(&s, realSubject())
			r := s.audit()
			if len(r.Failures) != 1 || !strings.HasPrefix(r.Failures[0], test.want) || r.Disagreements != test.disagreements {
				t.Errorf("got %d disagreements and %q\nwant %d and %q", r.Disagreements, r.Failures, test.disagreements, test.want)
			}
		})
	}
}

func TestPositionsAreInLexicographicOrder(t *testing.T) {
	flat := func(p position) []int { return append(slices.Clone(p.heaps), p.mine, p.theirs) }
	all := positions(2, 2, 1)
	if len(all) != 36 || !slices.IsSortedFunc(all, func(p, q position) int { return slices.Compare(flat(p), flat(q)) }) {
		t.Errorf("positions(2, 2, 1) = %v", all)
	}
}
