package script

import (
	"go.starlark.net/starlark"

	"example.com/bouton/internal/figure"
	"example.com/bouton/solver"
)

func init() {
	defineDrawing("binary(heaps)", newFigure, (*essay).binary)
	defineDrawing("mex_of(x)", newFigure, (*essay).mexOf)
	defineDrawing("replay(positions, notes = None)", newFigure, (*essay).replay)
	defineDrawing("tree(p, depth = 2)", newStill, (*essay).tree)
}

func (e *essay) binary(c call) (figure.Fragment, error) {
	var given starlark.Value
	if err := c.unpack("heaps", &given); err != nil {
		return nil, err
	}
	if p, ok := given.(position); ok {
		heaps, nim := figure.NimHeaps(p.Position)
		if !nim || p.Convention() != solver.Normal {
			return nil, c.fail("to show its heaps as those of normal Nim, write binary(p.heaps)", "the nim-sum of its heaps does not decide %s", brief(given))
		}
		sizes := make(starlark.Tuple, len(heaps))
		for i, heap := range heaps {
			sizes[i] = starlark.MakeInt(heap)
		}
		given = sizes
	}
	heaps, err := e.naturals(c, "heaps", given)
	if err != nil {
		return nil, err
	}
	if len(heaps) == 0 {
		return nil, c.fail("give at least one heap, as in binary([3, 4, 5])", "heaps is empty, so there is nothing to draw")
	}
	return figure.Binary(heaps, e.budget())
}

func (e *essay) mexOf(c call) (figure.Fragment, error) {
	var x starlark.Value
	if err := c.unpack("x", &x); err != nil {
		return nil, err
	}
	if p, ok := x.(position); ok {
		fragment, err := ask(e, func(s *solver.Solver) (figure.Fragment, error) {
			return figure.MexOfPosition(e.ctx, s, p.Position, e.budget())
		}, p.Position)
		if err != nil {
			return nil, e.searchError(c, p.Position, c.figureFailure(err))
		}
		return fragment, nil
	}
	numbers, err := e.naturals(c, "x", x)
	if err != nil {
		return nil, err
	}
	return figure.MexOfNumbers(numbers, e.budget())
}

func (e *essay) tree(c call) (figure.Fragment, error) {
	var root position
	tree := figure.Tree{Depth: 2, Nesting: e.job.Limits.Nesting}
	if err := c.unpack("p", &root, "depth?", &tree.Depth); err != nil {
		return nil, err
	}
	tree.Root = root.Position
	if tree.Depth < 0 {
		return nil, c.fail("give the number of moves to show", "depth is %d, but cannot be negative", tree.Depth)
	}
	return ask(e, func(s *solver.Solver) (figure.Fragment, error) { return tree.Draw(e.ctx, s, e.budget()) }, tree.Root)
}

func (e *essay) replay(c call) (figure.Fragment, error) {
	var given, notes starlark.Value
	if err := c.unpack("positions", &given, "notes??", &notes); err != nil {
		return nil, err
	}
	values, err := e.nonEmpty(c, "positions", given)
	if err != nil {
		return nil, err
	}
	var replay figure.Replay
	for _, v := range values {
		p, ok := v.(position)
		if !ok {
			return nil, c.fail("give positions, as in replay([nim(h) for h in [(1, 2), (1, 1)]])", "positions holds %s", describe(v))
		}
		replay.Positions = append(replay.Positions, p.Position)
	}
	if replay.Notes, err = e.replayNotes(c, notes, len(values)); err != nil {
		return nil, err
	}
	return ask(e, func(s *solver.Solver) (figure.Fragment, error) { return replay.Draw(e.ctx, s, e.budget()) }, replay.Positions...)
}

// replayNotes takes a note for each position, a note for each move, or a dict by step.
func (e *essay) replayNotes(c call, given starlark.Value, positions int) ([]figure.Fragment, error) {
	notes := make([]starlark.Value, positions)
	if dict, ok := given.(*starlark.Dict); ok {
		for key, note := range dict.Entries() {
			step, err := starlark.AsInt32(key)
			if err != nil || step < 0 || step >= positions {
				return nil, c.fail("number the notes from 0, the start, to "+english(positions-1), "notes has the key %s, which is no step", brief(key))
			}
			notes[step] = note
		}
	} else if given != nil {
		list, err := e.drawable(c, "notes", given)
		if err != nil {
			return nil, err
		}
		if len(list) != positions && len(list) != positions-1 {
			return nil, c.fail(`give one note for each position or for each move, or a dict such as {2: "…"}`,
				"there are %s for %s", plural(len(list), "note"), plural(positions, "position"))
		}
		copy(notes[positions-len(list):], list)
	}
	fragments := make([]figure.Fragment, positions)
	for i, note := range notes {
		if note == nil || note == starlark.String("") {
			continue
		}
		var err error
		if fragments[i], err = e.compact(note); err != nil {
			return nil, e.blame(err, "in the note for step %d", i)
		}
	}
	return fragments, nil
}
