package markdown

import (
	"cmp"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
)

// unnumberedKind returns the theme's class and the title of a div that its classes make a proof
// or the like, or one of Quarto's callouts.
func (d *div) unnumberedKind(doc *Document) (class, title string) {
	if d.captioned {
		return kinds["tbl"].class, ""
	}
	for _, class := range d.attrs.classes {
		if class == "proof" || class == "remark" || class == "solution" {
			return "argument", doc.word(class)
		}
		if kind, ok := strings.CutPrefix(class, "callout-"); ok && slices.Contains(alertKinds, kind) {
			return "alert alert-" + kind, doc.word(kind)
		}
	}
	return "", ""
}

func (d *div) isAlert() bool { return strings.HasPrefix(d.class, "alert") }

// renderTitle writes "Theorem 1 (Bouton)". For an alert or a plain fold, the name is the title.
func (d *div) renderTitle(r *renderer) {
	name := r.capture(func() {
		if d.name != nil {
			r.phrase(d.name)
		} else if d.nameNode != nil {
			r.boxed(d.nameNode)
		}
	})
	switch {
	case d.title == "" || d.isAlert():
		r.write(cmp.Or(name, d.title, r.doc.word("details")))
	case name == "":
		r.write("<b>", d.title, "</b>")
	default:
		r.write("<b>", d.title, "</b> (", name, ")")
	}
}

// renderContent runs the title into the first paragraph, as print does.
func (d *div) renderContent(r *renderer) {
	if d.title == "" {
		r.children(d)
		return
	}
	if d.isAlert() {
		r.write(`<p class="alert-title">`)
		d.renderTitle(r)
		r.write("</p>\n")
		r.children(d)
		return
	}
	next := d.FirstChild()
	if d.nameNode != nil {
		next = next.NextSibling()
	}
	r.write(`<p><span class="run-in">`)
	d.renderTitle(r)
	r.write(".</span> ")
	if paragraph, ok := next.(*ast.Paragraph); ok && !r.current.holdsFigures(paragraph) {
		r.children(paragraph)
		next = next.NextSibling()
	}
	r.write("</p>\n")
	r.flushNotes()
	for ; next != nil; next = next.NextSibling() {
		r.node(next)
	}
}
