package markdown

import (
	"strings"

	"example.com/bouton/internal/script"
)

// A span is [text]{.class key="value"}. With check="expr" it is a claim.
type span struct {
	inlineNode
	attrs   attributes
	check   *excerpt
	marker  stretch // the brace alone, since another attribute may hold a marker of its own
	snippet int
}

const checkUsage = `a check is written [words]{check="expr"}, once to a span and with no space before the brace; if expr holds double quotes, put it in single ones`

func newSpan(b *block, attrs attributes) *span {
	s := &span{attrs: attrs, marker: stretch{from: attrs.offset, to: attrs.offset + 1}}
	if check, ok := s.attrs.take("check"); ok {
		code := b.slice(check.valueIndex, check.valueIndex+len(check.value))
		code.text = b.unescapeBars(code.text)
		s.check = &code
	}
	return s
}

func (s *span) prepare(p *passage) {
	p.declare(&s.attrs)
	if s.check == nil {
		return
	}
	if strings.TrimSpace(s.check.text) == "" {
		p.fail(s.marker.from, "this check is empty", checkUsage)
	}
	p.account(s.check.stretch())
	s.snippet = p.addSnippet(script.Check, *s.check, s.marker)
}

func (s *span) render(r *renderer) {
	if s.check == nil || r.asLabel {
		r.open("span", s.attrs)
		r.element(">", s, "</span>")
		return
	}
	r.page.Words[s.snippet] = r.line(s)
	attrs := s.attrs
	attrs.id = r.anchor(s.snippet, attrs.id)
	r.open("span", attrs, "checked")
	r.element(">", s, "</span>")
	r.control(func() {
		id := r.doc.ids.fresh(attrs.id + "-source")
		r.write(pageOnly, `<button type="button" class="check-mark" aria-label="Show what was checked"`)
		r.attribute("popovertarget", id)
		r.write(`></button><span class="check-source" popover`)
		r.attribute("id", id)
		r.write(`>Checked when this page was built: <code>`, escape(s.check.text), "</code></span>", endRegion)
	})
}
