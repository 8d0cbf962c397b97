package tex

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

type writer struct {
	buf     []byte
	between bool // the operator about to be written has operands on both sides
}

func (w *writer) write(parts ...string) {
	for _, s := range parts {
		w.buf = append(w.buf, s...)
	}
}

const mathTag = `<math xmlns="http://www.w3.org/1998/Math/MathML"`

func (w *writer) math(atoms []*node, display bool) {
	if !display {
		w.inline(atoms)
		return
	}
	w.write(mathTag, ` display="block">`)
	w.row(atoms, displayStyle)
	w.write("</math>")
}

// row writes atoms side by side, into an element that the caller provides.
func (w *writer) row(atoms []*node, s style) {
	spaceOut(atoms, s)
	w.spacedRow(atoms, s)
}

func (w *writer) spacedRow(atoms []*node, s style) {
	for rest := atoms; len(rest) > 0; {
		end := 1
		for end < len(rest) && rest[end].look == rest[0].look {
			end++
		}
		if l := rest[0].look; l == (look{}) {
			w.run(rest[:end], s)
		} else {
			w.write("<mstyle")
			w.lookAttrs(l, s)
			w.write(">")
			w.run(rest[:end], cmp.Or(l.style, s))
			w.write("</mstyle>")
		}
		rest = rest[end:]
	}
}

// run writes atoms that share a look.
func (w *writer) run(atoms []*node, s style) {
	for i, n := range atoms {
		if n.gap > 0 {
			w.space(float32(n.gap) * mu)
		}
		if n.kind == rowNode && len(n.kids) == 0 {
			continue
		}
		w.between = i > 0 && i+1 < len(atoms) && isOperand(atoms[i-1]) && isOperand(atoms[i+1])
		w.element(n, s)
	}
	// MathML takes a lone operator among text and spaces for the whole row, and would move its
	// margins outside them. Any identifier prevents that.
	if len(atoms) > 1 && slices.ContainsFunc(atoms, hasMargins) && !slices.ContainsFunc(atoms, isOperand) {
		w.write("<mi></mi>")
	}
}

func hasMargins(n *node) bool {
	core := n.core()
	return core != nil && core.left+core.right > 0
}

// isOperand reports whether n is sure to be neither an operator nor what MathML calls space-like.
func isOperand(n *node) bool {
	switch n.kind {
	case identifierNode, numberNode, rootNode, tableNode:
		return true
	case operatorNode:
		return isBracket(n.text)
	case scriptsNode, accentNode, fractionNode:
		return isOperand(n.kids[0])
	case rowNode:
		return len(n.kids) > 0 && isOperand(n.kids[0])
	}
	return false
}

func (w *writer) lookAttrs(l look, outer style) {
	if l.color != "" {
		w.write(` mathcolor="`, l.color, `"`)
	}
	if l.scale != 0 {
		w.write(lengthAttr("mathsize", l.scale))
	}
	if l.style != inheritedStyle {
		w.styleAttrs(l.style, outer)
	}
}

func (w *writer) styleAttrs(s, outer style) {
	w.write(` displaystyle="`, strconv.FormatBool(s == displayStyle), `"`)
	if max(s, textStyle) != max(outer, textStyle) {
		w.write(` scriptlevel="`, strconv.Itoa(int(max(s, textStyle)-textStyle)), `"`)
	}
}

// element writes n as exactly one element, unless n is a space.
func (w *writer) element(n *node, s style) {
	switch n.kind {
	case identifierNode:
		w.identifier(n)
	case numberNode:
		w.token("mn", "", n)
	case textNode:
		w.text(n)
	case operatorNode:
		w.operator(n, "")
	case valueNode:
		w.write(n.text)
	case spaceNode:
		w.space(n.width)
	case scriptsNode:
		w.scripts(n, s)
	case accentNode:
		w.accent(n, s)
	case fractionNode:
		w.write("<mfrac", n.attrs, ">")
		w.child(n.kids[0], s.ofFraction())
		w.child(n.kids[1], s.ofFraction())
		w.write("</mfrac>")
	case rootNode:
		w.root(n, s)
	case choiceNode:
		w.child(n.kids[s-displayStyle], s)
	case tableNode:
		cells := cmp.Or(n.cells, s)
		w.write("<mtable", n.attrs)
		if cells != textStyle || s > textStyle {
			w.styleAttrs(cells, s)
		}
		w.write(">")
		w.run(n.kids, cells)
		w.write("</mtable>")
	case tableRowNode:
		w.container("mtr", n, s)
	case boxNode:
		w.container(n.text, n, s)
	default:
		w.container("mrow", n, s)
	}
}

func (w *writer) child(n *node, s style) {
	w.between = false
	w.element(n, s)
}

func (w *writer) container(name string, n *node, s style) {
	if n.attrs == inlineMath {
		s = max(s, textStyle)
	}
	w.write("<", name, n.attrs, ">")
	w.row(n.kids, s)
	w.write("</", name, ">")
}

