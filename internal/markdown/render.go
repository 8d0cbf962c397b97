package markdown

import (
	"bytes"
	"html"
	"strconv"
	"strings"

	"github.com/yuin/goldmark/ast"
	east "github.com/yuin/goldmark/extension/ast"
	ghtml "github.com/yuin/goldmark/renderer/html"

	"example.com/bouton/internal/diag"
	"example.com/bouton/internal/script"
)

// A renderer writes one document. This file has what all constructs share, and CommonMark's simple
// ones; each of the others renders itself.
type renderer struct {
	doc     *Document
	page    *Page
	out     *buffer
	current *passage
	source  []byte // current's

	result    script.Result
	outputs   map[pieceKey]*passage
	claiming  map[int]bool // the snippets that made a claim
	works     []*work
	workByKey map[string]*work

	asLabel         bool     // writing a copy for use elsewhere: no ids, links, notes or marks
	inControl       bool     // inside a link or a summary, which may hold nothing else to click
	pendingControls []func() // what waits for the end of that
	boxes           int      // depth in headings, tables, figures and notes, which have no margin
	pendingNotes    []*note  // what waits for the end of those
}

type selfRenderer interface{ render(*renderer) }

// buffer is the writer that goldmark's routines want.
type buffer struct{ bytes.Buffer }

func (*buffer) Buffered() int { return 0 }
func (*buffer) Flush() error  { return nil }

func escape(s string) string { return html.EscapeString(s) }

func (r *renderer) write(parts ...string) {
	for _, s := range parts {
		r.out.WriteString(s)
	}
}

func (r *renderer) attribute(key, value string) { r.write(" ", key, `="`, escape(value), `"`) }

func (r *renderer) place(offset int) diag.Place { return r.current.place(offset) }

// capture returns what write writes, and leaves it out of the output.
func (r *renderer) capture(write func()) string {
	start := r.out.Len()
	write()
	captured := string(r.out.Bytes()[start:])
	r.out.Truncate(start)
	return captured
}

func (r *renderer) children(parent ast.Node) {
	for n := parent.FirstChild(); n != nil; n = n.NextSibling() {
		r.node(n)
	}
}

func (r *renderer) element(start string, n ast.Node, end string) {
	r.write(start)
	r.children(n)
	r.write(end)
}

// boxed renders the children of a node from which a note cannot float into the margin.
func (r *renderer) boxed(n ast.Node) {
	r.boxes++
	r.children(n)
	r.boxes--
}

// interactive renders the content of a link or a summary, its end tag, and then the controls in it.
func (r *renderer) interactive(content func(), end string) {
	outer := r.inControl
	r.inControl = true
	content()
	r.write(end)
	if r.inControl = outer; !outer {
		pending := r.pendingControls
		r.pendingControls = nil
		for _, write := range pending {
			write()
		}
	}
}

// control writes something to click: now, or as soon as that is allowed.
func (r *renderer) control(write func()) {
	if r.inControl {
		r.pendingControls = append(r.pendingControls, write)
	} else {
		write()
	}
}

func (r *renderer) within(p *passage, write func()) {
	outer := r.current
	r.current, r.source = p, p.source
	write()
	r.current, r.source = outer, outer.source
}

func (r *renderer) passage(p *passage) { r.within(p, func() { r.children(p.root) }) }

// phrase renders a passage that has to fit in a line of text.
func (r *renderer) phrase(p *passage) {
	r.within(p, func() {
		for n := p.root.FirstChild(); n != nil; n = n.NextSibling() {
			if !ast.IsParagraph(n) {
				if _, raw := n.(*rawHTML); !raw {
					p.fail(0, "this Markdown makes a list, a quote or another block, where only a line of text fits", `show it from a cell, or put \ before the mark that begins it`)
				}
				r.node(n)
				continue
			}
			if r.children(n); n.NextSibling() != nil {
				r.write("<br>")
			}
		}
	})
}

// label renders a node's children for a table of contents, a list of essays or a reference.
func (r *renderer) label(n ast.Node) Phrase {
	r.asLabel = true
	defer func() { r.asLabel = false }()
	return Phrase{HTML: r.capture(func() { r.children(n) }), Text: strings.Join(strings.Fields(r.plain(n)), " ")}
}

func (r *renderer) node(n ast.Node) {
	switch n := n.(type) {
	case *ast.Text:
		r.text(n)
	case selfRenderer:
		n.render(r)
	case *ast.String:
		r.write(escape(string(n.Value)))
	case *ast.Paragraph:
		r.paragraph(n)
	case *ast.TextBlock:
		if r.children(n); n.NextSibling() != nil && n.HasChildren() {
			r.write("\n")
		}
	case *ast.Emphasis:
		if n.Level == 2 {
			r.element("<strong>", n, "</strong>")
		} else {
			r.element("<em>", n, "</em>")
		}
	case *east.Strikethrough:
		r.element("<del>", n, "</del>")
	case *ast.AutoLink:
		r.autoLink(n)
	case *ast.Blockquote:
		r.quote(n)
	case *ast.List:
		r.list(n)
	case *ast.ListItem:
		r.element("<li>", n, "</li>\n")
	case *ast.ThematicBreak:
		r.write("<hr>\n")
	}
}

func (r *renderer) text(n *ast.Text) {
	if value := n.Value(r.source); bytes.ContainsAny(value, `&<>"\`) {
		ghtml.DefaultWriter.Write(r.out, value)
	} else {
		r.out.Write(value)
	}
	if n.HardLineBreak() {
		r.write("<br>\n")
	} else if n.SoftLineBreak() {
		r.write("\n")
	}
}

func (r *renderer) paragraph(n *ast.Paragraph) {
	if holdsFigures(n, r.source) {
		r.children(n)
		return
	}
	start := r.out.Len()
	r.write("<p>")
	if r.children(n); len(bytes.TrimSpace(r.out.Bytes()[start+len("<p>"):])) == 0 {
		r.out.Truncate(start) // it only defined macros
		return
	}
	r.write("</p>\n")
}

func (r *renderer) list(n *ast.List) {
	switch {
	case !n.IsOrdered():
		r.element("<ul>\n", n, "</ul>\n")
	case n.Start == 1:
		r.element("<ol>\n", n, "</ol>\n")
	default:
		r.element(`<ol start="`+strconv.Itoa(n.Start)+`">`+"\n", n, "</ol>\n")
	}
}

// A taskBox begins an item of a task list.
type taskBox struct {
	inlineNode
	checked bool
}

func (t *taskBox) render(r *renderer) {
	if t.checked {
		r.write(`<input type="checkbox" class="task" disabled checked aria-label="Done"> `)
	} else {
		r.write(`<input type="checkbox" class="task" disabled aria-label="To do"> `)
	}
}
