package markdown

import (
	"fmt"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

// attributes is Pandoc's {#id .class key="value"}.
type attributes struct {
	offset  int // of the brace, in the passage
	id      string
	classes []string
	pairs   []pair
}

type pair struct {
	key, value string
	keyIndex   int // in the text that was parsed
	valueIndex int
}

// parseAttributes reads the attributes at s[i], and returns them with their end, or 0 if there are
// none. A quoted value is verbatim: it has no escapes, and ends at the next quote of its kind.
func parseAttributes(s string, i int) (a attributes, end int) {
	if byteAt(s, i) != '{' || byteAt(s, skipSpace(s, i+1)) == '}' {
		return attributes{}, 0
	}
	for i++; ; {
		i = skipSpace(s, i)
		switch c := byteAt(s, i); {
		case c == '}':
			return a, i + 1
		case c == '-': // Pandoc's "unnumbered"
			end = i + 1
		case c == '#' && a.id == "":
			end = wordEnd(s, i+1, "-:.")
			a.id = s[i+1 : end]
		case c == '.':
			end = wordEnd(s, i+1, "-:")
			a.classes = append(a.classes, s[i+1:end])
		default:
			var p pair
			p, end = parsePair(s, i)
			a.pairs = append(a.pairs, p)
		}
		nameless := end == i+1 && s[i] != '-'
		if next := byteAt(s, end); end <= i || nameless || next != '}' && !isSpace(next) {
			return attributes{}, 0
		}
		i = end
	}
}

func parsePair(s string, i int) (p pair, end int) {
	keyEnd := wordEnd(s, i, "-:")
	equals := skipSpace(s, keyEnd)
	if keyEnd == i || byteAt(s, equals) != '=' {
		return pair{}, 0
	}
	from := skipSpace(s, equals+1)
	if quote := byteAt(s, from); quote == '"' || quote == '\'' {
		length := strings.IndexByte(s[from+1:], quote)
		if length < 0 {
			return pair{}, 0
		}
		return pair{s[i:keyEnd], s[from+1 : from+1+length], i, from + 1}, from + length + 2
	}
	length := strings.IndexAny(s[from:], " \t\n{}\"'")
	if length <= 0 {
		return pair{}, 0
	}
	return pair{s[i:keyEnd], s[from : from+length], i, from}, from + length
}

func (a *attributes) has(class string) bool { return slices.Contains(a.classes, class) }

// take removes the first pair with that key, and returns it.
func (a *attributes) take(key string) (pair, bool) {
	i := slices.IndexFunc(a.pairs, func(p pair) bool { return p.key == key })
	if i < 0 {
		return pair{}, false
	}
	p := a.pairs[i]
	a.pairs = slices.Delete(a.pairs, i, i+1)
	return p, true
}

// HTML has attributes of these names. Other keys get the prefix "data-", as in Pandoc.
var htmlAttributes = []string{
	"title", "lang", "dir", "role", "hidden", "style", "tabindex", "translate",
	"width", "height", "loading", "target", "rel", "download", "hreflang",
}

// open writes a start tag without its ">": the name, the attributes, and classes of the theme's.
func (r *renderer) open(tag string, a attributes, classes ...string) {
	r.write("<", tag)
	if a.id != "" && !r.asLabel {
		r.attribute("id", a.id)
	}
	if classes = append(classes, a.classes...); len(classes) > 0 {
		r.attribute("class", strings.Join(classes, " "))
	}
	for _, p := range a.pairs {
		key := p.key
		if !slices.Contains(htmlAttributes, key) && !strings.HasPrefix(key, "data-") && !strings.HasPrefix(key, "aria-") {
			key = "data-" + key
		}
		r.attribute(key, p.value)
	}
}

// declare registers the id of an element that takes no number, and refuses a check on it.
func (p *passage) declare(a *attributes) {
	if prefix, kind := kindOf(a.id); kind.name != "" {
		p.fail(a.offset, fmt.Sprintf("an id that begins with %q is kept for a %s", prefix+"-", strings.ToLower(kind.name)), kind.usage)
	}
	p.declareNumbered(a)
}

func (p *passage) declareNumbered(a *attributes) {
	if a.id != "" {
		p.defineID(a.id, a.offset)
	}
	for _, pair := range a.pairs {
		if resemblesCheck(pair.key) {
			p.fail(a.offset, fmt.Sprintf("the attribute %q here would check nothing", pair.key), checkUsage)
			p.account(stretch{from: a.offset, to: a.offset + 1})
		}
	}
}

// trailingAttributes stands after the link or image that it belongs to, until that takes it.
type trailingAttributes struct {
	inlineNode
	attrs attributes
}

type trailingAttributesParser struct{}

func (trailingAttributesParser) Trigger() []byte { return []byte{'{'} }

func (trailingAttributesParser) Parse(parent ast.Node, reader text.Reader, pc parser.Context) ast.Node {
	switch parent.LastChild().(type) {
	case *ast.Link, *ast.Image:
	default:
		return nil
	}
	b, i := passageOf(pc).cursor(parent, reader)
	attrs, end := parseAttributes(b.text, i)
	if end == 0 {
		return nil
	}
	attrs.offset = b.offset(i)
	reader.Advance(end - i)
	return &trailingAttributes{attrs: attrs}
}

func takeAttributes(n ast.Node) attributes {
	next, ok := n.NextSibling().(*trailingAttributes)
	if !ok {
		return attributes{}
	}
	n.Parent().RemoveChild(n.Parent(), next)
	return next.attrs
}
