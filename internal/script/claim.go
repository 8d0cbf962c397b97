package script

import (
	"fmt"

	"go.starlark.net/starlark"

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
	source := clean(e.source.text(c.site.whole))
	if c.sweep == nil {
		return figure.Check(c.record.Held, c.message, c.record.Statement), nil
	}
	s := c.sweep
	f := figure.Claim{
		Refutation: c.record.Call == "refute", Held: c.record.Held,
		Range: c.record.Range, Computed: s.computedCode, Source: source,
		Cases: s.cases, PerMark: s.perMark, Sweep: s.claim.figure(), Count: e.count,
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

func (r *rival) figure() figure.Sweep {
	return figure.Sweep{
		Code: r.code, Marks: r.marks, Disagreements: r.disagreements,
		First: r.firstText, Computed: r.computedText, Claimed: r.claimedText,
	}
}
