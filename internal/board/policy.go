package board

import (
	"cmp"
	"context"
	"slices"

	"example.com/bouton/solver"
)

func (g *Game) reply(ctx context.Context) error {
	o, _, err := g.choose(ctx, len(g.plies)-1, g.offers)
	if err != nil {
		return err
	}
	return g.move(ctx, o)
}

func (g *Game) giveHint(ctx context.Context) error {
	o, outcome, err := g.choose(ctx, len(g.plies)-1, g.offers)
	switch {
	case err != nil:
		return err
	case outcome == solver.Loss:
		g.note = "Hint: no move wins from here against perfect play."
	default:
		g.hint, g.note = o, "Hint: "+o.deed.present()+either(outcome == solver.Win, ".", ". That holds the draw, and no move wins.")
	}
	return nil
}

// choose picks a move for whoever is to move at the i-th ply, among those that keep the outcome.
func (g *Game) choose(ctx context.Context, i int, offers []offer) (*offer, solver.Outcome, error) {
	at := g.plies[i]
	outcome, err := g.solver.Outcome(ctx, at.position)
	if err != nil {
		return nil, 0, err
	}
	if outcome == solver.Loss {
		return smallest(at.scene, offers), outcome, nil
	}
	if undo, err := g.takeBack(ctx, i, offers, outcome); undo != nil || err != nil {
		return undo, outcome, err
	}
	best, err := g.solver.Best(ctx, at.position)
	if err != nil {
		return nil, 0, err
	}
	var candidates []*offer
	for i, o := range offers {
		if slices.ContainsFunc(best, func(m solver.Move) bool { return m.To.Equal(o.to) }) {
			candidates = append(candidates, &offers[i])
		}
	}
	// Taking, and taking much, brings the end nearer.
	return slices.MinFunc(candidates, func(a, b *offer) int {
		return cmp.Or(cmp.Compare(a.added, b.added), cmp.Compare(b.taken, a.taken))
	}), outcome, nil
}

// takeBack returns the move that takes an addition back, if it keeps the outcome. A win must not go
// round in circles, so there it may not bring back an earlier position.
func (g *Game) takeBack(ctx context.Context, i int, offers []offer, outcome solver.Outcome) (*offer, error) {
	for k := range offers {
		o := &offers[k]
		if !g.takesBack(i, o) || outcome == solver.Win && occurs(o.to, g.plies[:i]) {
			continue
		}
		left, err := g.solver.Outcome(ctx, o.to)
		if err != nil || left == either(outcome == solver.Win, solver.Loss, solver.Draw) {
			return o, err
		}
	}
	return nil, nil
}

func occurs(p solver.Position, plies []*ply) bool {
	return slices.ContainsFunc(plies, func(at *ply) bool { return at.position.Equal(p) })
}

// takesBack reports whether a move at the i-th ply removes just what the move before it added.
func (g *Game) takesBack(i int, o *offer) bool {
	if addition := g.plies[i].arrival; addition == nil || addition.added == 0 || addition.taken > 0 || o.added > 0 {
		return false
	}
	for slot, p := range g.plies[i-1].scene {
		heaps := o.scene[slot].heaps
		for h := range max(len(heaps), len(p.heaps)) {
			if sizeAt(heaps, h) != sizeAt(p.heaps, h) {
				return false
			}
		}
	}
	return true
}

// smallest picks the move that changes least, and so leaves the winner most to get wrong.
func smallest(scene []panel, offers []offer) *offer {
	var least *offer
	var leastSize [6]int
	for i := range offers {
		o, squares := &offers[i], 0
		for slot, p := range scene {
			squares += len(changedSquares(p, o.scene[slot]))
		}
		// A move that changes nothing in sight, such as a pass, may well be a large one.
		unseen := either(o.spots == nil && squares == 0, 1, 0)
		size := [6]int{o.added, unseen, o.taken, squares, -o.source}
		if least != nil && slices.Compare(size[:5], leastSize[:5]) > 0 {
			continue // without the trouble of counting
		}
		if size[5] = -replyCount(o.to); least == nil || slices.Compare(size[:], leastSize[:]) < 0 {
			least, leastSize = o, size
		}
	}
	return least
}

func replyCount(p solver.Position) int {
	const plenty = 100
	count := 0
	for range p.Moves() {
		if count++; count == plenty {
			break
		}
	}
	return count
}

// A review says what the reader could have had.
type review struct {
	slip   int            // the ply that the reader's last harmful move led to; 0 if there was none
	could  solver.Outcome // what was to be had before it
	better deed
}

// lookBack finds the move that threw the game. The solver never errs, so the reader's prospects
// only fall: it is the last move made with better prospects than the result.
func (g *Game) lookBack(ctx context.Context) (review, error) {
	if g.state == Won {
		return review{}, nil
	}
	for i := len(g.plies) - 2; i >= 0; i-- {
		if g.plies[i].solverMoves {
			continue
		}
		outcome, err := g.solver.Outcome(ctx, g.plies[i].position)
		if err != nil {
			return review{}, err
		}
		if outcome == solver.Loss || outcome == solver.Draw && g.state == Drawn {
			continue
		}
		offers, err := g.offersAt(ctx, g.plies[i])
		if err != nil {
			return review{}, err
		}
		better, _, err := g.choose(ctx, i, offers)
		if err != nil {
			return review{}, err
		}
		return review{i + 1, outcome, better.deed}, nil
	}
	return review{}, nil
}
