package figure

import (
	"math"
	"strconv"
	"strings"
)

// A Datum is one of an author's values, as a chart, a grid or a graph needs it.
// The zero value is a missing one.
type Datum struct {
	Type   DatumType
	Text   string  // as printed
	Number float64 // of a Quantity or a Truth; finite
}

// DatumType says what can be done with a datum.
type DatumType uint8

// The types of datum.
const (
	Missing  DatumType = iota
	Quantity           // has a place on a scale
	Truth              // a label that may also count as 0 or 1
	Label              // is only equal to another or not
)

// allOfType reports whether every datum that is present has that type.
func allOfType(data []Datum, t DatumType) bool {
	for _, d := range data {
		if d.Type != t && d.Type != Missing {
			return false
		}
	}
	return true
}

// extremes returns the least and the greatest of the data that are present.
func extremes(data []Datum) (least, greatest Datum) {
	for _, d := range data {
		if d.Type == Missing {
			continue
		}
		if least.Type == Missing || d.Number < least.Number {
			least = d
		}
		if greatest.Type == Missing || d.Number > greatest.Number {
			greatest = d
		}
	}
	return least, greatest
}

func allWhole(data []Datum) bool {
	for _, d := range data {
		if d.Number != math.Trunc(d.Number) {
			return false
		}
	}
	return true
}

func joinTexts(data []Datum) string {
	texts := make([]string, len(data))
	for i, d := range data {
		texts[i] = d.Text
		if d.Type == Missing {
			texts[i] = "none"
		}
	}
	return strings.Join(texts, ", ")
}

// counted writes a number with its noun, as "1 row" or "2 rows".
func counted(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return strconv.Itoa(n) + " " + many
}
