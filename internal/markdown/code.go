package markdown

import (
	"fmt"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// A codeSpan is literal code in backticks.
type codeSpan struct {
	inlineNode
	code excerpt
}

// codeSpanEnd returns the end of the code span at s[i], or else of the backticks there.
func codeSpanEnd(s string, i int) (end int, found bool) {
	ticks := runOf(s, i, '`')
	for j := i + ticks; ; {
		next := strings.IndexByte(s[j:], '`')
		if next < 0 {
			return i + ticks, false
		}
		run := runOf(s, j+next, '`')
		if j += next + run; run == ticks {
			return j, true
		}
	}
}

type codeSpanParser struct{}

func (codeSpanParser) Trigger() []byte { return []byte{'`'} }

func (codeSpanParser) Parse(parent ast.Node, reader text.Reader, pc parser.Context) ast.Node {
	b, i := passageOf(pc).cursor(parent, reader)
	ticks := runOf(b.text, i, '`')
	end, found := codeSpanEnd(b.text, i)
	reader.Advance(end - i)
	if !found {
		return ast.NewTextSegment(text.NewSegment(b.offset(i), b.offset(i)+ticks))
	}
	code := b.slice(i+ticks, end-ticks)
	code.text = b.unescapeBars(code.text)
	if v := newValue(code); v != nil {
		return v
	}
	return &codeSpan{code: code}
}

func (c *codeSpan) prepare(p *passage) { p.account(c.code.stretch()) }

func (c *codeSpan) render(r *renderer) { r.write("<code>", escape(c.plain(r)), "</code>") }

func (c *codeSpan) plain(*renderer) string {
	s := strings.ReplaceAll(c.code.text, "\n", " ")
	if strings.Trim(s, " ") != "" && s[0] == ' ' && s[len(s)-1] == ' ' {
		return s[1 : len(s)-1]
	}
	return s
}

// A codeBlock is literal code, fenced or indented.
type codeBlock struct {
	blockNode
	code     excerpt
	language string
	fence    string // "" if indented
	unclosed bool
}

// fenceParser notes which fences were closed by their author, and not by the end of the text.
type fenceParser struct{ parser.BlockParser }

func (f fenceParser) Continue(node ast.Node, reader text.Reader, pc parser.Context) parser.State {
	state := f.BlockParser.Continue(node, reader, pc)
	if p := passageOf(pc); state&parser.Continue == 0 {
		if p.fenceEnds == nil {
			p.fenceEnds = map[ast.Node]bool{}
		}
		p.fenceEnds[node] = true
	}
	return state
}

// adoptFence tells a cell, a formula and literal code apart.
func (p *passage) adoptFence(n *ast.FencedCodeBlock) ast.Node {
	code := p.excerpt(n.Lines())
	var info string
	var marker stretch
	if n.Info != nil {
		info, marker = unescape(n.Info.Value(p.source)), stretch{from: n.Info.Segment.Start, to: n.Info.Segment.Stop}
	}
	language, rest, _ := strings.Cut(strings.ReplaceAll(info, "\t", " "), " ")

	word, _ := cellMarker(info)
	switch {
	case info == "{star}":
		if !p.fenceEnds[n] {
			p.fail(n.Pos(), "this cell is never closed", "end it with a line of ```")
		}
		return &cell{code: code, marker: marker}
	case language == "math":
		f := &formula{source: code, display: true}
		f.attrs, _ = parseAttributes(rest, skipSpace(rest, 0))
		f.attrs.offset = marker.from
		paragraph := ast.NewParagraph()
		paragraph.AppendChild(paragraph, f)
		return paragraph
	case resemblesStar(word) || strings.EqualFold(strings.Trim(language, "{}()[]."), "star"):
		p.fail(marker.from, fmt.Sprintf("a fence marked %s does not run", info), "write ```{star} to run it, with nothing else on the line, or ```starlark to show it")
		p.account(marker)
	case word != "":
		if language = word; !strings.HasPrefix(info, "{.") {
			p.warn(marker.from, fmt.Sprintf("a fence marked %s is shown, not run", info), "only ```{star} runs; to show code, write ```"+word)
		}
	}
	opening := strings.TrimLeft(string(p.source[min(n.Pos(), len(p.source)):min(n.Pos()+80, len(p.source))]), " \t")
	return &codeBlock{code: code, language: language, fence: opening[:runOf(opening, 0, byteAt(opening, 0))], unclosed: !p.fenceEnds[n]}
}

// prepare accounts for the code as literal, unless it looks like part of the essay that was swallowed.
func (c *codeBlock) prepare(p *passage) {
	p.account(c.code.stretch())
	s := c.code.text
	at := strings.Index(s, "{star}")
	if at < 0 {
		at = strings.Index(s, "]{check=")
	}
	switch {
	case at < 0:
	case c.unclosed || c.fence != "" && strings.Contains("\n"+s, "\n"+c.fence+"{star}"):
		p.fail(c.Pos(), "this fence is never closed, so the code after it does not run", "end it with a line of "+c.fence)
	case c.fence == "":
		p.warn(c.code.offset(at), "this does not run, because its indentation makes it literal code", "indent it less to run it, or put it in a fence to show it")
	}
}

func (c *codeBlock) render(r *renderer) { r.code(c.code.text, c.language) }

func (c *codeBlock) plain(*renderer) string { return c.code.text }

// unescape resolves Markdown's backslashes and entities.
func unescape(b []byte) string {
	return string(util.ResolveEntityNames(util.ResolveNumericReferences(util.UnescapePunctuations(b))))
}
