package tex

import (
	"slices"
	"strings"
)

// delimiters are the characters that can grow.
const delimiters = `()[]{}|‖/\⟨⟩⌊⌋⌈⌉⟮⟯⎰⎱⟦⟧⦃⦄⌜⌝⌞⌟⟪⟫↑↓↕⇑⇓⇕`

func fenceCommands() commandSet {
	set := commandSet{
		`\left`:   {run: leftRight},
		`\middle`: {role: middleRole},
		`\right`:  {role: rightRole},
		`\bra`:    alias(`\mathinner{\langle{#1}|}`),
		`\ket`:    alias(`\mathinner{|{#1}\rangle}`),
		`\braket`: alias(`\mathinner{\langle{#1}\rangle}`),
		`\Bra`:    alias(`\left\langle#1\right|`),
		`\Ket`:    alias(`\left|#1\right\rangle`),
		`\Braket`: {rewrite: barred(`\left\langle`, `\,\middle#\,`, `\right\rangle`, true)},
		`\Set`:    {rewrite: barred(`\left\{\:`, `\;\middle#\;`, `\:\right\}`, false)},
		`\set`:    {rewrite: barred(`\{\,`, `\mathrel#`, `\,\}`, false)},
	}
	for i, name := range []string{`\big`, `\Big`, `\bigg`, `\Bigg`} {
		for suffix, c := range map[string]class{"": ord, "l": opener, "m": rel, "r": closer} {
			set[name+suffix] = &command{run: func(p *parser, t token) *node {
				n := p.sized(p.delimiter(t), scriptsHeight+height(i))
				n.class = c
				return n
			}}
		}
	}
	return set
}

// delimiter reads the delimiter after owner. It returns "" for the invisible one.
func (p *parser) delimiter(owner token) string {
	t := p.nextSolid()
	if t.kind == openToken {
		inside := slices.DeleteFunc(p.expanded(owner, p.rawGroup(t, nil)), func(t token) bool { return t.kind == blankToken })
		if len(inside) == 0 {
			return ""
		} else if len(inside) == 1 {
			t = inside[0]
		}
	}
	text := ""
	if t.cmd != nil {
		text = t.cmd.symbol.text
	} else if t.kind == charToken {
		text = t.text
	}
	switch text {
	case ".":
		return ""
	case "<":
		return "⟨"
	case ">":
		return "⟩"
	case "∣":
		return "|"
	case "∥":
		return "‖"
	}
	if len([]rune(text)) != 1 || !strings.Contains(delimiters, text) {
		fail(owner.at, `follow it with one such as (, [, \{, | or \langle, or with . for none`, "%s needs a delimiter", owner)
	}
	return text
}

func (p *parser) sized(text string, size height) *node {
	if text == "" {
		return p.row(nil)
	}
	return p.node(node{kind: operatorNode, text: text, size: size, stretchy: true})
}

func leftRight(p *parser, t token) *node {
	kids := append(make([]*node, 0, 3), p.fence(p.delimiter(t), opener))
	for {
		atoms, end := p.scope(t, inGroup)
		switch end.role() {
		case rightRole:
			kids = append(kids, p.pack(atoms), p.fence(p.delimiter(end), closer))
			return p.node(node{kind: fencedNode, class: inner, kids: p.nodes(kids...)})
		case middleRole:
			kids = append(kids, p.pack(atoms), p.fence(p.delimiter(end), ord))
		default:
			fail(t.at, `add \right) or the invisible \right. in the same group and cell`, `\left has no \right`)
		}
	}
}

// fenced puts content between delimiters that grow with it.
func (p *parser) fenced(left string, content *node, right string) *node {
	return p.node(node{kind: fencedNode, class: inner, kids: p.nodes(p.fence(left, opener), content, p.fence(right, closer))})
}

func (p *parser) fence(text string, c class) *node {
	if text == "" {
		return nil
	}
	return p.node(node{kind: operatorNode, text: text, class: c, stretchy: true})
}

// isBracket reports whether every browser takes text for a fence, with no space around it.
func isBracket(text string) bool {
	switch text {
	case "(", ")", "[", "]", "{", "}", "⟨", "⟩", "⌊", "⌋", "⌈", "⌉":
		return true
	}
	return false
}

// barred makes a command such as \Set{x | y}, whose first bar, or every bar, is set as middle says.
func barred(left, middle, right string, every bool) func(*parser, token) {
	before, after, _ := strings.Cut(middle, "#")
	return func(p *parser, t token) {
		piece := func(src string) []token { return moved(tokenize(src), t.at) }
		arg, result, depth, wanted := p.rawArgument(t), piece(left), 0, true
		for i := 0; i < len(arg); i++ {
			u := arg[i]
			switch {
			case u.kind == openToken || u.text == `\left`:
				depth++
			case u.kind == closeToken || u.text == `\right`:
				depth--
			case depth == 0 && wanted && (u.is("|") || u.text == `\|`) && (i == 0 || arg[i-1].text != `\right`):
				if u.is("|") && i+1 < len(arg) && arg[i+1].is("|") {
					u.text = "‖"
					i++
				}
				result, wanted = append(result, piece(before+u.text+after)...), every
				continue
			}
			result = append(result, u)
		}
		p.spend(t, len(result))
		p.unreadGroup(append(result, piece(right)...), t.at)
	}
}
