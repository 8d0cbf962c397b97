package markdown

import (
	"strconv"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"

	"example.com/bouton/internal/diag"
	"example.com/bouton/internal/script"
	"example.com/bouton/internal/tex"
)

// A formula is $x$, $$x$$ or a math fence. Even a display formula is part of its paragraph, as it
// is part of its sentence.
type formula struct {
	inlineNode
	source  excerpt
	display bool
	attrs   attributes

	typeset tex.Formula
	number  string // as shown beside it
	values  []int  // the snippets of its \val commands
}

// formulaEnd returns the end of the formula that begins at s[i] by Pandoc's rule: no space inside
// either dollar, and no digit after the last. If there is none, it returns the end of the dollars.
func formulaEnd(s string, i int) (end int, found bool) {
	dollars := min(runOf(s, i, '$'), 2)
	start := i + dollars
	if dollars == 1 && isSpace(byteAt(s, start)) {
		return start, false
	}
	for j := start; j < len(s); {
		switch {
		case s[j] == '\\':
			j = commandEnd(s, j)
		case s[j] == '`' && dollars == 1:
			j, _ = codeSpanEnd(s, j)
		case s[j] != '$':
			j++
		case dollars == 1:
			if isSpace(s[j-1]) && s[j-2] != '\\' || isDigit(byteAt(s, j+1)) {
				return start, false
			}
			return j + 1, true
		case byteAt(s, j+1) == '$':
			return j + 2, true
		default:
			j++
		}
	}
	return start, false
}

// commandEnd skips the TeX command at s[i], with its argument if that may hold dollars of its own.
func commandEnd(s string, i int) int {
	const reach = 2000 // keeps many unclosed arguments from taking quadratic time
	j := i + 1
	for c := byteAt(s, j) | 0x20; 'a' <= c && c <= 'z'; c = byteAt(s, j) | 0x20 {
		j++
	}
	name := s[i+1 : j]
	if holdsText := strings.HasPrefix(name, "text") || strings.HasSuffix(name, "box") || name == "tag" || name == "val"; holdsText && byteAt(s, j) == '{' {
		for k, depth := j, 0; k < min(len(s), j+reach); k++ {
			switch s[k] {
			case '\\':
				k++
			case '{':
				depth++
			case '}':
				if depth--; depth == 0 {
					return k + 1
				}
			}
		}
	}
	return max(j, min(i+2, len(s)))
}

// displayState follows the open paragraph, line by line, in and out of display formulas.
type displayState struct {
	paragraph ast.Node
	lines     int
	inside    bool
}

func (p *passage) inDisplayFormula(pc parser.Context) bool {
	paragraph := pc.LastOpenedBlock().Node
	if paragraph == nil || !ast.IsParagraph(paragraph) {
		return false
	}
	if p.display.paragraph != paragraph {
		p.display = displayState{paragraph: paragraph}
	}
	for d := &p.display; d.lines < paragraph.Lines().Len(); d.lines++ {
		segment := paragraph.Lines().At(d.lines)
		line := string(segment.Value(p.source))
		if d.inside {
			line = "$$" + line
		}
		d.inside = leavesDisplayOpen(line)
	}
	return p.display.inside
}

func leavesDisplayOpen(line string) bool {
	if !strings.Contains(line, "$$") {
		return false
	}
	for i := 0; i < len(line); i = skipVerbatim(line, i) {
		if strings.HasPrefix(line[i:], "$$") {
			if _, closed := formulaEnd(line, i); !closed {
				return true
			}
		}
	}
	return false
}

type mathParser struct{}

func (mathParser) Trigger() []byte { return []byte{'$'} }

func (mathParser) Parse(parent ast.Node, reader text.Reader, pc parser.Context) ast.Node {
	p := passageOf(pc)
	b, i := p.cursor(parent, reader)
	dollars := min(runOf(b.text, i, '$'), 2)
	end, found := formulaEnd(b.text, i)
	if !found {
		if dollars == 2 {
			p.fail(b.offset(i), "this $$ is never closed", `end the formula with $$ before the next blank line; a dollar sign is written \$`)
		}
		reader.Advance(dollars)
		return ast.NewTextSegment(text.NewSegment(b.offset(i), b.offset(i)+dollars))
	}
	f := &formula{source: b.slice(i+dollars, end-dollars), display: dollars == 2}
	if s := f.source.text; len(s) > 2 && s[0] == '`' && s[len(s)-1] == '`' && !strings.HasPrefix(s, "`{") {
		f.source = f.source.slice(1, len(s)-1) // GitHub's $`x`$
	}
	if brace := skipSpace(b.text, end); f.display {
		if attrs, after := parseAttributes(b.text, brace); after > 0 {
			f.attrs, end = attrs, after
			f.attrs.offset = b.offset(brace)
		}
	}
	reader.Advance(end - i)
	return f
}

