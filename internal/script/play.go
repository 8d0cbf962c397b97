package script

import (
	"errors"

	"go.starlark.net/starlark"

	"example.com/bouton/internal/board"
	"example.com/bouton/internal/figure"
	"example.com/bouton/internal/limits"
	"example.com/bouton/solver"
)

func init() { define(`play(p, first = "reader")`, (*essay).play) }

// A side is one of the two who play in a figure.
type side string

func (s side) String() string { return string(s) }

func (e *essay) play(c call) (starlark.Value, error) {
	var p position
	first := "reader"
	if err := c.unpack("p", &p, "first?", &first); err != nil {
		return nil, err
	}
	starter, err := choose[side](c, "first", first, "reader", "solver")
	if err != nil {
		return nil, err
	}
	kb := e.job.Limits.FigureKB
	fragment, err := figure.Play(e.ctx, p.Position, starter == "solver", e.budget().Bytes())
	if errors.Is(err, board.ErrTooLarge) {
		return nil, c.fail("start from a smaller position, and check that the game has finitely many; "+limits.Raise("figure_kb", kb),
			`the positions that can follow %s come to more than %s KB (the limit "figure_kb")`, brief(p), english(kb))
	}
	if limit, ok := err.(*solver.LimitError); ok {
		return nil, c.fail("start from a smaller position, or show this one as a picture, without play",
			"%s is too large for a reader's browser to solve: it needs more than %s %s", brief(p), english(limit.Value), limit.Limit)
	}
	if err != nil {
		return nil, err
	}
	return newFigure(c.name, fragment), e.budget().Check(fragment.Size())
}
