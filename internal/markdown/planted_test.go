package markdown

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"example.com/bouton/internal/diag"
)

// In these patterns ¤ stands for what is put inside, and № for a number that is never used twice.
// Where the condition goes, a claim has VERDICT.

// A choice is a pattern, and whether code that it holds is run. If not, it has to be reported.
type choice struct {
	pattern string
	runs    bool
}

var inlineClaims = []choice{
	{`[so]{check="VERDICT"}`, true},
	{`[so]{#s№ .c check='VERDICT and fs[0](1 | 2) == 3'}`, true},
	{`[so]{ check = VERDICT }`, true},
	{"`{star} str(check(VERDICT))`", true},
	{"``{star}str(check(VERDICT))``", true},
	{`$\val{len(str(check(VERDICT)))}$`, true},

	{`[so]{chek="VERDICT"}`, false},
	{`[so]{Check="VERDICT"}`, false},
	{`[so] {check="VERDICT"}`, false},
	{`[so]{check:"VERDICT"}`, false},
	{`[so]{.check="VERDICT"}`, false},
	{`[so]{check="VERDICT"`, false},
	{`[so]{check="VERDICT}`, false},
	{`[so]check="VERDICT"}`, false},
	{`[so][check="VERDICT"]`, false},
	{`[so](check="VERDICT")`, false},
	{`(so){check="VERDICT"}`, false},
	{`so]{check="VERDICT"}`, false},
	{`[so]{{check="VERDICT"}}`, false},
	{`[so]{check="VERDICT or "a" == "b""}`, false},
	{`[so]{title="{a}" check="VERDICT"`, false},
	{"`{Star} check(VERDICT)`", false},
	{"`{ star } check(VERDICT)`", false},
	{"`{stra} check(VERDICT)`", false},
	{"`{.star} check(VERDICT)`", false},
	{"`{{star}} check(VERDICT)`", false},
	{"`{star check(VERDICT)`", false},
	{"`star} check(VERDICT)`", false},
	{"`check(VERDICT)`{star}", false},
	{"{star} check(VERDICT)", false},
}

var blockClaims = []choice{
	{"```{star}\ncheck(VERDICT)\n```", true},
	{"~~~~ {star}\n#| echo: true\nx = check(VERDICT)\n~~~~", true},
	{"```{star}\naudit(range(3), lambda n: VERDICT)\n```", true},

	{"```{Star}\ncheck(VERDICT)\n```", false},
	{"```{ star }\ncheck(VERDICT)\n```", false},
	{"```{ star\ncheck(VERDICT)\n```", false},
	{"```{tsar}\ncheck(VERDICT)\n```", false},
	{"```{starlark}\ncheck(VERDICT)\n```", false},
	{"```python {star}\ncheck(VERDICT)\n```", false},
	{"```{star} check(VERDICT)\n```", false},
	{"``{Star}\ncheck(VERDICT)\n``", false},
	{"::: {star}\ncheck(VERDICT)\n:::", false},
	{"::: {.a check=\"VERDICT\"}\nso\n:::", false},
}

var inlineInInline = []choice{
	{"a ¤ b", true}, {"*a ¤ b*", true}, {"**a ¤ b**", true}, {"~~a ¤ b~~", true}, {`"¤"`, true},
	{"[a ¤](b.md)", true}, {"![a ¤](b.png)", true}, {"[a ¤]{.c}", true}, {`[a ¤]{check="True"}`, true},
	{"[see @bouton, ¤]", true}, {"<b>¤</b>", true}, {"$x$ ¤ $y$", true}, {"https://a.org/b ¤", true},

	{"<!-- ¤ -->", false}, {"[a](b.md '¤')", false}, {"<i title='¤'>a</i>", false},
	{"[a]{title='¤'}", false}, {"[a]{check='True' title='¤'}", false},
}

var inlineInBlock = []choice{
	{"¤", true}, {"a\n¤\nb", true}, {"## ¤", true}, {"# a ¤ {#sec-№}", true}, {"a ¤\n---", true},
	{"| ¤ | b |\n|---|---|", true}, {"a | b\n--|--\nc | ¤", true},
	{"| a |\n|---|\n\n: b ¤ {#tbl-№}", true}, {"::: {#fig-№}\n![a](b.png)\n\n¤\n:::", true},
	{"![a ¤](b.png){#fig-№}", true}, {"::: {#thm-№}\n## a ¤\nb\n:::", true},
	{"a^[b ¤]", true}, {"¤\n: a", true}, {"- [x] ¤", true}, {"$$x$$ ¤", true},

	{"a | b\n--|--\nc | d | ¤", false}, {"::: {#thm-№ name='¤'}\na\n:::", false},
	{"<div>\n¤\n</div>", false}, {"[a№]: b.md '¤'", false}, {"```{=html}\n¤\n```", false},
	{"```{=latex}\n¤\n```", false}, {"![a[^№]](b.png)\n\n[^№]: ¤", false},
	{"```python\n¤\n\n```go\nb\n```", false},
}

