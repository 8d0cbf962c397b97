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

// A resize is a heap's change of size.
type resize struct{ heap, from, to int }

// resizes tells what a move did to a picture of heaps. Heaps are matched by place, unless the game
// reorders or drops them; then they are matched by size.
func resizes(before, after []int, reordered bool) []resize {
	var changes []resize
	if len(before) == len(after) && !reordered {
		for h := range before {
			if before[h] != after[h] {
				changes = append(changes, resize{h, before[h], after[h]})
			}
		}
		return changes
	}
	surplus := map[int]int{}
	for _, size := range after {
		surplus[size]++
	}
	for h, size := range before {
		if surplus[size]--; surplus[size] < 0 && size > 0 {
			changes = append(changes, resize{h, size, 0})
		}
	}
	next := 0
	for _, size := range after {
		if surplus[size]--; surplus[size] < 0 || size == 0 {
			continue
		}
		switch empty := slices.Index(before, 0); {
		case next < len(changes):
			changes[next].to = size
		case len(changes) > 0: // a further piece of a heap that was split
			changes = append(changes, resize{changes[next-1].heap, changes[next-1].from, size})
		case empty >= 0:
			changes = append(changes, resize{empty, 0, size})
		default:
			continue
		}
		next++
	}
	return changes
}

// changes returns the keys of the squares and pins that differ between two scenes.
func changes(before, after []panel) []string {
	var keys []string
	for slot, p := range before {
		switch q := after[slot]; p.kind {
		case grid:
			for row, squares := range p.squares {
				for column, square := range squares {
					if q.square(row, column) != square {
						keys = append(keys, cellKey(slot, row, column))
					}
				}
			}
		case pins:
			for _, r := range p.runs {
				for i := r.start; i < r.start+r.size; i++ {
					if !standing(q.runs, r.line, i) {
						keys = append(keys, cellKey(slot, r.line, i))
					}
				}
			}
		}
	}
	return keys
}

// keys returns those of the counters that go, or of the places that fill, as far as any can be on show.
func (r resize) keys(slot int) []string {
	const onShow = maxLevels * maxAbreast
	var keys []string
	for i := r.from - 1; i >= max(r.to, r.from-onShow); i-- {
		keys = append(keys, cellKey(slot, r.heap, i))
	}
	for i := r.from; i < min(r.to, r.from+onShow); i++ {
		keys = append(keys, "place."+cellKey(slot, r.heap, i))
	}
	return keys
}

// commonChanges returns the keys of what every one of the moves changes.
func commonChanges(offers []*offer) []string {
	common := slices.Clone(offers[0].preview)
	for _, o := range offers[1:] {
		common = slices.DeleteFunc(common, func(key string) bool { return !slices.Contains(o.preview, key) })
	}
	return common
}
