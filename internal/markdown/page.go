package markdown

import (
	"strings"

	"example.com/bouton/internal/diag"
	"example.com/bouton/internal/script"
)

// A Page is a rendered essay, as plain data.
type Page struct {
	Title     Phrase // from the first heading, if Options gave none
	Heading   Markup // that heading in full, if it left the body to be shown as the title
	HeadingID string
	Body      Markup
	Gaps      []Gap

	Contents []Heading
	Sections []Section
	Labels   map[string]string // every id on the page, and the HTML that a reference to it shows, if any
	Anchors  map[int]string    // by snippet, the id where its claims stand
	Words    map[int]string    // by snippet, the text of a check= span

	HasMath     bool
	Diagnostics diag.List // from parsing and rendering, not from the code
}

// A Phrase is a line of text in two forms. Its HTML has no gaps, links or ids.
type Phrase struct{ HTML, Text string }

// HasMath reports whether the phrase holds a formula.
func (p Phrase) HasMath() bool { return strings.Contains(p.HTML, "<math") }

// A Heading is an entry in a table of contents.
type Heading struct {
	ID       string
	Title    Phrase
	Children []Heading
}

// A Section is the plain text under one heading, or before the first.
type Section struct{ ID, Heading, Text string }

// Render makes the page, given what came of running [Document.Snippets]. Call it once.
func (d *Document) Render(result script.Result) *Page {
	page := &Page{Anchors: map[int]string{}, Words: map[int]string{}, Labels: d.labels}
	r := &renderer{
		doc: d, page: page, current: d.body, result: result,
		outputs: map[pieceKey]*passage{}, claiming: map[int]bool{}, workByKey: map[string]*work{},
	}
	r.out.Grow(2 * len(d.body.text))
	for _, claim := range result.Claims {
		r.claiming[claim.Snippet] = true
	}

	r.parseOutputs()
	r.styleWorks()
	r.nameHeadings()
	r.liftTitle()
	page.Contents, page.Sections = r.contents(), r.sections()

	r.flushNotes()
	r.children(d.body.root)
	r.endWithReferences()

	for id := range d.ids.lines {
		page.Labels[id] += ""
	}
	page.Body, page.HasMath, page.Diagnostics = Markup(r.out.String()), d.hasMath, d.diagnostics
	return page
}
