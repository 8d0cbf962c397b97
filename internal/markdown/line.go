package markdown

import (
	"strings"

	"example.com/bouton/internal/diag"
)

// ParseLine typesets the formulas in a title or a description from the front matter. All else in
// it is text, as typed.
func ParseLine(line string, at diag.Place, o Options) (Phrase, diag.List) {
	if !strings.ContainsAny(line, "${") {
		return Phrase{HTML: escape(line), Text: line}, nil
	}
	file := diag.NewFile(at.File, []byte(line))
	p := &passage{doc: newDocument(o), text: line, place: func(offset int) diag.Place {
		if within := file.At(offset); within.Line == 1 {
			return diag.Place{File: at.File, Line: at.Line, Column: at.Column + within.Column - 1}
		}
		return at
	}}
	var markup, text strings.Builder
	for s, i, end := (scanner{text: line}), 0, 0; i < len(line); i = end {
		end = s.skip(i)
		part, dollars := line[i:end], dollarsAt(line, i)
		if dollars > 0 && len(part) > 2*dollars {
			f := p.typeset(excerpt{part[dollars : len(part)-dollars], []origin{{0, i + dollars}}}, false, nil)
			markup.WriteString(f.MathML)
			text.WriteString(f.Text)
			continue
		}
		if part == `\$` {
			part = "$"
		}
		markup.WriteString(escape(part))
		text.WriteString(part)
	}
	p.accountForCodeSpans()
	p.reportUnrun()
	return Phrase{HTML: markup.String(), Text: text.String()}, p.doc.diagnostics
}
