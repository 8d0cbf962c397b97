package board

import (
	"slices"
	"strings"
	"unicode/utf8"

	"example.com/bouton/solver"
)

// roomForWords is how many characters the status holds on a phone without growing.
const roomForWords = 135

// status returns what the figure says now. The detail is in pieces that are best kept on a line.
func (g *Game) status() (headline string, detail []string) {
	last := len(g.plies) - 1
	said := g.told(last)
	switch {
	case g.choosing != nil:
		return either(g.note != "", g.note, "Which move?"), nil
	case g.state == Thinking:
		headline, detail = "The solver’s move", []string{said}
	case g.state == YourMove && g.lastChoice() < 0:
		headline, detail = "Your move", []string{said, g.instructions()}
	case g.state == YourMove: // the reply can come too soon for the reader's own move to be heard
		headline, detail = "Your move", []string{g.told(last - 1), said}
	case g.state == Drawn:
		headline = "A draw"
		detail = g.withVerdict(said+" This position has come round again.", "Neither side can force a win.")
	case g.state == Won:
		headline, detail = "You win", []string{said, either(last == 0, "There is no move to make.", "That was the last move.")}
	case last == 0:
		headline, detail = "The solver wins", []string{"There is no move to make.", "It was lost from the start."}
	default:
		headline, detail = "The solver wins", g.withVerdict(said, "It was lost from the start: no move of yours could have won.")
	}
	if g.note != "" {
		return headline, []string{g.note}
	}
	return headline, slices.DeleteFunc(detail, func(piece string) bool { return piece == "" })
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

// withVerdict adds the move that threw the game, if there was one, and if there is room a better one.
func (g *Game) withVerdict(said, otherwise string) []string {
	slip := g.review.slip
	if slip == 0 {
		return []string{said, otherwise}
	}
	said += join(" Move ", slip, " ", g.harm(), ": you ", g.plies[slip].arrival.deed.past(), ".")
	if longer := said + " " + g.review.advice(); utf8.RuneCountInString(longer) <= roomForWords {
		said = longer
	}
	return []string{said}
}

func (g *Game) harm() string { return either(g.state == Drawn, "threw away the win", "threw the game") }

func (r review) advice() string {
	return either(r.could == solver.Win, "To win, ", "To draw, ") + r.better.present() + "."
}

// instructions say how to make the first move.
func (g *Game) instructions() string {
	var ways []string
	for _, o := range g.offers {
		way := "a button"
		if o.spots != nil {
			switch g.now().scene[o.spots[0].slot].kind {
			case grid:
				s := o.spots[0]
				square := g.now().scene[s.slot].square(s.line, s.index)
				way = either(isEmpty(square), "a dotted square", either(isPiece(square), "a piece", "a square"))
			case pins:
				way = "the first counter to take"
			default:
				way = either(len(o.resized[0].pieces) > 1 || g.now().scene[o.spots[0].slot].rules.splits, "a counter to cut its heap there",
					either(o.added > 0 && o.taken == 0, "a place to add up to it", "a counter to take it and all above it"))
			}
		}
		if !slices.Contains(ways, way) && len(ways) < 2 {
			ways = append(ways, way)
		}
	}
	return "Tap " + strings.Join(ways, ", or ") + "."
}
