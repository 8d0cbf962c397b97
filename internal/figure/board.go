package figure

import (
	"slices"
	"unicode/utf8"

	"example.com/bouton/internal/board"
)

// shrinkingSquares is the most in a row whose pieces can still be read when the board fits a phone.
const shrinkingSquares = 14

// Board draws rows of characters as squares.
func Board(rows []string, budget Budget) (Fragment, error) {
	var b Builder
	b.HTML(`<div data-figure="board">`)
	if slices.ContainsFunc(rows, func(row string) bool { return utf8.RuneCountInString(row) > shrinkingSquares }) {
		openScroller(&b, "Board")
		b.HTML(board.Squares(rows) + `</div>`)
	} else {
		b.HTML(board.Squares(rows))
	}
	b.HTML(`</div>`)
	return budget.finish(&b)
}
