package markdown

import (
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

// Markdown finds its blocks before it looks inside them, and would end a paragraph in the middle of
// a formula, at a line that is blank or begins with "-". This file holds the paragraph open.

// An openFormula follows a paragraph, line by line, in and out of formulas.
type openFormula struct {
	paragraph ast.Node
	lines     int    // how many were read
	closer    string // of the display formula in which they end, if they do
	inline    string // or else the inline formula that the last one leaves open
	closesBy  int    // the offset of closer, once it was seen beyond a blank line
}

// readTo brings the state up to the start of the paragraph's line n.
func (o *openFormula) readTo(p *passage, paragraph ast.Node, n int) {
	if o.paragraph != paragraph {
		*o = openFormula{paragraph: paragraph}
	}
	for ; o.lines < n; o.lines++ {
		line := paragraph.Lines().At(o.lines)
		o.read(p.text[line.Start:line.Stop])
	}
}

func (o *openFormula) read(line string) {
	if o.closer == "$$" {
		line, o.closer = "$$"+line, ""
	} else if o.closer != "" {
		_, after, closed := strings.Cut(line, o.closer)
		if !closed {
			return
		}
		line, o.closer = after, ""
	}
	if o.inline = ""; !strings.Contains(line, "$") && !strings.Contains(line, `\begin`) {
		return
	}
	s := scanner{text: line}
	for i := 0; i < len(line); {
		end := s.skip(i)
		if closer := environmentCloser(line, i); closer != "" {
			if end = s.endOf(closer, i); end == 0 {
				o.closer = closer
				return
			}
		} else if line[i:end] == "$$" {
			o.closer = "$$"
			return
		} else if line[i] == '$' {
			if o.inline = ""; end == i+1 {
				o.inline = line[i:]
			}
		}
		i = end
	}
}

// continuesFormula reports whether the reader's line belongs to a formula of the open paragraph.
func (p *passage) continuesFormula(parent ast.Node, reader text.Reader, pc parser.Context) bool {
	paragraph, ok := pc.LastOpenedBlock().Node.(*ast.Paragraph)
	if !ok {
		return false
	}
	o := &p.open
	o.readTo(p, paragraph, paragraph.Lines().Len())
	if o.closer != "" {
		return true
	}
	if o.inline == "" || paragraph.Parent() != parent {
		return false
	}
	line, _ := p.restOfLine(reader)
	_, closes := (&scanner{text: o.inline + line}).formulaEnd(0)
	return closes
}

// paragraphParser lets a display formula hold blank lines.
type paragraphParser struct{ parser.BlockParser }

func (pp paragraphParser) Continue(node ast.Node, reader text.Reader, pc parser.Context) parser.State {
	state := pp.BlockParser.Continue(node, reader, pc)
	if state&parser.Continue != 0 {
		return state
	}
	p := passageOf(pc)
	o := &p.open
	if o.readTo(p, node, node.Lines().Len()); o.closer == "" {
		return state
	}
	_, at := reader.Position()
	if at.Start >= o.closesBy {
		o.closesBy = at.Start + closerAhead(p.text[min(at.Start, len(p.text)):], o.closer)
	}
	if at.Start >= o.closesBy {
		return state
	}
	return parser.Continue | parser.NoChildren
}

// closerAhead returns the index in s of the end of an open formula, or 0 if it seems to have none:
// an author who forgot one must not find the next paragraphs set as mathematics.
func closerAhead(s, closer string) int {
	const reach = 4000
	s = s[:min(len(s), reach)]
	end, dollars, index := 0, 0, 0
	for line := range strings.Lines(s) {
		content := strings.TrimLeft(line, "> \t\n")
		isBlock := strings.HasPrefix(content, ":::") || strings.HasPrefix(content, "```") || strings.HasPrefix(content, "#")
		if isBlock || content == "" && end > 0 {
			break
		}
		if end == 0 && closer != "$$" && strings.Contains(line, strings.Replace(closer, `\end`, `\begin`, 1)) {
			break
		}
		if at := strings.Index(line, closer); at >= 0 && end == 0 {
			end = index + at
		}
		dollars, index = dollars+strings.Count(line, "$$"), index+len(line)
	}
	if closer == "$$" && dollars%2 == 0 { // they pair among themselves
		return 0
	}
	return end
}
