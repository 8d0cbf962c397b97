package audit

import (
	"context"
	"math/bits"
)

// A span is a range of positions: so many heaps of 0 to size, and two reserves of 0 to reserve.
type span struct{ heaps, size, reserve int }

// side is one more than the largest heap that play from the span can reach while the reserves still
// hold that many counters between them.
func (s span) side(reserves int) int { return s.size + 1 + 2*s.reserve - reserves }

func wordsFor(bits int) int { return (bits + 63) / 64 }

// A sweeper decides every position of a span from its moves, a row of bits at a time.
//
// A layer is all positions with the same two reserves. A take leads to the layer with the reserves
// exchanged, and an addition to one with fewer counters in reserve. So the layers are solved in
// order of that total, each together with its mirror image. The loops over moves become running
// ORs: a heap can be taken to a lost position if it could be with one counter less, or if that
// position is itself lost; and likewise for additions, with one counter more and one less in reserve.
type sweeper struct {
	span
	index  *rowIndex
	stride int // the words of a row of bits

	// raisable[theirs] has a row of bits for each heap of each row. For the layer last solved with
	// that reserve, it says whether adding to that heap, even nothing, can leave the opponent lost.
	raisable [][]uint64
	pair     [2]layer
}

// A layer holds the running ORs of one layer, and its current row.
type layer struct {
	mine, theirs int
	lostBelow    []uint64 // for each list of other heaps: the OR of the lost bits of the rows so far
	lost         []uint64 // the mover loses
	byAddition   []uint64 // the mover has a winning addition
}

func newSweeper(s span) *sweeper {
	side := s.side(0)
	w := &sweeper{span: s, index: newRowIndex(s.heaps-1, side), stride: wordsFor(side)}
	for i := range w.pair {
		l := &w.pair[i]
		l.lost, l.byAddition = make([]uint64, w.stride), make([]uint64, w.stride)
		if s.heaps > 1 {
			l.lostBelow = make([]uint64, w.index.count(s.heaps-2, side)*w.stride)
		}
	}
	if s.reserve > 0 {
		w.raisable = make([][]uint64, s.reserve+1)
		for i := range w.raisable {
			w.raisable[i] = make([]uint64, w.index.count(s.heaps-1, side)*s.heaps*w.stride)
		}
	}
	return w
}

// run shows visit each row of each layer that lies in the span. Bits beyond its size mean nothing.
func (w *sweeper) run(ctx context.Context, visit func(l *layer, row int, sizes []int)) error {
	sizes := make([]int, w.heaps-1)
	inSpan := w.index.count(w.heaps-1, w.size+1)
	pollEvery := max(1, 1<<14/w.stride)
	for total := range 2*w.reserve + 1 {
		rows, words := w.index.count(w.heaps-1, w.side(total)), wordsFor(w.side(total))
		for mine := max(0, total-w.reserve); 2*mine <= total; mine++ {
			a, b := &w.pair[0], &w.pair[1]
			a.start(mine, total-mine, words)
			if b.start(total-mine, mine, words); a.mine == b.mine {
				b = a
			}
			clear(sizes)
			for row, poll := 0, 0; row < rows; row++ {
				if poll--; poll < 0 {
					if poll = pollEvery; ctx.Err() != nil {
						return ctx.Err()
					}
				}
				if w.solveRow(a, b, row); row < inSpan {
					if visit(a, row, sizes); b != a {
						visit(b, row, sizes)
					}
					nextRow(sizes)
				}
			}
		}
	}
	return nil
}

func (l *layer) start(mine, theirs, words int) {
	l.mine, l.theirs = mine, theirs
	l.lost, l.byAddition = l.lost[:words], l.byAddition[:words]
	clear(l.lostBelow)
}

// solveRow decides one row of a layer and of its mirror image, which may be the same layer.
func (w *sweeper) solveRow(a, b *layer, row int) {
	firstA := w.candidates(a, b, row)
	firstB := firstA
	if b != a {
		firstB = w.candidates(b, a, row)
	}
	// Only takes from the last heap remain. The lowest candidate of the two layers has no winning
	// one, so it is lost, and all larger last heaps in the other layer win by moving to it.
	if firstA < firstB {
		clear(b.lost)
	} else {
		keepUpTo(b.lost, firstA)
	}
	if firstB < firstA {
		clear(a.lost)
	} else {
		keepUpTo(a.lost, firstB)
	}
	if w.record(a, b, row); b != a {
		w.record(b, a, row)
	}
}

// candidates sets l.lost to the positions that have no winning addition, and no winning take from
// any heap but the last. It returns the lowest of them, or the length of the row.
func (w *sweeper) candidates(l, mirror *layer, row int) int {
	n, stride := w.heaps-1, w.stride
	others, raised := w.index.others[row*n:][:n], w.index.raised[row*n:][:n]
	first := 64 * len(l.lost)
	for k := range l.lost {
		var byTake, byAddition uint64
		for _, list := range others {
			byTake |= mirror.lostBelow[int(list)*stride+k]
		}
		if l.mine > 0 {
			raisable := w.raisable[l.theirs]
			at := row*w.heaps*stride + k
			for _, to := range raised {
				word := raisable[int(to)*stride+k]
				raisable[at], byAddition, at = word, byAddition|word, at+stride
			}
			word := raisable[at] >> 1
			if k+1 < stride {
				word |= raisable[at+1] << 63
			}
			raisable[at], byAddition = word, byAddition|word
		}
		lost := ^(byTake | byAddition)
		l.lost[k], l.byAddition[k] = lost, byAddition
		if lost != 0 {
			first = min(first, 64*k+bits.TrailingZeros64(lost))
		}
	}
	return first
}

// keepUpTo clears the bits above last.
func keepUpTo(row []uint64, last int) {
	if k := last / 64; k < len(row) {
		row[k] &= 2<<(last%64) - 1
		for k++; k < len(row); k++ {
			row[k] = 0
		}
	}
}

// record adds l's lost positions to the running ORs that the mirror image's moves consult.
func (w *sweeper) record(l, mirror *layer, row int) {
	n := w.heaps - 1
	for k, lost := range l.lost {
		if lost == 0 {
			continue
		}
		for _, list := range w.index.others[row*n:][:n] {
			l.lostBelow[int(list)*w.stride+k] |= lost
		}
		if w.reserve > 0 {
			for j := range w.heaps {
				w.raisable[mirror.theirs][(row*w.heaps+j)*w.stride+k] |= lost
			}
		}
	}
}
