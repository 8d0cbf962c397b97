package figure

import (
	"context"
	"fmt"
	"slices"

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
//
// Each step is told twice: under the board, as the reader reaches it, and in the list of moves, where
// the style sheet shows it only if there can be no stepping.
func (r Replay) Draw(ctx context.Context, s *solver.Solver, budget Budget) (Fragment, error) {
	var boards, stories, list Builder
	var last replayStep
	for i := range r.Positions {
		step, err := r.judge(ctx, s, i, last)
		if err != nil {
			return nil, err
		}
		picture, err := r.picture(i)
		if err != nil {
			return nil, err
		}
		story, err := r.tell(i, step)
		if err != nil {
			return nil, err
		}
		drawFrame(&boards, Fragment{{HTML, picture}}, i == 0)
		drawFrame(&stories, story, i == 0)
		if err := listStep(&list, i, step, story); err != nil {
			return nil, err
		}
		if err := budget.Check(boards.Size() + stories.Size() + list.Size()); err != nil {
			return nil, err
		}
		last = step
	}

	var b Builder
	b.HTML(`<div class="panel" data-figure="replay"><div class="replay-stage"><div class="figure-frames replay-boards">`)
	b.Append(boards.Fragment())
	b.HTML(`</div>`)
	b.Piece(PageOnly, "")
	b.HTML(`<div class="replay-controls"><button type="button" data-step="-1" disabled="">Back</button> `)
	b.Printf(`<span class="figure-room" data-room="move %d of %[1]d"><span>move <span class="replay-count">0</span> of %[1]d</span></span> `, len(r.Positions)-1)
	b.HTML(`<button type="button" data-step="1" disabled="">Next</button></div><div class="figure-frames replay-stories" aria-live="polite">`)
	b.Append(stories.Fragment())
	b.HTML(`</div>`)
	b.Piece(EndPageOnly, "")
	b.HTML(`</div><ol class="replay-moves" start="0" tabindex="0" aria-label="The moves">`)
	b.Append(list.Fragment())
	b.HTML(`</ol></div>`)
	return budget.finish(&b)
}

func (r Replay) picture(i int) (string, error) {
	if i == 0 {
		return board.Picture(r.Positions[0])
	}
	return board.PictureAfter(r.Positions[i-1], r.Positions[i])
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
	step = replayStep{position: r.Positions[i], over: !hasMoves(r.Positions[i], 1), move: "The start."}
	if step.position.Convention() == solver.Misere {
		step.move += " " + misereRule
	}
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

// tell puts step i into words: the move, whether it was a blunder, who wins now, and the author's note.
func (r Replay) tell(i int, step replayStep) (Fragment, error) {
	var b Builder
	b.Text(step.move)
	if step.better != nil {
		b.HTML(` <span class="replay-blunder"><b>Blunder:</b> leaving `)
		if _, err := writeLabel(&b, *step.better); err != nil {
			return nil, err
		}
		b.Printf(` would have %s.</span>`, step.kept)
	}
	b.Printf(` <span class="replay-prospect">%s</span>`, r.prospect(i, step))
	if r.Notes[i] != nil {
		b.HTML(` <div class="replay-note">`)
		b.Append(r.Notes[i])
		b.HTML(`</div>`)
	}
	return b.Fragment(), nil
}

func listStep(b *Builder, i int, step replayStep, story Fragment) error {
	b.HTML(`<li`)
	if i == 0 {
		b.HTML(` aria-current="step"`)
	}
	if step.better != nil {
		b.HTML(` class="replay-slip"`)
	}
	b.HTML(`>`)
	b.control(`<button type="button" disabled="">`)
	if _, err := writeLabel(b, step.position); err != nil {
		return err
	}
	b.control(`</button>`)
	b.Printf(` <span class="replay-sum">%s</span> <div>`, step.sum)
	b.Append(story)
	b.HTML(`</div></li>`)
	return nil
}
