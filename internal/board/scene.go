package board

import (
	"errors"
	"slices"
	"strings"
	"unicode/utf8"

	"example.com/bouton/solver"
)

// A kind is a way to draw a panel. Kinds are bits, so that a frame can hold a set of them.
type kind uint8

const (
	words  kind = 1 << iota // text
	grid                    // squares
	stacks                  // heaps, upright
	pins                    // heaps, lying in rows
)

// A panel is one picture or text in a scene. The zero panel shows nothing.
type panel struct {
	kind kind
	text string

	squares  [][]string
	dominoes []domino

	heaps        []int
	runs         []run // where pins lie
	reserves     bool
	mine, theirs int // the mover's reserve, and the other's
	rules        rules
}

// panelsOf returns what one part of a position shows.
func panelsOf(part solver.Position) ([]panel, error) {
	state, defined := part.State()
	if !defined {
		return []panel{builtIn(part)}, nil
	}
	switch state := state.(type) {
	case *node:
		return state.panels, nil
	case Shower:
		scene, err := state.Show()
		if err != nil {
			return nil, err
		}
		return scene.panels()
	}
	return []panel{{kind: words, text: part.String()}}, nil
}

func (s Scene) panels() ([]panel, error) {
	var panels []panel
	for _, item := range s {
		switch {
		case item.Position != nil:
			for _, part := range item.Position.Parts() {
				if _, defined := part.State(); defined {
					return nil, errors.New("show gave a position of an author's game, which has no picture of its own")
				}
				// It lends only its looks: the author's moves apply, not its own.
				panels = append(panels, contents(part))
			}
		case item.Rows != nil:
			panels = append(panels, gridOf(item.Rows))
		default:
			panels = append(panels, panel{kind: words, text: item.Text})
		}
	}
	return panels, nil
}

// builtIn returns the panel of a built-in game.
func builtIn(part solver.Position) panel {
	p := contents(part)
	p.rules = rulesOf(part)
	if p.rules.splits && fitsPins(p.heaps) {
		p.kind, p.runs = pins, lay(p.heaps)
	}
	return p
}

// contents returns the side of a built-in game's panel that moves change.
func contents(part solver.Position) panel {
	if rows, ok := part.Squares(); ok {
		return gridOf(rows)
	}
	p := panel{kind: stacks}
	p.heaps, _ = part.Heaps()
	p.mine, p.theirs, p.reserves = part.Reserves()
	return p
}

// becomes returns a built-in game's panel in a later position, drawn in the same way.
func (p panel) becomes(part solver.Position) panel {
	next := contents(part)
	p.squares, p.heaps, p.mine, p.theirs = next.squares, next.heaps, next.mine, next.theirs
	return p
}

// A frame is the room that one place in the scene needs throughout a game.
type frame struct {
	kinds   kind
	summand bool // the first of a part of a sum

	widest, mostLines string // texts

	rows, columns int

	heaps, tallest int
	reserves       bool
	reserve        int  // the larger one
	grows          bool // an author's heaps can, up to tallest
	sorted         bool // an author's heaps are always in order, so their places mean nothing
	rules          rules
}

func frameOf(p panel) frame {
	var f frame
	f.fit(p)
	f.reserve = max(p.mine, p.theirs)
	return f
}

func (f *frame) fit(p panel) {
	f.kinds |= p.kind
	if utf8.RuneCountInString(p.text) > utf8.RuneCountInString(f.widest) {
		f.widest = p.text
	}
	if strings.Count(p.text, "\n") > strings.Count(f.mostLines, "\n") {
		f.mostLines = p.text
	}
	f.rows, f.columns = max(f.rows, len(p.squares)), max(f.columns, p.columns())
	f.heaps, f.tallest = max(f.heaps, len(p.heaps)), max(f.tallest, tallest(p.heaps))
	f.reserves = f.reserves || p.reserves
	f.rules = p.rules
}

func tallest(heaps []int) int {
	if len(heaps) == 0 {
		return 0
	}
	return slices.Max(heaps)
}

// panelAt counts a panel that is not there as empty.
func panelAt(panels []panel, i int) panel {
	if i < len(panels) {
		return panels[i]
	}
	return panel{}
}
