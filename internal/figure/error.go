package figure

import (
	"fmt"

	"example.com/bouton/internal/limits"
)

// An Error says why a figure cannot be drawn, and what the author can do about it.
type Error struct {
	Message, Remedy string
}

func (e *Error) Error() string { return e.Message }

// A Budget is the limit figure_kb: what one figure may send to the reader.
// Figures check it as they grow, so that a huge one fails early.
type Budget int

// Bytes is the budget in bytes.
func (kb Budget) Bytes() int { return min(int(kb), 1<<20) << 10 }

// Check returns the limit's error if size bytes are too many.
func (kb Budget) Check(size int) error {
	if size <= kb.Bytes() {
		return nil
	}
	return &Error{
		fmt.Sprintf("the figure needs more than the limit figure_kb = %d", kb),
		"show less; " + limits.Raise("figure_kb", int(kb)),
	}
}

// finish returns what b holds, if it is within the budget.
func (kb Budget) finish(b *Builder) (Fragment, error) {
	if err := kb.Check(b.Size()); err != nil {
		return nil, err
	}
	return b.Fragment(), nil
}

// tooDeep is the error of the limit nesting.
func tooDeep(what string, nesting int) *Error {
	return &Error{fmt.Sprintf("%s deeper than the limit nesting = %d", what, nesting), limits.Raise("nesting", nesting)}
}
