package markdown

import (
	"strconv"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

// A heading has an id, given as {#id} or made of its text, and a link to itself.
type heading struct {
	blockNode
	level int
	attrs attributes
	label Phrase
}

// headingParser cuts attributes off the end of a heading. goldmark's own option for that would
// also take those of a span that ends it.
type headingParser struct{ parser.BlockParser }

const headingAttributes = "attributes"

func (h headingParser) Close(node ast.Node, reader text.Reader, pc parser.Context) {
	h.BlockParser.Close(node, reader, pc)
	node.SetAttributeString(headingAttributes, passageOf(pc).cutAttributes(node.Lines()))
}

func newHeading(n *ast.Heading) *heading {
	stored, _ := n.AttributeString(headingAttributes)
	attrs, _ := stored.(attributes)
	return &heading{level: n.Level, attrs: attrs}
}

func (h *heading) prepare(p *passage) {
	if !p.isBody(h.Pos(), "a heading") {
		return
	}
	if prefix, _ := kindOf(h.attrs.id); prefix == "sec" {
		p.declareNumbered(&h.attrs)
	} else {
		p.declare(&h.attrs)
	}
	p.doc.headings = append(p.doc.headings, h)
}

// nameHeadings gives the headings their ids and labels. That waits for the code, since a heading
// may hold a value.
func (r *renderer) nameHeadings() {
	// A heading may refer to another, before or after it, or to itself. So all are first labelled
	// without such references, which a second round fills in.
	for _, h := range r.doc.headings {
		h.label = r.label(h)
	}
	if len(r.doc.afterNaming) > 0 {
		r.recordHeadings()
		for _, h := range r.doc.headings {
			h.label = r.label(h)
		}
	}
	for _, h := range r.doc.headings {
		if h.attrs.id == "" {
			h.attrs.id = r.doc.ids.fresh(headingStem(h.label.Text))
		}
	}
	r.recordHeadings()
	for _, check := range r.doc.afterNaming {
		check()
	}
}

func (r *renderer) recordHeadings() {
	for _, h := range r.doc.headings {
		if h.attrs.id != "" {
			r.doc.labels[h.attrs.id] = h.label.HTML
		}
	}
}

func (h *heading) render(r *renderer) {
	tag := "h" + strconv.Itoa(h.level)
	r.open(tag, h.attrs)
	r.write(">")
	r.boxed(h)
	r.write(pageOnly, `<a class="anchor" aria-label="Link to this section"`)
	r.attribute("href", "#"+h.attrs.id)
	r.write("></a>", endRegion, "</", tag, ">\n")
}

// liftTitle takes the title from the first heading, if the front matter has none. A top-level
// heading that would repeat the title leaves the body, to be shown as the title.
func (r *renderer) liftTitle() {
	if len(r.doc.headings) == 0 {
		return
	}
	first, given := r.doc.headings[0], r.doc.options.Title
	if given == "" {
		r.page.Title = first.label
	}
	if root := r.doc.body.root; first.level == 1 && first.Parent() == root && (given == "" || given == first.label.Text) {
		r.page.Heading = Markup(r.capture(func() { r.boxed(first) }))
		r.page.HeadingID = first.attrs.id
		root.RemoveChild(root, first)
	}
}

// contents nests the top-level headings, down to two levels.
func (r *renderer) contents() []Heading {
	var contents []Heading
	outer := 7
	for _, h := range r.doc.headings {
		if h.Parent() != r.doc.body.root || h.attrs.has("unlisted") {
			continue
		}
		entry := Heading{ID: h.attrs.id, Title: h.label}
		if h.level <= outer {
			outer, contents = h.level, append(contents, entry)
		} else if parent := &contents[len(contents)-1]; h.level == outer+1 {
			parent.Children = append(parent.Children, entry)
		}
	}
	return contents
}
