package tex

import (
	"math"
	"strconv"
	"strings"
)

const mu = 1.0 / 18 // TeX's unit of mathematical space, in em

func spaceCommands() commandSet {
	set := commandSet{
		`\hspace`:  {run: func(p *parser, t token) *node { p.accept("*"); return kern(p, t) }},
		`\tmspace`: alias(`\TextOrMath{\kern#1#3}{\mskip#1#2}`),
	}
	for names, width := range map[string]float32{
		`\, \thinspace`: 3 * mu, `\: \> \medspace`: 4 * mu, `\; \thickspace`: 5 * mu,
		`\! \negthinspace`: -3 * mu, `\negmedspace`: -4 * mu, `\negthickspace`: -5 * mu,
		`\enspace \enskip`: 0.5, `\quad`: 1, `\qquad`: 2,
	} {
		set.add(names, func(p *parser, _ token) *node { return p.space(width) })
	}
	set.add(`\kern \mkern \hskip \mskip \mspace`, kern)
	set.add(`\space \nobreakspace`, func(p *parser, _ token) *node { return p.wordSpace() })
	set[`\ `] = set[`\space`]
	set.add(`\nobreak \allowbreak \/ \-`, nothing)
	return set
}

// add gives one handler several names.
func (s commandSet) add(names string, run handler) {
	c := &command{run: run}
	for name := range strings.FieldsSeq(names) {
		s[name] = c
	}
}

func (p *parser) space(em float32) *node { return p.node(node{kind: spaceNode, width: em}) }

func (p *parser) wordSpace() *node {
	if p.inText {
		return p.node(node{kind: textNode, text: nbsp, font: p.font})
	}
	return p.space(5 * mu)
}

func kern(p *parser, t token) *node { return p.space(p.length(t)) }

// length reads a length, in braces or not, and returns it in em.
func (p *parser) length(owner token) float32 {
	t := p.nextSolid()
	if t.kind == openToken {
		p.unread(t)
		return parseLength(owner, p.word(owner))
	}
	var text strings.Builder
	for letters := 0; t.kind == charToken; t = p.nextSolid() {
		text.WriteString(t.text)
		if isLetter(t.text[0]) {
			letters++
		}
		if letters == 2 {
			if after := p.raw(); after.kind != blankToken {
				p.unread(after)
			}
			break
		}
	}
	return parseLength(owner, text.String())
}

// emPerUnit takes TeX's point to be a tenth of an em, as in a document set in 10pt.
func emPerUnit(unit string) float64 {
	const inch = 7.227
	switch unit {
	case "em":
		return 1
	case "ex":
		return 0.431
	case "mu":
		return mu
	case "pt":
		return 0.1
	case "pc":
		return 1.2
	case "in":
		return inch
	case "cm":
		return inch / 2.54
	case "mm":
		return inch / 25.4
	case "bp", "px":
		return inch / 72
	case "dd", "nd":
		return 0.107
	case "cc", "nc":
		return 1.284
	case "sp":
		return 0.1 / 65536
	}
	return 0
}

const longest = 100 // em; far wider than a page

func parseLength(owner token, text string) float32 {
	compact := strings.Join(strings.Fields(text), "")
	split := max(len(compact)-2, 0)
	x, err := strconv.ParseFloat(compact[:split], 64)
	unit := emPerUnit(compact[split:])
	if err != nil || unit == 0 || strings.Trim(compact[:split], "+-.0123456789") != "" {
		fail(owner.at, "write a number and a unit, as in 0.5em, 3mu or 2pt", "%s needs a length, not %q", owner, text)
	}
	if math.Abs(x*unit) > longest {
		fail(owner.at, "use a shorter one", "the length %s is more than %dem", compact, longest)
	}
	return float32(x * unit)
}

// appendEm writes a length to a thousandth of an em.
func appendEm(b []byte, em float32) []byte {
	thousandths := math.Round(float64(em) * 1000)
	if thousandths == 0 {
		return append(b, '0')
	}
	return append(strconv.AppendFloat(b, thousandths/1000, 'f', -1, 64), "em"...)
}

func lengthAttr(name string, em float32) string {
	return " " + name + `="` + string(appendEm(nil, em)) + `"`
}
