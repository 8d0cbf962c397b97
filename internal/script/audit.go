package script

import (
	"fmt"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"example.com/bouton/internal/figure"
)

func init() {
	define("audit(over, computed, claimed = None, control = None)", (*essay).audit)
	define("refute(over, computed, claimed = None)", (*essay).audit)
}

// A sweep goes through the cases of an audit or a refutation, once.
type sweep struct {
	computed     starlark.Callable
	computedCode string
	claim        *rival
	controls     []*rival

	cases   int
	ends    [2]string // the first case and the last
	perMark int       // the number of cases that one mark of the figure stands for
	answers tally
}

// A rival is the claim or a control, and how it has fared against the computed answers.
type rival struct {
	role string
	f    starlark.Callable // nil for the claim that computed gives True
	code string

	disagreements int
	marks         []bool // for each mark, whether one of its cases disagrees
	first         starlark.Value

	// The first case and the two answers, printed at once, since they may change later.
	firstText, computedText, claimedText string
}

// audit is also refute, which differs only in the verdict that it wants.
func (e *essay) audit(c call) (starlark.Value, error) {
	var over, control starlark.Value
	var computed, claimed starlark.Callable
	parameters := []any{"over", &over, "computed", &computed, "claimed??", &claimed}
	if c.name == "audit" {
		parameters = append(parameters, "control??", &control)
	}
	if err := c.unpack(parameters...); err != nil {
		return nil, err
	}

	at := e.callSite(c.name)
	s := &sweep{computed: computed, computedCode: e.functionCode(at, at.args["computed"], computed), claim: &rival{role: "claimed", f: claimed}}
	if claimed != nil {
		s.claim.code = e.functionCode(at, at.args["claimed"], claimed)
	}
	var err error
	if s.controls, err = e.controls(c, at, control); err != nil {
		return nil, err
	}
	if err := e.runSweep(c, s, over); err != nil {
		return nil, err
	}

	record := Claim{
		Call: c.name, Name: at.name, Place: at.place, Snippet: e.snippet,
		Statement: s.computedCode, Range: e.code(at, at.args["over"]),
		Cases: s.cases, Disagreements: s.claim.disagreements, First: s.claim.firstText,
	}
	if claimed != nil {
		record.Statement += " agrees with " + s.claim.code
	}
	if record.Range == "" {
		record.Range = brief(over)
	}
	for _, r := range s.controls {
		record.Controls = append(record.Controls, Control{r.code, r.disagreements, r.firstText})
	}
	failures := s.verdict(c.name)
	record.Held = len(failures) == 0
	e.result.Claims = append(e.result.Claims, record)
	for _, f := range failures {
		e.reject(at, f.message, f.remedy)
	}
	return &claim{record: record, site: at, sweep: s}, nil
}

// controls reads the argument control: nothing, a function, or a list of functions.
func (e *essay) controls(c call, at *site, control starlark.Value) ([]*rival, error) {
	if control == nil {
		return nil, nil
	}
	functions, spans := listed(control), at.controls
	if f, ok := control.(starlark.Callable); ok {
		functions, spans = []starlark.Value{f}, []span{at.args["control"]}
	}
	if len(functions) == 0 {
		return nil, c.misuse("control must be a function or a list of them, not %s", describe(control))
	}
	rivals := make([]*rival, len(functions))
	for i, v := range functions {
		f, ok := v.(starlark.Callable)
		if !ok {
			return nil, c.misuse("each control must be a function, not %s", describe(v))
		}
		var code span
		if len(spans) == len(functions) {
			code = spans[i]
		}
		rivals[i] = &rival{role: "control", f: f, code: e.functionCode(at, code, f)}
	}
	return rivals, nil
}