// After a ↵ comes the mark that begins each further line of what is inside.
var blockInBlock = []choice{
	{"> ¤↵> ", true}, {"> [!TIP]\n>\n> ¤↵> ", true}, {"- a\n\n  ¤↵  ", true}, {"1. ¤↵   ", true},
	{"a\n: b\n\n  ¤↵  ", true}, {"a[^№]\n\n[^№]: b\n\n    ¤↵    ", true},
	{"::: {.a}\n¤\n:::", true}, {"::: {collapse=\"true\"}\n¤\n:::", true}, {"::: {.hidden}\n¤\n:::", true},
	{"::: {#lem-№}\na\n\n¤\n:::", true}, {"::: {#tbl-№}\n¤\n\na\n:::", true},
	{"<details>\n\n¤\n\n</details>", true},

	{"[^№]: b\n\n    ¤↵    ", false}, {"[^№]: b[^№]\n\n    ¤↵    ", false},
	{"<!--\n¤\n-->", false}, {"<pre>\n¤\n</pre>", false},
	{"~~~~~{star}\nmd(r'''\n¤\n''')\n~~~~~", false},
}

var surroundings = []string{
	"Plain words.", "## A heading", "It costs $5, and $x^2$ more.", "A [true]{check=\"True\"} claim and `{star} 1`.",
	"```go\nx := 1\n```", "```{star}\ny = 2\n```", "| a |\n|---|\n| b |", "> A quote.", "$$\na\n$$", "***",
}

type planter struct {
	*rand.Rand
	numbers int
	runs    bool
}

// pick prefers choices that run, or few essays would have only those.
func (p *planter) pick(choices []choice) string {
	c := choices[p.IntN(len(choices))]
	if !c.runs && p.IntN(2) == 0 {
		return p.pick(choices)
	}
	p.runs, p.numbers = p.runs && c.runs, p.numbers+1
	return strings.ReplaceAll(c.pattern, "№", fmt.Sprint(p.numbers))
}

func (p *planter) wrap(inner string, choices []choice) string {
	pattern, mark, _ := strings.Cut(p.pick(choices), "↵")
	return strings.Replace(pattern, "¤", strings.ReplaceAll(inner, "\n", "\n"+mark), 1)
}

func (p *planter) filler() string {
	var b strings.Builder
	for range p.IntN(3) {
		b.WriteString(surroundings[p.IntN(len(surroundings))] + "\n\n")
	}
	return b.String()
}

func (p *planter) essay() string {
	var claim string
	if p.IntN(4) == 0 {
		claim = p.pick(blockClaims)
	} else {
		claim = p.pick(inlineClaims)
		for range p.IntN(3) {
			claim = p.wrap(claim, inlineInInline)
		}
		claim = p.wrap(claim, inlineInBlock)
	}
	for range p.IntN(4) {
		claim = p.wrap(claim, blockInBlock)
	}
	return "```{star}\nfs = [abs]\n```\n\n" + p.filler() + claim + "\n\n" + p.filler()
}

func TestAPlantedFalseCheckFails(t *testing.T) {
	const essays = 5000
	controls := 0
	for seed := range uint64(essays) {
		p := &planter{Rand: rand.New(rand.NewPCG(seed, 0)), runs: true}
		essay := p.essay()
		faults := func(verdict string) diag.List {
			return build(strings.ReplaceAll(essay, "VERDICT", verdict), testOptions()).Diagnostics
		}
		if !faults("False").Failed() {
			t.Fatalf("seed %d builds with a false claim:\n%s", seed, essay)
		}
		if p.runs {
			// Only the verdict differs, so it was the claim that failed.
			if controls++; faults("True").Failed() {
				t.Fatalf("seed %d fails with a true claim:\n%s\n%v", seed, essay, faults("True"))
			}
		}
	}
	if t.Logf("%d of %d essays were also built with a true claim", controls, essays); controls < essays/10 {
		t.Error("that is too few")
	}
}
