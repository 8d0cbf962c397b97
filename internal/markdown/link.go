package markdown

import (
	"strings"
	"unicode/utf8"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/util"
)

// A link is [text](target). The site checks the target, and supplies the text if there is none.
type link struct {
	inlineNode
	destination
	attrs attributes
}

func (l *link) prepare(p *passage) { p.declare(&l.attrs) }

func (l *link) render(r *renderer) {
	if r.asLabel {
		r.children(l)
		return
	}
	at := r.place(l.Pos())
	r.open("a", l.attrs)
	r.write(` href="`)
	r.gap(Gap{Kind: LinkURL, Target: l.target, Place: at})
	r.write(`"`)
	if l.title != "" {
		r.attribute("title", l.title)
	}
	r.write(">")
	if !l.HasChildren() {
		r.gap(Gap{Kind: LinkText, Target: l.target, Place: at})
	}
	r.interactive(func() { r.children(l) }, "</a>")
}

// linkWithin links to an id of this page, unless that would put one link inside another.
func (r *renderer) linkWithin(id, class, html string) {
	if r.asLabel || r.inControl {
		r.write(html)
		return
	}
	r.write(`<a class="`, class, `" href="`, pageURL, "#", escape(id), `">`, html, "</a>")
}

// An autoLink is an address that is its own text, bare or in angle brackets.
type autoLink struct {
	inlineNode
	scheme, text string
}

func (p *passage) adoptAutoLink(n *ast.AutoLink) *autoLink {
	l := &autoLink{}
	l.text, _, _ = strings.Cut(p.text[n.Pos()+1:], ">")
	if n.AutoLinkType == ast.AutoLinkEmail {
		l.scheme = "mailto:"
	}
	return l
}

func (l *autoLink) plain(*renderer) string { return l.text }

func (l *autoLink) render(r *renderer) {
	if r.asLabel || r.inControl {
		r.write(escape(l.text))
		return
	}
	r.write(`<a href="`, l.scheme, escape(string(util.URLEscape([]byte(l.text), false))), `">`, escape(l.text), "</a>")
}

// parseBareAddress reads GitHub's autolinks. It is called at the ":" of https://, the "." of www.
// or an "@", and looks back from there, which is far cheaper than being called at every word.
func parseBareAddress(b *block, i int) (ast.Node, int) {
	s, l := b.text, &autoLink{}
	start, end := i, 0 // a web address gets its end last, since finding that may take a whole line
	switch {
	case s[i] == '@':
		for c := byteAt(s, start-1); isLetter(c) || isDigit(c) || strings.IndexByte(".+-_", c) >= 0; c = byteAt(s, start-1) {
			start--
		}
		start += runOf(s, start, '_')
		if domain := domainEnd(s, i+1); start < i && strings.Contains(s[i:domain], ".") {
			l.scheme, end = "mailto:", domain
		}
	case s[i] == '.' && strings.HasSuffix(s[:i], "www") && domainEnd(s, i+1) > i+1:
		l.scheme, start = "http://", i-len("www")
	case strings.HasPrefix(s[i:], "://") && domainEnd(s, i+3) > i+3:
		for _, scheme := range []string{"https", "http", "ftp"} {
			if strings.HasSuffix(s[:i], scheme) {
				start = i - len(scheme)
			}
		}
	}
	if start == i || s[i] == '@' && end == 0 {
		return nil, 0
	}
	before, _ := utf8.DecodeLastRuneInString(s[:start])
	last, ok := b.node.LastChild().(*ast.Text)
	if !ok || last.Segment.Start > b.offset(start) || before == '\\' || isWordRune(before) && before != '_' && !isUnspaced(before) {
		return nil, 0
	}
	if end == 0 {
		end = addressEnd(s, i)
	}
	last.Segment.Stop, l.text = b.offset(start), s[start:end]
	return l, end
}

func domainEnd(s string, i int) int {
	start := i
	for c := byteAt(s, i); isLetter(c) || isDigit(c) || i > start && (c == '-' || c == '.'); c = byteAt(s, i) {
		i++
	}
	return start + len(strings.TrimRight(s[start:i], ".-"))
}

// addressEnd leaves to the sentence its punctuation, its brackets and its notes.
func addressEnd(s string, i int) (end int) {
	for depth := 0; i < len(s); {
		r, size := utf8.DecodeRuneInString(s[i:])
		switch {
		case r <= ' ' || strings.ContainsRune("<`\"\\", r) || r >= utf8.RuneSelf && !isWordRune(r):
			return end
		case strings.HasPrefix(s[i:], "[^") || strings.HasPrefix(s[i:], "^["):
			return end
		case r == '(' || r == '[':
			depth++
		case r == ')' || r == ']':
			if depth--; depth < 0 {
				return end
			}
		}
		if i += size; !strings.ContainsRune("?!.,:;*_~'([", r) {
			end = i
		}
	}
	return end
}
