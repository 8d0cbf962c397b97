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
	states   codebook

	functions []starlark.Value // moves, and right
	watch     watch
}

func (e *essay) game(c call) (starlark.Value, error) {
	g := &game{e: e, states: codebook{long: map[string]int{}, inner: map[tupleAddress]int{}}}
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
	g.rules, e.hasGames = solver.Define(rules), true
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
	g.functions = append(g.functions, f)
	return func(from state) ([]solver.Step[state], error) {
		g.watch.ran = true
		options, err := g.e.apply(f, from.value())
		var steps []solver.Step[state]
		if err == nil {
			steps, err = g.steps(name, options)
		}
		if err != nil {
			return nil, from.fail(err)
		}
		return steps, nil
	}
}

// fail ends the essay for an error in the author's function at s. It halts as well as returning the
// error, which a figure could take for a position that merely has no value.
func (s state) fail(err error) error {
	s.game.e.halt(s.game.e.blame(err, "at the position %s", brief(s.value())))
	return err
}

func (g *game) steps(name string, options starlark.Value) ([]solver.Step[state], error) {
	if _, ok := options.(starlark.Iterable); !ok {
		return nil, failf("return a list of states, or a dict from each move's name to its state; with no move, return []",
			"%s gives %s, not a list of states", name, describe(options))
	}
	steps := make([]solver.Step[state], 0, min(max(starlark.Len(options), 0), 1024))
	switch options := options.(type) {
	case *starlark.List: // the usual case, which is worth sparing an iterator
		for i := range options.Len() {
			to, err := g.intern(options.Index(i))
			if err != nil {
				return nil, err
			}
			steps = append(steps, solver.Step[state]{To: to})
		}
	case *starlark.Dict:
		for _, move := range options.Items() {
			to, err := g.intern(move[1])
			if err != nil {
				return nil, err
			}
			steps = append(steps, solver.Step[state]{Name: str(move[0]), To: to})
		}
	default:
		all, err := g.e.elements(call{}, name, options)
		if err != nil {
			return nil, err
		}
		return g.steps(name, starlark.NewList(all))
	}
	return steps, g.e.spend(len(steps))
}
