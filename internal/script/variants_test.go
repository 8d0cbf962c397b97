package script

import (
	"fmt"
	"io/fs"
	"os"
	"testing"
)

// withGames runs a program that may load the games in content/games.
func withGames(t *testing.T, program string) string {
	t.Helper()
	site := func(name string) ([]byte, error) { return fs.ReadFile(os.DirFS("../.."), name) }
	return mustPass(t, Run(t.Context(), jobOf(evalOf(program)), site, nil)).Text
}

// ownPokerNim is Poker Nim as an author would write it, with its moves in the built-in order.
const ownPokerNim = `
def resized(heaps, i, size):
    return heaps[:i] + (size,) + heaps[i + 1:]

def own_poker_nim(add, misere):
    def moves(state):
        heaps, mine, theirs = state
        takes = [(resized(heaps, i, size), theirs, mine) for i in range(len(heaps)) for size in range(heaps[i])]
        additions = [
            (resized(heaps, i, size + n), theirs, mine - n)
            for i, size in enumerate(heaps) if size > 0 or add == "any"
            for n in range(1, mine + 1)
        ]
        new = [(heaps + (n,), theirs, mine - n) for n in range(1, mine + 1) if add == "new"]
        return takes + additions + new
    return game(moves, misere = misere)
`

func TestVariantsOfNim(t *testing.T) {
	const plain, reserves = "", ", range(3), range(3)"
	for _, c := range []struct{ name, position, ranges, want string }{
		// won, lost, drawn, how many disagree with the nim-sum, and the first of those
		{"misère", "own_poker_nim('any', True)", reserves, "954 171 0 72 ((0, 0, 0), 0, 0)"},
		{"smallest heap", "smallest_heap", plain, "76 49 0 48 (0, 1, 2)"},
		{"smallest heap, with reserves", "smallest_heap_poker", reserves, "636 489 0 480 ((0, 1, 1), 1, 0)"},
		{"one pass", "nim_with_pass", plain, "104 21 0 38 ((0, 1, 1), True)"},
		{"compelled reply", "compelled_reply", plain, "121 4 0 15 ((0, 2, 2), None)"},
		{"unlimited, capped at 4", "lambda h: unlimited_reserves(h, 'nonempty', 4)", plain, "12 1 112 112 (0, 1, 1)"},
		{"unlimited, capped at 7", "lambda h: unlimited_reserves(h, 'nonempty', 7)", plain, "12 1 112 112 (0, 1, 1)"},
		{"unlimited, capped at 12", "lambda h: unlimited_reserves(h, 'nonempty', 12)", plain, "12 1 112 112 (0, 1, 1)"},
		{"unlimited, anywhere", "unlimited_reserves", plain, "0 0 125 125 (0, 0, 0)"},
	} {
		got := withGames(t, ownPokerNim+fmt.Sprintf(`
load("/games/variants.star", "heaps_of", "smallest_heap", "smallest_heap_poker", "nim_with_pass", "compelled_reply", "unlimited_reserves")
r = refute(cases(%s, product(range(5), repeat = 3)%s), outcome, claimed = lambda p: "win" if nimsum(heaps_of(p)) else "loss")
" ".join([str(x) for x in [r.counts.get(o, 0) for o in ["win", "loss", "draw"]] + [r.disagreements, r.first]])`, c.position, c.ranges))
		if got != c.want {
			t.Errorf("%s: got %s, want %s", c.name, got, c.want)
		}
	}
}

func TestReservesMatterWhereTheUndoIsIllegal(t *testing.T) {
	got := withGames(t, `
load("/games/variants.star", "heaps_of", "smallest_heap", "smallest_heap_poker")
all = cases(smallest_heap_poker, product(range(5), repeat = 3), range(3), range(3))
refute(all, wins, claimed = lambda p: wins(smallest_heap(heaps_of(p)))).disagreements`)
	if got != "336" {
		t.Errorf("they change %s outcomes", got)
	}
}

func TestAnAuthorsPokerNimIsTheBuiltInOneMoveForMove(t *testing.T) {
	got := withGames(t, ownPokerNim+`
def parts(ps):
    return sorted([(p.heaps, p.mine, p.theirs) for p in ps])

def states(ps):
    return sorted([p.state for p in ps])

def compare(add, misere):
    own = own_poker_nim(add, misere)
    def theirs(p):
        q = own(p.heaps, p.mine, p.theirs)
        return states(options(q)), states(winning(q)), outcome(q), 0 if misere else grundy(q)
    return audit(
        cases(lambda h, m, t: poker_nim(h, m, t, add = add, misere = misere), product(range(5), repeat = 3), range(3), range(3)),
        lambda p: (parts(options(p)), parts(winning(p)), outcome(p), 0 if misere else grundy(p)),
        claimed = theirs,
        control = lambda p: theirs(poker_nim(p.heaps, p.theirs, p.mine)),
    ).cases

sum([compare(add, misere) for add in ["any", "nonempty", "new"] for misere in [False, True]])`)
	if got != "6750" {
		t.Errorf("%s positions were compared", got)
	}
}

func TestAnAuthorsGameThreeHundredThousandMovesLong(t *testing.T) {
	got := withGames(t, `
countdown = game(lambda n: [n - 1] if n else [])
[outcome(countdown(300000)), grundy(countdown(300001)), canonical(countdown(300001))]`)
	if got != `["loss", 1, *]` {
		t.Errorf("got %s", got)
	}
}
