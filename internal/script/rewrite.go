package script

import (
	"maps"
	"slices"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

// rewrite prepares a parsed file for compiling. mixed is the verdict of mayMixNumbers on the job.
func (e *essay) rewrite(file *syntax.File, mixed bool) {
	e.findClaims(file)
	if mixed {
		syntax.Walk(file, func(n syntax.Node) bool {
			if x, ok := n.(*syntax.BinaryExpr); ok && mixedOperators[x.Op] != "" && !isHidden(x.Y) {
				replaceByCall(x, mixedOperators[x.Op])
			}
			return true
		})
	}

	globals, reassigned := globalsOf(file.Stmts)
	maps.Copy(e.reassigned, reassigned)
	file.Stmts = append(prelude(globals), file.Stmts...)
}

// prelude binds every global before the first statement, since outside functions the resolver knows
// only the names that are bound above, and a loop may read one that its last line sets.
//
// A global that shadows a builtin starts out as that builtin. Otherwise "wins = 3" in the last cell
// would break a function in the first, which reads the global and finds it unset. The others are
// bound in a branch that is never taken, so reading one too early is still an error.
func prelude(globals map[string]point) []syntax.Stmt {
	var statements []syntax.Stmt
	for _, name := range slices.Sorted(maps.Keys(globals)) {
		at := globals[name].position()
		bind := &syntax.AssignStmt{OpPos: at, Op: syntax.EQ, LHS: &syntax.Ident{NamePos: at, Name: name}}
		if builtins.Has(name) || starlark.Universe.Has(name) {
			bind.RHS = &syntax.Ident{NamePos: at, Name: name}
			statements = append(statements, bind)
		} else {
			bind.RHS = &syntax.Literal{TokenPos: at, Token: syntax.INT, Value: int64(0)}
			statements = append(statements, &syntax.IfStmt{If: at, Cond: bind.RHS, True: []syntax.Stmt{bind}})
		}
	}
	return statements
}

// replaceByCall turns "x op y" into "name(extra..., x, y) == True". It works in place, since
// a walk over the tree cannot put a node of another type in the place of x.
func replaceByCall(x *syntax.BinaryExpr, name string, extra ...syntax.Expr) {
	x.X = hidden(name, pointOf(x.OpPos), append(extra, x.X, x.Y)...)
	x.Op, x.Y = syntax.EQL, &syntax.Ident{NamePos: x.OpPos, Name: "$true"}
}

func init() { builtins["$true"] = starlark.True }

func isHidden(x syntax.Expr) bool {
	id, ok := x.(*syntax.Ident)
	return ok && id.Name[0] == '$'
}

// mayMixNumbers reports whether a file can make a fraction or a game's value. Starlark compares
// no type of ours with an integer, so every comparison in such a job becomes a call, which is slower.
func mayMixNumbers(file *syntax.File) bool {
	found := false
	syntax.Walk(file, func(n syntax.Node) bool {
		if id, ok := n.(*syntax.Ident); ok && (id.Name == "fraction" || id.Name == "pow" || id.Name == "canonical") {
			found = true
		}
		return !found
	})
	return found
}

// globalsOf finds the names that statements bind, where each is first bound, and which may be bound
// again: in a second place, in a loop, or in place of a builtin.
func globalsOf(statements []syntax.Stmt) (globals map[string]point, reassigned map[string]bool) {
	globals, reassigned = map[string]point{}, map[string]bool{}
	inLoop := false
	var bind func(targets ...syntax.Expr)
	bind = func(targets ...syntax.Expr) {
		for _, target := range targets {
			switch x := target.(type) {
			case *syntax.Ident:
				_, again := globals[x.Name]
				if !again {
					globals[x.Name] = pointOf(x.NamePos)
				}
				if again || inLoop || builtins.Has(x.Name) || starlark.Universe.Has(x.Name) {
					reassigned[x.Name] = true
				}
			case *syntax.ParenExpr:
				bind(x.X)
			case *syntax.TupleExpr:
				bind(x.List...)
			case *syntax.ListExpr:
				bind(x.List...)
			}
		}
	}
	for _, statement := range statements {
		inLoop = false
		syntax.Walk(statement, func(n syntax.Node) bool {
			switch n := n.(type) {
			case *syntax.AssignStmt:
				bind(n.LHS)
			case *syntax.DefStmt:
				bind(n.Name)
			case *syntax.LoadStmt:
				for _, id := range n.To {
					bind(id)
				}
			case *syntax.ForStmt:
				inLoop = true
				bind(n.Vars)
				return true
			case *syntax.WhileStmt:
				inLoop = true
				return true
			case *syntax.IfStmt:
				return true
			}
			return false
		})
	}
	return globals, reassigned
}