func (f *formula) prepare(p *passage) {
	covers := f.source.stretch()
	covers.formula = true
	p.account(covers)

	var value func(string, int) string
	if p == p.doc.body {
		value = func(expr string, index int) string {
			code := excerpt{expr, []origin{{0, f.source.offset(index)}}}
			if strings.HasPrefix(f.source.text[index:], expr) { // else it comes from a macro
				code = f.source.slice(index, index+len(expr))
			}
			f.values = append(f.values, p.addSnippet(script.Formula, code, stretch{}))
			return valueSlot
		}
	}
	f.typeset = p.doc.typeset(f.source.text, f.display, value, func(index int) diag.Place {
		return p.place(f.source.offset(index))
	})

	f.number = f.typeset.Tag
	if prefix, _ := kindOf(f.attrs.id); prefix != "eq" {
		p.declare(&f.attrs)
		return
	}
	p.declareNumbered(&f.attrs)
	if f.number == "" {
		f.number = "(" + strconv.Itoa(p.doc.count("eq")) + ")"
	}
	p.doc.labels[f.attrs.id] = "Equation " + escape(strings.TrimSuffix(strings.TrimPrefix(f.number, "("), ")"))
}

// valueSlot holds the place of a \val in a typeset formula, until the code has run.
const valueSlot = "\x00v"

func (d *Document) typeset(source string, display bool, value func(string, int) string, place func(int) diag.Place) tex.Formula {
	f, err := tex.Typeset(source, tex.Options{
		Display:    display,
		Macros:     d.options.Macros,
		Nesting:    d.options.Limits.Nesting,
		Expansions: d.options.Limits.Expansions,
		Value:      value,
	})
	if err != nil {
		d.diagnostics.Error(place(err.Offset), err.Message, err.Remedy)
	}
	d.hasMath = d.hasMath || f.MathML != ""
	return f
}

// inlineMath typesets a formula whose faults all have one place.
func (d *Document) inlineMath(source string, at diag.Place) string {
	return d.typeset(source, false, nil, func(int) diag.Place { return at }).MathML
}

// withValues fills the slots of s, which is the formula's MathML or its text.
func (f *formula) withValues(s string, show func(snippet int) string) string {
	if len(f.values) == 0 {
		return s
	}
	var b strings.Builder
	for i, part := range strings.Split(s, valueSlot) {
		if i > 0 {
			b.WriteString(show(f.values[min(i, len(f.values))-1]))
		}
		b.WriteString(part)
	}
	return b.String()
}

func (f *formula) render(r *renderer) {
	for _, snippet := range f.values {
		r.anchorClaims("span", snippet)
	}
	mathML := f.withValues(f.typeset.MathML, func(snippet int) string {
		value, err := tex.Inner(r.output(snippet).TeX)
		if err != nil {
			r.doc.diagnostics.Error(r.doc.snippets[snippet].Lines[0], "this value cannot be typeset: "+err.Message, err.Remedy)
		}
		return value
	})
	if !f.display || mathML == "" {
		r.write(mathML)
		return
	}
	r.open("span", f.attrs, "equation")
	r.write(`><span class="math-scroll"`, focusableIfWide(len(f.source.text) > 20 || len(f.values) > 0), ">", mathML, "</span>")
	if f.number != "" {
		r.write(`<span class="equation-number">`, escape(f.number), "</span>")
	}
	r.write("</span>")
}

func (f *formula) plain(r *renderer) string {
	return f.withValues(f.typeset.Text, func(snippet int) string { return r.output(snippet).Text })
}

// focusableIfWide lets the keyboard scroll a box that may overflow, without making every box a stop.
func focusableIfWide(wide bool) string {
	if wide {
		return ` tabindex="0"`
	}
	return ""
}
