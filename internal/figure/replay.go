package figure

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"example.com/bouton/internal/board"
	"example.com/bouton/solver"
)

// A Replay is a game that the reader steps through.
type Replay struct {
	Positions []solver.Position
	Notes     []Fragment // one for each position; nil where there is none
}

var playerNames = map[solver.Player]string{solver.Left: "Left", solver.Right: "Right"}

// A replayStep is what the search says of one position, and of the move that led to it.
type replayStep struct {
	position solver.Position
	outcome  solver.Outcome
	over     bool
	sum      string           // as "nim-sum 2", where the game has one
	move     string           // in words
	better   *solver.Position // where a blunder should have gone
	kept     string           // what that would have done
}

// Draw checks that each position follows from the one before, finds the blunders, and draws the game.
// The list of moves holds all that is said, so the figure reads without stepping.
func (r Replay) Draw(ctx context.Context, s *solver.Solver, budget Budget) (Fragment, error) {
	var b, list Builder
	b.HTML(`<div class="panel" data-figure="replay"><div class="figure-frames replay-boards">`)
	var last replayStep
	for i, p := range r.Positions {
		step, err := r.judge(ctx, s, i, last)
		if err != nil {
			return nil, err
		}
		picture, err := board.Picture(p)
		if err != nil {
			return nil, err
		}
		openFrame(&b, i == 0)
		b.Printf(`<div>%s</div><p class="verdict">%s</p></div>`, Markup(picture), r.prospect(i, step))
		if err := r.writeStep(&list, i, step); err != nil {
			return nil, err
		}
		if err := budget.Check(b.Size() + list.Size()); err != nil {
			return nil, err
		}
		last = step
	}
	b.HTML(`</div><div class="replay-controls"><button type="button" data-step="-1" disabled="">Back</button> `)
	b.Printf(`<span>move <span class="replay-count">0</span> of %d</span> `, len(r.Positions)-1)
	b.HTML(`<button type="button" data-step="1" disabled="">Next</button></div>`)
	b.HTML(`<ol class="replay-moves" start="0" tabindex="0" aria-label="The moves">`)
	b.Append(list.Fragment())
	b.HTML(`</ol><p class="visually-hidden" role="status"></p></div>`)
	return budget.finish(&b)
}

// mover names the player to move in position i.
func (r Replay) mover(i int) string {
	if turn, partizan := r.Positions[0].Turn(); partizan {
		if i%2 == 1 {
			turn = solver.Left + solver.Right - turn
		}
		return playerNames[turn]
	}
	return [...]string{"First player", "Second player"}[i%2]
}

func (r Replay) judge(ctx context.Context, s *solver.Solver, i int, last replayStep) (step replayStep, err error) {
	step = replayStep{position: r.Positions[i], over: true, move: "The start."}
	if i > 0 {
		move, err := findMove(ctx, last.position, step.position, i)
		if err != nil {
			return step, err
		}
		step.move = r.mover(i-1) + " " + moveInWords(last.position, move) + "."
	}
	if step.outcome, err = s.Outcome(ctx, step.position); err != nil {
		return step, err
	}
	for range step.position.Moves() {
		step.over = false
		break
	}
	threwWin := last.outcome == solver.Win && step.outcome != solver.Loss
	threwDraw := last.outcome == solver.Draw && step.outcome == solver.Win
	if i > 0 && (threwWin || threwDraw) {
		best, err := s.Best(ctx, last.position)
		if err != nil {
			return step, err
		}
		step.better, step.kept = &best[0].To, "won"
		if threwDraw {
			step.kept = "drawn"
		}
	}
	step.sum, err = heapSum(ctx, s, step.position)
	return step, err
}

