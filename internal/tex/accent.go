package tex

var narrowAccents = []struct {
	name, mark string
	combining  rune
}{
	{`\hat`, "ˆ", 0x302}, {`\check`, "ˇ", 0x30C}, {`\tilde`, "˜", 0x303}, {`\bar`, "¯", 0x304},
	{`\acute`, "´", 0x301}, {`\grave`, "`", 0x300}, {`\breve`, "˘", 0x306}, {`\mathring`, "˚", 0x30A},
	{`\dot`, "˙", 0x307}, {`\ddot`, "¨", 0x308}, {`\dddot`, "˙˙˙", 0x20DB}, {`\ddddot`, "˙˙˙˙", 0x20DC},
	{`\vec`, "\u20d7", 0x20D7},
}

func accentCommands() commandSet {
	set := commandSet{
		`\overline`:         {run: enclose("mrow", ` class="tex-over"`)},
		`\underline`:        {run: enclose("mrow", ` class="tex-under"`)},
		`\underbar`:         alias(`\underline{\text{#1}}`),
		`\overlinesegment`:  {run: wideAccent(above, "⎴")},
		`\underlinesegment`: {run: wideAccent(below, "⎵")},
	}
	for _, a := range narrowAccents {
		set[a.name] = &command{run: func(p *parser, t token) *node { return p.accented(p.argument(t), a.mark) }}
	}
	for name, mark := range pairs("widehat \u0302 widetilde \u0303 widecheck \u030c overrightarrow \u20d7 overleftarrow \u20d6 " +
		"overleftrightarrow \u20e1 overrightharpoon \u20d1 overleftharpoon \u20d0 Overrightarrow ⇒ overgroup ⏜ overparen ⏜") {
		set[`\`+name] = &command{run: wideAccent(above, mark)}
	}
	for name, mark := range pairs("utilde \u0330 underrightarrow \u20ef underleftarrow \u20ee underleftrightarrow \u034d undergroup ⏝ underparen ⏝") {
		set[`\`+name] = &command{run: wideAccent(below, mark)}
	}
	set[`\overbrace`], set[`\underbrace`] = brace(above, "⏞"), brace(below, "⏟")
	set[`\overbracket`], set[`\underbracket`] = brace(above, "⎴"), brace(below, "⎵")
	for name, arrow := range pairs(`rightarrow → leftarrow ← leftrightarrow ↔ Rightarrow ⇒ Leftarrow ⇐ Leftrightarrow ⇔
		mapsto ↦ hookrightarrow ↪ hookleftarrow ↩ twoheadrightarrow ↠ twoheadleftarrow ↞ longequal = tofrom ⇄
		rightleftarrows ⇄ rightharpoonup ⇀ rightharpoondown ⇁ leftharpoonup ↼ leftharpoondown ↽
		rightleftharpoons ⇌ leftrightharpoons ⇋ rightequilibrium ⇌ leftequilibrium ⇋`) {
		set[`\x`+name] = &command{run: func(p *parser, t token) *node {
			under := p.optional(t)
			return p.labelledArrow(arrow, under, p.argument(t))
		}}
	}
	return set
}

func (p *parser) accented(base *node, mark string) *node {
	return p.node(node{kind: accentNode, kids: p.nodes(base, nil, p.node(node{kind: operatorNode, text: mark}))})
}

func wideAccent(place int, mark string) handler {
	return func(p *parser, t token) *node {
		kids := p.nodes(p.argument(t), nil, nil)
		kids[place] = p.node(node{kind: operatorNode, text: mark, stretchy: true})
		return p.node(node{kind: accentNode, kids: kids})
	}
}

// brace makes a wide accent whose script is a label, stacked in every style.
func brace(place int, mark string) *command {
	return &command{run: func(p *parser, t token) *node {
		n := wideAccent(place, mark)(p, t)
		n.class, n.limits = op, stacked
		return n
	}}
}

// labelledArrow stretches an arrow a little beyond its labels. under may be nil.
func (p *parser) labelledArrow(arrow string, under, over *node) *node {
	kids := p.nodes(p.node(node{kind: operatorNode, text: arrow, stretchy: true}), under, over)
	for _, place := range []int{below, above} {
		if kids[place] != nil {
			kids[place] = p.row(p.nodes(p.space(0.5), kids[place], p.space(0.5)))
		}
	}
	return p.node(node{kind: scriptsNode, class: rel, limits: stacked, kids: kids})
}
