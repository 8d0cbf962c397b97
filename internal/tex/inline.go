package tex

import "unicode/utf8"

// Browsers do not break a formula across lines, so a long one in a paragraph would make a phone
// scroll the whole page. These widths, in em, say when to prevent that.
const (
	breakableWidth = 8  // a wider formula is cut into pieces, between which a line may end
	pieceWidth     = 4  // a piece this wide may end inside brackets, or at a comma
	scrollingWidth = 13 // a wider piece may not fit a phone's line: the formula scrolls instead
)

func (w *writer) inline(atoms []*node) {
	spaceOut(atoms, textStyle)
	if rowWidth(atoms) <= breakableWidth {
		w.write(mathTag, ">")
		w.spacedRow(atoms, textStyle)
		w.write("</math>")
		return
	}
	pieces := cut(atoms)
	for _, piece := range pieces {
		if rowWidth(piece) > scrollingWidth {
			w.write(`<span class="tex-scroll" tabindex="0">`, mathTag, ">")
			w.spacedRow(atoms, textStyle)
			w.write("</math></span>")
			return
		}
	}
	w.write(mathTag, ` class="tex-long">`)
	for _, piece := range pieces {
		w.write("<mrow>")
		w.spacedRow(piece, textStyle)
		w.write("</mrow>")
	}
	w.write("</math>")
}

// cut divides a row where TeX would allow a break: after relations and binary operators.
func cut(atoms []*node) [][]*node {
	var pieces [][]*node
	start, depth, width := 0, 0, float32(0)
	for i, n := range atoms[:len(atoms)-1] {
		width += n.estimatedWidth()
		if n.class == opener {
			depth++
		} else if n.class == closer {
			depth = max(depth-1, 0)
		}
		operator := n.class == rel || n.class == bin
		if atoms[i+1].class != rel && (operator && depth == 0 || (operator || n.class == punct) && width > pieceWidth) {
			pieces, start, width = append(pieces, atoms[start:i+1]), i+1, 0
		}
	}
	return append(pieces, atoms[start:])
}

func rowWidth(atoms []*node) (em float32) {
	for _, n := range atoms {
		em += n.estimatedWidth()
	}
	return em
}

// estimatedWidth errs on the wide side.
func (n *node) estimatedWidth() (em float32) {
	if n == nil {
		return 0
	}
	switch n.kind {
	case identifierNode, numberNode, textNode:
		em = 0.1 + 0.52*float32(utf8.RuneCountInString(n.text))
	case operatorNode:
		em = [...]float32{ord: 0.8, op: 1.4, bin: 1.25, rel: 1.4, opener: 0.45, closer: 0.45, punct: 0.45, inner: 0.8}[n.class]
	case valueNode:
		em = 3
	case spaceNode:
		em = n.width
	case scriptsNode:
		em = n.kids[0].estimatedWidth() + 0.7*widest(n.kids[1:])
	case fractionNode, accentNode, choiceNode, tableNode:
		em = widest(n.kids)
	case rootNode, tableRowNode:
		em = rowWidth(n.kids) + float32(len(n.kids))
	default:
		em = rowWidth(n.kids) + n.width
	}
	return em * max(n.look.scale, 1)
}

func widest(nodes []*node) (em float32) {
	for _, n := range nodes {
		em = max(em, n.estimatedWidth())
	}
	return em
}
