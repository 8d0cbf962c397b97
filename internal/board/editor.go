package board

import (
	"context"
	"slices"
	"strings"
	"time"

	"example.com/bouton/solver"
)

const (
	patience = time.Second
	maxHeaps = 100
)

func (g *Game) editable() bool {
	return !slices.ContainsFunc(g.original.Parts(), func(part solver.Position) bool {
		_, ok := part.Heaps()
		return !ok
	})
}

// edit starts afresh from the editor's fields, or leaves the game as it is and says why.
func (g *Game) edit(ctx context.Context, fields []string) {
	start, ok := g.readFields(fields)
	if !ok {
		g.note = "Give each heap and reserve as a whole number, such as 3 4 5."
		return
	}
	trial := *g
	trial.solver = solver.New(playLimits)
	if trial.begin(deadline{ctx, time.Now().Add(patience)}, start) != nil {
		g.note = "That is more than the solver can search in a second. Try fewer or smaller heaps."
		return
	}
	*g = trial
}

// readFields reads what drawEditor asks for.
func (g *Game) readFields(fields []string) (solver.Position, bool) {
	parts := g.original.Parts()
	for i, part := range parts {
		_, _, hasReserves := part.Reserves()
		count := either(hasReserves, 3, 1)
		if len(fields) < count {
			return solver.Position{}, false
		}
		heaps, ok := integers(strings.FieldsFunc(fields[0], func(r rune) bool { return strings.ContainsRune(" \t,;[]()", r) }))
		reserves, reservesOK := integers(fields[1:count])
		if !ok || !reservesOK || len(heaps) == 0 || len(heaps) > maxHeaps {
			return solver.Position{}, false
		}
		part, err := part.WithHeaps(heaps)
		if err == nil && hasReserves {
			if g.solverFirst {
				slices.Reverse(reserves)
			}
			part, err = part.WithReserves(reserves[0], reserves[1])
		}
		if err != nil {
			return solver.Position{}, false
		}
		parts[i], fields = part, fields[count:]
	}
	sum, err := solver.Sum(parts...)
	return sum, err == nil
}

func (g *Game) drawEditor(m *markup) {
	start := g.plies[0].position
	m.put(`<form class="play-editor" novalidate="">`)
	parts := start.Parts()
	for i, part := range parts {
		game := either(len(parts) > 1, join(" in game ", i+1), "")
		heaps, _ := part.Heaps()
		m.put(`<label>Heaps`, game, `<input autocomplete="off" value="`, strings.Join(decimals(heaps), " "), `"/></label>`)
		if reader, other, ok := part.Reserves(); ok {
			if g.solverFirst {
				reader, other = other, reader
			}
			m.put(`<label>Your reserve`, game, `<input type="number" min="0" value="`, reader, `"/></label>`)
			m.put(`<label>Solver’s reserve`, game, `<input type="number" min="0" value="`, other, `"/></label>`)
		}
	}
	m.put(`<button data-act="set">Set up</button>`)
	if !start.Equal(g.original) {
		m.put(`<button type="button" data-act="reset">Original</button>`)
	}
	m.put(`</form>`)
}

// A deadline is a context that reads the clock when asked. WebAssembly has one thread, so a timer
// would not fire while the search runs.
type deadline struct {
	context.Context
	at time.Time
}

func (d deadline) Err() error {
	if time.Now().After(d.at) {
		return context.DeadlineExceeded
	}
	return d.Context.Err()
}
