package markdown

import (
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

// A definition is Pandoc's ": text" under a term, which is a paragraph of one line.
type definition struct {
	blockNode
	indent int
}

type term struct{ blockNode }

type definitionParser struct{ container }

func (definitionParser) Trigger() []byte { return []byte{':'} }

func (definitionParser) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	line, offset := passageOf(pc).restOfLine(reader)
	start := skipSpace(line, 1)
	if start == 1 || start == len(line) || strings.Contains(line, "{#tbl") {
		return nil, parser.NoChildren
	}
	switch last := parent.LastChild().(type) {
	case *definition:
	case *ast.Paragraph:
		if last.Lines().Len() != 1 {
			return nil, parser.NoChildren
		}
	default:
		return nil, parser.NoChildren
	}
	d := &definition{indent: min(pc.BlockIndent()+start, 4)}
	advanceTo(reader, offset+start)
	return d, parser.HasChildren
}

func (definitionParser) Continue(node ast.Node, reader text.Reader, _ parser.Context) parser.State {
	return continueIndented(reader, node.(*definition).indent)
}

func (t *term) render(r *renderer) {
	r.listed(t, func() {
		r.write("<dt>")
		r.boxed(t)
		r.write("</dt>\n")
	})
}

func (d *definition) render(r *renderer) {
	r.listed(d, func() { r.element("<dd>", d, "</dd>\n") })
}

// listed writes a term or a definition, and the ends of their list where it has them.
func (r *renderer) listed(n ast.Node, write func()) {
	if !isListed(n.PreviousSibling()) {
		r.write("<dl>\n")
	}
	if write(); !isListed(n.NextSibling()) {
		r.write("</dl>\n")
	}
}

func isListed(n ast.Node) bool {
	switch n.(type) {
	case *term, *definition:
		return true
	}
	return false
}
