package figure

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// digitGap groups digits in a way that no language misreads.
const digitGap = '\u202F'

// An axis maps numbers onto a side of a chart.
type axis struct {
	low, high float64
	ticks     []tick
}

type tick struct {
	at    float64
	index int // of steps from zero, so that thinning the ticks leaves round ones
	label string
}

// percent is how far along the axis v lies.
func (a axis) percent(v float64) float64 { return (v - a.low) / (a.high - a.low) * 100 }

func (a axis) widestLabel() float64 {
	width := 0.0
	for _, t := range a.ticks {
		width = max(width, textWidth(t.label))
	}
	return width
}

// newAxis covers low to high with about steps round ticks, at whole numbers only if whole.
// With outward, the axis grows to begin and end on a tick.
func newAxis(low, high float64, steps int, whole, outward bool) axis {
	if size := max(-low, high); high-low <= max(size*1e-13, 1e-290) {
		room := size / 5
		if room < 1e-280 || whole && room < 1 {
			room = 1
		}
		low, high = low-room, high+room
	}
	digit, exponent := roundStep((high - low) / float64(steps))
	if whole && exponent < 0 {
		digit, exponent = 1, 0
	}
	// Going through decimal text keeps the third tick of 0.1 at 0.3.
	multiple := func(n int) float64 {
		v, _ := strconv.ParseFloat(fmt.Sprintf("%de%d", n*digit, exponent), 64)
		return v
	}
	const slack = 1e-9
	from, to := low/multiple(1), high/multiple(1)
	first, last := int(math.Ceil(from-slack)), int(math.Floor(to+slack))
	if outward {
		first, last = int(math.Floor(from+slack)), int(math.Ceil(to-slack))
		low, high = multiple(first), multiple(last)
	}
	a := axis{low: low, high: high}
	scientific := axis{low: low, high: high}
	for n := first; n <= last; n++ {
		v := multiple(n)
		a.ticks = append(a.ticks, tick{v, n, plainNumber(v, max(0, -exponent))})
		scientific.ticks = append(scientific.ticks, tick{v, n, scientificNumber(v)})
	}
	if a.widestLabel() > max(scientific.widestLabel(), textWidth("1 000 000 0")) {
		return scientific
	}
	return a
}

// roundStep finds the least digit × 10^exponent that reaches size, the digit being 1, 2 or 5.
func roundStep(size float64) (digit, exponent int) {
	before, after, _ := strings.Cut(strconv.FormatFloat(size, 'e', 3, 64), "e")
	mantissa, _ := strconv.ParseFloat(before, 64)
	exponent, _ = strconv.Atoi(after)
	for _, digit := range []int{1, 2, 5} {
		if mantissa <= float64(digit) {
			return digit, exponent
		}
	}
	return 1, exponent + 1
}

// plainNumber groups digits only from 10 000 on, which leaves years alone.
func plainNumber(v float64, decimals int) string {
	whole, fraction, _ := strings.Cut(strconv.FormatFloat(math.Abs(v), 'f', decimals, 64), ".")
	var text strings.Builder
	if v < 0 {
		text.WriteString("−")
	}
	for i, digit := range whole {
		if i > 0 && len(whole) > 4 && (len(whole)-i)%3 == 0 {
			text.WriteRune(digitGap)
		}
		text.WriteRune(digit)
	}
	if fraction != "" {
		text.WriteString("." + fraction)
	}
	return text.String()
}

var superscripts = strings.NewReplacer("-", "⁻", "0", "⁰", "1", "¹", "2", "²", "3", "³", "4", "⁴",
	"5", "⁵", "6", "⁶", "7", "⁷", "8", "⁸", "9", "⁹")

func scientificNumber(v float64) string {
	if v == 0 {
		return "0"
	}
	mantissa, after, _ := strings.Cut(strconv.FormatFloat(v, 'e', -1, 64), "e")
	exponent, _ := strconv.Atoi(after)
	return strings.Replace(mantissa, "-", "−", 1) + "×10" + superscripts.Replace(strconv.Itoa(exponent))
}
