package solver_test

import (
	"context"
	"errors"
	"fmt"
	"log"

	"example.com/bouton/solver"
)

func Example() {
	p, err := solver.PokerNim([]int{3, 4, 5}, 2, 0, solver.AddAny, solver.Normal)
	if err != nil {
		log.Fatal(err)
	}
	moves, err := solver.New(solver.Limits{}).Winning(context.Background(), p)
	if err != nil {
		log.Fatal(err)
	}
	for _, m := range moves {
		fmt.Println(m.To)
	}
	// Output:
	// poker_nim([1, 4, 5], 0, 2)
	// poker_nim([3, 6, 5], 0, 0)
	// poker_nim([3, 4, 7], 0, 0)
}

// A move takes a square number of counters from a single heap.
func ExampleDefine() {
	game := solver.Define(solver.Rules[int]{
		Moves: func(heap int) (steps []solver.Step[int], err error) {
			for k := 1; k*k <= heap; k++ {
				steps = append(steps, solver.Step[int]{To: heap - k*k})
			}
			return steps, nil
		},
	})
	s := solver.New(solver.Limits{})
	var lost []int
	for heap := range 21 {
		outcome, err := s.Outcome(context.Background(), game.At(heap, solver.Left))
		if err != nil {
			log.Fatal(err)
		}
		if outcome == solver.Loss {
			lost = append(lost, heap)
		}
	}
	fmt.Println(lost)
	// Output: [0 2 5 7 10 12 15 17 20]
}

func ExampleSolver_Grundy() {
	p, err := solver.Parse(`octal("0.77", [5]) + nim([1, 2])`)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(solver.New(solver.Limits{}).Grundy(context.Background(), p))
	// Output: 7 <nil>
}

func ExampleSolver_Canonical() {
	p, err := solver.Domineering("..#|..#|...", solver.Left)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(solver.New(solver.Limits{}).Canonical(context.Background(), p))
	// Output: {1/2|-2} <nil>
}

func ExampleValue() {
	up, err := solver.ParseValue("{0|*}")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(up, up.Neg())
	fmt.Println(up.Add(up))
	fmt.Println(up.Compare(solver.Value{}))
	// Output:
	// ^ v
	// {0|^*} <nil>
	// 1 true
}

func ExampleLimitError() {
	p, err := solver.Nim([]int{100, 200, 300}, solver.Normal)
	if err != nil {
		log.Fatal(err)
	}
	_, err = solver.New(solver.Limits{Positions: 1000}).Outcome(context.Background(), p)
	if limit, ok := errors.AsType[*solver.LimitError](err); ok {
		fmt.Println(limit.Limit, limit.Value)
	}
	// Output: positions 1000
}

func ExamplePokerNimWins() {
	fmt.Println(solver.PokerNimWins([]int{1, 2, 3}, 100, 0))
	fmt.Println(solver.PokerNimWins([]int{1, 2, 4}, 0, 100))
	// Output:
	// false
	// true
}
