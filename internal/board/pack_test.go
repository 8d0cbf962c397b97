package board

import (
	"errors"
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/bouton/solver"
)

// describe lists all that a reader could learn of a position without moving.
func describe(t *testing.T, p solver.Position) (facts []string, options []solver.Position) {
	still, err := Picture(p)
	if err != nil {
		t.Fatal(err)
	}
	turn, partizan := p.Turn()
	facts = []string{p.String(), still, p.Convention().String(), either(partizan, turn.String(), "")}
	for move := range p.Moves() {
		facts, options = append(facts, move.Name, move.To.String()), append(options, move.To)
	}
	return facts, options
}

func TestPackedGameIsTheSameGame(t *testing.T) {
	r := rand.New(rand.NewPCG(9, 9))
	for range 400 {
		p := randomPosition(t, r)
		packed, isGraph, err := Pack(p, megabyte)
		if err != nil || isGraph == (packed == p.String()) {
			t.Fatalf("%v is packed as %q, a graph: %v (%v)", p, packed, isGraph, err)
		}
		q, err := unpack(packed)
		if err != nil {
			t.Fatalf("%v: %v", p, err)
		}
		for range 10 {
			want, options := describe(t, p)
			got, copies := describe(t, q)
			if !slices.Equal(got, want) {
				t.Fatalf("packed\n%q\nunpacked\n%q", want, got)
			}
			if len(options) == 0 {
				break
			}
			i := r.IntN(len(options))
			p, q = options[i], copies[i]
		}
	}
}

func TestEndlessGameIsTooLarge(t *testing.T) {
	counting := solver.Define(solver.Rules[int]{
		Moves: func(n int) ([]solver.Step[int], error) { return []solver.Step[int]{{To: n + 1}}, nil },
	})
	if _, _, err := Pack(counting.At(0, solver.Left), 10_000); !errors.Is(err, ErrTooLarge) {
		t.Errorf("the error is %v", err)
	}
}

func TestPackKeepsToItsSize(t *testing.T) {
	p := table{left: map[string][]string{"a": {"b", "c"}, "b": {"c"}}}.at("a")
	packed, _, _ := Pack(p, megabyte)
	if _, _, err := Pack(p, len(packed)); err != nil {
		t.Errorf("with just enough room: %v", err)
	}
	if _, _, err := Pack(p, len(packed)-1); !errors.Is(err, ErrTooLarge) {
		t.Errorf("a byte short: %v", err)
	}
}

func TestDamageIsNoticed(t *testing.T) {
	packed, _, _ := Pack(table{show: asHeaps, left: map[string][]string{"12": {"take>11"}}}.at("12"), megabyte)
	damaged := []string{packed + "0", "<!doctype html><title>Not found</title>"}
	for cut := range len(packed) {
		damaged = append(damaged, packed[:cut])
	}
	for _, text := range damaged {
		if _, err := Open(t.Context(), text, false); !errors.Is(err, errDamaged) {
			t.Errorf("%q: %v", text, err)
		}
	}
}

// FuzzOpen plays whatever can be unpacked.
func FuzzOpen(f *testing.F) {
	r := rand.New(rand.NewPCG(10, 10))
	for range 40 {
		packed, _, _ := Pack(randomPosition(f, r), megabyte)
		f.Add(packed, r.Uint64())
	}
	f.Fuzz(func(t *testing.T, packed string, seed uint64) {
		g, err := open(t.Context(), packed, seed%2 == 0, solver.Limits{Positions: 2000, Moves: 20_000})
		r := rand.New(rand.NewPCG(seed, seed))
		for i := 0; err == nil && i < 8; i++ {
			events := []string{"reply", "hint", "edit"}
			for _, target := range parseMarkup(t, g.Markup()).with("data-move") {
				events = append(events, target.attribute("data-move"))
			}
			err = g.Handle(t.Context(), either(g.state == Thinking, "reply", events[r.IntN(len(events))]))
		}
		if err != nil && !errors.Is(err, errDamaged) && !errors.As(err, new(*solver.LimitError)) {
			t.Fatal(err)
		}
	})
}
