package figure

import (
	"fmt"
	"math/bits"
	"slices"
)

// Binary draws heaps in binary, with the pairs in each column cancelled, the nim-sum and the
// winning moves. binary.ts redraws the same marks as the reader changes the heaps.
func Binary(heaps []int, budget Budget) (Fragment, error) {
	// There is always room to add to the largest heap.
	columns, sum := max(4, bits.Len(uint(slices.Max(heaps)+1))), nimSum(heaps)
	lastWith := make([]int, columns)
	for i, heap := range heaps {
		for bit := range lastWith {
			if heap>>bit&1 == 1 {
				lastWith[bit] = i
			}
		}
	}

	var b Builder
	b.HTML(`<div class="panel" data-figure="binary">`)
	openScroller(&b, "Heaps in binary")
	b.HTML(`<table><thead><tr><th scope="col">heap</th>`)
	for bit := range slices.Backward(lastWith) {
		b.Printf(`<th scope="col">%d</th>`, 1<<bit)
	}
	b.HTML(`<th scope="col">to win</th></tr></thead><tbody>`)
	for i, heap := range heaps {
		b.Printf(`<tr><td><span class="binary-stepper"><button type="button" data-step="-1" aria-label="Take one from heap %d" disabled="">−</button>`, i+1)
		b.Printf(`<input type="number" min="0" max="%d" value="%d" aria-label="Heap %d" autocomplete="off" disabled=""/>`, 1<<columns-1, heap, i+1)
		b.Printf(`<button type="button" data-step="1" aria-label="Add one to heap %d" disabled="">+</button></span></td>`, i+1)
		for bit, last := range slices.Backward(lastWith) {
			digit, mark := heap>>bit&1, "zero"
			if digit == 1 && sum>>bit&1 == 1 && i == last {
				mark = "odd"
			} else if digit == 1 {
				mark = "paired"
			}
			b.Printf(`<td><button type="button" data-bit="%s" aria-label="%d × %d in heap %d" disabled="">%[2]d</button></td>`,
				mark, digit, 1<<bit, i+1)
		}
		if to := heap ^ sum; to < heap {
			b.Printf(`<td><button type="button" class="binary-move" aria-label="Take heap %d down to %d" disabled="">→ %[2]d</button></td></tr>`, i+1, to)
		} else {
			b.HTML(`<td><button type="button" class="binary-move" disabled="" hidden=""></button></td></tr>`)
		}
		if err := budget.Check(b.Size()); err != nil {
			return nil, err
		}
	}
	b.Printf(`</tbody><tfoot><tr><th scope="row">nim-sum <b>%d</b></th>`, sum)
	for bit := range slices.Backward(lastWith) {
		b.Printf(`<td><span data-bit="%s">%d</span></td>`, [...]string{"zero", "odd"}[sum>>bit&1], sum>>bit&1)
	}
	b.Printf(`<td></td></tr></tfoot></table></div><p class="verdict" role="status">%s</p></div>`, binaryVerdict(heaps))
	return budget.finish(&b)
}

func binaryVerdict(heaps []int) string {
	sum := nimSum(heaps)
	for _, heap := range heaps {
		if to := heap ^ sum; to < heap {
			return fmt.Sprintf("The nim-sum is %d. To win, take %d from the heap of %d, leaving %d.", sum, heap-to, heap, to)
		}
	}
	return "Every column cancels: the nim-sum is 0, and the player to move loses."
}

func nimSum(heaps []int) int {
	sum := 0
	for _, heap := range heaps {
		sum ^= heap
	}
	return sum
}
