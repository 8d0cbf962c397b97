package audit

// A rowIndex numbers the rows of the sweep. A row stands for all heaps but the last, in ascending
// order, since their order changes no move; its bits are the sizes of the last heap.
//
// Rows are in order of their largest heap, then the next largest, and so on. So a take always leads
// to an earlier row, and the rows whose heaps are all below some size come first.
type rowIndex struct {
	heaps int     // in a row
	below [][]int // below[k][n] is how many ascending lists of k heaps have all of them below n

	// For each heap of each row:
	others []int32 // the number of the list of the row's other heaps
	raised []int32 // where that heap is, as row*(heaps+1) + its place, when it has one more counter
}

// newRowIndex numbers the rows whose heaps are below side.
func newRowIndex(heaps, side int) *rowIndex {
	x := &rowIndex{heaps: heaps, below: make([][]int, heaps+1)}
	for k := 1; k <= heaps; k++ {
		x.below[k] = make([]int, side+1)
		for n := 1; n <= side; n++ {
			x.below[k][n] = x.below[k][n-1] + x.count(k-1, n)
		}
	}
	rows := x.count(heaps, side)
	x.others, x.raised = make([]int32, 0, rows*heaps), make([]int32, 0, rows*heaps)
	sizes, rest := make([]int, heaps), make([]int, 0, heaps)
	for row := range rows {
		for j, size := range sizes {
			x.others = append(x.others, int32(x.number(append(append(rest, sizes[:j]...), sizes[j+1:]...))))
			// Of equal heaps the last is raised, which keeps the order. One at the edge stays.
			to, place := row, j
			if size+1 < side {
				for place+1 < heaps && sizes[place+1] == size {
					place++
				}
				to += x.below[place+1][size+1] - x.below[place+1][size]
			}
			x.raised = append(x.raised, int32(to*(heaps+1)+place))
		}
		nextRow(sizes)
	}
	return x
}

// count is how many ascending lists of k heaps have all of them below n.
func (x *rowIndex) count(k, n int) int {
	if k == 0 {
		return 1
	}
	return x.below[k][n]
}

// number is the place of an ascending list among those of its length.
func (x *rowIndex) number(sizes []int) int {
	n := 0
	for j, size := range sizes {
		n += x.below[j+1][size]
	}
	return n
}

// nextRow steps the heaps of a row on to those of the next.
func nextRow(sizes []int) {
	for j := range sizes {
		if j+1 == len(sizes) || sizes[j] < sizes[j+1] {
			sizes[j]++
			return
		}
		sizes[j] = 0
	}
}

// arrangements is the number of different orders of an ascending list.
func arrangements(sizes []int) int {
	n, run := 1, 0
	for j := range sizes {
		if run++; j > 0 && sizes[j] != sizes[j-1] {
			run = 1
		}
		n = n/run*(j+1) + n%run*(j+1)/run // n*(j+1)/run, without the overflow
	}
	return n
}
