package script

import (
	"slices"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"example.com/bouton/solver"
)

// The solver remembers its answers, but a game's moves may read a global or a list that the essay
// changes between two questions. A remembered answer could then pass a false claim. So each game
// watches what its functions can read, and the solver starts afresh when any of that has changed.

// maxNestedQuestions bounds a game whose moves ask about that game, and so on.
const maxNestedQuestions = 5000

// ask calls question with a solver that remembers nothing out of date about the positions.
func ask[T any](e *essay, question func(*solver.Solver) (T, error), positions ...solver.Position) (T, error) {
	if !e.hasGames {
		return question(e.solver)
	}
	if e.questions >= maxNestedQuestions {
		var none T
		return none, failf("check that the recursion has a base case", "moves asks the solver, which calls moves, more than %s deep", english(maxNestedQuestions))
	}
	e.questions++
	defer func() { e.questions-- }()
	for _, p := range positions {
		for _, g := range gamesIn(p) {
			if !g.watch.searching {
				e.openWatch(g)
				defer g.watch.close()
			}
		}
	}
	return question(e.solver)
}

func gamesIn(p solver.Position) (games []*game) {
	for _, part := range p.Parts() {
		if s, ok := stateOf(part); ok {
			games = append(games, s.game)
		}
	}
	return games
}

// A watch is what the functions of one game can read that might change.
type watch struct {
	witnesses []witness
	statement int  // the last in which all of them were heard; 0 before the first question
	searching bool // a question about the game is open
	ran       bool // it has called the game's functions
}

// A witness remembers what some variables or a container held.
type witness struct {
	read      func() []starlark.Value
	saw       []starlark.Value
	container starlark.Value // or nil
}

// glance is how many values are compared at each question. All are, once in each statement.
const glance = 500

func (e *essay) openWatch(g *game) {
	w := &g.watch
	changed := false
	w.hear(w.statement != e.statements, func(int) { changed = true })
	if changed {
		e.startSolver()
	}
	if changed || w.statement == 0 {
		w.witnesses = e.witnessesOf(g)
	}
	w.statement, w.searching, w.ran = e.statements, true, false
}

// close stops watching what the game's own functions change, such as a table of their results.
func (w *watch) close() {
	if w.searching = false; w.ran {
		w.hear(false, func(i int) { w.witnesses[i].read = nil })
	}
}

func (w *watch) hear(thorough bool, changed func(i int)) {
	left := glance
	for i, x := range w.witnesses {
		switch {
		case left <= 0 && !thorough:
			return
		case x.read == nil:
		case x.container != nil && len(x.saw) > glance && !thorough:
			if left--; len(x.saw) != contentLength(x.container) {
				changed(i)
			}
		default:
			if left -= 1 + len(x.saw); !slices.EqualFunc(x.saw, x.read(), identical) {
				changed(i)
			}
		}
	}
}

// witnessesOf finds all that a game's moves can reach, the nearest first.
func (e *essay) witnessesOf(g *game) (witnesses []witness) {
	seen, queue := map[any]bool{}, []starlark.Value{g}
	isNew := func(key any) bool {
		defer func() { seen[key] = true }()
		return !seen[key]
	}
	add := func(container starlark.Value, read func() []starlark.Value) {
		saw := read()
		witnesses, queue = append(witnesses, witness{read, saw, container}), append(queue, saw...)
	}
	for ; len(queue) > 0; queue = queue[1:] {
		switch v := queue[0].(type) {
		case *game:
			if isNew(v) {
				queue = append(queue, v.functions...)
			}
		case position:
			for _, inner := range gamesIn(v.Position) {
				queue = append(queue, inner)
			}
		case *starlark.Builtin:
			queue = append(queue, v.Receiver())
		case starlark.Tuple:
			if len(v) > 0 && isNew(tupleAddress{&v[0], len(v)}) {
				queue = append(queue, v...)
			}
		case *starlark.List, *starlark.Dict, *starlark.Set:
			if isNew(v) {
				add(v, func() []starlark.Value { return contents(v) })
			}
		case *starlark.Function:
			if isNew(v) {
				constant, variables := e.readBy(v)
				if queue = append(queue, constant...); variables != nil {
					add(nil, variables)
				}
			}
		}
	}
	return witnesses
}

// readBy returns the values that f can read for good, and a way to read the variables that may be set again.
func (e *essay) readBy(f *starlark.Function) (constant []starlark.Value, variables func() []starlark.Value) {
	for i := range f.NumParams() {
		constant = append(constant, f.ParamDefault(i))
	}
	var unsettled []string
	globals := f.Globals()
	if definition := e.functions[pointOf(f.Position())]; definition != nil {
		syntax.Walk(definition, func(n syntax.Node) bool {
			if id, ok := n.(*syntax.Ident); ok {
				if b, ok := id.Binding.(*resolve.Binding); !ok || b.Scope != resolve.Global {
					return true
				}
				if v := globals[id.Name]; v != nil && !e.reassigned[id.Name] {
					constant = append(constant, v)
				} else {
					unsettled = append(unsettled, id.Name)
				}
			}
			return true
		})
	}
	if len(unsettled) == 0 && f.NumFreeVars() == 0 {
		return constant, nil
	}
	return constant, func() (values []starlark.Value) {
		for i := range f.NumFreeVars() {
			_, v := f.FreeVar(i)
			values = append(values, v)
		}
		if len(unsettled) > 0 { // listing the globals is slow
			globals := f.Globals()
			for _, name := range unsettled {
				values = append(values, globals[name])
			}
		}
		return values
	}
}

// contents lists a container's elements, or a dict's keys and values.
func contents(container starlark.Value) []starlark.Value {
	if dict, ok := container.(*starlark.Dict); ok {
		return slices.Concat(dict.Items()...)
	}
	return slices.Collect(starlark.Elements(container.(starlark.Iterable)))
}

func contentLength(container starlark.Value) int {
	if dict, ok := container.(*starlark.Dict); ok {
		return 2 * dict.Len()
	}
	return starlark.Len(container)
}

// identical may say no of values that are equal, which only costs a search. nil is an unset variable.
func identical(a, b starlark.Value) bool {
	switch a := a.(type) {
	case nil, *starlark.List, *starlark.Dict, *starlark.Set:
		return a == b
	case starlark.Tuple:
		b, ok := b.(starlark.Tuple)
		return ok && len(a) == len(b) && (len(a) == 0 || &a[0] == &b[0])
	}
	if b == nil || a.Type() != b.Type() {
		return false
	}
	equal, err := starlark.Equal(a, b)
	return equal && err == nil
}
