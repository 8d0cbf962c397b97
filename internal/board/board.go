// Package board draws positions, and plays them against a reader.
//
// It runs at build time, for stills and for a figure's first state, and as WebAssembly in the
// browser, so there is one way to draw a board. It imports neither fmt nor encoding/json, each of
// which would add hundreds of kilobytes to the reader's download.
//
// A position is first turned into a scene: a row of panels, each a text, a grid or some heaps.
// Everything else is worked out from scenes. What a move changes in the scene decides where it is
// tapped, how it is previewed and how it is put into words, so an author's game needs no code
// here. Such a game reaches the browser as its graph: see [Pack].
//
// A [Game] is the figure's whole state. It takes events and gives markup, in which
//
//   - data-move and data-act hold the event that an element sends,
//   - data-key identifies an element from one drawing to the next,
//   - data-from is the key of the element that a new one should arrive from, and
//   - data-preview lists the keys of what a move would change.
package board

import (
	"slices"

	"example.com/bouton/solver"
)

// An Item is one thing that an author's game shows. Without Rows or Position it is its Text.
type Item struct {
	Text     string
	Rows     []string         // of a board
	Position *solver.Position // of a built-in game
}

// A Scene is what an author's game shows of one state.
type Scene []Item

// A Shower is a state of an author's game. A state of any other type is shown as its text.
type Shower interface {
	Show() (Scene, error)
}

// Picture draws a position as a still, with a text alternative. It is phrasing content, and has
// no ids. An error can only be a [Shower]'s.
func Picture(p solver.Position) (string, error) {
	scene, frames, err := sceneOf(p)
	return still(nil, scene, frames), err
}

// PictureAfter is the [Picture] of a position that is one move from another. It marks what the move
// has changed, where the two can be compared place by place.
func PictureAfter(from, to solver.Position) (string, error) {
	before, _, err := sceneOf(from)
	if err != nil {
		return "", err
	}
	scene, frames, err := sceneOf(to)
	if !slices.EqualFunc(before, scene, alike) {
		before = nil
	}
	for i, p := range before {
		frames[i].fit(p)
	}
	return still(before, scene, frames), err
}

// alike reports whether two panels are laid out in the same way, with no heap out of its place.
func alike(p, q panel) bool {
	return p.kind == q.kind && p.kind != pins && len(p.heaps) == len(q.heaps) &&
		len(byPlace(p.heaps, q.heaps)) <= len(bySize(p.heaps, q.heaps))
}

func sceneOf(p solver.Position) (scene []panel, frames []frame, err error) {
	for _, part := range p.Parts() {
		panels, err := panelsOf(part)
		if err != nil {
			return nil, nil, err
		}
		for i, p := range panels {
			f := frameOf(p)
			f.summand = i == 0
			scene, frames = append(scene, p), append(frames, f)
		}
	}
	return scene, frames, nil
}

// Squares draws rows of characters as a still: "." is an empty square, "#" a filled one, a space is
// no square, and any other character is a piece.
func Squares(rows []string) string {
	p := gridOf(rows)
	return still(nil, []panel{p}, []frame{frameOf(p)})
}

func still(before, scene []panel, frames []frame) string {
	c := canvas{before: before}
	c.put(`<span class="board">`)
	c.draw(scene, frames)
	c.put(`</span>`)
	return c.String()
}
