package markdown

import (
	"strconv"
	"strings"

	"github.com/yuin/goldmark/ast"

	"example.com/bouton/internal/diag"
	"example.com/bouton/internal/script"
	"example.com/bouton/internal/tex"
)

// A formula is $x$, $$x$$, a math fence or one of LaTeX's environments. Even a display formula is
// part of its paragraph, as it is part of its sentence.
type formula struct {
	inlineNode
	source  excerpt
	display bool
	attrs   attributes

	typeset tex.Formula
	number  string   // as shown beside it
	anchors []string // the ids that its \label commands give
	values  []int    // the snippets of its \val commands
}

func parseFormula(b *block, i int) (ast.Node, int) {
	dollars := dollarsAt(b.text, i)
	end, found := b.scan.formulaEnd(i)
	switch {
	case found && dollars == 2:
		return b.displayFormula(i+2, end-2, end)
	case found:
		source := b.slice(i+1, end-1)
		if s := source.text; len(s) > 2 && s[0] == '`' && s[len(s)-1] == '`' && !strings.HasPrefix(s, "`{") {
			source = source.slice(1, len(s)-1) // GitHub's $`x`$
		}
		return &formula{source: source}, end
	case dollars == 2:
		b.passage.fail(b.offset(i), "this $$ is never closed", `end the formula with $$; a dollar sign is written \$`)
	}
	return b.textNode(i, end), end
}

// displayFormula makes a formula of b.text[from:to], with the attributes after end.
func (b *block) displayFormula(from, to, end int) (ast.Node, int) {
	f := &formula{source: b.slice(from, to), display: true}
	brace := skipSpace(b.text, end)
	attrs, after := b.attributesAt(brace)
	if after == 0 && strings.HasPrefix(b.text[brace:], "{#") {
		b.passage.fail(b.offset(brace), "these attributes cannot be read", "write $$x$$ {#eq-name}")
	}
	f.attrs = attrs
	return f, max(end, after)
}

func (f *formula) prepare(p *passage) {
	var value func(string, int) string
	if p == p.doc.body {
		value = func(expr string, index int) string { return f.addValue(p, expr, index) }
	}
	source, labels := f.takeLabels(p)
	f.typeset = p.typeset(excerpt{source, f.source.lines}, f.display, value)
	if f.number = f.typeset.Tag; strings.Contains(f.number, "\x00") {
		p.fail(f.Pos(), `a \tag cannot hold a \val`, "put the value in the formula itself")
		f.number = ""
	}

	if prefix, _ := kindOf(f.attrs.id); prefix == "eq" {
		p.declareNumbered(&f.attrs)
		labels = append(labels, f.attrs.id)
	} else {
		p.declare(&f.attrs)
	}
	if len(labels) > 0 && f.number == "" {
		f.number = "(" + strconv.Itoa(p.doc.count("eq")) + ")"
	}
	for _, id := range labels {
		p.doc.label(id, "eq", strings.TrimSuffix(strings.TrimPrefix(f.number, "("), ")"))
	}
}

// addValue queues the \val whose expression, or whose macro, is at index. It returns a slot
// that holds its place until the code has run, numbered because MathML reorders a formula's parts.
func (f *formula) addValue(p *passage, expr string, index int) string {
	code := excerpt{expr, []origin{{0, f.source.offset(index)}}}
	var marker stretch
	if strings.HasPrefix(f.source.text[index:], expr) {
		code = f.source.slice(index, index+len(expr))
		brace := strings.LastIndexByte(f.source.text[:index], '{')
		marker = stretch{from: f.source.offset(max(brace, 0)), to: code.stretch().to}
	}
	f.values = append(f.values, p.addSnippet(script.Formula, code, marker))
	return "\x00" + strconv.Itoa(len(f.values)-1) + "\x00"
}

// typeset sets a formula of the passage. value is as in [tex.Options].
func (p *passage) typeset(source excerpt, display bool, value func(string, int) string) tex.Formula {
	faults := len(p.doc.diagnostics)
	f := p.doc.typeset(source.text, display, value, func(index int) diag.Place { return p.place(source.offset(index)) })
	if at := finalComment(source.text); at >= 0 && len(p.doc.diagnostics) == faults {
		p.warn(source.offset(at), "this % begins a comment, so the rest of the formula is left out", `write \% for a percent sign`)
		faults++
	}
	covers := source.stretch()
	// A \val in a definition runs where the macro is used.
	defines := strings.Contains(source.text, `\def`) || strings.Contains(source.text, `\gdef`) || strings.Contains(source.text, "command")
	if covers.kind = inFormula; defines || len(p.doc.diagnostics) > faults {
		covers.kind = inFormulaWithExcuse
	}
	p.account(covers)
	return f
}

// finalComment returns the index of a % that would, in LaTeX, comment out the closing dollar; or -1.
func finalComment(s string) int {
	for i := strings.LastIndexByte(s, '\n') + 1; i < len(s); i++ {
		if s[i] == '%' {
			return i
		} else if s[i] == '\\' {
			i = commandEnd(s, i) - 1
		}
	}
	return -1
}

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
	for i, part := range strings.Split(s, "\x00") {
		if i%2 == 1 {
			slot, _ := strconv.Atoi(part)
			part = show(f.values[slot])
		}
		b.WriteString(part)
	}
	return b.String()
}

// renderWithPunctuation renders an inline formula and the text after it, if that begins with
// punctuation, which browsers would otherwise let start a line.
func (f *formula) renderWithPunctuation(r *renderer) bool {
	next, ok := f.NextSibling().(*ast.Text)
	if !ok || f.display {
		return false
	}
	text := r.current.line(next.Segment)
	marks := len(text) - len(strings.TrimLeft(text, ".,;:!?)"))
	if marks == 0 {
		return false
	}
	r.write(`<span class="tex-glued">`)
	f.render(r)
	r.write(text[:marks], "</span>")
	rest := *next
	rest.Segment.Start += marks
	r.text(&rest)
	return true
}

func (f *formula) render(r *renderer) {
	for _, snippet := range f.values {
		r.anchorClaims("span", snippet)
	}
	mathML := f.withValues(f.typeset.MathML, func(snippet int) string {
		value, err := tex.Inner(withoutNUL(r.output(snippet).TeX))
		if err != nil {
			r.doc.diagnostics.Error(r.doc.snippets[snippet].Lines[0], "this value cannot be typeset: "+err.Message, err.Remedy)
		}
		return value
	})
	if !f.display || mathML == "" {
		r.write(mathML)
		return
	}
	for _, id := range f.anchors {
		r.open("span", attributes{id: id})
		r.write("></span>")
	}
	r.open("span", f.attrs, "equation")
	r.write(`><span class="math-scroll"`, focusableIfWide(f.typeset.Wide), ">", mathML, "</span>")
	if f.number != "" {
		r.write(`<span class="equation-number">`, escape(f.number), "</span>")
	}
	r.write("</span>")
}

func (f *formula) plain(r *renderer) string {
	return f.withValues(f.typeset.Text, func(snippet int) string { return withoutNUL(r.output(snippet).Text) })
}

// focusableIfWide lets the keyboard scroll a box that may overflow, without making every box a stop.
func focusableIfWide(wide bool) string {
	if wide {
		return ` tabindex="0"`
	}
	return ""
}
