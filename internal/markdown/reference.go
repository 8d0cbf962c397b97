package markdown

import (
	"fmt"
	"maps"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/yuin/goldmark/ast"
	"golang.org/x/text/unicode/norm"

	"example.com/bouton/internal/tex"
)

// A kind is what the prefix of an id makes of its element.
type kind struct {
	noun    string // for messages
	counter string // set for the kinds that a div can be
	class   string
	usage   string
}

var kinds = map[string]kind{
	"thm": statement("thm", "a theorem"),
	"lem": statement("lem", "a lemma"),
	"cor": statement("cor", "a corollary"),
	"prp": statement("prp", "a proposition"),
	"cnj": statement("cnj", "a conjecture"),
	"def": statement("def", "a definition"),
	"exm": statement("exm", "an example"),
	"exr": statement("exr", "an exercise"),
	"fig": {"a figure", "fig", "figure", "put it on a div, ::: {#fig-name}, or straight after an image"},
	"tbl": {"a table", "tbl", "figure figure-table", "put it on a div around the table: ::: {#tbl-name}"},
	"eq":  {noun: "a display formula", usage: "put it after the closing dollars: $$x$$ {#eq-name}"},
	"sec": {noun: "a section", usage: "put it after a heading: ## Title {#sec-name}"},
}

func statement(prefix, noun string) kind {
	return kind{noun, "thm", "theorem theorem-" + prefix, "put it on a div: ::: {#" + prefix + "-name}"}
}

// kindOf returns the prefix and the kind of an id such as "fig-hold", or LaTeX's "fig:hold".
func kindOf(id string) (string, kind) {
	if end := lettersEnd(id, 0); byteAt(id, end) == '-' || byteAt(id, end) == ':' {
		if k, ok := kinds[id[:end]]; ok {
			return id[:end], k
		}
	}
	return "", kind{}
}

func (d *Document) count(counter string) int {
	d.counters[counter]++
	return d.counters[counter]
}

// label records what references to an id show, and returns it: "Lemma 2".
func (d *Document) label(id, prefix, number string) string {
	d.numbers[id], d.labels[id] = number, d.word(prefix)+" "+escape(number)
	return d.labels[id]
}

// number gives the element n the next number of its kind, and returns its title. That is "Lemma 2",
// or "(b)" for a part of a figure.
func (d *Document) number(n ast.Node, id string) string {
	prefix, kind := kindOf(id)
	for n = n.Parent(); n != nil; n = n.Parent() {
		if whole, ok := n.(*div); ok && whole.isFigure() && whole.numbered == prefix {
			part := "(" + letters(d.count("#"+whole.attrs.id)) + ")"
			d.label(id, prefix, d.numbers[whole.attrs.id]+part)
			return part
		}
	}
	return d.label(id, prefix, strconv.Itoa(d.count(kind.counter)))
}

// letters counts a, b, … z, aa, ab.
func letters(n int) string {
	if n == 0 {
		return ""
	}
	return letters((n-1)/26) + string(rune('a'+(n-1)%26))
}

// A reference is @fig-name and the like.
type reference struct {
	inlineNode
	id   string
	form form
}

type form uint8

const (
	named         form = iota + 1 // Equation 2
	numberOnly                    // 2
	inParentheses                 // (2)
)

// parseMention reads @name, -@name or @{name}: a reference or a citation.
func parseMention(b *block, i int) (ast.Node, int) {
	s, at := b.text, i
	if s[i] == '-' {
		if at++; byteAt(s, at) != '@' || i > 0 && !isSpace(s[i-1]) && s[i-1] != '[' && s[i-1] != ';' {
			return nil, 0
		}
	}
	name, end := mentionName(s, at)
	if name == "" {
		return nil, 0
	}
	var group *bracket
	if len(b.brackets) > 0 {
		group = b.brackets[len(b.brackets)-1]
		group.mentions = true
	}
	doc, bare := b.passage.doc, at > i
	id := norm.NFC.String(strings.ToLower(name[:1]) + name[1:]) // Quarto's @Fig-name
	if prefix, _ := kindOf(id); prefix != "" && doc.entry(name) == nil {
		if bare || group != nil && byteAt(s, end) == ']' && isOwnName(s[group.inside:i]) {
			return &reference{id: id, form: numberOnly}, end
		}
		return &reference{id: id, form: named}, end
	}
	c := &citation{key: name, typed: s[i:end], yearOnly: bare}
	if doc.entry(name) != nil {
		c.locator, end = locatorAfter(s, end)
	}
	return c, end
}

// mentionName reads the name after the @ at s[i]. It is "" if that is no mention, as in an address.
func mentionName(s string, i int) (name string, end int) {
	before, _ := utf8.DecodeLastRuneInString(s[:i])
	if before == '/' && !strings.Contains(s[max(0, i-40):i], "@") || before != '_' && isWordRune(before) && !isUnspaced(before) {
		return "", 0
	}
	if end := tex.GroupEnd(s[:min(len(s), i+200)], i+1); end > 0 && !strings.ContainsAny(s[i:end], " \n") {
		return s[i+2 : end-1], end
	}
	name = strings.TrimRight(s[i+1:wordEnd(s, i+1, "-:./+&")], "_") // an underscore there closes emphasis
	return name, i + 1 + len(name)
}

// isOwnName reports whether the words before a reference replace its name, as in [Fig. @fig-a].
func isOwnName(words string) bool {
	if len(words) > 30 {
		return false
	}
	word := strings.TrimSuffix(strings.TrimSpace(words), ".")
	return word != "" && wordEnd(word, 0, "") == len(word) && !strings.EqualFold(word, "see") && !strings.EqualFold(word, "cf")
}

func (ref *reference) html(d *Document) string {
	number, numbered := d.numbers[ref.id]
	switch {
	case !numbered || ref.form == named:
		return d.labels[ref.id]
	case ref.form == inParentheses:
		return "(" + escape(number) + ")"
	}
	return escape(number)
}

func (ref *reference) render(r *renderer) { r.linkWithin(ref.id, "reference", ref.html(r.doc)) }

func (ref *reference) plain(r *renderer) string { return textOf(ref.html(r.doc)) }

func (ref *reference) prepare(p *passage) {
	p.doc.afterNaming = append(p.doc.afterNaming, func() { ref.verify(p) })
}

func (ref *reference) verify(p *passage) {
	if _, defined := p.doc.labels[ref.id]; defined {
		return
	}
	_, kind := kindOf(ref.id)
	if line, taken := p.doc.ids.lines[ref.id]; taken {
		p.fail(ref.Pos(), fmt.Sprintf("what has the id %q, on line %d, has no number", ref.id, line), "link to it: [text](#"+ref.id+")")
		return
	}
	remedy := "define the id, or reach another essay with [](other.md#" + ref.id + ")"
	if nearest := p.doc.nearest(ref.id, maps.Keys(p.doc.labels)); nearest != "" {
		remedy = "did you mean " + nearest + "?"
	} else if kind.usage != "" {
		remedy = strings.Replace(remedy, ",", " ("+kind.usage+"),", 1)
	}
	p.fail(ref.Pos(), fmt.Sprintf("nothing in this essay has the id %q", ref.id), remedy)
}
