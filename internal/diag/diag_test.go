package diag

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"
)

func TestPlacesCountCharactersInAnyOrder(t *testing.T) {
	const text = "añb\n\n漢\t😀z\nlast"
	var offsets []int
	for offset := range text + " " {
		offsets = append(offsets, offset)
	}
	file, random := NewFile("a.md", []byte(text)), rand.New(rand.NewPCG(1, 2))
	for range 500 {
		offset := offsets[random.IntN(len(offsets))]
		lines := strings.Split(text[:offset], "\n")
		if got, want := file.At(offset), (Place{"a.md", len(lines), utf8.RuneCountInString(lines[len(lines)-1]) + 1}); got != want {
			t.Fatalf("at %d: got %v, want %v", offset, got, want)
		}
	}
	if got := fmt.Sprint(file.At(-1), file.At(99)); got != "a.md:1:1 a.md:4:5" {
		t.Errorf("out of range: got %s", got)
	}
}

func TestSortedAndQuoted(t *testing.T) {
	var l List
	l.Warn(Place{"b.md", 10, 1}, "later", "")
	l.Error(Place{"b.md", 2, 2}, "second", "")
	l.Error(Place{"b.md", 2, 1}, "first", "")
	l.Error(Place{"b.md", 2, 2}, "second", "")
	l.Error(Place{"a.md", 2, 0}, "other", "")
	l.Error(Place{}, "nowhere", "")
	l = l.Sorted()
	l.Quote(func(file string) []byte { return []byte("one\ntwo of " + file + "\n") })
	var got []string
	for _, d := range l {
		got = append(got, fmt.Sprintf("%s|%s|%s", d.Place, d.Message, d.Source))
	}
	want := []string{"|nowhere|", "a.md:2|other|two of a.md", "b.md:2:1|first|two of b.md", "b.md:2:2|second|two of b.md", "b.md:10:1|later|"}
	if !slices.Equal(got, want) || l.Count(Warning) != 1 || !l.Failed() || l[4:].Failed() {
		t.Errorf("got %q", got)
	}
}

func TestJSONKeysAreFixed(t *testing.T) {
	got, _ := json.Marshal(Diagnostic{Warning, Place{"a.md", 1, 2}, "m", "r", "source"})
	if want := `{"severity":"warning","file":"a.md","line":1,"column":2,"message":"m","remedy":"r"}`; string(got) != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestNearest(t *testing.T) {
	known := []string{"title", "tags", "date", "data", "description", "Gödel"}
	for word, want := range map[string]string{
		"titel": "title", "TITLE": "title", "tag": "tags", "descripton": "description", "godel": "Gödel", "dat": "data", "layout": "", "": "",
	} {
		for range 2 {
			if slices.Reverse(known); Nearest(word, slices.Values(known)) != want {
				t.Errorf("%q: got %q, want %q", word, Nearest(word, slices.Values(known)), want)
			}
		}
	}
}
