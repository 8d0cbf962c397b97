package figure

import (
	"math"
	"strconv"
)

const (
	maxMarks  = 1500 // in the map of one sweep
	markPitch = 10
	leastRow  = 20 // a shorter row leaves room to its right, so that a few marks are not huge
)

// CasesPerMark is how many of so many cases one mark of a claim's map stands for: 1, 2, 5, 10, 20…
func CasesPerMark(cases int) int {
	for ten := 1; ; ten *= 10 {
		for _, n := range []int{ten, 2 * ten, 5 * ten} {
			if (cases-1)/n < maxMarks {
				return n
			}
		}
	}
}

// marksPerRow makes the map about twice as wide as it is tall. It prefers a length that divides
// the count, for then the cases of a product line up and their pattern shows.
func marksPerRow(marks int) int {
	ideal := max(leastRow, int(math.Sqrt(float64(2*marks))))
	for gap := 0; gap <= ideal/4; gap++ {
		for _, n := range []int{ideal + gap, ideal - gap} {
			if marks%n == 0 {
				return n
			}
		}
	}
	return (ideal + 5) / 10 * 10
}

// drawMarks maps the cases in reading order. A run of equal marks is one dashed line, so a
// thousand cases take a few hundred bytes.
func drawMarks(b *Builder, wrong []bool, description string) {
	columns := marksPerRow(len(wrong))
	var dots, squares []byte
	for start, end := 0, 0; start < len(wrong); start = end {
		for end = start + 1; end < len(wrong) && end%columns != 0 && wrong[end] == wrong[start]; {
			end++
		}
		x, y, length := start%columns*markPitch, start/columns*markPitch+markPitch/2, (end-start)*markPitch
		if wrong[start] {
			squares = appendRun(squares, x+1, y, length-2)
		} else {
			dots = appendRun(dots, x+markPitch/2, y, length-markPitch/2)
		}
	}
	width, height := max(columns, leastRow)*markPitch, ((len(wrong)-1)/columns+1)*markPitch
	b.Printf(`<svg class="claim-map" viewBox="0 0 %d %d" width="%[1]d" height="%[2]d" role="img" aria-label="%s">`, width, height, description)
	if dots != nil {
		b.Printf(`<path class="claim-agrees" stroke="currentColor" stroke-width="4.5" stroke-linecap="round" stroke-dasharray="0 10" d="%s"/>`, dots)
	}
	if squares != nil {
		b.Printf(`<path class="claim-disagrees" stroke="currentColor" stroke-width="8" stroke-dasharray="8 2" d="%s"/>`, squares)
	}
	b.HTML("</svg>")
}

func appendRun(path []byte, x, y, length int) []byte {
	path = strconv.AppendInt(append(path, 'M'), int64(x), 10)
	path = strconv.AppendInt(append(path, ' '), int64(y), 10)
	return strconv.AppendInt(append(path, 'h'), int64(length), 10)
}
