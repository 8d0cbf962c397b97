package board

import (
	"slices"
	"strings"
)

// preview returns the value of data-preview for a tap that fits these moves: the keys of what every
// one of them changes in the scene.
func preview(scene []panel, offers ...*offer) string {
	// So many are a range of sizes of one heap, and what its ends have in common, all have.
	if many := 2 * maxLevels * maxAbreast; len(offers) > many {
		offers = []*offer{offers[0], offers[len(offers)-1]}
	}
	common := offers[0].changes(scene)
	for _, o := range offers[1:] {
		keys := o.changes(scene)
		common = slices.DeleteFunc(common, func(key string) bool { return !slices.Contains(keys, key) })
	}
	return strings.Join(common, " ")
}

func (o *offer) changes(scene []panel) []string {
	var keys []string
	for _, r := range o.resized {
		keys = append(keys, r.keys()...)
	}
	for slot, p := range scene {
		for _, s := range changedSquares(p, o.scene[slot]) {
			key := cellKey(slot, s.line, s.index)
			if keys = append(keys, key); p.square(s.line, s.index) == taken {
				keys = append(keys, "block."+key)
			}
		}
		for _, r := range p.runs {
			for i := r.start; i < r.start+r.size; i++ {
				if !standing(o.scene[slot].runs, r.line, i) {
					keys = append(keys, cellKey(slot, r.line, i))
				}
			}
		}
	}
	return keys
}

// changedSquares returns the row and column of each square of before that is different after.
func changedSquares(before, after panel) []spot {
	var changed []spot
	for row, squares := range before.squares {
		for column, square := range squares {
			if after.square(row, column) != square {
				changed = append(changed, spot{line: row, index: column})
			}
		}
	}
	return changed
}

// keys returns those of the counters that go, or of the places that fill, as far as any can be on show.
func (r resize) keys() []string {
	const onShow = maxLevels * maxAbreast
	var keys []string
	to := r.to()
	for i := r.from - 1; i >= max(to, r.from-onShow); i-- {
		keys = append(keys, cellKey(r.slot, r.heap, i))
	}
	for i := r.from; i < min(to, r.from+onShow); i++ {
		keys = append(keys, "place."+cellKey(r.slot, r.heap, i))
	}
	return keys
}
