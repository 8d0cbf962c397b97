package markdown

import (
	"regexp"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// A bracket is a pair of square brackets that makes a span or a group of citations, and so is kept
// from the link parser. It stands in the tree from its opening to its close; one that some other
// construct kept from closing is text.
type bracket struct {
	inlineNode
	open, close int // indices in the block
	end         int // after the attributes, if any
	attrs       attributes
	isCitation  bool
	bottom      ast.Node // the last emphasis mark before the opening
}

func (*bracket) render(r *renderer) { r.write("[") }

// findBrackets pairs the brackets of a block in one pass.
func (p *passage) findBrackets(b *block, pc parser.Context) {
	type opening struct {
		index    int
		mentions bool
	}
	var stack []opening
	b.brackets = map[int]*bracket{}
	for s, i := b.text, 0; i < len(s); i = skipVerbatim(s, i) {
		switch {
		case s[i] == '[':
			stack = append(stack, opening{index: i})
		case s[i] == '@' && len(stack) > 0 && mentionEnd(s, i) > 0:
			stack[len(stack)-1].mentions = true
		case s[i] == ']' && len(stack) > 0:
			top := stack[len(stack)-1]
			stack = stack[:len(stack)-1]
			found := &bracket{open: top.index, close: i}
			if found.attrs, found.end = parseAttributes(s, i+1); found.end == 0 {
				if !top.mentions || isLinkText(s, top.index, i, pc) {
					p.warnOfSpacedLink(b, i)
					continue
				}
				found.end, found.isCitation = i+1, true
			}
			b.brackets[found.open], b.brackets[found.close] = found, found
		}
	}
}

func isLinkText(s string, open, closing int, pc parser.Context) bool {
	isLabel := func(label string) bool {
		if len(label) > 999 { // CommonMark's bound
			return false
		}
		_, defined := pc.Reference(util.ToLinkReference([]byte(label)))
		return defined
	}
	switch rest := s[closing+1:]; byteAt(rest, 0) {
	case '(':
		return true
	case '[':
		if length := strings.IndexAny(rest[1:], "[]"); length > 0 && isLabel(rest[1:1+length]) {
			return true
		}
	}
	return isLabel(s[open+1 : closing])
}

var spacedLink = regexp.MustCompile(`^\(([^<()"'\s][^()"\n]* [^()"\n]*\.[A-Za-z][A-Za-z0-9]{1,7}(#[^()\s]*)?)\)`)

// warnOfSpacedLink notices [a](Who wins.md), which CommonMark reads as text.
func (p *passage) warnOfSpacedLink(b *block, closing int) {
	rest := b.text[closing+1 : min(len(b.text), closing+300)]
	if inside, _, _ := strings.Cut(rest, ")"); byteAt(rest, 0) != '(' || !strings.Contains(inside, " ") {
		return
	}
	if m := spacedLink.FindStringSubmatch(rest); m != nil {
		p.warn(b.offset(closing+1), "this is text and not a link, because its address has a space", "write (<"+m[1]+">)")
	}
}

type bracketParser struct{}

func (bracketParser) Trigger() []byte { return []byte{'[', ']', '!'} }

func (bracketParser) Parse(parent ast.Node, reader text.Reader, pc parser.Context) ast.Node {
	if line, _ := reader.PeekLine(); line[0] == '!' && (len(line) < 2 || line[1] != '[') {
		return nil
	}
	p := passageOf(pc)
	b, i := p.cursor(parent, reader)
	if b.brackets == nil {
		p.findBrackets(b, pc)
	}
	if b.text[i] == '!' && b.brackets[i+1] != nil { // an exclamation, not an image
		reader.Advance(1)
		return ast.NewTextSegment(text.NewSegment(b.offset(i), b.offset(i)+1))
	}
	found := b.brackets[i]
	switch {
	case found == nil:
		return nil
	case i == found.open:
		found.bottom = ast.NewText() // as goldmark marks "no delimiter"
		if last := pc.LastDelimiter(); last != nil {
			found.bottom = last
		}
		reader.Advance(1)
		return found
	case found.Parent() != parent:
		return nil
	}

	reader.Advance(found.end - i)
	var container ast.Node = &citations{}
	if !found.isCitation {
		container = newSpan(b, found)
	}
	parser.ProcessDelimiters(found.bottom, pc)
	for found.NextSibling() != nil {
		container.AppendChild(container, found.NextSibling())
	}
	parent.RemoveChild(parent, found)
	container.SetPos(b.offset(found.open))
	return container
}
