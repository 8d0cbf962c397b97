package solver

import (
	"slices"
	"testing"
)

// The counts in this file are over three heaps of 0 to 4 and reserves of 0 to 2.

func TestMovesOfPokerNim(t *testing.T) {
	type counts struct{ won, takes, additions, winningTakes, winningAdditions int }
	for add, want := range map[AddRule]counts{
		AddAny:      {954, 6750, 3375, 1188, 414},
		AddNonEmpty: {954, 6750, 2700, 1188, 306},
		AddNew:      {954, 6750, 3825, 1188, 477},
	} {
		var got counts
		s := New(Limits{})
		eachPokerCase(4, 2, func(heaps []int, mine, theirs int) {
			p := must(PokerNim(heaps, mine, theirs, add, Normal))
			tally := func(moves []Move, takes, additions *int) {
				added := len(additionsAmong(moves, mine))
				*takes, *additions = *takes+len(moves)-added, *additions+added
			}
			tally(movesOf(p), &got.takes, &got.additions)
			tally(must(s.Winning(ctx, p)), &got.winningTakes, &got.winningAdditions)
			wins := must(s.Outcome(ctx, p)) == Win
			if wins {
				got.won++
			}
			if wins != (nimSum(heaps) != 0) || wins != PokerNimWins(heaps, mine, theirs) {
				t.Errorf("the searches and the nim-sum disagree on %v", p)
			}
		})
		if got != want {
			t.Errorf("add = %v: got %+v, want %+v", add, got, want)
		}
	}
}

// additionsAmong keeps the moves that spend some of the mover's reserve.
func additionsAmong(moves []Move, reserve int) []Move {
	return slices.DeleteFunc(slices.Clone(moves), func(m Move) bool {
		_, left, _ := m.To.Reserves()
		return left == reserve
	})
}

// A mismatch counts the positions where two answers differ, and names the first.
type mismatch struct {
	count int
	first string
}

func mismatches(differ func(heaps []int, mine, theirs int) bool) (m mismatch) {
	eachPokerCase(4, 2, func(heaps []int, mine, theirs int) {
		if !differ(heaps, mine, theirs) {
			return
		}
		if m.count++; m.count == 1 {
			m.first = must(PokerNim(heaps, mine, theirs, AddAny, Normal)).String()
		}
	})
	return m
}

func TestFalseFormulasAreCaught(t *testing.T) {
	s := New(Limits{})
	smallest := &PlainSearch{MayTake: func(heaps []int, i int) bool {
		return !slices.ContainsFunc(heaps, func(size int) bool { return 0 < size && size < heaps[i] })
	}}
	for want, differ := range map[mismatch]func([]int, int, int) bool{
		{396, "poker_nim([0, 0, 2], 0, 0)"}: func(h []int, mine, theirs int) bool {
			return PokerNimWins(h, mine, theirs) != ((h[0]+h[1]+h[2])%2 == 1)
		},
		{228, "poker_nim([0, 0, 0], 1, 0)"}: func(h []int, mine, theirs int) bool {
			return PokerNimWins(h, mine, theirs) != (nimSum(h)^mine != 0)
		},
		{480, "poker_nim([0, 1, 1], 1, 0)"}: func(h []int, mine, theirs int) bool {
			return smallest.Wins(h, mine, theirs) != (nimSum(h) != 0)
		},
		{72, "poker_nim([0, 0, 0], 0, 0)"}: func(h []int, mine, theirs int) bool {
			return (must(s.Outcome(ctx, must(PokerNim(h, mine, theirs, AddAny, Misere)))) == Win) != (nimSum(h) != 0)
		},
	} {
		if got := mismatches(differ); got != want {
			t.Errorf("got %v, want %v", got, want)
		}
	}
}

func TestMisereFollowsBoutonsRuleWhateverTheReserves(t *testing.T) {
	s, won := New(Limits{}), 0
	eachPokerCase(4, 2, func(heaps []int, mine, theirs int) {
		want := Loss
		if (nimSum(heaps) != 0) == (slices.Max(heaps) > 1) {
			want = Win
			won++
		}
		for _, p := range []Position{must(Nim(heaps, Misere)), must(PokerNim(heaps, mine, theirs, AddAny, Misere))} {
			if got := must(s.Outcome(ctx, p)); got != want {
				t.Errorf("%v is a %v", p, got)
			}
		}
	})
	if won != 954 {
		t.Errorf("%d positions are won", won)
	}
}

func TestValuesAreThoseOfTheHeapsAlone(t *testing.T) {
	s := New(Limits{})
	for _, add := range []AddRule{AddAny, AddNonEmpty, AddNew} {
		eachPokerCase(4, 2, func(heaps []int, mine, theirs int) {
			p, alone := must(PokerNim(heaps, mine, theirs, add, Normal)), must(Nim(heaps, Normal))
			if got := must(s.Grundy(ctx, p)); got != must(s.Grundy(ctx, alone)) || got != nimSum(heaps) {
				t.Errorf("%v has the Grundy value %d", p, got)
			}
			if got := must(s.Canonical(ctx, p)); got != must(s.Canonical(ctx, alone)) || got != nimber(nimSum(heaps)) {
				t.Errorf("%v has the canonical form %v", p, got)
			}
		})
	}
}

func TestAdditionsReachValuesThatNoTakeDoes(t *testing.T) {
	s := New(Limits{})
	withAddition, withNewValue := 0, 0
	eachPokerCase(4, 2, func(heaps []int, mine, theirs int) {
		values := func(moves []Move) (set uint) {
			for _, m := range moves {
				set |= 1 << must(s.Grundy(ctx, m.To))
			}
			return set
		}
		takes := values(movesOf(must(Nim(heaps, Normal))))
		additions := values(additionsAmong(movesOf(must(PokerNim(heaps, mine, theirs, AddAny, Normal))), mine))
		if additions != 0 {
			withAddition++
		}
		if additions&^takes != 0 {
			withNewValue++
		}
	})
	if withAddition != 750 || withNewValue != 534 {
		t.Errorf("%d of %d positions with an addition get a new value, want 534 of 750", withNewValue, withAddition)
	}
}

func TestKnownPositions(t *testing.T) {
	for text, winning := range map[string]string{
		"nim([])":                          "",
		"nim([3, 4, 5])":                   "nim([1, 4, 5])",
		"nim([1, 3, 5, 7], misere = True)": "",
		"nim([1, 1, 5], misere = True)":    "nim([1, 1, 1], misere = True)",
		"poker_nim([1, 2, 3], 100, 0)":     "",
		"poker_nim([1, 2, 4], 0, 100)":     "poker_nim([1, 2, 3], 100, 0)",
	} {
		s, p := New(Limits{}), at(text)
		if got := targets(must(s.Winning(ctx, p))); got != winning || (must(s.Outcome(ctx, p)) == Win) != (winning != "") {
			t.Errorf("%v is a %v, with the winning moves %q", p, must(s.Outcome(ctx, p)), got)
		}
	}
}

func TestPokerNimWinsTakesAnyHeaps(t *testing.T) {
	heaps := []int{5, -2, 3}
	if !PokerNimWins(heaps, -1, 2) || PokerNimWins(nil, 3, 3) || PokerNimWins([]int{130, 130}, 0, 0) {
		t.Error("a verdict is wrong")
	}
	if !slices.Equal(heaps, []int{5, -2, 3}) {
		t.Errorf("the caller's heaps became %v", heaps)
	}
}
