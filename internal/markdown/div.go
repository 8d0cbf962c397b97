package markdown

import (
	"fmt"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

// A div is a block between ::: lines. Its id or class may make it a theorem, a proof, a figure or
// an alert.
type div struct {
	blockNode
	attrs  attributes
	closed bool

	folds    bool
	folded   bool
	numbered string   // the prefix of its id, if that gives it a number
	title    string   // such as "Lemma 2" or "Proof"
	class    string   // the theme's
	name     *passage // name="…"
	nameNode ast.Node // or else a heading at its start, as in Quarto
}

type divParser struct{}

func (divParser) Trigger() []byte             { return []byte{':'} }
func (divParser) CanInterruptParagraph() bool { return true }
func (divParser) CanAcceptIndentedLine() bool { return false }

// divFence returns what follows the colons of a ::: line, and its index in the line.
func divFence(line []byte) (rest string, index int, ok bool) {
	start := 0
	for start < len(line) && isSpace(line[start]) {
		start++
	}
	if start > 3 || len(line) < start+3 || string(line[start:start+3]) != ":::" {
		return "", 0, false
	}
	s := string(line)
	index = skipSpace(s, start+runOf(s, start, ':'))
	return strings.TrimRight(s[index:], ": \t\n"), index, true
}

func (divParser) Open(_ ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	line, segment := reader.PeekLine()
	rest, index, ok := divFence(line)
	if !ok {
		return nil, parser.NoChildren
	}
	p, offset := passageOf(pc), segment.Start-segment.Padding
	if rest == "" {
		p.fail(offset+max(0, pc.BlockOffset()), "this ::: closes no div", "remove it, or open a div above with ::: {.class}")
		return nil, parser.NoChildren
	}
	attrs, end := parseAttributes(rest, 0)
	if wordEnd(rest, 0, "-") == len(rest) {
		attrs.classes = []string{rest}
	} else if end != len(rest) {
		p.fail(offset+index, "these attributes cannot be read", `write ::: {#id .class key="value"}, with nothing else on the line`)
	}
	attrs.offset = offset + index
	reader.AdvanceToEOL()
	return &div{attrs: attrs}, parser.HasChildren
}

func (divParser) Continue(node ast.Node, reader text.Reader, pc parser.Context) parser.State {
	line, _ := reader.PeekLine()
	if rest, _, ok := divFence(line); !ok || rest != "" || !isInnermostDiv(node, pc) {
		return parser.Continue | parser.HasChildren
	}
	node.(*div).closed = true
	reader.AdvanceToEOL()
	return parser.Close
}

// isInnermostDiv reports whether a closing line is for node, and not for a div or a fence within it.
func isInnermostDiv(node ast.Node, pc parser.Context) bool {
	open := pc.OpenedBlocks()
	for i := len(open) - 1; open[i].Node != node; i-- {
		switch open[i].Node.(type) {
		case *div, *ast.FencedCodeBlock:
			return false
		}
	}
	return true
}

func (divParser) Close(node ast.Node, _ text.Reader, pc parser.Context) {
	if p := passageOf(pc); !node.(*div).closed && !p.tooDeep {
		p.fail(node.Pos(), "this div is never closed", "end it with a line of :::")
	}
}

func (d *div) prepare(p *passage) {
	if collapse, ok := d.attrs.take("collapse"); ok {
		d.folds, d.folded = true, strings.EqualFold(collapse.value, "true")
		if !d.folded && !strings.EqualFold(collapse.value, "false") {
			p.fail(d.attrs.offset, fmt.Sprintf("collapse cannot be %q", collapse.value), `write collapse="true", or "false" for a fold that starts open`)
		}
	}

	if prefix, kind := kindOf(d.attrs.id); kind.counter != "" {
		p.declareNumbered(&d.attrs)
		d.numbered, d.class, d.title = prefix, kind.class, p.doc.number(d.attrs.id)
	} else {
		p.declare(&d.attrs)
		d.class, d.title = unnumberedKind(d.attrs)
	}
	if d.title == "" && !d.folds || d.isFigure() {
		return
	}

	name, ok := d.attrs.take("name")
	if !ok {
		name, ok = d.attrs.take("title")
	}
	if ok {
		d.name = p.doc.quoted(name.value, p.place(d.attrs.offset+name.valueIndex))
	} else if first, ok := d.FirstChild().(*ast.Heading); ok && first.Attributes() == nil {
		d.nameNode = &divName{}
		replace(first, d.nameNode)
	}
}

// A divName holds the name of its div, which renders it.
type divName struct{ blockNode }

func (*divName) render(*renderer) {}

func (d *div) render(r *renderer) {
	var classes []string
	if d.class != "" {
		classes = append(classes, d.class)
	}
	switch {
	case d.folds:
		r.open("details", d.attrs, append(classes, "fold")...)
		if !d.folded {
			r.write(" open")
		}
		r.write("><summary>")
		r.interactive(func() { d.renderTitle(r) }, "</summary>\n")
		if d.isFigure() {
			d.renderFigure(r, attributes{})
		} else {
			r.children(d)
		}
		r.write("</details>\n")
	case d.isFigure():
		d.renderFigure(r, d.attrs)
	default:
		r.open("div", d.attrs, classes...)
		r.write(">\n")
		d.renderContent(r)
		r.write("</div>\n")
	}
}
