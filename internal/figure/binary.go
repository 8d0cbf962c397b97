package figure

import (
	"fmt"
	"math/bits"
	"slices"
)

// plainPowers is how many columns are headed 1, 2, 4 and so on; the rest are headed as powers of 2.
const plainPowers = 10

// A binaryTable is heaps in binary. binary.ts redraws the same marks as the reader changes the heaps.
type binaryTable struct {
	Builder
	heaps   []int
	sum     int
	columns int
	largest int // that the columns can hold
}

// Binary draws heaps in binary, with the ones in each column paired off, the nim-sum and the winning moves.
func Binary(heaps []int, budget Budget) (Fragment, error) {
	// There is always room to add to the largest heap.
	columns := max(4, bits.Len(uint(slices.Max(heaps)+1)))
	t := &binaryTable{heaps: heaps, sum: nimSum(heaps), columns: columns, largest: 1<<columns - 1}
	t.HTML(`<div class="panel" data-figure="binary">`)
	openScroller(&t.Builder, "Heaps in binary")
	t.drawHead()
	above, below := 0, 0 // the nim-sum of the heaps above a row, and the columns with a one below it
	belows := make([]int, len(heaps))
	for i, heap := range slices.Backward(heaps) {
		belows[i], below = below, below|heap
	}
	for i, heap := range heaps {
		t.drawHeap(i, above, belows[i])
		above ^= heap
		if err := budget.Check(t.Size()); err != nil {
			return nil, err
		}
	}
	t.drawSum()
	t.Printf(`</div><p class="verdict figure-room" data-room="%s" role="status"><span>%s</span></p></div>`,
		advice(t.largest, t.largest, t.largest, t.largest), t.verdict())
	return budget.finish(&t.Builder)
}

func (t *binaryTable) drawHead() {
	t.HTML(`<table><thead><tr><th scope="col">heap</th>`)
	for bit := t.columns - 1; bit >= 0; bit-- {
		if bit < plainPowers {
			t.Printf(`<th scope="col">%d</th>`, 1<<bit)
		} else {
			t.Printf(`<th scope="col">2<sup>%d</sup></th>`, bit)
		}
	}
	t.HTML(`<th scope="col">to win</th></tr></thead><tbody>`)
}

func (t *binaryTable) drawHeap(i, above, below int) {
	heap := t.heaps[i]
	t.HTML(`<tr><td><span class="binary-stepper">`)
	t.control(`<button type="button" data-step="-1" aria-label="Take one from heap %d" disabled="">−</button> `, i+1)
	t.Printf(`<b class="figure-room" data-room="%d"><span>%d</span></b> `, t.largest, heap)
	t.control(`<button type="button" data-step="1" aria-label="Add one to heap %d" disabled="">+</button>`, i+1)
	t.HTML(`</span></td>`)
	// A line joins each pair of ones, and runs through the zeros between them.
	up, down := above&(heap|below), (above^heap)&below
	for bit := t.columns - 1; bit >= 0; bit-- {
		digit, joins := heap>>bit&1, up>>bit&1|down>>bit&1<<1
		mark := "zero"
		if digit == 1 && joins == 0 {
			mark = "odd"
		} else if digit == 1 {
			mark = "paired"
		}
		t.Printf(`<td data-join="%s">`, [...]string{"", "up", "down", "up down"}[joins])
		t.control(`<button type="button" data-bit="%s" aria-label="%d × %d in heap %d" disabled="">`, mark, digit, 1<<bit, i+1)
		t.Printf(`%d`, digit)
		t.control(`</button>`)
		t.HTML(`</td>`)
	}
	t.Printf(`<td><span class="figure-room" data-room="→ %d">`, t.largest)
	if to := heap ^ t.sum; to < heap {
		t.control(`<button type="button" class="binary-move" aria-label="Take heap %d down to %d" disabled="">`, i+1, to)
		t.Printf(`→ %d`, to)
		t.control(`</button>`)
	} else {
		t.control(`<button type="button" class="binary-move" disabled="" hidden=""></button>`)
	}
	t.HTML(`</span></td></tr>`)
}

func (t *binaryTable) drawSum() {
	t.Printf(`</tbody><tfoot><tr><th scope="row">nim-sum <b class="figure-room" data-room="%d"><span>%d</span></b></th>`, t.largest, t.sum)
	for bit := t.columns - 1; bit >= 0; bit-- {
		digit := t.sum >> bit & 1
		t.Printf(`<td><span data-bit="%s">%d</span></td>`, [...]string{"zero", "odd"}[digit], digit)
	}
	t.HTML(`<td></td></tr></tfoot></table>`)
}

func (t *binaryTable) verdict() string {
	for _, heap := range t.heaps {
		if to := heap ^ t.sum; to < heap {
			return advice(t.sum, heap-to, heap, to)
		}
	}
	return "Every column cancels, so the player to move loses."
}

func advice(sum, take, heap, left int) string {
	return fmt.Sprintf("The nim-sum is %d. To win, take %d from the heap of %d, leaving %d.", sum, take, heap, left)
}

func nimSum(heaps []int) int {
	sum := 0
	for _, heap := range heaps {
		sum ^= heap
	}
	return sum
}
