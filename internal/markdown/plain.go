package markdown

import (
	"bytes"
	"strings"

	"github.com/yuin/goldmark/ast"
)

// A plainer is a node whose text is not just that of its children.
type plainer interface{ plain(*renderer) string }

// plain returns the text of a node's children, for ids, titles, descriptions and search.
func (r *renderer) plain(parent ast.Node) string {
	return r.capture(func() { r.writePlainChildren(parent) })
}

// line is plain with single spaces.
func (r *renderer) line(parent ast.Node) string {
	return strings.Join(strings.Fields(r.plain(parent)), " ")
}

func (r *renderer) writePlainChildren(parent ast.Node) {
	for n := parent.FirstChild(); n != nil; n = n.NextSibling() {
		r.writePlain(n)
	}
}

func (r *renderer) writePlain(n ast.Node) {
	switch n := n.(type) {
	case *ast.Text:
		r.write(unescape(r.current.line(n.Segment)))
		if n.SoftLineBreak() || n.HardLineBreak() {
			r.write(" ")
		}
	case plainer:
		r.write(withoutNUL(n.plain(r)))
	case *note:
		if n.mentions > 0 && r.withNotes {
			r.write(" ")
			r.writePlainChildren(n)
		}
	case *div:
		if !n.attrs.has("hidden") {
			r.writePlainChildren(n)
		}
	default:
		r.writePlainChildren(n)
	}
	if n.Type() == ast.TypeBlock {
		r.write(" ")
	}
}

// sections returns the essay's text, cut at its headings.
func (r *renderer) sections() []Section {
	var sections []Section
	var section Section
	start := r.out.Len()
	r.withNotes = true
	defer func() { r.withNotes = false }()
	cut := func() {
		if section.Text = string(bytes.TrimSpace(r.out.Bytes()[start:])); section.Text != "" || section.ID != "" {
			sections = append(sections, section)
		}
		r.out.Truncate(start)
	}
	for n := r.doc.body.root.FirstChild(); n != nil; n = n.NextSibling() {
		if h, ok := n.(*heading); ok {
			cut()
			section = Section{ID: h.attrs.id, Heading: h.label.Text}
		} else {
			r.writePlain(n)
		}
	}
	cut()
	return sections
}
