package markdown

import (
	"fmt"
	"maps"
	"regexp"
	"strconv"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"example.com/bouton/internal/diag"
)

// A note is "[^name]: text". It stays where it was written, so that its code runs in source order,
// and is rendered where it is first mentioned.
type note struct {
	blockNode
	name string
	used bool

	number     string // set when first mentioned
	id, toggle string
}

// A noteRef is [^name].
type noteRef struct {
	inlineNode
	name string
}

var notePattern = regexp.MustCompile(`^\[\^([^\s\[\]]+)\]`)

// noteName reads the [^name] at the start of line, and returns its length, or 0.
func noteName(line []byte) (name string, length int) {
	if len(line) < 4 || line[1] != '^' {
		return "", 0
	}
	m := notePattern.FindSubmatch(line[:min(len(line), 200)])
	if m == nil {
		return "", 0
	}
	return strings.ToLower(string(m[1])), len(m[0])
}

type noteParser struct{}

func (noteParser) Trigger() []byte                             { return []byte{'['} }
func (noteParser) CanInterruptParagraph() bool                 { return true }
func (noteParser) CanAcceptIndentedLine() bool                 { return false }
func (noteParser) Close(ast.Node, text.Reader, parser.Context) {}

func (noteParser) Open(_ ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	line, segment := reader.PeekLine()
	indent := max(0, pc.BlockOffset())
	name, length := noteName(line[indent:])
	colon := indent + length
	if length == 0 || colon == len(line) || line[colon] != ':' {
		return nil, parser.NoChildren
	}
	p, n := passageOf(pc), &note{name: name}
	if p.isBody(segment.Start, "a note") {
		if first := p.doc.notes[name]; first != nil {
			p.fail(segment.Start+indent, fmt.Sprintf("the note [^%s] is already defined on line %d", name, p.place(first.Pos()).Line), "give one of them another name")
		} else {
			p.doc.notes[name] = n
		}
	}
	rest := line[colon+1:]
	reader.Advance(colon + 1 + len(rest) - len(strings.TrimLeft(string(rest), " \t")))
	return n, parser.HasChildren
}

func (noteParser) Continue(_ ast.Node, reader text.Reader, _ parser.Context) parser.State {
	if line, _ := reader.PeekLine(); !util.IsBlank(line) {
		position, padding := util.IndentPosition(line, reader.LineOffset(), 4)
		if position < 0 {
			return parser.Close
		}
		reader.AdvanceAndSetPadding(position, padding)
	}
	return parser.Continue | parser.HasChildren
}

type noteRefParser struct{}

func (noteRefParser) Trigger() []byte { return []byte{'[', '!'} }

func (noteRefParser) Parse(_ ast.Node, reader text.Reader, pc parser.Context) ast.Node {
	line, segment := reader.PeekLine()
	if line[0] == '!' { // an exclamation before a note, not an image
		if _, length := noteName(line[1:]); length == 0 {
			return nil
		}
		reader.Advance(1)
		return ast.NewTextSegment(segment.WithStop(segment.Start + 1))
	}
	p := passageOf(pc)
	name, length := noteName(line)
	if isLink := length < len(line) && line[length] == '('; length == 0 || isLink && p.doc.notes[name] == nil {
		return nil
	}
	reader.Advance(length)
	ref := &noteRef{name: name}
	p.noteRefs = append(p.noteRefs, ref)
	return ref
}

// findUsedNotes marks the notes that a reader can reach, from the text or through other notes.
func (d *Document) findUsedNotes() {
	within := map[*note][]*note{} // nil stands for the text
	for _, ref := range d.body.noteRefs {
		var from *note
		shown := true
		for n := ref.Parent(); n != nil && from == nil; n = n.Parent() {
			from, _ = n.(*note)
			if _, captioned := n.NextSibling().(*trailingAttributes); n.Kind() == ast.KindImage && !captioned {
				shown = false
			}
		}
		if to := d.notes[ref.name]; to != nil && shown {
			within[from] = append(within[from], to)
		}
	}
	for queue := within[nil]; len(queue) > 0; queue = queue[1:] {
		if n := queue[0]; !n.used {
			n.used, queue = true, append(queue, within[n]...)
		}
	}
	for _, n := range d.notes {
		if !n.used {
			d.body.warn(n.Pos(), fmt.Sprintf("the note [^%s] is never used", n.name), fmt.Sprintf("put [^%s] in the text, or remove the note", n.name))
		}
	}
}

func (ref *noteRef) prepare(p *passage) {
	if !p.isBody(ref.Pos(), "a note") || p.doc.notes[ref.name] != nil {
		return
	}
	remedy := fmt.Sprintf(`add a line "[^%s]: text", or write \[ for a bracket`, ref.name)
	if len(p.doc.notes) < 1000 && len(ref.name) > 2 {
		if nearest := diag.Nearest(ref.name, maps.Keys(p.doc.notes)); nearest != "" {
			remedy = "did you mean [^" + nearest + "]?"
		}
	}
	p.fail(ref.Pos(), fmt.Sprintf("the note [^%s] is not defined", ref.name), remedy)
}

func (*note) render(*renderer) {}

// render writes the mark, and the first time the note too. On a narrow screen the mark is the
// label of a checkbox that unfolds the note, which needs no script.
func (ref *noteRef) render(r *renderer) {
	n := r.doc.notes[ref.name]
	if n == nil || r.asLabel || r.current != r.doc.body {
		return
	}
	r.control(func() {
		first := n.number == ""
		if first {
			n.number = strconv.Itoa(r.doc.count("note"))
			n.id = r.doc.ids.fresh("note-" + n.number)
			n.toggle = r.doc.ids.fresh(n.id + "-toggle")
		}
		r.write(pageOnly, `<label class="note-ref" for="`, n.toggle, `">`, n.number, "</label>", endRegion)
		r.write(feedOnly, `<sup><a href="`, pageURL, "#", n.id, `">`, n.number, "</a></sup>", endRegion)
		switch {
		case !first:
		case r.boxes == 0 && n.isProse(r.source):
			n.renderAs(r, "span")
		default:
			r.pendingNotes = append(r.pendingNotes, n)
		}
	})
}

// isProse reports whether the note can stand inside a paragraph, level with its mark.
func (n *note) isProse(source []byte) bool {
	for child := n.FirstChild(); child != nil; child = child.NextSibling() {
		if !ast.IsParagraph(child) || holdsFigures(child, source) {
			return false
		}
	}
	return true
}

// flushNotes writes the notes that had to wait for the end of their block.
func (r *renderer) flushNotes() {
	for ; len(r.pendingNotes) > 0; r.pendingNotes = r.pendingNotes[1:] {
		r.pendingNotes[0].renderAs(r, "div")
	}
}

func (n *note) renderAs(r *renderer, tag string) {
	r.boxes++
	r.write(pageOnly, `<input type="checkbox" class="note-toggle" id="`, n.toggle, `" aria-label="Show note `, n.number, `">`, endRegion)
	r.write(endnote, "<", tag, ` class="note" role="note" id="`, n.id, `"><span class="note-number">`, n.number, "</span> ")
	if tag == "div" {
		r.children(n)
	} else {
		for paragraph := n.FirstChild(); paragraph != nil; paragraph = paragraph.NextSibling() {
			r.write(`<span class="note-paragraph">`)
			r.children(paragraph)
			r.write("</span> ")
		}
	}
	r.write("</", tag, ">", endRegion)
	r.boxes--
}
