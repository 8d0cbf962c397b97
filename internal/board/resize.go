package board

import "slices"

// A resize is what a move makes of one heap: a heap of another size, or several.
type resize struct {
	slot, heap, from int
	pieces           []int
}

func (r resize) to() int {
	total := 0
	for _, size := range r.pieces {
		total += size
	}
	return total
}

// splice is the move that puts pieces in the place of heap h.
func splice(before []int, h int, pieces []int) []resize {
	if len(pieces) == 0 {
		pieces = []int{0}
	}
	return []resize{{heap: h, from: sizeAt(before, h), pieces: pieces}}
}

// readings tells what a move of an author's game did to its heaps, from the pictures alone. Where
// it may have been made in one heap as well as in another, there is a reading for each.
func readings(before, after []int, sorted bool) [][]resize {
	var found [][]resize
	switch {
	case slices.Equal(before, after):
		return nil
	case !sorted && len(before) == len(after):
		return [][]resize{byPlace(before, after)}
	case !sorted:
		found = bySplice(before, after)
	}
	if found != nil {
		return found
	}
	changes := bySize(before, after)
	if len(changes) > 1 {
		return [][]resize{changes}
	}
	for h, size := range before {
		if len(changes) == 1 && size == changes[0].from {
			found = append(found, splice(before, h, changes[0].pieces))
		}
	}
	return found
}

func byPlace(before, after []int) []resize {
	var changes []resize
	for h := range before {
		if before[h] != after[h] {
			changes = append(changes, splice(before, h, after[h:h+1])...)
		}
	}
	return changes
}

// bySplice finds each heap whose dropping or splitting, where it stands, explains the move.
func bySplice(before, after []int) [][]resize {
	var found [][]resize
	for h := range before {
		end := len(after) - (len(before) - h - 1)
		if end < h || !slices.Equal(before[:h], after[:h]) || !slices.Equal(before[h+1:], after[end:]) {
			continue
		}
		if change := splice(before, h, after[h:end]); before[h] > 0 && change[0].to() <= before[h] {
			found = append(found, change)
		}
	}
	return found
}

// bySize pairs the sizes that have gone with those that have come.
func bySize(before, after []int) []resize {
	surplus := map[int]int{}
	for _, size := range after {
		surplus[size]++
	}
	var changes []resize
	for h, size := range before {
		if surplus[size]--; surplus[size] < 0 && size > 0 {
			changes = append(changes, splice(before, h, nil)...)
		}
	}
	next := 0
	for _, size := range after {
		if surplus[size]--; surplus[size] < 0 || size == 0 {
			continue
		}
		switch empty := slices.Index(before, 0); {
		case next < len(changes):
			changes[next].pieces[0] = size
			next++
		case next > 0: // a further piece of a heap that was split
			changes[next-1].pieces = append(changes[next-1].pieces, size)
		case empty >= 0:
			changes, next = splice(before, empty, []int{size}), 1
		}
	}
	return changes
}

// inPlace reports whether the changes lead from before to after with every heap where it was.
func inPlace(before, after []int, changes []resize) bool {
	for h := range max(len(before), len(after)) {
		want := sizeAt(before, h)
		if i := slices.IndexFunc(changes, func(r resize) bool { return r.heap == h }); i >= 0 {
			want = changes[i].to()
		}
		if sizeAt(after, h) != want {
			return false
		}
	}
	return true
}
