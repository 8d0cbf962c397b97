package figure

import (
	"fmt"
	"math"
	"strings"
)

// A claim's figure is of bounded size, however many cases there are.
const (
	MaxMarks    = 3 * marksPerRow // in the map of one sweep
	MaxAnswers  = 6               // distinct computed answers that are listed
	maxControls = 6
	maxCode     = 240 // characters of code that are quoted outside the fold
	marksPerRow = 50
)

// A Claim is an audit or a refutation, as its figure shows it.
type Claim struct {
	Refutation bool
	Held       bool
	Range      string // the code of the cases
	Computed   string // the code that gives the answers
	Source     string // the whole call

	Cases       int
	PerMark     int // the cases that each mark stands for; the last may have fewer
	Answers     []Answer
	MoreAnswers int
	Sweep       Sweep
	Controls    []Sweep

	Count func(int) string // writes a number in the site's language
}

// An Answer is one computed answer, and how many cases have it.
type Answer struct {
	Text  string
	Cases int
}

// A Sweep is how the claim, or a control, fared on all the cases.
type Sweep struct {
	Code          string // "" for the claim that every answer is True
	Marks         []int  // the disagreements among each mark's cases
	Disagreements int

	// The first case that disagrees, and the two answers there unless they had to be True.
	First, Computed, Claimed string
}

// Draw shows the claim's sweep, and under it each control being caught.
func (c Claim) Draw() Fragment {
	var b Builder
	name, verdict := "audit", "Holds in "+c.all()
	switch {
	case c.Refutation && c.Held:
		name, verdict = "refute", "False in "+c.share(c.Sweep)
	case c.Refutation:
		name, verdict = "refute", "No counterexample in "+c.cases(c.Cases)
	case !c.Held:
		verdict = "Failed"
	}
	b.Printf(`<div class="claim panel" data-figure="%s">`, name)
	label := map[bool]string{false: "Audit", true: "Refuted"}[c.Refutation]
	b.Printf(`<p class="claim-verdict">%s<span class="claim-kind">%s</span> <strong>%s</strong></p>`, seal(c.Held && !c.Refutation), label, verdict)

	b.HTML(`<dl class="claim-terms">`)
	b.Printf(`<dt>Range</dt><dd><code>%s</code></dd>`, excerpt(c.Range))
	b.Printf(`<dt>Computed</dt><dd><code>%s</code>`, excerpt(c.Computed))
	c.drawAnswers(&b)
	b.HTML(`</dd><dt class="claim-half">Claimed</dt><dd class="claim-half">`)
	c.drawSweep(&b, c.Sweep, "the claim")
	b.HTML("</dd>")
	for _, control := range c.Controls[:min(len(c.Controls), maxControls)] {
		b.HTML(`<dt class="claim-half">Control</dt><dd class="claim-half">`)
		c.drawSweep(&b, control, "the control")
		b.HTML("</dd>")
	}
	b.HTML("</dl>")

	c.drawKey(&b)
	if c.Source != "" {
		b.HTML(`<details class="claim-source"><summary>Source</summary>`)
		b.Piece(Code, c.Source)
		b.HTML("</details>")
	}
	b.HTML("</div>")
	return b.Fragment()
}

func (c Claim) cases(n int) string {
	if n == 1 {
		return "1 case"
	}
	return c.Count(n) + " cases"
}

func (c Claim) all() string {
	if c.Cases == 1 {
		return "its one case"
	}
	return "all " + c.cases(c.Cases)
}

func (c Claim) share(s Sweep) string { return c.Count(s.Disagreements) + " of " + c.cases(c.Cases) }

func (c Claim) drawAnswers(b *Builder) {
	b.HTML(` <span class="claim-note">gives `)
	for i, answer := range c.Answers {
		if i > 0 {
			b.HTML(", ")
		}
		b.Printf(`<code>%s</code>&nbsp;×&nbsp;%s`, answer.Text, c.Count(answer.Cases))
	}
	if c.MoreAnswers > 0 {
		b.Printf(" and %s more", c.Count(c.MoreAnswers))
	}
	b.HTML("</span>")
}

