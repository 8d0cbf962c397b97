package board

import (
	"context"
	"strconv"
	"strings"

	"example.com/bouton/solver"
)

// A figure may start from what a phone can solve in a few seconds. Later questions are about less
// of the same game, but a search that stopped early at the start may have more to do for them.
var (
	startLimits = solver.Limits{Positions: 2_000_000, Moves: 40_000_000}
	playLimits  = solver.Limits{Positions: 10_000_000, Moves: 400_000_000}
)

// maxOffers bounds the moves of one position, all of which are worked out at every turn.
const maxOffers = 100_000

// A State is the value of a figure's data-state, so far as it is the game's affair.
type State string

// The states of a game.
const (
	YourMove State = "your-move"
	Thinking State = "thinking"
	Won      State = "won"
	Lost     State = "lost"
	Drawn    State = "drawn"
)

// A ply is a position in the course of a game.
type ply struct {
	position    solver.Position
	scene       []panel
	solverMoves bool
	arrival     *offer // the move that led here; nil at the start
}

// A Game is a reader's game against the solver.
type Game struct {
	solver      *solver.Solver
	original    solver.Position // the author's start, which the editor can replace
	solverFirst bool

	*layout
	plies  []*ply
	offers []offer // at the last ply
	state  State
	review review // once it is over

	choosing           *area // a tap that fits several moves
	hint               *offer
	note               string // a hint or a refusal, said in place of the last move
	showMoves, editing bool
}

// Open starts a game from what [Pack] wrote.
func Open(ctx context.Context, packed string, solverFirst bool) (*Game, error) {
	return open(ctx, packed, solverFirst, playLimits)
}

// Figure returns the content of a figure that has not woken yet, at its final size. It first makes
// sure that a reader's browser can solve the game; if not, the error is a [solver.LimitError].
func Figure(ctx context.Context, packed string, solverFirst bool) (string, error) {
	g, err := open(ctx, packed, solverFirst, startLimits)
	if err != nil {
		return "", err
	}
	var m markup
	g.drawFigure(&m, false)
	return m.String(), nil
}

func open(ctx context.Context, packed string, solverFirst bool, limits solver.Limits) (*Game, error) {
	start, err := unpack(packed)
	if err != nil {
		return nil, err
	}
	g := &Game{solver: solver.New(limits), original: start, solverFirst: solverFirst}
	return g, g.begin(ctx, start)
}

// begin does the long search at once, so that the replies find their answers remembered.
func (g *Game) begin(ctx context.Context, start solver.Position) error {
	layout, scene := newLayout(start)
	g.layout, g.plies = layout, []*ply{{position: start, scene: scene, solverMoves: g.solverFirst}}
	if err := g.settle(ctx); err != nil {
		return err
	}
	_, err := g.solver.Best(ctx, start)
	return err
}

func (g *Game) now() *ply { return g.plies[len(g.plies)-1] }

// settle works out what follows from the last ply.
func (g *Game) settle(ctx context.Context) (err error) {
	now := g.now()
	if g.offers, err = g.offersAt(ctx, now); err != nil {
		return err
	}
	g.state, g.review, g.hint = either(now.solverMoves, Thinking, YourMove), review{}, nil
	switch {
	case len(g.offers) == 0:
		moverWins := now.position.Convention() == solver.Misere
		g.state = either(moverWins == now.solverMoves, Lost, Won)
	case occurs(now.position, g.plies[:len(g.plies)-1]):
		outcome, err := g.solver.Outcome(ctx, now.position)
		if err != nil || outcome != solver.Draw {
			return err
		}
		g.state = Drawn
	default:
		return nil
	}
	g.review, err = g.lookBack(ctx)
	return err
}

// Handle takes an event: a data-move or data-act, followed by the values of its form's fields, one
// a line; or "reply", which makes the solver move. An event that does not apply now is ignored.
// After an error the game cannot go on.
func (g *Game) Handle(ctx context.Context, event string) error {
	lines := strings.Split(event, "\n")
	verb, argument, _ := strings.Cut(lines[0], " ")
	choosing := g.choosing
	g.choosing, g.note = nil, ""
	if verb != "tap" { // a hint lasts while the reader chooses among the moves that fit
		g.hint = nil
	}

	switch verb {
	case "undo":
		return g.rewind(ctx, g.lastChoice())
	case "restart":
		return g.rewind(ctx, 0)
	case "moves":
		g.showMoves = !g.showMoves
	case "edit":
		g.editing = !g.editing && g.editable()
	case "set":
		g.edit(ctx, lines[1:])
	case "reset":
		return g.begin(ctx, g.original)
	case "reply":
		if g.state == Thinking {
			return g.reply(ctx)
		}
	}
	if g.state != YourMove {
		return nil
	}
	switch verb {
	case "hint":
		return g.giveHint(ctx)
	case "tap":
		if a, ok := parseArea(argument); ok {
			return g.tap(ctx, a)
		}
	case "move":
		if i, err := strconv.Atoi(argument); err == nil && 0 <= i && i < len(g.offers) {
			return g.move(ctx, &g.offers[i])
		}
	case "size":
		if choosing != nil && len(lines) == 2 {
			return g.tapSize(ctx, *choosing, lines[1])
		}
	}
	return nil
}

func (g *Game) tap(ctx context.Context, a area) error {
	switch fitting := a.fitting(g.offers); len(fitting) {
	case 0:
	case 1:
		return g.move(ctx, fitting[0])
	default:
		g.choosing = &a
	}
	return nil
}

// tapSize takes the size that the reader has typed for a large heap.
func (g *Game) tapSize(ctx context.Context, choosing area, typed string) error {
	size, err := strconv.Atoi(strings.TrimSpace(typed))
	a := area{choosing.slot, choosing.line, size, size}
	if err != nil || !a.reaches(g.offers) {
		g.choosing, g.note = &choosing, "No move gives that size"
		return nil
	}
	return g.tap(ctx, a)
}

func (g *Game) move(ctx context.Context, o *offer) error {
	made := *o // a copy, so that the ply does not keep all the other offers alive
	g.plies = append(g.plies, &ply{o.to, o.scene, !g.now().solverMoves, &made})
	return g.settle(ctx)
}

// lastChoice returns the index of the ply at which the reader last moved, or -1.
func (g *Game) lastChoice() int {
	i := len(g.plies) - 2
	for i >= 0 && g.plies[i].solverMoves {
		i--
	}
	return i
}

func (g *Game) rewind(ctx context.Context, to int) error {
	if to < 0 {
		return nil
	}
	g.plies = g.plies[:to+1]
	return g.settle(ctx)
}
