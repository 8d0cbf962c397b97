package markdown

import (
	"regexp"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// A destination is where a link or an image points.
type destination struct{ target, title string }

// CommonMark's bounds, which keep many brackets from taking quadratic time.
const (
	longestLabel       = 999
	deepestParentheses = 32
)

// readDestination reads what follows the link text b.text[from:to]: an address in parentheses, or a
// label, which may be the text itself. It returns the end of that, or 0 if there is no link.
func (b *block) readDestination(from, to int) (destination, int) {
	s, end := b.text, to+1
	if byteAt(s, end) == '(' {
		if d, after := inlineDestination(s, end); after > 0 {
			return d, after
		}
	}
	label := s[from:to]
	if _, isNote := noteName(s, end); isNote == 0 {
		if after := labelEnd(s, end); after > end+2 {
			label, end = s[end+1:after-1], after
		} else if after > 0 {
			end = after
		}
	}
	if len(b.passage.destinations) > 0 && len(label) <= longestLabel {
		if d, defined := b.passage.destinations[util.ToLinkReference([]byte(label))]; defined {
			return d, end
		}
	}
	return destination{}, 0
}

func inlineDestination(s string, open int) (d destination, end int) {
	if d.target, end = readTarget(s, skipSpace(s, open+1)); end == 0 {
		return d, 0
	}
	if next := skipSpace(s, end); next > end {
		title, after := readTitle(s, next)
		d.title, end = title, skipSpace(s, max(next, after))
	}
	if byteAt(s, end) != ')' {
		return d, 0
	}
	return d, end + 1
}

// readTarget reads an address, which may be empty. It returns its end, or 0.
func readTarget(s string, i int) (target string, end int) {
	if byteAt(s, i) == '<' {
		return delimited(s, i, '>', "<\n")
	}
	depth := 0
	for end = i; end < len(s) && s[end] > ' ' && (s[end] != ')' || depth > 0); end++ {
		switch {
		case s[end] == '\\' && util.IsPunct(byteAt(s, end+1)):
			end++
		case s[end] == ')':
			depth--
		case s[end] == '(':
			if depth++; depth > deepestParentheses {
				return "", 0
			}
		}
	}
	if depth > 0 {
		return "", 0
	}
	return unescape(s[i:end]), end
}

func readTitle(s string, i int) (title string, end int) {
	switch c := byteAt(s, i); c {
	case '"', '\'':
		return delimited(s, i, c, "")
	case '(':
		return delimited(s, i, ')', "(")
	}
	return "", 0
}

// labelEnd returns the end of the [label] at s[i], or 0.
func labelEnd(s string, i int) int {
	if byteAt(s, i) != '[' {
		return 0
	}
	_, end := delimited(s[:min(len(s), i+longestLabel+2)], i, ']', "[")
	return end
}

// delimited reads from the opening at s[i] to closer, and returns what is between and the end.
// The end is 0 if a forbidden character comes first.
func delimited(s string, i int, closer byte, forbidden string) (inside string, end int) {
	for j := i + 1; j < len(s) && strings.IndexByte(forbidden, s[j]) < 0; j++ {
		if s[j] == closer {
			return unescape(s[i+1 : j]), j + 1
		}
		if s[j] == '\\' && util.IsPunct(byteAt(s, j+1)) {
			j++
		}
	}
	return "", 0
}

// labelTransformer takes the definitions, [label]: address "title", off the start of a paragraph.
type labelTransformer struct{}

// A blank stands where a paragraph held only definitions: a list needs it to tell if it is loose.
type blank struct{ blockNode }

func (labelTransformer) Transform(paragraph *ast.Paragraph, _ text.Reader, pc parser.Context) {
	p, lines := passageOf(pc), paragraph.Lines()
	if lines.Len() == 0 {
		return
	}
	if first := lines.At(0); p.text[skipSpace(p.text, first.Start)] != '[' {
		return
	}
	e, done := p.excerpt(lines), 0
	for end := p.defineLabel(e.text, 0); end > 0; end = p.defineLabel(e.text, end) {
		done = end
	}
	if done < len(e.text) {
		lines.SetSliced(e.lineAt(done), lines.Len())
		return
	}
	stand := &blank{}
	stand.SetBlankPreviousLines(paragraph.HasBlankPreviousLines())
	paragraph.Parent().ReplaceChild(paragraph.Parent(), paragraph, stand)
}

// defineLabel reads one definition, and returns the start of the next line, or 0 if there is none.
func (p *passage) defineLabel(s string, i int) (end int) {
	open := skipSpace(s, i)
	colon := labelEnd(s, open)
	if colon == 0 || byteAt(s, colon) != ':' || strings.TrimSpace(s[open+1:colon-1]) == "" {
		return 0
	}
	start := skipSpace(s, colon+1)
	target, afterTarget := readTarget(s, start)
	if afterTarget <= start {
		return 0
	}
	d := destination{target: target}
	end = nextLine(s, afterTarget)
	if next := skipSpace(s, afterTarget); next > afterTarget {
		if title, after := readTitle(s, next); after > 0 && nextLine(s, after) > 0 {
			d.title, end = title, nextLine(s, after)
		}
	}
	key := util.ToLinkReference([]byte(s[open+1 : colon-1]))
	if _, defined := p.destinations[key]; !defined && end > 0 {
		p.destinations[key] = d
	}
	return end
}

// nextLine returns the start of the next line, or 0 if more than space stands before that.
func nextLine(s string, i int) int {
	for ; i < len(s) && s[i] != '\n'; i++ {
		if !isSpace(s[i]) {
			return 0
		}
	}
	return min(i+1, len(s))
}

var spacedLink = regexp.MustCompile(`^\(((?:[^<()"\s]|\([^()]*\))(?:[^()"\n]|\([^()]*\))*\.[A-Za-z][A-Za-z0-9]{1,7}(?:#[^()\s]*)?)(\s+"[^"]*")?\)`)

// warnOfSpacedLink notices [a](Who wins.md), which CommonMark reads as text.
func (b *block) warnOfSpacedLink(i int) {
	rest := b.text[i:min(len(b.text), i+300)]
	if byteAt(rest, 0) != '(' || !strings.Contains(rest, ".") {
		return
	}
	if m := spacedLink.FindStringSubmatch(rest); m != nil && strings.Contains(m[1], " ") {
		b.passage.warn(b.offset(i), "this is text and not a link, because its address has a space", "write (<"+m[1]+">"+m[2]+")")
	}
}
