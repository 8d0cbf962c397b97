package figure

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"example.com/bouton/internal/board"
	"example.com/bouton/solver"
)

// MexOfNumbers draws a set of natural numbers, which the reader toggles, and the first one missing.
func MexOfNumbers(numbers []int, budget Budget) (Fragment, error) {
	set := map[int]bool{}
	for _, n := range numbers {
		set[n] = true
	}
	var b Builder
	b.HTML(`<div class="panel" data-figure="mex_of">`)
	if err := drawMexSet(&b, set, budget); err != nil {
		return nil, err
	}
	b.HTML(`</div>`)
	return budget.finish(&b)
}

// MexOfPosition draws a position's options under their Grundy values, and the mex of those values.
func MexOfPosition(ctx context.Context, s *solver.Solver, p solver.Position, budget Budget) (Fragment, error) {
	value, err := s.Grundy(ctx, p)
	if err != nil {
		return nil, err
	}
	set, options, size := map[int]bool{}, map[int]*Builder{}, 0
	for move, err := range p.Moves() {
		if err != nil {
			return nil, err
		}
		n, err := s.Grundy(ctx, move.To)
		if err != nil {
			return nil, fmt.Errorf("the option %s: %w", move.To, err)
		}
		if !set[n] {
			set[n], options[n] = true, &Builder{}
		}
		size -= options[n].Size()
		options[n].HTML(`<dd>`)
		if _, err := writeLabel(options[n], move.To); err != nil {
			return nil, err
		}
		options[n].HTML(`</dd>`)
		size += options[n].Size()
		if err := budget.Check(size); err != nil {
			return nil, err
		}
	}
	if mex := leastMissing(set); mex != value {
		return nil, &Error{
			fmt.Sprintf("the value of %s is %d, but the mex of its options is %d", p, value, mex),
			"the mex rule holds where both players have the same moves; show this position with tree(...)",
		}
	}

	picture, err := board.Picture(p)
	if err != nil {
		return nil, err
	}
	var b Builder
	b.Printf(`<div class="panel" data-figure="mex_of"><div class="mex-position"><div>%s</div>`, Markup(picture))
	if len(set) == 0 {
		b.HTML(`<p class="muted">There is no move.</p>`)
	} else {
		b.HTML(`<div><p class="muted">One move away</p><dl class="mex-options">`)
		for _, n := range slices.Sorted(maps.Keys(set)) {
			b.Printf(`<div data-value="%d"><dt>value <b>%[1]d</b></dt>`, n)
			b.Append(options[n].Fragment())
			b.HTML(`</div>`)
		}
		b.HTML(`</dl></div>`)
	}
	b.HTML(`</div>`)
	if err := drawMexSet(&b, set, budget); err != nil {
		return nil, err
	}
	b.HTML(`</div>`)
	return budget.finish(&b)
}

func leastMissing(set map[int]bool) int {
	n := 0
	for set[n] {
		n++
	}
	return n
}

// drawMexSet writes a toggle for each number up to an end that is not in the set, so that the mex
// always has a place, and then one for each member that lies far beyond.
func drawMexSet(b *Builder, set map[int]bool, budget Budget) error {
	members, mex, end := slices.Sorted(maps.Keys(set)), leastMissing(set), 7
	for _, n := range members {
		if n >= end && n <= max(end, 2*len(members)+8) {
			end = n + 1
		}
	}
	var toggles []int
	number := func(n int) {
		b.HTML(`<span`)
		if n == mex {
			b.HTML(` class="mex-least"`)
		}
		if n == end {
			b.Printf(`><span class="mex-end">%d</span></span> `, n)
		} else {
			toggles = append(toggles, n)
			b.Printf(`><button type="button" aria-pressed="%t" disabled="">%d</button></span> `, set[n], n)
		}
	}
	if err := budget.Check(64 * max(end, len(members))); err != nil {
		return err
	}
	b.Piece(PageOnly, "")
	b.HTML(`<div class="mex-numbers" role="group" aria-label="The numbers in the set">`)
	for n := range end + 1 {
		number(n)
	}
	for _, n := range members {
		if n > end {
			number(n)
		}
	}
	b.HTML(`</div>`)
	b.Piece(EndPageOnly, "")
	b.Printf(`<p class="verdict figure-room" data-room="mex {%s} = %d" role="status">`, joinInts(toggles), end)
	b.Printf(`<span>mex {<span class="mex-members">%s</span>} = <b>%d</b></span></p>`, joinInts(members), mex)
	return nil
}
