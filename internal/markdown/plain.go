package markdown

import (
	"bytes"
	"strings"

	"github.com/yuin/goldmark/ast"

	"example.com/bouton/internal/diag"
)

// A plainer is a node whose text is not just that of its children.
type plainer interface{ plain(*renderer) string }

// plain returns the text of a node's children, for ids, titles, descriptions and search.
func (r *renderer) plain(parent ast.Node) string {
	return r.capture(func() { r.writePlainChildren(parent) })
}

func (r *renderer) writePlainChildren(parent ast.Node) {
	for n := parent.FirstChild(); n != nil; n = n.NextSibling() {
		r.writePlain(n)
	}
}

func (r *renderer) writePlain(n ast.Node) {
	switch n := n.(type) {
	case *ast.Text:
		if value := n.Value(r.source); bytes.ContainsAny(value, `&\`) {
			r.write(withoutNUL(unescape(value)))
		} else {
			r.out.Write(value)
		}
		if n.SoftLineBreak() || n.HardLineBreak() {
			r.write(" ")
		}
	case *ast.String:
		r.out.Write(n.Value)
	case *ast.AutoLink:
		r.out.Write(n.Label(r.source))
	case plainer:
		r.write(withoutNUL(n.plain(r)))
	case *note:
		if n.used {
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

// ParseLine typesets the formulas in a title or a description from the front matter. All else in
// it is text, as typed.
func ParseLine(line string, at diag.Place, o Options) (Phrase, diag.List) {
	if !strings.ContainsAny(line, "${") {
		return Phrase{HTML: escape(line), Text: line}, nil
	}
	d := newDocument(o)
	p := &passage{doc: d, source: []byte(line), place: func(offset int) diag.Place {
		return diag.Place{File: at.File, Line: at.Line, Column: at.Column + len([]rune(line[:min(offset, len(line))]))}
	}}
	var markup, text strings.Builder
	for i := 0; i < len(line); {
		end := skipVerbatim(line, i)
		part, dollars := line[i:end], min(runOf(line, i, '$'), 2)
		if dollars > 0 && len(part) > 2*dollars {
			f := d.typeset(part[dollars:len(part)-dollars], false, nil, func(index int) diag.Place { return p.place(i + dollars + index) })
			markup.WriteString(f.MathML)
			text.WriteString(f.Text)
			p.account(stretch{from: i, to: end, formula: true})
		} else {
			if part == `\$` {
				part = "$"
			}
			markup.WriteString(escape(part))
			text.WriteString(part)
		}
		i = end
	}
	p.reportUnrun()
	return Phrase{HTML: markup.String(), Text: text.String()}, d.diagnostics
}