// heapSum gives the number that decides a game of heaps: in Nim the nim-sum, and otherwise the
// Grundy value, since the nim-sum of the sizes would mislead.
func heapSum(ctx context.Context, s *solver.Solver, p solver.Position) (string, error) {
	if heaps, ok := NimHeaps(p); ok {
		return fmt.Sprintf("nim-sum %d", nimSum(heaps)), nil
	}
	heapless := func(part solver.Position) bool { _, ok := part.Heaps(); return !ok }
	if p.Convention() != solver.Normal || slices.ContainsFunc(p.Parts(), heapless) {
		return "", nil
	}
	value, err := s.Grundy(ctx, p)
	return fmt.Sprintf("value %d", value), err
}

// findMove finds the move that makes step i, or says why there is none.
func findMove(ctx context.Context, from, to solver.Position, i int) (solver.Move, error) {
	const listed = 6
	var options []string
	count := 0
	for move, err := range from.Moves() {
		if err = cmp.Or(err, ctx.Err()); err != nil || move.To.Equal(to) {
			return move, err
		}
		if count++; count <= listed {
			options = append(options, move.To.String())
		}
	}
	remedy := "the game is over at " + from.String() + ", so end the list there"
	if count > 0 {
		remedy = "the moves lead to " + strings.Join(options, "; ")
	}
	if count > listed {
		remedy += fmt.Sprintf("; and %d more", count-listed)
	}
	if _, _, poker := from.Reserves(); poker && count > 0 {
		remedy = "the reserves swap places after each move: " + remedy
	} else if _, partizan := from.Turn(); partizan && count > 0 {
		remedy = "the turn passes after each move: " + remedy
	}
	return solver.Move{}, &Error{fmt.Sprintf("step %d is illegal: no move leads from %s to %s", i, from, to), remedy}
}

func moveInWords(from solver.Position, move solver.Move) string {
	if move.Name != "" {
		return "plays " + move.Name
	}
	if move.Heap < 0 {
		return "moves"
	}
	before, _ := from.Parts()[move.Part].Heaps()
	after, _ := move.To.Parts()[move.Part].Heaps()
	taken := 0
	for _, heap := range before {
		taken += heap
	}
	for _, heap := range after {
		taken -= heap
	}
	switch {
	case move.Heap == len(before):
		return fmt.Sprintf("starts a heap of %d", -taken)
	case taken < 0:
		return fmt.Sprintf("adds %d to the heap of %d", -taken, before[move.Heap])
	case taken == 0:
		return fmt.Sprintf("splits the heap of %d", before[move.Heap])
	case len(after) > len(before):
		return fmt.Sprintf("takes %d from the heap of %d and splits it", taken, before[move.Heap])
	}
	return fmt.Sprintf("takes %d from the heap of %d", taken, before[move.Heap])
}

// prospect says who wins from position i.
func (r Replay) prospect(i int, step replayStep) string {
	switch {
	case step.over && step.outcome == solver.Win:
		return r.mover(i) + " has no move, and so wins."
	case step.over:
		return r.mover(i) + " has no move, and so loses."
	case step.outcome == solver.Win:
		return r.mover(i) + " is to move, and can win."
	case step.outcome == solver.Loss:
		return r.mover(i) + " is to move, and loses against best play."
	}
	return r.mover(i) + " is to move, and best play draws."
}

func (r Replay) writeStep(b *Builder, i int, step replayStep) error {
	b.HTML(`<li`)
	if i == 0 {
		b.HTML(` aria-current="step"`)
	}
	b.HTML(`><button type="button" disabled="">`)
	if _, err := writeLabel(b, step.position); err != nil {
		return err
	}
	b.Printf(`</button> <span class="replay-sum">%s</span> <div>%s`, step.sum, step.move)
	if step.better != nil {
		b.HTML(` <span class="replay-blunder"><b>Blunder:</b> `)
		if _, err := writeLabel(b, *step.better); err != nil {
			return err
		}
		b.Printf(` would have %s.</span>`, step.kept)
	}
	if step.over {
		b.Text(" " + r.prospect(i, step))
	}
	if r.Notes[i] != nil {
		b.HTML(` <div class="replay-note">`)
		b.Append(r.Notes[i])
		b.HTML(`</div>`)
	}
	b.HTML(`</div></li>`)
	return nil
}