func (c Claim) drawSweep(b *Builder, s Sweep, who string) {
	if s.Code == "" {
		b.HTML("always <code>True</code>")
	} else {
		b.Printf("<code>%s</code>", excerpt(s.Code))
	}
	c.drawMap(b, s, who)
	if s.Disagreements == 0 {
		b.Printf(`<span class="claim-note"><b class="claim-agrees">No disagreement</b> in %s.</span>`, c.cases(c.Cases))
		return
	}
	verb := "Wrong"
	if who == "the control" {
		verb = "Caught"
	}
	b.Printf(`<span class="claim-note"><b class="claim-disagrees">%s in %s</b>, first at <code>%s</code>`, verb, c.share(s), s.First)
	if s.Computed != "" {
		b.Printf(", where the answer is <code>%s</code> and %s says <code>%s</code>", s.Computed, who, s.Claimed)
	}
	b.HTML(".</span>")
}

// drawMap draws the cases in order: a dot where all agree, and otherwise a cross that is larger
// the more of them disagree.
func (c Claim) drawMap(b *Builder, s Sweep, who string) {
	const pitch = 12
	var dots, crosses strings.Builder
	for i, wrong := range s.Marks {
		x, y := pitch/2+pitch*(i%marksPerRow), pitch/2+pitch*(i/marksPerRow)
		if wrong == 0 {
			fmt.Fprintf(&dots, "M%d %dh0", x, y)
			continue
		}
		share := float64(wrong) / float64(min(c.PerMark, c.Cases-i*c.PerMark))
		arm := 2 + int(math.Round(2*share))
		fmt.Fprintf(&crosses, "M%d %dl%[3]d %[3]dm0-%[3]dl-%[3]d %[3]d", x-arm, y-arm, 2*arm)
	}
	width, height := pitch*marksPerRow, pitch*((len(s.Marks)-1)/marksPerRow+1)
	b.Printf(`<svg class="claim-map" viewBox="0 0 %d %d" width="%[1]d" height="%[2]d" role="img" aria-label="The cases in order: %s disagrees in %s">`,
		width, height, who, c.share(s))
	if dots.Len() > 0 {
		b.Printf(`<path class="claim-dots" d="%s" stroke="currentColor" stroke-width="5" stroke-linecap="round"/>`, dots.String())
	}
	if crosses.Len() > 0 {
		b.Printf(`<path class="claim-crosses" d="%s" stroke="currentColor" stroke-width="1.8" stroke-linecap="round"/>`, crosses.String())
	}
	b.HTML("</svg>")
}

func (c Claim) drawKey(b *Builder) {
	b.HTML(`<p class="claim-key">`)
	if c.PerMark == 1 {
		b.HTML("Each mark is one case, in order: a dot agrees, a cross does not.")
	} else {
		b.Printf("Each mark is a run of %s, in order: a dot if all agree, a cross if not.", c.cases(c.PerMark))
	}
	switch hidden := len(c.Controls) - maxControls; {
	case hidden > 0:
		b.Printf(" Controls that also ran, and are not shown: %s.", c.Count(hidden))
	case len(c.Controls) > 0:
		b.HTML(" A control is a claim known to be false; catching it shows that the audit can fail.")
	case !c.Refutation:
		b.HTML(" This audit has no control.")
	}
	b.HTML("</p>")
}

// Check shows one fact: the author's message, if there is one, and the condition.
func Check(held bool, message, condition string) Fragment {
	var b Builder
	label := "Checked"
	if !held {
		label = "Failed"
	}
	b.Printf(`<p class="claim claim-verdict claim-check" data-figure="check">%s<span class="claim-kind">%s</span> <span>`, seal(held), label)
	if message != "" {
		b.Printf("%s ", message)
	}
	if condition != "" {
		b.Printf("<code>%s</code>", condition)
	}
	b.HTML("</span></p>")
	return b.Fragment()
}

// seal is a tick, or a cross, in a ring. The words beside it say the same.
func seal(tick bool) Markup {
	class, path := "claim-disagrees", "M7 7l6 6m0-6l-6 6"
	if tick {
		class, path = "claim-agrees", "M6 10.4l2.8 2.8L14 7.4"
	}
	return Markup(`<svg class="claim-seal ` + class + `" viewBox="0 0 20 20" width="20" height="20" aria-hidden="true" fill="none" ` +
		`stroke="currentColor" stroke-width="1.7" stroke-linecap="round" stroke-linejoin="round"><circle cx="10" cy="10" r="8.5"/><path d="` + path + `"/></svg>`)
}

func excerpt(code string) string {
	if letters := []rune(code); len(letters) > maxCode {
		return string(letters[:maxCode]) + "…"
	}
	return code
}
