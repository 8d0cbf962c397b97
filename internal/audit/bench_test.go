package audit

import (
	"testing"
	"time"

	"example.com/bouton/solver"
)

// A packedSearch is the yardstick: the quickest plain search memoised in a map that we can write.
// It is recursive, has no limits, and knows only three heaps of under 4,096, packed into one word.
type packedSearch map[uint64]bool

func (memo packedSearch) wins(a, b, c, mine, theirs int) bool {
	a, b = min(a, b), max(a, b)
	b, c = min(b, c), max(b, c)
	a, b = min(a, b), max(a, b)
	key := uint64(a)<<48 | uint64(b)<<36 | uint64(c)<<24 | uint64(mine)<<12 | uint64(theirs)
	wins, ok := memo[key]
	if ok {
		return wins
	}
	choices := [...][3]int{{a, b, c}, {b, a, c}, {c, a, b}}
	for _, h := range choices {
		for size := 0; size < h[0] && !wins; size++ {
			wins = !memo.wins(size, h[1], h[2], theirs, mine)
		}
	}
	for _, h := range choices {
		for added := 1; added <= mine && !wins; added++ {
			wins = !memo.wins(h[0]+added, h[1], h[2], theirs, mine-added)
		}
	}
	memo[key] = wins
	return wins
}

type search func(heaps []int, mine, theirs int) bool

func packed(*testing.B) search {
	memo := packedSearch{}
	return func(h []int, mine, theirs int) bool { return memo.wins(h[0], h[1], h[2], mine, theirs) }
}

func plain(*testing.B) search { return new(solver.PlainSearch).Wins }

func general(b *testing.B) search {
	s, ctx := solver.New(solver.Limits{}), b.Context()
	return func(heaps []int, mine, theirs int) bool {
		p, err := solver.PokerNim(heaps, mine, theirs, solver.AddAny, solver.Normal)
		if err != nil {
			b.Fatal(err)
		}
		outcome, err := s.Outcome(ctx, p)
		if err != nil {
			b.Fatal(err)
		}
		return outcome == solver.Win
	}
}

// A race times sub-benchmarks, and reports how many times faster each is than the packed search.
type race struct{ yardstick time.Duration }

func (r *race) run(b *testing.B, name string, work func(*testing.B)) {
	b.Run(name, func(b *testing.B) {
		b.ReportAllocs()
		for b.Loop() {
			work(b)
		}
		each := b.Elapsed() / time.Duration(b.N)
		if name == "packed" {
			r.yardstick = each
		}
		if r.yardstick > 0 {
			b.ReportMetric(float64(r.yardstick)/float64(each), "×packed")
		}
	})
}

// runSearches puts the same questions to each search, which starts with nothing in its memory.
func (r *race) runSearches(b *testing.B, questions func(ask func(heaps []int, mine, theirs int))) {
	enter := func(name string, fresh func(*testing.B) search) {
		r.run(b, name, func(b *testing.B) {
			wins := fresh(b)
			questions(func(heaps []int, mine, theirs int) {
				if wins(heaps, mine, theirs) != (nimSum(heaps) != 0) {
					b.Fatal("disagreement at", heaps, mine, theirs)
				}
			})
		})
	}
	enter("packed", packed)
	enter("plain", plain)
	enter("general", general)
}

// BenchmarkRange decides 8,388,608 positions in each way, and 256 times as many by the sweep.
func BenchmarkRange(b *testing.B) {
	var r race
	small, large := span{3, 31, 15}, span{3, 127, 31}
	r.runSearches(b, func(ask func([]int, int, int)) {
		for heaps, more := make([]int, small.heaps), true; more; more = advance(heaps, small.size) {
			for mine := range small.reserve + 1 {
				for theirs := range small.reserve + 1 {
					ask(heaps, mine, theirs)
				}
			}
		}
	})
	sweep := func(s span) func(*testing.B) {
		return func(b *testing.B) {
			if report, err := Sweep(b.Context(), s.heaps, s.size, s.reserve, nil); err != nil || report.Failures != nil {
				b.Fatal(report, err)
			}
		}
	}
	r.run(b, "sweep", sweep(small))
	r.run(b, "large_sweep", sweep(large))
}

// BenchmarkOneQuestion decides one lost position, from which a million others have to be searched.
func BenchmarkOneQuestion(b *testing.B) {
	new(race).runSearches(b, func(ask func([]int, int, int)) { ask([]int{21, 42, 63}, 6, 6) })
}

func BenchmarkBuiltInAudit(b *testing.B) {
	b.ReportAllocs()
	for b.Loop() {
		PokerNim()
	}
}
