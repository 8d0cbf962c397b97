package board

import (
	"slices"
	"strings"

	"example.com/bouton/solver"
)

// rule is the line above the board.
func (g *Game) rule() string {
	start := g.plies[0]
	rule := either(start.position.Convention() == solver.Misere, "Whoever moves last loses.", "Whoever moves last wins.")
	turn, partizan := start.position.Turn()
	if !partizan {
		return rule
	}
	left := (turn == solver.Left) != start.solverMoves
	if _, dominoes := start.position.Squares(); dominoes {
		return either(left, "Your dominoes stand upright. ", "Your dominoes lie flat. ") + rule
	}
	return either(left, "You are Left. ", "You are Right. ") + rule
}

// status returns what the figure says now.
func (g *Game) status() (headline, detail string) {
	last := len(g.plies) - 1
	switch detail = g.told(last); {
	case g.choosing != nil:
		return either(g.note != "", g.note, "Which move?"), ""
	case g.state == Thinking:
		headline = "The solver’s move"
	case g.state == YourMove:
		headline = "Your move"
		if g.lastChoice() < 0 {
			detail += " " + g.instructions()
		}
	case g.state == Won:
		headline = "You win"
		detail += either(g.now().solverMoves, " The solver has no move.", " You have no move left.")
	case g.state == Lost:
		headline = "The solver wins"
		detail = either(last == 0, "There is no move to make.", detail) + " " + g.verdict("It was lost from the start: no move of yours could have won.")
	default:
		headline = "A draw"
		detail = "This position has come round again, and neither side can force a win. " + g.verdict("")
	}
	return headline, strings.TrimSpace(either(g.note != "", g.note, detail))
}

// told puts the move that led to the i-th ply into a sentence.
func (g *Game) told(i int) string {
	switch p := g.plies[i]; {
	case i == 0:
		return ""
	case p.solverMoves:
		return "You " + p.arrival.deed.past() + "."
	case g.takesBack(i-1, p.arrival):
		return "The solver " + p.arrival.deed.past() + ": just what you added."
	default:
		return "The solver " + p.arrival.deed.past() + "."
	}
}

// verdict names the move that threw the game, if there was one.
func (g *Game) verdict(otherwise string) string {
	r := g.review
	if r.slip == 0 {
		return otherwise
	}
	return join("Move ", r.slip, either(g.state == Drawn, " threw away the win", " threw the game"),
		": you ", g.plies[r.slip].arrival.deed.past(),
		either(r.could == solver.Win, ". To win, ", ". To draw, "), r.better.present(), ".")
}

// instructions say how to make the first move.
func (g *Game) instructions() string {
	var ways []string
	for _, o := range g.offers {
		way := "a button"
		if o.spots != nil {
			switch g.now().scene[o.spots[0].slot].kind {
			case grid:
				way = "a square"
			case pins:
				way = "the first counter to take"
			default:
				way = either(o.taken == 0 && o.added > 0, "a place to add up to it", "a counter to take it and all above it")
			}
		}
		if !slices.Contains(ways, way) && len(ways) < 2 {
			ways = append(ways, way)
		}
	}
	return "Tap " + strings.Join(ways, ", or ") + "."
}
