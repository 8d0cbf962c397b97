package script

import (
	"fmt"
	"strconv"
	"strings"

	"go.starlark.net/starlark"

	"example.com/bouton/solver"
)

func init() {
	define("nim(heaps, misere = False)", (*essay).nim)
	define(`poker_nim(heaps, mine, theirs, add = "any", misere = False)`, (*essay).pokerNim)
	define("subtraction(takes, heaps, misere = False)", (*essay).subtraction)
	define("octal(code, heaps)", (*essay).octal)
	define(`domineering(squares, turn = "left")`, (*essay).domineering)
}

// made returns what one of the solver's constructors has made.
func (c call) made(p solver.Position, err error) (starlark.Value, error) {
	if err != nil {
		return nil, &failure{err.Error(), "call it as " + c.signature}
	}
	return newPosition(p), nil
}

// madeOf is made for a game of heaps, which keeps them if they came as a tuple.
func (c call) madeOf(heaps starlark.Value, p solver.Position, err error) (starlark.Value, error) {
	if _, ok := heaps.(starlark.Tuple); ok && err == nil {
		return position{Position: p, heaps: heaps}, nil
	}
	return c.made(p, err)
}

func convention(misere bool) solver.Convention {
	if misere {
		return solver.Misere
	}
	return solver.Normal
}

// choose returns the choice whose name is word, the value of the argument called name.
func choose[T fmt.Stringer](c call, name, word string, choices ...T) (T, error) {
	var names []string
	for _, choice := range choices {
		if choice.String() == word {
			return choice, nil
		}
		names = append(names, strconv.Quote(choice.String()))
	}
	last := len(names) - 1
	return choices[0], c.fail("write "+strings.Join(names[:last], ", ")+" or "+names[last], "%s cannot be %s", name, brief(starlark.String(word)))
}

func (e *essay) nim(c call) (starlark.Value, error) {
	var heaps starlark.Value
	var misere bool
	if len(c.args) > 1 && c.args[0].Type() == "int" {
		return nil, c.fail("put the heaps in a list, as in nim([3, 4, 5])", "got %d arguments, want one list", len(c.args))
	}
	if err := c.unpack("heaps", &heaps, "misere?", &misere); err != nil {
		return nil, err
	}
	sizes, err := e.ints(c, "heaps", heaps)
	if err != nil {
		return nil, err
	}
	p, err := solver.Nim(sizes, convention(misere))
	return c.madeOf(heaps, p, err)
}

func (e *essay) pokerNim(c call) (starlark.Value, error) {
	var heaps starlark.Value
	var mine, theirs int
	add, misere := "any", false
	if err := c.unpack("heaps", &heaps, "mine", &mine, "theirs", &theirs, "add?", &add, "misere?", &misere); err != nil {
		return nil, err
	}
	sizes, err := e.ints(c, "heaps", heaps)
	if err != nil {
		return nil, err
	}
	rule, err := choose(c, "add", add, solver.AddAny, solver.AddNonEmpty, solver.AddNew)
	if err != nil {
		return nil, err
	}
	p, err := solver.PokerNim(sizes, mine, theirs, rule, convention(misere))
	return c.madeOf(heaps, p, err)
}

func (e *essay) subtraction(c call) (starlark.Value, error) {
	var takes, heaps starlark.Value
	var misere bool
	if err := c.unpack("takes", &takes, "heaps", &heaps, "misere?", &misere); err != nil {
		return nil, err
	}
	amounts, err := e.ints(c, "takes", takes)
	if err != nil {
		return nil, err
	}
	sizes, err := e.ints(c, "heaps", heaps)
	if err != nil {
		return nil, err
	}
	return c.made(solver.Subtraction(amounts, sizes, convention(misere)))
}

func (e *essay) octal(c call) (starlark.Value, error) {
	var code, heaps starlark.Value
	if err := c.unpack("code", &code, "heaps", &heaps); err != nil {
		return nil, err
	}
	digits, ok := code.(starlark.String)
	if !ok {
		return nil, c.fail(`put it in quotes, as in octal("0.77", [5])`, "code must be a string, not %s", describe(code))
	}
	sizes, err := e.ints(c, "heaps", heaps)
	if err != nil {
		return nil, err
	}
	return c.made(solver.Octal(string(digits), sizes))
}

func (e *essay) domineering(c call) (starlark.Value, error) {
	var squares starlark.Value
	turn := "left"
	if err := c.unpack("squares", &squares, "turn?", &turn); err != nil {
		return nil, err
	}
	rows, ok := squares.(starlark.String)
	if !ok {
		return nil, c.fail(`join the rows with a bar, as in "..#|..." or "|".join(rows)`, "squares must be a string, not %s", describe(squares))
	}
	player, err := choose(c, "turn", turn, solver.Left, solver.Right)
	if err != nil {
		return nil, err
	}
	return c.made(solver.Domineering(string(rows), player))
}
