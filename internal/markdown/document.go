// Package markdown turns an essay's text into HTML.
//
// It is goldmark's CommonMark parser with Bouton's constructs added, one file a construct. An
// essay passes through it twice: [Parse] finds the code, and [Document.Render] takes what the code
// gave and makes a [Page].
//
// A page knows nothing of the site. Wherever it needs an address, or something from another essay,
// it leaves a [Gap]. So essays are rendered independently, and no syntax tree outlives its essay.
package markdown

import (
	"fmt"

	"github.com/yuin/goldmark/ast"
	east "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"

	"example.com/bouton/internal/bib"
	"example.com/bouton/internal/diag"
	"example.com/bouton/internal/limits"
	"example.com/bouton/internal/script"
	"example.com/bouton/internal/tex"
)

// Options is what an essay takes from its front matter and its site.
type Options struct {
	Title     string         // from the front matter; may be empty
	Macros    *tex.Macros    // the essay's own scope: its formulas may add to it
	Libraries []*bib.Library // the first that has a key wins
	Limits    limits.Limits
}

// A Document is an essay that is parsed, and whose code has yet to run.
type Document struct {
	options     Options
	body        *passage
	snippets    []script.Snippet
	diagnostics diag.List

	ids      identifiers
	labels   map[string]string // by id, the HTML that a reference to it shows
	counters map[string]int
	headings []*heading
	notes    map[string]*note
	cited    map[string]*bib.Entry
	hasMath  bool
}

// Parse reads the essay that begins at offset body of file, after any front matter.
func Parse(file *diag.File, body int, o Options) *Document {
	d := newDocument(o)
	d.body = &passage{
		doc:    d,
		source: file.Text[body:],
		place:  func(offset int) diag.Place { return file.At(body + offset) },
	}
	if d.body.parse() {
		d.findUsedNotes()
		d.body.prepare(d.body.root)
		d.body.reportUnrun()
	}
	return d
}

func newDocument(o Options) *Document {
	return &Document{
		options:  o,
		ids:      newIdentifiers(),
		labels:   map[string]string{},
		counters: map[string]int{},
		notes:    map[string]*note{},
		cited:    map[string]*bib.Entry{},
	}
}

// Snippets returns the essay's code, in source order.
func (d *Document) Snippets() []script.Snippet { return d.snippets }

// A passage is one Markdown text: an essay's body, or a string within it, such as a theorem's
// name or the argument of md.
type passage struct {
	doc    *Document
	source []byte
	place  func(offset int) diag.Place
	root   ast.Node

	accounted []stretch // see reportUnrun
	tooDeep   bool

	// The parsers' memory.
	block     *block
	display   displayState
	noteRefs  []*noteRef
	fenceEnds map[ast.Node]bool
}

// quoted parses a string of the essay. All its faults are reported at one place.
func (d *Document) quoted(source string, at diag.Place) *passage {
	p := &passage{doc: d, source: []byte(source), place: func(int) diag.Place { return at }}
	if p.parse() {
		p.prepare(p.root)
	}
	return p
}

// isBody reports whether p may hold code, headings, ids and notes, and reports what if it may not.
func (p *passage) isBody(offset int, what string) bool {
	if p != p.doc.body {
		p.fail(offset, "Markdown in a string cannot hold "+what, "move it into the essay's own text")
	}
	return p == p.doc.body
}

var passageKey = parser.NewContextKey()

func passageOf(pc parser.Context) *passage { return pc.Get(passageKey).(*passage) }

// parse builds the tree, and reports whether it is shallow enough to walk.
func (p *passage) parse() bool {
	pc := parser.NewContext()
	pc.Set(passageKey, p)
	p.root = syntax().Parse(text.NewReader(p.source), parser.WithContext(pc))
	if n := firstTooDeep(p.root, p.doc.options.Limits.Nesting); n != nil {
		p.failTooDeep(n.Pos())
	}
	if p.tooDeep {
		p.root = ast.NewDocument()
	}
	return !p.tooDeep
}

func (p *passage) failTooDeep(offset int) {
	if !p.tooDeep {
		p.tooDeep = true
		limit := p.doc.options.Limits.Nesting
		p.fail(offset, fmt.Sprintf("this is nested more than %d deep, the limit \"nesting\"", limit), limits.Raise("nesting", limit))
	}
}

// A preparer is a node with work to do in source order: taking a number, defining an id or a
// macro, adding a snippet.
type preparer interface{ prepare(*passage) }

func (p *passage) prepare(parent ast.Node) {
	for n := parent.FirstChild(); n != nil; n = n.NextSibling() {
		if adopted := p.adopt(n); adopted != nil {
			replace(n, adopted)
			n = adopted
		}
		if note, ok := n.(*note); ok && !note.used {
			p.accountForLiterals(note)
			continue
		}
		if prep, ok := n.(preparer); ok {
			prep.prepare(p)
		}
		p.prepare(n)
	}
}

// adopt returns the node of this package that takes the place of one of goldmark's, or nil.
func (p *passage) adopt(n ast.Node) ast.Node {
	switch n := n.(type) {
	case *ast.Heading:
		return newHeading(n)
	case *ast.FencedCodeBlock:
		return p.adoptFence(n)
	case *ast.CodeBlock:
		return &codeBlock{code: p.excerpt(n.Lines())}
	case *ast.Link:
		return &link{target: unescape(n.Destination), title: unescape(n.Title), attrs: takeAttributes(n)}
	case *ast.Image:
		return &image{target: unescape(n.Destination), title: unescape(n.Title), attrs: takeAttributes(n)}
	case *ast.HTMLBlock:
		lines := n.Lines()
		if n.HasClosure() {
			lines.Append(n.ClosureLine)
		}
		return &rawHTML{markup: p.excerpt(lines)}
	case *ast.RawHTML:
		return &rawHTML{markup: p.excerpt(n.Segments)}
	case *east.TaskCheckBox:
		return &taskBox{checked: n.IsChecked}
	}
	return nil
}

// replace puts a new node in the place of an old one, with its children.
func replace(old, with ast.Node) {
	with.SetPos(old.Pos())
	for old.HasChildren() {
		with.AppendChild(with, old.FirstChild())
	}
	old.Parent().ReplaceChild(old.Parent(), old, with)
}

func (p *passage) fail(offset int, message, remedy string) {
	p.doc.diagnostics.Error(p.place(offset), message, remedy)
}

func (p *passage) warn(offset int, message, remedy string) {
	p.doc.diagnostics.Warn(p.place(offset), message, remedy)
}
