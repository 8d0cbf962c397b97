package board

import (
	"errors"
	"strings"
	"testing"

	"example.com/bouton/solver"
)

func TestWords(t *testing.T) {
	s := sit(t, parse(t, "nim([1, 3])"), false)
	s.expectSaid("Your move: Tap a counter to take it and all above it.")
	s.send("hint")
	s.expectSaid("Your move: Hint: take 2 from heap B.")
	s.press("Take 1 from heap B")
	s.expectSaid("Your move: You took 1 from heap B. The solver took 1 from heap B.")
	s.send("hint")
	s.expectSaid("Your move: Hint: no move wins from here against perfect play.")
	s.press("Take 1 from heap A")
	s.expectSaid("The solver wins: The solver took 1 from heap B. Move 1 threw the game: you took 1 from heap B. To win, take 2 from heap B.")
	s.send("restart")
	s.press("Take 2 from heap B", "Take 1 from heap B")
	s.expectSaid("You win: You took 1 from heap B. That was the last move.")

	s = sit(t, table{left: map[string][]string{"a": {"end", "b"}, "b": {"c"}, "c": {"b"}}}.at("a"), false)
	s.press("b", "b")
	s.expectSaid("A draw: You moved to b. This position has come round again. Move 1 threw away the win: you moved to b. To win, move to end.")

	alike := table{show: func(name string) Scene { return asHeaps(name[:1]) }, left: map[string][]string{"2": {"leave it open>1", "lock it>1 locked"}, "1": {"0"}}}
	s = sit(t, alike.at("2"), false)
	s.send("hint")
	s.expectSaid("Your move: Hint: play “lock it”.")

	sit(t, parse(t, `octal("0.07", [30])`), false).expectSaid("Your move: Tap a counter to cut its heap there.")
}

func TestRuleIsStated(t *testing.T) {
	for call, want := range map[string]string{
		"nim([1], misere = True)":                      "Take any number from one heap. Whoever moves last loses.",
		`octal("0.77", [9])`:                           "Take 1 or 2 side by side. Whoever moves last wins.",
		`octal("0.137", [9])`:                          "The octal game 0.137. Whoever moves last wins.",
		"subtraction([1, 3, 4], [9])":                  "Take 1, 3 or 4 from one heap. Whoever moves last wins.",
		`poker_nim([1], 1, 1, add = "nonempty")`:       "Take, or add to a non-empty heap. Whoever moves last wins.",
		`domineering("..", turn = "right") + nim([1])`: "Move in any one game. Your dominoes lie flat. Whoever moves last wins.",
	} {
		untagged := strings.NewReplacer("<span>", "", "</span>", "", "<strong>", "", "</strong>", "")
		if got := untagged.Replace(sit(t, parse(t, call), false).rule()); got != want {
			t.Errorf("%s: %q, not %q", call, got, want)
		}
	}
	if got := sit(t, parse(t, `domineering("..|..")`), true).rule(); !strings.Contains(got, "lie flat") {
		t.Errorf("when the solver starts as Left, the rule is %q", got)
	}
}

func TestStartWithoutAMove(t *testing.T) {
	for _, c := range []struct {
		call        string
		solverFirst bool
		want        State
	}{
		{"nim([])", false, Lost}, {"nim([0, 0])", true, Won},
		{"nim([0], misere = True)", false, Won}, {"nim([0], misere = True)", true, Lost},
	} {
		s := sit(t, parse(t, c.call), c.solverFirst)
		s.send("reply", "hint", "undo", "restart")
		s.expectAt(c.call, c.want)
	}
}

func TestUndoReturnsToTheReadersTurn(t *testing.T) {
	s := sit(t, parse(t, "nim([3, 4, 5])"), true)
	s.send("reply", "undo")
	s.expectAt("nim([1, 4, 5])", YourMove)
	s.press("Take 1 from heap C")
	s.send("undo")
	s.expectAt("nim([1, 4, 5])", YourMove)
	s.send("move 0", "undo") // before the reply
	s.expectAt("nim([1, 4, 5])", YourMove)
	s.send("restart")
	s.expectAt("nim([3, 4, 5])", Thinking)
}

func TestStrayEventsChangeNothing(t *testing.T) {
	s := sit(t, parse(t, "nim([2])"), false)
	before := s.Markup()
	for _, event := range []string{"", "reply", "move", "move -1", "move 2", "tap 1", "tap 9.9.9.9", "size\n1", "cancel", "undo", "dance"} {
		if s.send(event); s.Markup() != before {
			t.Fatalf("%q has changed the figure", event)
		}
	}
	s.send("move 1", "move 0", "tap 0.0.0.0")
	s.expectAt("nim([1])", Thinking)
}

func TestLargeHeapAsksForASize(t *testing.T) {
	s := sit(t, parse(t, "nim([100, 40])"), false)
	s.press("Heap A: choose a move")
	s.send("size\n500")
	s.expectSaid("No move gives that size: ")
	s.send("size\n40")
	s.expectAt("nim([40, 40])", Thinking)
}

func TestEditor(t *testing.T) {
	const original = `poker_nim([1, 2], 1, 0, add = "new", misere = True) + nim([1], misere = True)`
	s := sit(t, parse(t, original), true)
	s.send("edit", "set\n[1, 0  2]\n1\n0\n2")
	const edited = `poker_nim([1, 0, 2], 0, 1, add = "new", misere = True) + nim([2], misere = True)`
	s.expectAt(edited, Thinking)
	for _, fields := range []string{"", "\n\n1\n1\n1", "\n1 x\n1\n1\n1", "\n-1\n1\n1\n1", "\n1\n1.5\n1\n1", "\n1\n1\n-1\n1", "\n1\n1\n1"} {
		s.send("set" + fields)
		if s.expectAt(edited, Thinking); !strings.Contains(s.said(), "whole number") {
			t.Errorf("of %q the figure says %q", fields, s.said())
		}
	}
	s.send("reply", "restart")
	s.expectAt(edited, Thinking)
	s.send("reset")
	s.expectAt(original, Thinking)

	s = sit(t, parse(t, "nim([1])"), false)
	s.send("set\n9000 9000 9000")
	s.expectAt("nim([1])", YourMove)
	s.expectSaid("Your move: That is more than the solver can search in a second. Try fewer or smaller heaps.")

	if page := sit(t, parse(t, `domineering("..") + nim([1])`), false).Markup(); strings.Contains(page, "Edit") {
		t.Error("a game that is not all heaps has an editor")
	}
}

func TestFigureRefusesWhatABrowserCannotSolve(t *testing.T) {
	for _, call := range []string{"nim([9000, 9000, 9000])", "nim([200000])"} {
		if _, err := Figure(t.Context(), call, false); !errors.As(err, new(*solver.LimitError)) {
			t.Errorf("%s: %v", call, err)
		}
	}
}

func BenchmarkFigure(b *testing.B) {
	for _, call := range []string{"nim([3, 4, 5])", "poker_nim([1, 2, 3], 2, 2)"} {
		b.Run(call, func(b *testing.B) {
			for b.Loop() {
				if _, err := Figure(b.Context(), call, false); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
