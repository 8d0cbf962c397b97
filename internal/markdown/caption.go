package markdown

import (
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

// captionTransformer finds Pandoc's ": Caption {#tbl-name}" after a table.
type captionTransformer struct{}

func (captionTransformer) Transform(paragraph *ast.Paragraph, _ text.Reader, pc parser.Context) {
	if t, ok := paragraph.PreviousSibling().(*table); ok {
		passageOf(pc).attachCaption(t, paragraph)
	}
}

// captionStart returns the index of the caption in a line that begins one, or 0.
func captionStart(line string) int {
	start := skipSpace(line, 0)
	for _, marker := range []string{": ", "Table: ", "table: "} {
		if text := skipSpace(line, start+len(marker)); strings.HasPrefix(line[start:], marker) && text < len(line) {
			return text
		}
	}
	return 0
}

// attachCaption makes one figure of a table and the paragraph beside it, if that is a caption.
func (p *passage) attachCaption(t *table, paragraph *ast.Paragraph) {
	lines := paragraph.Lines()
	first := lines.At(0)
	start := captionStart(p.line(first))
	if start == 0 {
		return
	}
	lines.Set(0, text.NewSegment(first.Start+start, first.Stop))
	figure := &div{attrs: p.cutAttributes(lines), captioned: true}
	figure.SetPos(t.Pos())
	figure.SetBlankPreviousLines(t.HasBlankPreviousLines())
	parent := t.Parent()
	comesFirst := parent.FirstChild() == t || parent.FirstChild() == paragraph
	if outer, ok := parent.(*div); ok && figure.attrs.id == "" && outer.isFigure() && comesFirst {
		parent.AppendChild(parent, paragraph)
		return
	}
	parent.ReplaceChild(parent, t, figure)
	figure.AppendChild(figure, t)
	figure.AppendChild(figure, paragraph)
}
