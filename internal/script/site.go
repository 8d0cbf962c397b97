package script

import (
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"example.com/bouton/internal/diag"
)

// A site is a claim in the source: a call of audit, refute or check, or a check= span.
// It lets a claim say in the author's own words what was claimed.
type site struct {
	name     string     // the variable that the result is assigned to, or else the function
	place    diag.Place // set when the claim is first made
	whole    span
	args     map[string]span
	controls []span // the elements of a list given as control

	op       syntax.Token      // if a check's condition is a comparison, its operator
	sides    [2]starlark.Value // and the operands that it last had
	failures int
	texts    map[span]string // kept, since a claim may be made in a loop
}

var claimParameters = map[string][]string{
	"audit": {"over", "computed"}, "refute": {"over", "computed"}, "check": {"condition", "message"},
}

// findClaims records the sites in a file, each under the position that a call from it reports,
// and the definitions that they may name.
func (e *essay) findClaims(file *syntax.File) {
	assigned := map[syntax.Node]*syntax.Ident{}
	syntax.Walk(file, func(n syntax.Node) bool {
		if s, ok := n.(*syntax.AssignStmt); ok && claimParameters[calledName(s.RHS)] != nil {
			assigned[s.RHS], _ = s.LHS.(*syntax.Ident)
		}
		switch n.(type) {
		case *syntax.DefStmt, *syntax.LambdaExpr:
			e.functions[pointOf(syntax.Start(n))] = n
		}
		if name := calledName(n); claimParameters[name] != nil {
			c := n.(*syntax.CallExpr)
			s := newSite(name, c)
			if id := assigned[n]; id != nil {
				s.name, s.whole.from = id.Name, pointOf(id.NamePos)
			}
			e.sites[pointOf(c.Lparen)] = s
		}
		return true
	})
}

func newSite(name string, c *syntax.CallExpr) *site {
	s := &site{name: name, whole: spanOf(c), args: map[string]span{}}
	for i, arg := range c.Args {
		var parameter string
		if star, ok := arg.(*syntax.UnaryExpr); ok && (star.Op == syntax.STAR || star.Op == syntax.STARSTAR) {
			continue
		} else if named, ok := arg.(*syntax.BinaryExpr); ok && named.Op == syntax.EQ {
			parameter, arg = named.X.(*syntax.Ident).Name, named.Y
		} else if i < len(claimParameters[name]) {
			parameter = claimParameters[name][i]
		}
		s.args[parameter] = spanOf(arg)
		if list, ok := arg.(*syntax.ListExpr); ok && parameter == "control" {
			for _, control := range list.List {
				s.controls = append(s.controls, spanOf(control))
			}
		}
		if parameter == "condition" {
			s.watch(arg, pointOf(c.Lparen))
		}
	}
	return s
}

// watch has a condition that is a comparison leave its operands in the site, whose key is at.
func (s *site) watch(condition syntax.Expr, at point) {
	switch x := condition.(type) {
	case *syntax.ParenExpr:
		s.watch(x.X, at)
	case *syntax.BinaryExpr:
		if mixedOperators[x.Op] != "" {
			s.op = x.Op
			literal := func(n int) syntax.Expr { return &syntax.Literal{Token: syntax.INT, Value: int64(n)} }
			replaceByCall(x, "$sides", literal(at.line), literal(at.column))
		}
	}
}

func init() {
	define("$sides(line, column, x, y)", func(e *essay, c call) (starlark.Value, error) {
		line, _ := starlark.AsInt32(c.args[0])
		column, _ := starlark.AsInt32(c.args[1])
		s := e.sites[point{line, column}]
		s.sides = [2]starlark.Value(c.args[2:])
		holds, err := compare(s.op, s.sides[0], s.sides[1])
		return starlark.Bool(holds), err
	})
}

// callSite returns the site of the claim that is being made. A call under another name has no
// record, and gets one that knows no source.
func (e *essay) callSite(function string) *site {
	at := e.caller()
	if e.sites[at] == nil {
		e.sites[at] = &site{name: function}
	}
	s := e.sites[at]
	if s.place.File == "" {
		s.place = e.source.place(e.source.callee(at))
	}
	return s
}

// code returns the source of one part of a site, on one line.
func (e *essay) code(s *site, part span) string {
	if _, ok := s.texts[part]; !ok {
		if s.texts == nil {
			s.texts = map[span]string{}
		}
		s.texts[part] = clean(oneLine(e.source.text(part)))
	}
	return s.texts[part]
}

// functionCode is code for an argument that is a function; without source it gives the name.
func (e *essay) functionCode(s *site, part span, f starlark.Callable) string {
	if text := e.code(s, part); text != "" {
		return text
	}
	if f, ok := f.(*starlark.Function); ok && f.Name() == "lambda" {
		return "the lambda on line " + english(e.source.place(pointOf(f.Position())).Line)
	}
	return f.Name()
}

// maxFailures bounds the diagnostics of a claim that is made, and is false, in a loop.
const maxFailures = 10

// reject reports a claim that fails the build. The essay goes on.
func (e *essay) reject(s *site, message, remedy string) {
	switch s.failures++; {
	case s.failures <= maxFailures:
		_, calledFrom := e.trace(e.thread.CallStack())
		e.report(s.place, message+calledFrom, remedy)
	case s.failures == maxFailures+1:
		e.report(s.place, "this claim is false more than "+english(maxFailures)+" times; the rest are not listed", "an audit counts the cases that fail")
	}
}
