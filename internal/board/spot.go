package board

import (
	"slices"
	"strconv"
	"strings"
)

// A spot is one meaning of a tap: in a slot of the scene, a heap and the size to give it, or a row
// and a column.
type spot struct{ slot, line, index int }

// An area is the spots that one target stands for. Only that of a large heap has more than one.
type area struct{ slot, line, least, most int }

func (a area) String() string { return dotted(a.slot, a.line, a.least, a.most) }

func parseArea(s string) (area, bool) {
	n, ok := integers(strings.Split(s, "."))
	if !ok || len(n) != 4 {
		return area{}, false
	}
	return area{n[0], n[1], n[2], n[3]}, true
}

func integers(fields []string) ([]int, bool) {
	numbers := make([]int, len(fields))
	for i, field := range fields {
		var err error
		if numbers[i], err = strconv.Atoi(strings.TrimSpace(field)); err != nil {
			return nil, false
		}
	}
	return numbers, true
}

func (a area) holds(spots []spot) bool {
	return slices.ContainsFunc(spots, func(s spot) bool {
		return s.slot == a.slot && s.line == a.line && a.least <= s.index && s.index <= a.most
	})
}

// reaches reports whether a tap here makes or begins any of the moves.
func (a area) reaches(offers []offer) bool {
	for i := range offers {
		if a.holds(offers[i].spots) {
			return true
		}
	}
	return false
}

func (a area) fitting(offers []offer) []*offer {
	var fit []*offer
	for i := range offers {
		if a.holds(offers[i].spots) {
			fit = append(fit, &offers[i])
		}
	}
	return fit
}

// parseSquare reads a move's name of the form "(row, column)".
func parseSquare(name string) (row, column int, ok bool) {
	if !strings.HasPrefix(name, "(") || !strings.HasSuffix(name, ")") {
		return 0, 0, false
	}
	n, ok := integers(strings.Split(name[1:len(name)-1], ","))
	if !ok || len(n) != 2 {
		return 0, 0, false
	}
	return n[0], n[1], true
}
