package audit

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"example.com/bouton/solver"
)

func TestSweepCounts(t *testing.T) {
	for _, test := range []struct {
		span
		cases, losses int
	}{
		{span{3, 4, 2}, 1125, 171},
		{span{3, 31, 15}, 1 << 23, 1 << 18},
		{span{3, 46, 0}, 47 * 47 * 47, 1699}, // OEIS A236305
		{span{1, 0, 0}, 1, 1},
		{span{1, 1000, 3}, 16016, 16},
		{span{2, 200, 40}, 201 * 201 * 41 * 41, 201 * 41 * 41},
		{span{10, 3, 2}, 9 << 20, 9 << 18},
		{span{62, 1, 0}, 1 << 62, 1 << 61},
	} {
		var done, total int64
		r, err := Sweep(t.Context(), test.heaps, test.size, test.reserve, func(d, of int64) {
			if d < done || d > of {
				t.Errorf("%v: progress went from %d to %d of %d", test.span, done, d, of)
			}
			done, total = d, of
		})
		if err != nil || r.Cases != test.cases || r.Losses != test.losses || r.Wins != r.Cases-r.Losses || r.Disagreements != 0 || r.Failures != nil {
			t.Errorf("%v: got %+v, %v", test.span, r, err)
		}
		if done != int64(test.cases) || total != done {
			t.Errorf("%v: progress ended at %d of %d", test.span, done, total)
		}
	}
}

// hasWinningAddition tries each addition with the plain search.
func hasWinningAddition(plain *solver.PlainSearch, p position) bool {
	for i := range p.heaps {
		heaps := slices.Clone(p.heaps)
		for k := 1; k <= p.mine; k++ {
			if heaps[i]++; !plain.Wins(heaps, p.theirs, p.mine-k) {
				return true
			}
		}
	}
	return false
}

func TestSweepAgreesWithPlainSearchPositionByPosition(t *testing.T) {
	random := rand.New(rand.NewPCG(1901, 1982))
	spans := []span{{2, 63, 2}, {2, 64, 1}, {1, 130, 4}, {2, 60, 5}} // rows that cross from word to word
	for range 30 {
		heaps := 1 + random.IntN(5)
		spans = append(spans, span{heaps, random.IntN(1 + 20/heaps), random.IntN(4)})
	}
	plain := new(solver.PlainSearch)
	for _, s := range spans {
		seen := 0
		err := newSweeper(s).run(t.Context(), func(l *layer, _ int, sizes []int) {
			for last := range s.size + 1 {
				p := l.position(sizes, last)
				bit := func(row []uint64) bool { return row[last/64]>>(last%64)&1 == 1 }
				if bit(l.lost) == solver.PokerNimWins(p.heaps, p.mine, p.theirs) {
					t.Fatalf("%v: the verdicts on %v differ", s, p)
				}
				if bit(l.byAddition) != hasWinningAddition(plain, p) {
					t.Fatalf("%v: the winning additions of %v differ", s, p)
				}
				seen += arrangements(sizes)
			}
		})
		if err != nil || seen != s.cases() {
			t.Errorf("%v: saw %d of %d positions: %v", s, seen, s.cases(), err)
		}
	}
}

func TestSweepNamesPlantedFaults(t *testing.T) {
	for want, plant := range map[string]func(l *layer, sizes []int){
		"the sweep says that the player to move wins poker_nim([1, 2, 3], 2, 1), but its nim-sum is 0 (they disagree on 2 of 1125 positions)": func(l *layer, sizes []int) {
			if slices.Equal(sizes, []int{1, 2}) && l.mine == 2 && l.theirs == 1 {
				l.lost[0] = 0
			}
		},
		"the sweep is wrong about whether poker_nim([0, 0, 1], 2, 2) has a winning addition": func(l *layer, _ []int) { l.byAddition[0] = 0 },
		`the false formula "the heaps' total is odd" was not caught`: func(l *layer, sizes []int) {
			l.lost[0] = 0b1010101 << (total(sizes) % 2)
		},
		withReserve.name + " was not caught": func(l *layer, sizes []int) { l.lost[0] = 1 << (nimSum(sizes) ^ l.mine) },
	} {
		c := &comparison{span: span{3, 4, 2}}
		err := newSweeper(c.span).run(t.Context(), func(l *layer, row int, sizes []int) {
			plant(l, sizes)
			c.compare(l, row, sizes)
		})
		if failures := c.report().Failures; err != nil || !slices.Contains(failures, want) {
			t.Errorf("got %q, %v\nwant %q", failures, err, want)
		}
	}
}

func TestSweepRefusesAbsurdRanges(t *testing.T) {
	for s, want := range map[span]string{
		{0, 4, 2}:                     "the number of heaps must be from 1 to 64, not 0",
		{math.MaxInt, 0, 0}:           "the number of heaps must be from 1 to 64",
		{3, -1, 2}:                    "the size of a heap cannot be negative, as -1 is",
		{3, 4, -2}:                    "a reserve cannot be negative, as -2 is",
		{40, 4, 2}:                    "40 heaps of up to 4 with reserves of up to 2 are too many positions to count; use fewer heaps",
		{1, math.MaxInt, math.MaxInt}: "too many positions to count",
		{3, 1000, 100}:                "3 heaps of up to 1000 with reserves of up to 100 would need 31 GB of memory, and the audit takes at most 2; use",
		{1, 1 << 50, 0}:               "GB of memory",
	} {
		if _, err := Sweep(t.Context(), s.heaps, s.size, s.reserve, nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v: got %v, want %q", s, err, want)
		}
	}
}

func TestSweepStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	calls := 0
	_, err := Sweep(ctx, 3, 127, 7, func(_, _ int64) {
		calls++
		cancel()
	})
	if !errors.Is(err, context.Canceled) || calls != 1 {
		t.Errorf("got %v after %d reports of progress", err, calls)
	}
}
