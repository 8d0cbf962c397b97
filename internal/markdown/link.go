package markdown

import (
	"bytes"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// A link is [text](target). The site checks the target, and supplies the text if there is none.
type link struct {
	inlineNode
	target, title string
	attrs         attributes
}

func (l *link) prepare(p *passage) { p.declare(&l.attrs) }

func (l *link) render(r *renderer) {
	if r.asLabel {
		r.children(l)
		return
	}
	at := r.place(l.Pos())
	r.open("a", l.attrs)
	r.write(` href="`)
	r.gap(Gap{LinkURL, l.target, at})
	r.write(`"`)
	if l.title != "" {
		r.attribute("title", l.title)
	}
	r.write(">")
	if !l.HasChildren() {
		r.gap(Gap{LinkText, l.target, at})
	}
	r.interactive(func() { r.children(l) }, "</a>")
}

// linkWithin links to an id of this page, unless that would put one link inside another.
func (r *renderer) linkWithin(id, class, html string) {
	if r.asLabel || r.inControl {
		r.write(html)
		return
	}
	r.write(`<a class="`, class, `" href="`, pageURL, "#", escape(id), `">`, html, "</a>")
}

func (r *renderer) autoLink(n *ast.AutoLink) {
	label, url := escape(string(n.Label(r.source))), n.URL(r.source)
	if r.asLabel || r.inControl {
		r.write(label)
		return
	}
	if n.AutoLinkType == ast.AutoLinkEmail && !bytes.HasPrefix(bytes.ToLower(url), []byte("mailto:")) {
		url = append([]byte("mailto:"), url...)
	}
	r.write(`<a href="`, escape(string(util.URLEscape(url, false))), `">`, label, "</a>")
}

// bareURLParser spares goldmark's parser of bare addresses, which is tried at every space, the
// words that cannot be one.
type bareURLParser struct{ parser.InlineParser }

func (b bareURLParser) Parse(parent ast.Node, reader text.Reader, pc parser.Context) ast.Node {
	const reach = 80 // further than the longest scheme or mailbox
	line, _ := reader.PeekLine()
	for i := 1; i < min(len(line), reach) && line[i] != ' '; i++ {
		if line[i] == ':' || line[i] == '@' || line[i] == '.' && line[i-1] == 'w' {
			return b.InlineParser.Parse(parent, reader, pc)
		}
	}
	return nil
}
