package script

import (
	"fmt"
	"slices"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"example.com/bouton/internal/figure"
)

// A claim is the result of audit, refute or check.
type claim struct {
	immutable
	record  Claim
	site    *site
	message string // of a check
	sweep   *sweep // of an audit or a refutation
}

func (c *claim) Type() string          { return c.record.Call }
func (c *claim) Hash() (uint32, error) { return unhashable(c) }
func (c *claim) Truth() starlark.Bool  { return starlark.Bool(c.record.Held) }

func (c *claim) String() string {
	if c.sweep == nil {
		return starlark.Bool(c.record.Held).String()
	}
	return fmt.Sprintf("%s(cases = %d, disagreements = %d)", c.record.Call, c.record.Cases, c.record.Disagreements)
}

func (c *claim) AttrNames() []string {
	switch c.record.Call {
	case "audit":
		return []string{"cases", "control_disagreements", "counts", "disagreements", "first"}
	case "refute":
		return []string{"cases", "counts", "disagreements", "first"}
	}
	return nil
}

func (c *claim) Attr(name string) (starlark.Value, error) {
	if c.sweep == nil {
		return nil, nil
	}
	switch name {
	case "cases":
		return starlark.MakeInt(c.record.Cases), nil
	case "disagreements":
		return starlark.MakeInt(c.record.Disagreements), nil
	case "counts":
		return c.sweep.answers.dict(), nil
	case "first":
		if first := c.sweep.claim.first; first != nil {
			return first, nil
		}
		return starlark.None, nil
	case "control_disagreements":
		if c.record.Call == "audit" {
			var counts []starlark.Value
			for _, control := range c.record.Controls {
				counts = append(counts, starlark.MakeInt(control.Disagreements))
			}
			return starlark.NewList(counts), nil
		}
	}
	return nil, nil
}

func (c *claim) draw(e *essay) (figure.Fragment, error) {
	if c.sweep == nil {
		return figure.Check(c.record.Held, c.message, c.record.Statement), nil
	}
	s := c.sweep
	f := figure.Claim{
		Refutation: c.record.Call == "refute", Source: c.source(e),
		Cases: s.cases, Range: c.record.Range, First: s.ends[0], Last: s.ends[1],
		Computed: rule(s.computed, s.computedCode), Sweep: s.claim.figure(), Count: e.count,
	}
	if s.claim.f == nil {
		f.Sweep.Rule, f.Computed = f.Computed, figure.Rule{}
	}
	for i, answer := range s.answers.values {
		if i == figure.MaxAnswers {
			f.MoreAnswers = len(s.answers.values) - i
			break
		}
		f.Answers = append(f.Answers, figure.Answer{Text: brief(answer), Cases: s.answers.counts[i]})
	}
	for _, control := range s.controls {
		f.Controls = append(f.Controls, control.figure())
	}
	return f.Draw(), nil
}

// source is the call, after the definitions of the functions that it was given by name.
func (c *claim) source(e *essay) string {
	functions := []starlark.Callable{c.sweep.computed, c.sweep.claim.f}
	for _, control := range c.sweep.controls {
		functions = append(functions, control.f)
	}
	var parts []string
	for _, f := range functions {
		if f, ok := f.(*starlark.Function); ok {
			if def := e.definition(f); def != "" && !slices.Contains(parts, def) {
				parts = append(parts, def)
			}
		}
	}
	return clean(strings.TrimSpace(strings.Join(append(parts, e.source.text(c.site.whole)), "\n\n")))
}

func (r *rival) figure() figure.Sweep {
	return figure.Sweep{
		Rule: rule(r.f, r.code), Wrong: r.marks, Disagreements: r.disagreements,
		First: r.firstText, Computed: r.computedText, Claimed: r.claimedText,
	}
}

// glosses say in words what the questions ask.
var glosses = map[string]string{
	"wins":      "Whether the player to move can force a win, found by search.",
	"outcome":   "The result of best play for the player to move, found by search.",
	"grundy":    "The Grundy value, found by search.",
	"canonical": "The canonical form, found by search.",
}

// rule presents a function to the reader: by the first paragraph of its docstring, or by its code,
// of which a lambda's body is enough.
func rule(f starlark.Callable, code string) figure.Rule {
	switch f := f.(type) {
	case *starlark.Builtin:
		return figure.Rule{Words: glosses[f.Name()], Code: code}
	case *starlark.Function:
		summary, _, _ := strings.Cut(strings.TrimSpace(f.Doc()), "\n\n")
		head, body, _ := strings.Cut(code, ":")
		if f.NumParams() == 1 {
			if name, _ := f.Param(0); head == "lambda "+name {
				code = strings.TrimSpace(body)
			}
		}
		return figure.Rule{Words: strings.Join(strings.Fields(summary), " "), Code: code}
	}
	return figure.Rule{Code: code}
}

// definition returns the text of the def that made f, or "" for a lambda.
func (e *essay) definition(f *starlark.Function) string {
	def, ok := e.functions[pointOf(f.Position())].(*syntax.DefStmt)
	if !ok {
		return ""
	}
	return e.source.text(span{pointOf(def.Def), e.source.endOfLine(pointOf(syntax.End(def)))})
}
