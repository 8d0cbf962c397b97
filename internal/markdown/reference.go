package markdown

import (
	"fmt"
	"maps"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"

	"example.com/bouton/internal/diag"
)

// A kind is what the prefix of an id makes of its element.
type kind struct {
	name    string
	counter string // set for the kinds that a div can be
	class   string
	usage   string
}

var kinds = map[string]kind{
	"thm": statement("thm", "Theorem"),
	"lem": statement("lem", "Lemma"),
	"cor": statement("cor", "Corollary"),
	"prp": statement("prp", "Proposition"),
	"cnj": statement("cnj", "Conjecture"),
	"def": statement("def", "Definition"),
	"exm": statement("exm", "Example"),
	"exr": statement("exr", "Exercise"),
	"fig": {"Figure", "fig", "figure", "put it on a div, ::: {#fig-name}, or on an image"},
	"tbl": {"Table", "tbl", "figure figure-table", "put it on a div around the table: ::: {#tbl-name}"},
	"eq":  {name: "Display formula", usage: "put it after one: $$x$$ {#eq-name}"},
	"sec": {name: "Section", usage: "put it after a heading: ## Title {#sec-name}"},
}

func statement(prefix, name string) kind {
	return kind{name, "thm", "theorem theorem-" + prefix, "put it on a div: ::: {#" + prefix + "-name}"}
}

// kindOf returns the prefix and the kind of an id such as "fig-hold", or nothing.
func kindOf(id string) (string, kind) {
	if prefix, _, ok := strings.Cut(id, "-"); ok && kinds[prefix].name != "" {
		return prefix, kinds[prefix]
	}
	return "", kind{}
}

func (d *Document) count(counter string) int {
	d.counters[counter]++
	return d.counters[counter]
}

// number gives an element the next number of its kind, and returns its label, such as "Lemma 2".
func (d *Document) number(id string) string {
	_, kind := kindOf(id)
	d.labels[id] = kind.name + " " + strconv.Itoa(d.count(kind.counter))
	return d.labels[id]
}

// A reference is @fig-name and the like.
type reference struct {
	inlineNode
	id string
}

// mentionEnd returns the end of the @name at s[i], or 0 if that is no mention, as in an address.
func mentionEnd(s string, i int) int {
	before, _ := utf8.DecodeLastRuneInString(s[:i])
	// Chinese and Japanese put no space before a mention.
	inWord := before != '_' && isWordRune(before) && !unicode.In(before, unicode.Han, unicode.Hiragana, unicode.Katakana)
	if end := wordEnd(s, i+1, "-:./+"); end > i+1 && !inWord && before != '/' {
		return i + 1 + len(strings.TrimRight(s[i+1:end], "_")) // an underscore there closes emphasis
	}
	return 0
}

type mentionParser struct{}

func (mentionParser) Trigger() []byte { return []byte{'@', '-'} }

func (mentionParser) Parse(parent ast.Node, reader text.Reader, pc parser.Context) ast.Node {
	line, _ := reader.PeekLine()
	yearOnly := line[0] == '-'
	if before := reader.PrecendingCharacter(); yearOnly && (len(line) < 2 || line[1] != '@' || before != '[' && before != ' ') {
		return nil
	}
	p := passageOf(pc)
	b, start := p.cursor(parent, reader)
	at := start + strings.IndexByte(b.text[start:], '@')
	end := mentionEnd(b.text, at)
	if end <= at+1 {
		return nil
	}
	name := b.text[at+1 : end]
	id := strings.ToLower(name[:1]) + name[1:] // Quarto's @Fig-name
	if prefix, _ := kindOf(id); prefix != "" && !yearOnly && p.doc.entry(name) == nil {
		reader.Advance(end - start)
		return &reference{id: id}
	}
	c := &citation{key: name, yearOnly: yearOnly}
	if p.doc.entry(name) != nil {
		c.locator, end = locatorAfter(b.text, end)
	}
	reader.Advance(end - start)
	return c
}

func (ref *reference) render(r *renderer) {
	label, defined := r.doc.labels[ref.id]
	if !defined && !r.asLabel { // a heading's label is made before those of later headings
		_, kind := kindOf(ref.id)
		remedy := "define the id (" + kind.usage + "), or reach another essay with [](other.md#" + ref.id + ")"
		if nearest := diag.Nearest(ref.id, maps.Keys(r.doc.labels)); nearest != "" {
			remedy = "did you mean @" + nearest + "?"
		}
		r.doc.diagnostics.Error(r.place(ref.Pos()), fmt.Sprintf("nothing in this essay has the id %q", ref.id), remedy)
	}
	r.linkWithin(ref.id, "reference", label)
}

func (ref *reference) plain(r *renderer) string { return textOf(r.doc.labels[ref.id]) }
