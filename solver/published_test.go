package solver

import (
	"slices"
	"strconv"
	"strings"
	"testing"
)

func TestOctalGames(t *testing.T) {
	s := New(Limits{})
	for _, row := range rows("octal.tsv") {
		prefix, period, _ := strings.Cut(strings.TrimSuffix(row[1], ")"), "(")
		for size, digit := range prefix + strings.Repeat(period, 2+300/len(period)) {
			want := int(must(strconv.ParseInt(string(digit), 36, 0)))
			if got := must(s.Grundy(ctx, must(Octal(row[0], []int{size})))); got != want {
				t.Fatalf("heap %d of %s has value %d, want %d", size, row[0], got, want)
			}
		}
	}
}

func sequence(id string) []int {
	var terms []int
	all := rows("sequences.tsv")
	row := all[slices.IndexFunc(all, func(row []string) bool { return row[0] == id })]
	for term := range strings.SplitSeq(row[3], ",") {
		terms = append(terms, must(strconv.Atoi(term)))
	}
	return terms
}

func TestKaylesAndDawsonsChess(t *testing.T) {
	for code, id := range map[string]string{"0.77": "A002186", "0.137": "A002187"} {
		for size, want := range sequence(id) {
			if got := must(New(Limits{}).Grundy(ctx, must(Octal(code, []int{size})))); got != want {
				t.Errorf("heap %d of %s has value %d, want %d", size, code, got, want)
			}
		}
	}
}

func TestLostTriplesOfNim(t *testing.T) {
	want := sequence("A236305")
	s := New(Limits{})
	got := make([]int, len(want))
	eachPokerCase(len(want)-1, 0, func(heaps []int, _, _ int) {
		if must(s.Outcome(ctx, must(Nim(heaps, Normal)))) == Loss {
			for n := slices.Max(heaps); n < len(got); n++ {
				got[n]++
			}
		}
	})
	if !slices.Equal(got, want) {
		t.Errorf("got %v\nwant %v", got, want)
	}
}

func TestWythoff(t *testing.T) {
	game := Define(Rules[[2]int]{Moves: listed(func(h [2]int) (options [][2]int) {
		for k := 1; k <= h[1]; k++ {
			options = append(options, [2]int{min(h[0], h[1]-k), max(h[0], h[1]-k)})
			if k <= h[0] {
				options = append(options, [2]int{h[0] - k, h[1]}, [2]int{h[0] - k, h[1] - k})
			}
		}
		return options
	})})
	wantSmaller, wantLarger := sequence("A000201"), sequence("A001950")
	s := New(Limits{})
	var smaller, larger []int
	for a := 1; a <= slices.Max(wantSmaller); a++ {
		for b := a; b <= 2*a; b++ {
			if must(s.Outcome(ctx, game.At([2]int{a, b}, Left))) == Loss {
				smaller, larger = append(smaller, a), append(larger, b)
			}
		}
	}
	if !slices.Equal(smaller, wantSmaller) || !slices.Equal(larger[:len(wantLarger)], wantLarger) {
		t.Errorf("the lost pairs are\n%v and\n%v", smaller, larger)
	}
}

// rewrites lists the texts that come of replacing one occurrence of an old string by its new one.
func rewrites(oldNew ...string) func(string) ([]Step[string], error) {
	return listed(func(text string) (options []string) {
		for i := range len(text) {
			for pair := range slices.Chunk(oldNew, 2) {
				if rest, ok := strings.CutPrefix(text[i:], pair[0]); ok {
					options = append(options, text[:i]+pair[1]+rest)
				}
			}
		}
		return options
	})
}

var toadsAndFrogs = Define(Rules[string]{Moves: rewrites("T.", ".T", "TF.", ".FT"), Right: rewrites(".F", "F.", ".TF", "FT.")})

func TestPublishedCanonicalForms(t *testing.T) {
	s := New(Limits{})
	for _, row := range rows("values.tsv") {
		for _, turn := range []Player{Left, Right} {
			p := toadsAndFrogs.At(row[1], turn)
			if row[0] == "domineering" {
				p = must(Domineering(row[1], turn))
			}
			if got := must(s.Canonical(ctx, p)); got.String() != row[2] || got != value(row[2]) {
				t.Errorf("%v is %v, want %s", p, got, row[2])
			}
		}
	}
}

func TestDomineeringFiveByFiveIsZero(t *testing.T) {
	for _, turn := range []Player{Left, Right} {
		p := must(Domineering(emptyBoard(5, 5), turn))
		s := New(Limits{})
		if outcome, v := must(s.Outcome(ctx, p)), must(s.Canonical(ctx, p)); outcome != Loss || v != (Value{}) {
			t.Errorf("%v is a %v, of value %v", p, outcome, v)
		}
	}
}

func emptyBoard(height, width int) string {
	return strings.Repeat("|"+strings.Repeat(".", width), height)[1:]
}
