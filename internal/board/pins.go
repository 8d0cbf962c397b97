package board

import "slices"

// A game that splits heaps is drawn as rows of counters, like the pins of Kayles, so that a move
// leaves a gap and nothing else stirs. Beyond these sizes it is drawn as stacks.
const (
	maxPins  = 24
	maxLines = 8
)

// A run is a heap lying in a line: what is left between two gaps.
type run struct{ line, start, size int }

func fitsPins(heaps []int) bool {
	return len(heaps) > 0 && len(heaps) <= maxLines && slices.Max(heaps) <= maxPins
}

// lay gives each heap a line of its own.
func lay(heaps []int) []run {
	runs := make([]run, len(heaps))
	for line, size := range heaps {
		runs[line] = run{line, 0, size}
	}
	return runs
}

// runOf finds the run of heap h. Heaps of one size are alike, so they are matched in order.
func (p panel) runOf(h int) int {
	skip := 0
	for _, size := range p.heaps[:h] {
		if size == p.heaps[h] {
			skip++
		}
	}
	return slices.IndexFunc(p.runs, func(r run) bool {
		if r.size == p.heaps[h] {
			skip--
		}
		return skip < 0
	})
}

// cut returns the runs after the i-th has lost all but so many counters on its left and right.
func cut(runs []run, i, left, right int) []run {
	r := runs[i]
	pieces := []run{{r.line, r.start, left}, {r.line, r.start + r.size - right, right}}
	pieces = slices.DeleteFunc(pieces, func(piece run) bool { return piece.size == 0 })
	return slices.Concat(runs[:i], pieces, runs[i+1:])
}

func standing(runs []run, line, i int) bool {
	return slices.ContainsFunc(runs, func(r run) bool { return r.line == line && r.start <= i && i < r.start+r.size })
}

func (c *canvas) drawPins(p panel, f frame) {
	const lineHeight = pitch + 30
	width := max(f.tallest, 1)*pitch + 8
	c.open(sheet{width: width, height: f.heaps * lineHeight, cell: pitch, zoom: max(85, min(130, 61000/width))}, c.describeHeaps(p))

	var targets markup
	for line := range f.heaps {
		for i := range f.tallest {
			b := box{4 + i*pitch, line*lineHeight + 2, pitch, pitch}
			x, y := b.centre()
			switch key := cellKey(c.slot, line, i); {
			case standing(p.runs, line, i):
				c.counter(x, y, "", key, "")
				c.target(&targets, area{c.slot, line, i, i}, b, join("Row ", line+1, ", counter ", i+1))
			case standing(c.previous().runs, line, i):
				c.ring(x, y, "emptied", "place."+key)
			}
		}
	}
	for _, r := range p.runs {
		left, floor, length := 4+r.start*pitch, r.line*lineHeight+pitch+7, max(r.size, 1)*pitch
		c.shelf(left+4, floor, length-8)
		c.label(left+length/2, floor+19, "size", r.size)
	}
	c.close(&targets)
}
