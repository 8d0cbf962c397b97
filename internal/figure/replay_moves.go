package figure

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"example.com/bouton/solver"
)

// findMove finds the move that makes step i, or says why there is none.
func findMove(ctx context.Context, from, to solver.Position, i int) (solver.Move, error) {
	const listed = 6
	var options []string
	count := 0
	for move, err := range from.Moves() {
		if err = cmp.Or(err, ctx.Err()); err != nil || move.To.Equal(to) {
			return move, err
		}
		if count++; count <= listed {
			options = append(options, move.To.String())
		}
	}
	remedy := "the game is over at " + from.String() + ", so end the list there"
	if count > 0 {
		remedy = "the moves lead to " + strings.Join(options, "; ")
	}
	if count > listed {
		remedy += fmt.Sprintf("; and %d more", count-listed)
	}
	if _, _, poker := from.Reserves(); poker && count > 0 {
		remedy = "the reserves swap places after each move: " + remedy
	} else if _, partizan := from.Turn(); partizan && count > 0 {
		remedy = "the turn passes after each move: " + remedy
	}
	return solver.Move{}, &Error{fmt.Sprintf("step %d is illegal: no move leads from %s to %s", i, from, to), remedy}
}

func moveInWords(from solver.Position, move solver.Move) string {
	part := from.Parts()[move.Part]
	if square := squareNamed(part, move.Name); square != "" {
		if _, dominoes := part.Squares(); dominoes {
			return "places a domino at " + square
		}
		return "plays at " + square
	}
	if move.Name != "" {
		return "plays " + move.Name
	}
	if move.Heap < 0 {
		return "moves"
	}
	before, _ := part.Heaps()
	after, _ := move.To.Parts()[move.Part].Heaps()
	taken := 0
	for _, heap := range before {
		taken += heap
	}
	for _, heap := range after {
		taken -= heap
	}
	switch {
	case move.Heap == len(before):
		return fmt.Sprintf("starts a heap of %d", -taken)
	case taken < 0:
		return fmt.Sprintf("adds %d to the heap of %d", -taken, before[move.Heap])
	case taken == 0:
		return fmt.Sprintf("splits the heap of %d", before[move.Heap])
	case len(after) > len(before):
		return fmt.Sprintf("takes %d from the heap of %d and splits it", taken, before[move.Heap])
	}
	return fmt.Sprintf("takes %d from the heap of %d", taken, before[move.Heap])
}

// squareNamed words a move named "(row, column)" on a board as play does, counting from 1.
func squareNamed(p solver.Position, name string) string {
	var row, column int
	_, unnamed := fmt.Sscanf(name, "(%d, %d)", &row, &column)
	if rows, _ := squaresOf(p); unnamed != nil || row < 0 || column < 0 || row >= len(rows) {
		return ""
	}
	return fmt.Sprintf("row %d, column %d", row+1, column+1)
}