func (e *essay) runSweep(c call, s *sweep, over starlark.Value) error {
	if _, ok := over.(starlark.Sequence); !ok { // the figure needs its length
		all, err := e.elements(c, "over", over)
		if err != nil {
			return err
		}
		over = starlark.Tuple(all)
	}
	total := starlark.Len(over)
	if total == 0 {
		return c.fail("give it at least one case; range(n) stops before n", "over is empty, so nothing was checked")
	}
	if err := e.afford(over); err != nil {
		return err
	}
	s.perMark = figure.CasesPerMark(total)
	for _, r := range append([]*rival{s.claim}, s.controls...) {
		r.marks = make([]bool, (total-1)/s.perMark+1)
	}
	return e.each(c, "over", over, func(x starlark.Value) error {
		if s.cases == 0 {
			s.ends[0] = brief(x)
		}
		if s.cases == total-1 {
			s.ends[1] = brief(x)
		}
		if err := e.examine(c, s, x); err != nil {
			return e.blame(err, "for the case %s", brief(x))
		}
		s.cases++
		return nil
	})
}

// examine puts one case to the claim and to every control.
func (e *essay) examine(c call, s *sweep, x starlark.Value) error {
	answer, err := e.apply(s.computed, x)
	if err != nil {
		return err
	}
	if err := s.answers.add(answer); err != nil {
		return err
	}
	if err := e.contest(c, s, s.claim, x, answer); err != nil {
		return err
	}
	for _, control := range s.controls {
		if err := e.contest(c, s, control, x, answer); err != nil {
			return err
		}
	}
	return nil
}

// contest compares one rival's answer for x with the computed one.
func (e *essay) contest(c call, s *sweep, r *rival, x, computed starlark.Value) error {
	answer, role := computed, "computed"
	if r.f != nil {
		var err error
		if answer, err = e.apply(r.f, x); err != nil {
			return err
		}
		role = r.role
	}

	agrees := answer == starlark.True
	if s.claim.f == nil {
		if !agrees && answer != starlark.False {
			return c.fail("write a comparison, such as x != 0, or give the formula as claimed",
				"without claimed, %s must give True or False, but it gives %s", role, describe(answer))
		}
	} else {
		var err error
		if agrees, err = compare(syntax.EQL, computed, answer); err != nil {
			return err
		}
	}
	if agrees {
		return nil
	}
	if s.claim.f != nil {
		if a, b := slip(computed, answer, 0); a != nil {
			what, remedy := slipWords(a, b)
			return c.fail(remedy, "computed and %s give %s: %s and %s%s", role, what, describe(a), describe(b), within(computed, answer))
		}
	}

	r.marks[s.cases/s.perMark] = true
	if r.disagreements++; r.first == nil {
		r.first, r.firstText = x, brief(x)
		if s.claim.f != nil {
			r.computedText, r.claimedText = brief(computed), brief(answer)
		}
	}
	return nil
}

// within names the answers x and y, if the slip lies inside them.
func within(x, y starlark.Value) string {
	if family(x) != family(y) || opaque(x) {
		return ""
	}
	return fmt.Sprintf(", inside %s and %s", brief(x), brief(y))
}

// verdict lists the reasons for which a finished sweep fails the build.
func (s *sweep) verdict(function string) (failures []failure) {
	add := func(remedy, format string, args ...any) {
		failures = append(failures, failure{fmt.Sprintf(format, args...), remedy})
	}
	switch r := s.claim; {
	case function == "refute" && r.disagreements == 0:
		add("widen the range; if the claim is true, audit it instead",
			"refute found no counterexample: the claim holds in the %s tried", plural(s.cases, "case"))
	case function == "audit" && r.disagreements > 0:
		answers := "computed gives False"
		if r.f != nil {
			answers = fmt.Sprintf("computed gives %s but claimed gives %s", r.computedText, r.claimedText)
		}
		add("correct the claim, or show that it is false with refute",
			"the audit fails: %s of %s disagree; the first is %s, where %s", english(r.disagreements), plural(s.cases, "case"), r.firstText, answers)
	}
	for _, r := range s.controls {
		if r.disagreements == 0 {
			add("a control must be false somewhere in the range: widen the range, or choose another control",
				"the control %s never disagrees in %s, so this audit is not shown to catch a false claim", shorten(r.code, 200), plural(s.cases, "case"))
		}
	}
	return failures
}
