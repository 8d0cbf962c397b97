package figure

import (
	"context"

	"example.com/bouton/solver"
)

// A Tree is the game tree below a position, each node marked with its outcome.
type Tree struct {
	Root    solver.Position
	Depth   int // moves shown
	Nesting int // the limit on the depth that is drawn
}

// manyLeaves is how many below one node are set in rows, to keep the tree short.
const manyLeaves = 4

var outcomeMarks = []struct {
	outcome       solver.Outcome
	letter, words string
}{
	{solver.Win, "W", "wins"},
	{solver.Loss, "L", "loses"},
	{solver.Draw, "D", "draws"},
}

// A treeWalk writes a tree as nested lists, which are their own text alternative.
type treeWalk struct {
	Tree
	Builder
	solver *solver.Solver
	budget Budget
	met    map[solver.Outcome]bool
}

// Draw searches and draws the tree. The style sheet grows it sideways, or downward where it fits.
func (t Tree) Draw(ctx context.Context, s *solver.Solver, budget Budget) (Fragment, error) {
	walk := &treeWalk{Tree: t, solver: s, budget: budget, met: map[solver.Outcome]bool{}}
	width, err := walk.node(ctx, solver.Move{To: t.Root}, 0)
	if err != nil {
		return nil, err
	}
	var b Builder
	b.HTML(`<div data-figure="tree"`)
	if width <= columnWidth {
		b.HTML(` class="tree-fits"`)
	}
	b.HTML(`>`)
	openScroller(&b, "Game tree")
	b.HTML(`<ul class="tree-root">`)
	b.Append(walk.Fragment())
	b.HTML(`</ul></div><div class="figure-legend"><span>The player to move</span>`)
	for _, mark := range outcomeMarks {
		if walk.met[mark.outcome] {
			b.Printf(` <span data-outcome="%s"><b>%s</b> %s</span>`, mark.outcome.String(), mark.letter, mark.words)
		}
	}
	if turn, partizan := t.Root.Turn(); partizan {
		b.Printf(` <span>(%s at the root)</span>`, playerNames[turn])
	}
	if t.Root.Convention() == solver.Misere {
		b.Printf(` <span>%s</span>`, misereRule)
	}
	b.HTML(`</div></div>`)
	return budget.finish(&b)
}

// node writes the subtree that a move leads to. It returns its width when drawn downward.
func (w *treeWalk) node(ctx context.Context, move solver.Move, depth int) (width float64, err error) {
	if depth > w.Nesting {
		return 0, tooDeep("the tree grows", w.Nesting)
	}
	outcome, err := w.solver.Outcome(ctx, move.To)
	if err != nil {
		return 0, err
	}
	w.met[outcome] = true
	w.Printf(`<li><span class="tree-node" data-outcome="%s">`, outcome.String())
	if move.Name != "" {
		w.Printf(`<small>%s</small> `, move.Name)
	}
	if width, err = writeLabel(&w.Builder, move.To); err != nil {
		return 0, err
	}
	for _, mark := range outcomeMarks {
		if mark.outcome == outcome {
			w.Printf(` <b>%s</b></span>`, mark.letter)
		}
	}
	width = max(width, textWidth(move.Name)) + 22
	if err := w.budget.Check(w.Size()); err != nil {
		return 0, err
	}

	below := 0.0
	if depth < w.Depth {
		for next, err := range move.To.Moves() {
			if err != nil {
				return 0, err
			}
			if below == 0 && depth+1 == w.Depth && depth > 0 && hasMoves(move.To, manyLeaves) {
				w.HTML(`<ul class="tree-leaves">`)
			} else if below == 0 {
				w.HTML(`<ul>`)
			}
			subtree, err := w.node(ctx, next, depth+1)
			if err != nil {
				return 0, err
			}
			below += subtree
		}
	}
	if below > 0 {
		w.HTML(`</ul>`)
	}
	w.HTML(`</li>`)
	return max(width, below), nil
}
