package script

import (
	"errors"

	"go.starlark.net/starlark"

	"example.com/bouton/internal/limits"
	"example.com/bouton/solver"
)

func init() {
	question("outcome(p)", func(e *essay, s *solver.Solver, _ call, p position) (starlark.Value, error) {
		outcome, err := s.Outcome(e.ctx, p.Position)
		return starlark.String(outcome.String()), err
	})
	question("wins(p)", func(e *essay, s *solver.Solver, c call, p position) (starlark.Value, error) {
		outcome, err := s.Outcome(e.ctx, p.Position)
		if err == nil && outcome == solver.Draw {
			return nil, c.fail(`ask outcome(p), which is "win", "loss" or "draw"`, "the position %s is a draw: neither player can force a win", brief(p))
		}
		return starlark.Bool(outcome == solver.Win), err
	})
	question("options(p)", func(e *essay, _ *solver.Solver, _ call, p position) (starlark.Value, error) {
		var options []starlark.Value
		for move, err := range p.Moves() {
			if err == nil {
				err = e.spend(1)
			}
			if err == nil && len(options) >= e.job.Limits.Positions {
				err = &solver.LimitError{Limit: "positions", Value: e.job.Limits.Positions}
			}
			if err != nil {
				return nil, err
			}
			options = append(options, newPosition(move.To))
		}
		return starlark.NewList(options), nil
	})
	question("winning(p)", func(e *essay, s *solver.Solver, _ call, p position) (starlark.Value, error) {
		moves, err := s.Winning(e.ctx, p.Position)
		options := make([]starlark.Value, len(moves))
		for i, move := range moves {
			options[i] = newPosition(move.To)
		}
		return starlark.NewList(options), err
	})
}

// question defines a function of one position.
func question(signature string, answer func(*essay, *solver.Solver, call, position) (starlark.Value, error)) {
	define(signature, func(e *essay, c call) (starlark.Value, error) {
		p, err := only[position](c, "p")
		if err != nil {
			return nil, err
		}
		v, err := ask(e, func(s *solver.Solver) (starlark.Value, error) { return answer(e, s, c, p) }, p.Position)
		if err != nil {
			return nil, e.searchError(c, p.Position, err)
		}
		return v, nil
	})
}

// searchError words the error of a question about p. That of an author's own function stays as it is.
func (e *essay) searchError(c call, p solver.Position, err error) error {
	if limit, ok := err.(*solver.LimitError); ok {
		f := passed(limit)
		return c.fail(f.remedy, "for %s, %s", brief(newPosition(p)), f.message)
	}
	if _, ours := errors.AsType[*failure](err); ours || e.halted != nil || e.ctx.Err() != nil {
		return err
	}
	return c.fail("outcome(p) answers for every game", "%v", err)
}

func passed(limit *solver.LimitError) *failure {
	verb := "holds"
	if limit.Limit == "moves" {
		verb = "examines"
	}
	return &failure{
		"the search " + verb + " more than " + english(limit.Value) + " " + limit.Limit + ` (the limit "` + limit.Limit + `")`,
		"try a smaller position, and check that the game has finitely many; " + limits.Raise(limit.Limit, limit.Value),
	}
}
