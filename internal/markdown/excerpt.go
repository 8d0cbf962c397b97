package markdown

import (
	"sort"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/text"

	"example.com/bouton/internal/diag"
)

// An excerpt is some lines of a passage without the marks of the quotes and lists around them. It
// remembers where each came from, so that an error inside it gets its true place.
type excerpt struct {
	text  string
	lines []origin
}

type origin struct{ index, offset int } // in the excerpt, and in the passage

func (p *passage) excerpt(segments *text.Segments) excerpt {
	var b strings.Builder
	lines := make([]origin, segments.Len())
	for i := range lines {
		segment := segments.At(i)
		lines[i] = origin{b.Len(), segment.Start - segment.Padding}
		b.Write(segment.Value(p.source))
	}
	return excerpt{b.String(), lines}
}

func (e excerpt) lineAt(index int) int {
	return max(0, sort.Search(len(e.lines), func(i int) bool { return e.lines[i].index > index })-1)
}

// offset converts an index in the excerpt to an offset in the passage.
func (e excerpt) offset(index int) int {
	if len(e.lines) == 0 {
		return 0
	}
	line := e.lines[e.lineAt(index)]
	return line.offset + index - line.index
}

// index is the inverse of offset.
func (e excerpt) index(offset int) int {
	i := max(0, sort.Search(len(e.lines), func(i int) bool { return e.lines[i].offset > offset })-1)
	return e.lines[i].index + offset - e.lines[i].offset
}

func (e excerpt) slice(from, to int) excerpt {
	lines := []origin{{0, e.offset(from)}}
	for i := e.lineAt(from) + 1; i < len(e.lines) && e.lines[i].index <= to; i++ {
		lines = append(lines, origin{e.lines[i].index - from, e.lines[i].offset})
	}
	return excerpt{e.text[from:to], lines}
}

func (e excerpt) stretch() stretch { return stretch{from: e.offset(0), to: e.offset(len(e.text))} }

// places returns where each line of the excerpt begins.
func (p *passage) places(e excerpt) []diag.Place {
	places := make([]diag.Place, len(e.lines))
	for i, line := range e.lines {
		places[i] = p.place(line.offset)
	}
	return places
}

// A block is the paragraph, heading or table cell whose inline content is being parsed.
type block struct {
	excerpt
	node     ast.Node
	brackets map[int]*bracket // by the index of either end; found on first need
}

// cursor returns the block that reader is in, and reader's index in its text. Inline parsers work
// on that text, so that they need not care where its lines end.
func (p *passage) cursor(parent ast.Node, reader text.Reader) (*block, int) {
	if p.block == nil || p.block.node != parent {
		p.block = &block{excerpt: p.excerpt(parent.Lines()), node: parent}
	}
	_, at := reader.Position()
	return p.block, p.block.index(at.Start)
}
