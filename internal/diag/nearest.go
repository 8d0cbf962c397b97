package diag

import (
	"iter"
	"strings"
)

// Nearest returns the known word that word most likely misspells, or "" if none is close.
// Ties go to the first in alphabetical order, so the order of known does not matter.
func Nearest(word string, known iter.Seq[string]) string {
	typed := []rune(strings.ToLower(word))
	best, least := "", min(len(typed)/3+1, 4)
	for candidate := range known {
		letters := []rune(strings.ToLower(candidate))
		if max(len(letters)-len(typed), len(typed)-len(letters)) > least {
			continue
		}
		d := distance(typed, letters)
		if d < least || d == least && (best == "" || candidate < best) {
			best, least = candidate, d
		}
	}
	return best
}

// distance counts the insertions, deletions, changes and swaps of neighbours that turn a into b.
func distance(a, b []rune) int {
	older, old, row := make([]int, len(b)+1), make([]int, len(b)+1), make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range a {
		older, old, row = old, row, older
		row[0] = i + 1
		for j := range b {
			change := old[j]
			if a[i] != b[j] {
				change++
			}
			row[j+1] = min(change, old[j+1]+1, row[j]+1)
			if i > 0 && j > 0 && a[i] == b[j-1] && a[i-1] == b[j] {
				row[j+1] = min(row[j+1], older[j-1]+1)
			}
		}
	}
	return row[len(b)]
}
