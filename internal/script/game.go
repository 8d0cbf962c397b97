package script

import (
	"go.starlark.net/starlark"

	"example.com/bouton/solver"
)

func init() {
	define("game(moves, right = None, misere = False, show = None)", (*essay).game)
}

// A game is an author's own. As a value it is the function that makes the game's positions.
type game struct {
	immutable
	e        *essay
	rules    *solver.Game[state]
	partizan bool
	show     starlark.Callable // or nil
	states   interner
}

func (e *essay) game(c call) (starlark.Value, error) {
	g := &game{e: e}
	var moves, right starlark.Callable
	var misere bool
	if err := c.unpack("moves", &moves, "right??", &right, "misere?", &misere, "show??", &g.show); err != nil {
		return nil, err
	}
	rules := solver.Rules[state]{
		Moves:      g.stepsOf("moves", moves),
		Convention: convention(misere),
		Format:     func(s state) string { return str(s.value()) },
	}
	if g.partizan = right != nil; g.partizan {
		rules.Right = g.stepsOf("right", right)
	}
	g.states.integers.game = g
	g.rules = solver.Define(rules)
	return g, nil
}

func (g *game) Name() string          { return "game" }
func (g *game) Type() string          { return "game" }
func (g *game) String() string        { return "<game>" }
func (g *game) Hash() (uint32, error) { return 0, nil }

func (g *game) CallInternal(_ *starlark.Thread, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	c, turn := call{name: "game", signature: `g(state, turn = "left")`, kwargs: kwargs}, "left"
	if len(kwargs) > 0 && !g.partizan {
		return nil, c.fail("give the state alone; for a turn, define the game with game(moves, right = …)",
			"a position of an impartial game takes no argument %s", str(kwargs[0][0]))
	}
	if err := c.unpack("turn?", &turn); err != nil {
		return nil, err
	}
	player, err := choose(c, "turn", turn, solver.Left, solver.Right)
	if err != nil {
		return nil, err
	}
	var v starlark.Value = args
	if len(args) == 1 {
		v = args[0]
	}
	s, err := g.intern(v)
	if err != nil {
		return nil, err
	}
	return newPosition(g.rules.At(s, player)), nil
}

// stepsOf adapts the author's function f, given as the argument called name, to the solver.
func (g *game) stepsOf(name string, f starlark.Callable) func(state) ([]solver.Step[state], error) {
	return func(from state) ([]solver.Step[state], error) {
		options, err := g.e.apply(f, from.value())
		var steps []solver.Step[state]
		if err == nil {
			steps, err = g.steps(name, options)
		}
		if err != nil {
			return nil, g.e.blame(err, "at the position %s", brief(from.value()))
		}
		return steps, nil
	}
}

func (g *game) steps(name string, options starlark.Value) ([]solver.Step[state], error) {
	if _, ok := options.(starlark.Iterable); !ok {
		return nil, failf("return a list of states, or a dict from each move's name to its state; with no move, return []",
			"%s gives %s, not a list of states", name, describe(options))
	}
	if err := g.e.afford(options); err != nil {
		return nil, err
	}
	steps := make([]solver.Step[state], 0, min(max(starlark.Len(options), 0), 1024))
	add := func(move string, to starlark.Value) error {
		s, err := g.intern(to)
		steps = append(steps, solver.Step[state]{Name: move, To: s})
		return err
	}
	if named, ok := options.(*starlark.Dict); ok {
		for move, to := range named.Entries() {
			if err := add(str(move), to); err != nil {
				return nil, err
			}
		}
		return steps, g.e.spend(len(steps))
	}
	err := g.e.each(call{}, name, options, func(to starlark.Value) error { return add("", to) })
	return steps, err
}
