package markdown

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"

	"example.com/bouton/internal/bib"
)

// A citation is @key. Outside square brackets, one whose key is unknown is text.
type citation struct {
	inlineNode
	key      string
	typed    string
	yearOnly bool   // -@key
	locator  string // @key [p. 3]
	grouped  bool
}

// citations is [see @a; @b, p. 3]. What stands around the keys is ordinary Markdown.
type citations struct {
	inlineNode
	cites bool // false if it holds only references, which need no parentheses
}

var locatorPattern = regexp.MustCompile(`^ \[([\pL§][\pL\pN .,§–-]*\pN[\pL\pN .,–-]*)\]($|[^({\[])`)

func locatorAfter(s string, i int) (locator string, end int) {
	if !strings.HasPrefix(s[i:], " [") {
		return "", i
	}
	m := locatorPattern.FindStringSubmatch(s[i:min(len(s), i+80)])
	if m == nil {
		return "", i
	}
	return strings.ReplaceAll(m[1], "--", "–"), i + len(" []") + len(m[1])
}

func (d *Document) entry(key string) *bib.Entry {
	for _, library := range d.options.Libraries {
		if entry := library.Entry(key); entry != nil {
			return entry
		}
	}
	return nil
}

func (c *citation) prepare(p *passage) {
	for n := c.Parent(); n != nil && n.Type() == ast.TypeInline && !c.grouped; n = n.Parent() {
		if group, ok := n.(*citations); ok {
			group.cites, c.grouped = true, true
		}
	}
	if entry := p.doc.entry(c.key); entry != nil {
		p.doc.cited[entry.Key] = entry
		return
	}
	if !c.grouped {
		return
	}
	if len(p.doc.options.Libraries) == 0 {
		p.fail(c.Pos(), fmt.Sprintf("%q is cited, but this essay has no bibliography", c.key), `name a BibTeX file with "bibliography" in the front matter or site.toml; an at sign is written \@`)
		return
	}
	keys := func(yield func(string) bool) {
		for _, library := range p.doc.options.Libraries {
			for key := range library.Keys() {
				if !yield(key) {
					return
				}
			}
		}
	}
	remedy := `add the entry, or write \@ for an at sign`
	if nearest := p.doc.nearest(c.key, keys); nearest != "" {
		remedy = "did you mean @" + nearest + "?"
	}
	p.fail(c.Pos(), fmt.Sprintf("the bibliography has no entry %q", c.key), remedy)
}

// A work is an entry of the reference list.
type work struct {
	bib.Reference
	id string
}

// styleWorks makes the reference list, which settles who is 1982a and who 1982b.
func (r *renderer) styleWorks() {
	if len(r.doc.cited) == 0 {
		return
	}
	var entries []*bib.Entry
	for _, key := range slices.Sorted(maps.Keys(r.doc.cited)) {
		entries = append(entries, r.doc.cited[key])
	}
	references, faults := bib.Style(entries, r.doc.inlineMath)
	r.doc.diagnostics = append(r.doc.diagnostics, faults...)
	for _, reference := range references {
		w := &work{reference, r.doc.ids.fresh("ref-" + reference.Key)}
		r.works, r.workByKey[w.Key] = append(r.works, w), w
	}
}

func (c *citation) work(r *renderer) *work {
	if entry := r.doc.entry(c.key); entry != nil {
		return r.workByKey[entry.Key]
	}
	return nil
}

func (c *citation) plain(r *renderer) string {
	w := c.work(r)
	if w == nil {
		return c.typed
	}
	year := w.Year
	if c.locator != "" {
		year += ", " + c.locator
	}
	if !c.grouped {
		year = "(" + year + ")"
	}
	if c.yearOnly {
		return year
	}
	return w.Authors + " " + year
}

func (c *citation) render(r *renderer) {
	if w := c.work(r); w != nil {
		r.linkWithin(w.id, "citation", escape(c.plain(r)))
	} else {
		r.write(escape(c.plain(r)))
	}
}

func (c *citations) render(r *renderer) {
	r.write(c.enclose(r.capture(func() { r.children(c) })))
}

func (c *citations) plain(r *renderer) string { return c.enclose(r.plain(c)) }

func (c *citations) enclose(s string) string {
	if c.cites {
		return "(" + s + ")"
	}
	return s
}

// endWithReferences lists the works cited, unless ::: {#refs} has. The list goes under the author's
// own last heading if nothing else follows that.
func (r *renderer) endWithReferences() {
	if len(r.works) == 0 || r.worksListed {
		return
	}
	if _, headed := lastShown(r.doc.body.root).(*heading); !headed {
		r.open("h2", attributes{id: r.doc.ids.fresh("references")})
		r.write(">", r.doc.word("references"), "</h2>\n")
	}
	r.listWorks()
}

func (r *renderer) listWorks() {
	if len(r.works) == 0 || r.worksListed {
		return
	}
	r.worksListed = true
	r.write(`<section class="references"><ul>`, "\n")
	for _, w := range r.works {
		r.write("<li")
		r.attribute("id", w.id)
		r.write(">", w.HTML, "</li>\n")
	}
	r.write("</ul></section>\n")
}
