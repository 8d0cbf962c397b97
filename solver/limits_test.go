package solver

import (
	"context"
	"errors"
	"math"
	"runtime"
	"slices"
	"testing"
)

var (
	endless      = Define(Rules[int]{Moves: listed(func(n int) []int { return []int{n + 1} })}).At(0, Left)
	endlessLoops = Define(Rules[int]{Moves: listed(func(n int) []int { return []int{n, n + 1, n + 2} })}).At(0, Left)
)

// hopeless has a position for each way in which a search can grow.
var hopeless = map[string]Position{
	"many heaps":        must(Nim(slices.Repeat([]int{9}, 200), Normal)),
	"large heaps":       at("nim([200, 200]) + nim([200, 200])"),
	"reserves":          at(`poker_nim([1, 2, 3], 300, 300, add = "new")`),
	"subtraction":       at("subtraction([1, 2, 3], [999999, 999999, 999999])"),
	"octal":             at(`octal("0.3", [999999999])`),
	"open board":        must(Domineering(emptyBoard(12, 12), Left)),
	"narrow board":      must(Domineering(emptyBoard(500, 3), Left)),
	"endless":           endless,
	"endless and loopy": must(Sum(endless, endlessLoops)),
}

func TestEveryQuestionStopsAtEachLimit(t *testing.T) {
	for limits, want := range map[Limits]LimitError{
		{Positions: 500, Moves: math.MaxInt}: {"positions", 500},
		{Positions: math.MaxInt, Moves: 900}: {"moves", 900},
	} {
		s := New(limits)
		for name, p := range hopeless {
			for question, ask := range questions {
				if err, ok := errors.AsType[*LimitError](ask(ctx, s, p)); !ok || *err != want {
					t.Errorf("%s of %s: got %v, want %v", question, name, ask(ctx, s, p), &want)
				}
				if got := targets(must(s.Winning(ctx, at("nim([3, 4, 5])")))); got != "nim([1, 4, 5])" {
					t.Fatalf("after %s of %s, the solver wins 3, 4, 5 by %q", question, name, got)
				}
			}
		}
	}
}

// A question must fail cleanly wherever it is cut off, and never give a wrong answer instead.
func TestAnAnswerWithinAnyLimitIsRight(t *testing.T) {
	loopy := Define(Rules[int]{Moves: listed(func(n int) []int { return []int{n, n / 2, n - 1}[:min(n, 3)] })}).At(6, Left)
	for _, p := range []Position{
		at(`poker_nim([2, 5], 1, 1)`), at(`octal("0.77", [9]) + nim([5])`), at(`domineering("...|...|..#")`),
		must(Sum(toadsAndFrogs.At("TT..F", Left), at(`domineering("..|..")`))), must(Sum(loopy, at("nim([2])"))),
	} {
		free := New(Limits{})
		outcome, best := must(free.Outcome(ctx, p)), targets(must(free.Best(ctx, p)))
		v, _ := free.Canonical(ctx, p)
		for n := 1; n < 5000; n += 1 + n/40 {
			for _, limits := range []Limits{{Positions: n}, {Moves: n}} {
				if got, err := New(limits).Outcome(ctx, p); err == nil && got != outcome {
					t.Fatalf("within %+v, %v is a %v", limits, p, got)
				}
				if got, err := New(limits).Best(ctx, p); err == nil && targets(got) != best {
					t.Fatalf("within %+v, the best moves of %v are %s", limits, p, targets(got))
				}
				if got, err := New(limits).Canonical(ctx, p); err == nil && got != v {
					t.Fatalf("within %+v, %v has the value %v", limits, p, got)
				}
			}
		}
	}
}

func TestEachQuestionHasTheLimitsToItself(t *testing.T) {
	s := New(Limits{Positions: 150, Moves: 300})
	heap := func(size int) Position { return must(Subtraction([]int{1}, []int{size}, Normal)) }
	_, err := s.Outcome(ctx, heap(1000))
	wantError(t, err, "the search needs more than its limit of 150 positions")
	for size := 100; size <= 1000; size += 100 {
		if got, err := s.Outcome(ctx, heap(size)); err != nil || got != Loss {
			t.Fatalf("a heap of %d: got %v, %v", size, got, err)
		}
	}
}

// allocated returns all the bytes that f allocates, which is more than it ever holds.
func allocated(f func()) int {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	f()
	runtime.ReadMemStats(&after)
	return int(after.TotalAlloc - before.TotalAlloc)
}

func TestMemoryIsInStepWithTheLimit(t *testing.T) {
	const positions = 10_000
	for name, p := range hopeless {
		if has[definedPart](p) {
			continue // the garbage of a game's own functions would be counted too
		}
		for _, question := range []string{"Outcome", "Canonical"} {
			bytes := allocated(func() { questions[question](ctx, New(Limits{Positions: positions}), p) })
			if bytes > 128*positions {
				t.Errorf("%s of %s took %d bytes a position", question, name, bytes/positions)
			}
		}
	}
}

func TestHugePositionsFailWithinTheDefaultLimits(t *testing.T) {
	check := func(question string, p Position) {
		t.Helper()
		var err error
		bytes := allocated(func() { err = questions[question](ctx, New(Limits{}), p) })
		if _, ok := errors.AsType[*LimitError](err); !ok || bytes > 100<<20 {
			t.Errorf("%s of %v: got %v after %d MB", question, p, err, bytes>>20)
		}
	}
	nine := must(Nim(slices.Repeat([]int{999_999}, 9), Normal))
	check("Outcome", nine)
	check("Grundy", nine)
	check("Canonical", at("nim([1]) + poker_nim([999999], 1, 1)"))
	largest := slices.Repeat([]int{maxCounters}, 9)
	for question := range questions {
		check(question, must(Nim(largest, Normal)))
		check(question, must(PokerNim(largest, maxCounters, maxCounters, AddNew, Normal)))
	}
	check("Outcome", must(Octal("4.77", largest)))
}

// A countdown is a context that ends once it has been consulted so many times.
type countdown struct {
	context.Context
	left int
}

func (c *countdown) Err() error {
	if c.left--; c.left < 0 {
		return context.Canceled
	}
	return nil
}

func TestEveryQuestionEndsWithItsContext(t *testing.T) {
	s := New(Limits{Moves: math.MaxInt})
	for name, p := range hopeless {
		for question, ask := range questions {
			for _, polls := range []int{0, 4} {
				if err := ask(&countdown{ctx, polls}, s, p); err != context.Canceled {
					t.Errorf("%s of %s, after %d polls: got %v", question, name, polls, err)
				}
			}
		}
	}
}