func (w *writer) root(n *node, s style) {
	if len(n.kids) == 1 {
		w.write("<msqrt>")
		w.child(n.kids[0], s)
		w.write("</msqrt>")
		return
	}
	w.write("<mroot>")
	w.child(n.kids[0], s)
	w.child(n.kids[1], scriptScriptStyle)
	w.write("</mroot>")
}

func (w *writer) scripts(n *node, s style) {
	base := n.kids[0]
	names := [...]string{"msub", "msup", "msubsup"}
	isStacked := n.limits == stacked || n.limits == stackedInDisplay && s == displayStyle
	if isStacked {
		names = [...]string{"munder", "mover", "munderover"}
	}
	name := names[2]
	if n.kids[above] == nil {
		name = names[0]
	} else if n.kids[below] == nil {
		name = names[1]
	}
	w.write("<", name, ">")
	if isStacked && base.kind == operatorNode && s != displayStyle {
		w.operator(base, ` movablelimits="false"`)
	} else {
		w.element(base, s)
	}
	for _, script := range n.kids[1:] {
		if script != nil {
			w.child(script, s.ofScripts())
		}
	}
	w.write("</", name, ">")
}

func (w *writer) accent(n *node, s style) {
	name, attr, mark := "mover", ` accent="true"`, n.kids[above]
	if mark == nil {
		name, attr, mark = "munder", ` accentunder="true"`, n.kids[below]
	}
	w.write("<", name, attr, ">")
	w.element(n.kids[0], s)
	w.write(`<mo stretchy="`, strconv.FormatBool(mark.stretchy), `">`, mark.text, "</mo></", name, ">")
}

func (w *writer) identifier(n *node) {
	r, size := utf8.DecodeRuneInString(n.text)
	attrs := ""
	if size == len(n.text) && (n.font&upright != 0 || isGreekCapital(r)) && n.font.letter(r) == r && (unicode.IsLetter(r) || r == '∇' || r == '∂') {
		attrs = ` mathvariant="normal"` // or else the browser would make it italic
	}
	w.token("mi", attrs, n)
}

func (w *writer) operator(n *node, attrs string) {
	w.write("<mo", n.attrs, attrs)
	r, _ := utf8.DecodeRuneInString(n.text)
	if n.stretchy && !isBracket(n.text) {
		w.write(` stretchy="true"`)
	} else if !n.stretchy && (isArrow(r) || strings.ContainsRune(delimiters+"∣∥", r)) {
		w.write(` stretchy="false"`)
	}
	if n.font&bold != 0 {
		w.write(` class="tex-bold"`)
	}
	if !spacedByDefault(n, w.between) {
		w.write(` lspace="`, margins[n.left], `" rspace="`, margins[n.right], `"`)
	}
	w.write(">")
	w.escaped(n.text, 0)
	w.write("</mo>")
}

var margins = [...]string{0: "0", 3: ".167em", 4: ".222em", 5: ".278em"}

// text uses Unicode's alphabets, which the font has, unless they lack one of the letters.
func (w *writer) text(n *node) {
	if n.font == upright || !strings.ContainsFunc(n.text, func(r rune) bool { return unicode.IsLetter(r) && n.font.letter(r) == r }) {
		w.token("mtext", "", n)
		return
	}
	var classes []string
	for i, name := range []string{"tex-italic", "tex-bold", "tex-sans", "tex-mono"} {
		if n.font&(italic<<i) != 0 {
			classes = append(classes, name)
		}
	}
	w.token("mtext", classAttr(classes...), &node{text: n.text})
}

func (w *writer) token(name, attrs string, n *node) {
	if n.font&roundhand != 0 && attrs == "" {
		attrs = ` class="tex-script"`
	}
	w.write("<", name, attrs, ">")
	w.escaped(n.text, n.font)
	w.write("</", name, ">")
}

func (w *writer) escaped(text string, f font) {
	for _, r := range text {
		switch r {
		case '<':
			w.write("&lt;")
		case '>':
			w.write("&gt;")
		case '&':
			w.write("&amp;")
		case '"':
			w.write("&#34;")
		default:
			if f > upright {
				r = f.letter(r)
			}
			w.buf = utf8.AppendRune(w.buf, r)
		}
	}
}

// backSteps are the negative spaces that math.css has, in mu. MathML Core has none of its own.
var backSteps = [...]int{180, 36, 18, 9, 5, 4, 3, 2, 1}

func (w *writer) space(em float32) {
	if em >= 0 {
		w.write(`<mspace width="`)
		w.buf = appendEm(w.buf, em)
		w.write(`"></mspace>`)
		return
	}
	rest := int(math.Round(float64(-em / mu)))
	for _, step := range backSteps {
		for ; rest >= step; rest -= step {
			w.write(`<mspace class="tex-back`, strconv.Itoa(step), `"></mspace>`)
		}
	}
}
