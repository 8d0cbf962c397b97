package script

import (
	"fmt"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

func init() {
	define(`check(condition, message = "")`, func(e *essay, c call) (starlark.Value, error) {
		var condition starlark.Value
		var message string
		if err := c.unpackInOrder("condition", &condition, "message?", &message); err != nil {
			return nil, err
		}
		s := e.callSite("check")
		// In a cell, "x != None" is the usual way to ask whether there is an x.
		strict := s.sides[0] != starlark.None && s.sides[1] != starlark.None
		return e.check(s, condition, message, strict), nil
	})
	define("$check(condition)", func(e *essay, c call) (starlark.Value, error) {
		s := e.sites[e.caller()]
		s.place = e.source.place(s.whole.from)
		return e.check(s, c.args[0], "", true), nil
	})
}

// check records one fact. If strict, the sides of an equation must have the same type.
func (e *essay) check(s *site, condition starlark.Value, message string, strict bool) *claim {
	statement := e.code(s, s.args["condition"])
	problem, remedy := judge(s, condition, shorten(statement, 200), strict)
	if problem != "" && message != "" {
		problem = shorten(message, 1000) + ": " + problem
	}
	record := Claim{Call: "check", Name: s.name, Place: s.place, Snippet: e.snippet, Held: problem == "", Statement: statement, Cases: 1}
	if !record.Held {
		record.Disagreements = 1
	}
	e.result.Claims = append(e.result.Claims, record)
	if !record.Held {
		e.reject(s, problem, remedy)
	}
	return &claim{record: record, site: s, message: message}
}

// judge says what is wrong with a check, or nothing if it holds.
func judge(s *site, condition starlark.Value, statement string, strict bool) (problem, remedy string) {
	left, right := s.sides[0], s.sides[1]
	if unequal := s.op == syntax.EQL && condition == starlark.False || s.op == syntax.NEQ && condition == starlark.True; unequal && strict {
		if a, b := slip(left, right, 0); a != nil {
			what, remedy := slipWords(a, b)
			return fmt.Sprintf("the check %s compares %s: %s with %s", statement, what, describe(a), describe(b)), remedy
		}
	}
	switch condition {
	case starlark.True:
		return "", ""
	case starlark.False:
		problem = "the check is false"
		if statement != "" {
			problem += ": " + statement
		}
		if left != nil {
			problem += fmt.Sprintf("; the left side is %s and the right side is %s", brief(left), brief(right))
		}
		return problem, "correct the claim, or the code that it rests on"
	}
	remedy = "write a comparison, such as x != 0"
	switch condition.(type) {
	case *claim:
		remedy = "a claim in a cell is checked already; to refer to it, compare one of its parts, as in sweep.disagreements == 0"
	case starlark.Callable:
		remedy = "call the function"
	case *starlark.List:
		remedy = "write all([…]) for a list of conditions"
	}
	return "a check must be True or False, but this one is " + describe(condition), remedy
}
