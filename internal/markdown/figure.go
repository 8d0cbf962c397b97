package markdown

import (
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/util"
)

func (d *div) isFigure() bool { return d.numbered == "fig" || d.numbered == "tbl" }

// renderFigure writes a figure or a table, whose last paragraph is its caption.
func (d *div) renderFigure(r *renderer, attrs attributes) {
	var caption ast.Node
	if last, ok := d.LastChild().(*ast.Paragraph); ok && d.ChildCount() > 1 && !isAllImages(last, r.source) {
		caption = last
	}
	r.figure(attrs, d.class, d.title, caption, func() {
		for n := d.FirstChild(); n != caption; n = n.NextSibling() {
			r.node(n)
		}
	})
}

func (r *renderer) figure(attrs attributes, class, title string, caption ast.Node, content func()) {
	r.boxes++
	r.open("figure", attrs, class)
	r.write(">\n")
	content()
	r.write("<figcaption><b>", title, ".</b>")
	if caption != nil {
		r.write(" ")
		r.children(caption)
	}
	r.write("</figcaption>\n</figure>\n")
	r.boxes--
}

func isAllImages(paragraph ast.Node, source []byte) bool {
	for n := paragraph.FirstChild(); n != nil; n = n.NextSibling() {
		switch n := n.(type) {
		case *image, *ast.Image, *trailingAttributes:
		case *ast.Text:
			if !util.IsBlank(n.Value(source)) {
				return false
			}
		default:
			return false
		}
	}
	return true
}

// holdsFigures reports whether a paragraph is there only for ![Caption](a.svg){#fig-name}.
func holdsFigures(paragraph ast.Node, source []byte) bool {
	for n := paragraph.FirstChild(); n != nil; n = n.NextSibling() {
		if img, ok := n.(*image); ok && img.number != "" {
			return isAllImages(paragraph, source)
		}
	}
	return false
}

// An image is ![description](file). With an id of a figure's, the description is its caption.
type image struct {
	inlineNode
	target, title string
	attrs         attributes
	number        string // such as "Figure 2"
}

func (i *image) prepare(p *passage) {
	if prefix, _ := kindOf(i.attrs.id); prefix != "fig" {
		p.declare(&i.attrs)
		return
	}
	p.declareNumbered(&i.attrs)
	i.number = p.doc.number(i.attrs.id)
	if parent := i.Parent(); !ast.IsParagraph(parent) && parent.Kind() != ast.KindTextBlock || !isAllImages(parent, p.source) {
		p.fail(i.Pos(), "a figure cannot share its paragraph with text", "put a blank line before and after it")
	}
}

func (i *image) render(r *renderer) {
	if r.asLabel {
		r.write(escape(r.plain(i)))
		return
	}
	if i.number == "" {
		i.renderTag(r, i.attrs)
		return
	}
	frame := attributes{id: i.attrs.id, classes: i.attrs.classes}
	r.figure(frame, kinds["fig"].class, i.number, i, func() { i.renderTag(r, attributes{pairs: i.attrs.pairs}) })
}

func (i *image) renderTag(r *renderer, attrs attributes) {
	alt := r.plain(i)
	if given, ok := attrs.take("fig-alt"); ok {
		alt = given.value
	} else if given, ok := attrs.take("alt"); ok {
		alt = given.value
	}
	sized, lazy := false, true
	for _, p := range attrs.pairs {
		sized = sized || p.key == "width" || p.key == "height"
		lazy = lazy && p.key != "loading"
	}

	at := r.place(i.Pos())
	r.open("img", attrs)
	r.write(` src="`)
	r.gap(Gap{ResourceURL, i.target, at})
	r.write(`"`)
	r.attribute("alt", alt)
	if i.title != "" {
		r.attribute("title", i.title)
	}
	if !sized {
		r.gap(Gap{ImageSize, i.target, at})
	}
	if lazy {
		r.attribute("loading", "lazy")
	}
	r.write(">")
}
