package figure

import (
	"context"
	"html"

	"example.com/bouton/internal/board"
	"example.com/bouton/solver"
)

// Play is a game against the solver. An author's game is sent as its graph, of at most maxBytes, or
// else the error is [board.ErrTooLarge]. A [solver.LimitError] says that a browser could not solve p.
func Play(ctx context.Context, p solver.Position, solverFirst bool, maxBytes int) (Fragment, error) {
	packed, isGraph, err := board.Pack(p, maxBytes)
	if err != nil {
		return nil, err
	}
	content, err := board.Figure(ctx, packed, solverFirst)
	if err != nil {
		return nil, err
	}
	start := `<div class="panel play" data-figure="play" data-state="static" data-position="` + html.EscapeString(p.String())
	if solverFirst {
		start += `" data-first="solver`
	}
	f := Fragment{{HTML, start + `" data-solver="`}, {SolverURL, ""}, {HTML, `" data-worker="`}, {WorkerURL, ""}}
	if isGraph {
		f = append(f, Piece{HTML, `" data-graph="`}, Piece{DataURL, packed})
	}
	return append(f, Piece{HTML, `">` + content + `</div>`}), nil
}
