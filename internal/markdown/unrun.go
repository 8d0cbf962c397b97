package markdown

import (
	"bytes"
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"

	"example.com/bouton/internal/diag"
)

// No check may be skipped in silence. The parsers cannot promise that, since Markdown has many ways
// to turn a marker into text, so this file audits them: every marker in the raw source must lie in
// a stretch that a parser accounted for, as code that runs, as literal code, or with an error.

// A stretch is a range of offsets in a passage.
type stretch struct {
	from, to int
	formula  bool // \text{star} is no marker, but a value or a check inside a formula is
}

func (p *passage) account(s stretch) { p.accounted = append(p.accounted, s) }

// accountForLiterals accounts for the literal code under a node whose code does not run.
func (p *passage) accountForLiterals(root ast.Node) {
	for n := root.FirstChild(); n != nil; n = n.NextSibling() {
		switch n := n.(type) {
		case *ast.FencedCodeBlock, *ast.CodeBlock:
			p.account(p.excerpt(n.Lines()).stretch())
		case *codeSpan:
			p.account(n.code.stretch())
		}
		p.accountForLiterals(n)
	}
}

func (p *passage) reportUnrun() {
	slices.SortFunc(p.accounted, func(a, b stretch) int { return cmp.Compare(a.from, b.from) })
	rest, codeEnd, formulaEnd := p.accounted, 0, 0
	for i := 0; ; i++ {
		next := bytes.IndexAny(p.source[i:], "{(")
		if next < 0 {
			return
		}
		for i += next; len(rest) > 0 && rest[0].from <= i; rest = rest[1:] {
			if rest[0].formula {
				formulaEnd = max(formulaEnd, rest[0].to)
			} else {
				codeEnd = max(codeEnd, rest[0].to)
			}
		}
		if i >= codeEnd {
			p.reportMarker(i, i < formulaEnd)
		}
	}
}

const whereCodeRuns = "code does not run in raw HTML or a comment, an unused note, a formula, an attribute, a link's address or a title; to show a marker as text, put it in backticks"

func (p *passage) reportMarker(i int, inFormula bool) {
	before := bytes.TrimRight(p.source[max(0, i-8):i], " \t\n\\")
	afterBracket := bytes.HasSuffix(before, []byte("]"))
	afterBacktick := bytes.HasSuffix(before, []byte("`"))
	if (inFormula || p.source[i] == '(') && !afterBracket && !afterBacktick {
		return
	}
	rest := p.source[i:min(len(p.source), i+400)]
	if word, _ := cellMarker(string(rest)); isStar(word) {
		p.fail(i, "this {star} did not run", "a cell is a fence that begins ```{star}, and a value is `{star} expr`; "+whereCodeRuns)
	} else if holdsCheck(rest, afterBracket) {
		p.fail(i, "this check did not run", checkUsage+"; "+whereCodeRuns)
	}
}

var (
	markerPattern = regexp.MustCompile(`^\{+\s*\.?([A-Za-z]+)\s*(?:,[^{}]*|\s[^{}]*=[^{}]*)?\}+`)
	keyPattern    = regexp.MustCompile(`([A-Za-z]+)\s*([=:"'“‘}])`)
)

// cellMarker reads something like {star} at the start of s, and returns its word and its length.
func cellMarker(s string) (word string, length int) {
	if byteAt(s, 0) != '{' {
		return "", 0
	}
	m := markerPattern.FindStringSubmatch(s)
	if m == nil {
		return "", 0
	}
	return m[1], len(m[0])
}

// holdsCheck reports whether the braces that begin s hold something like check=. After a bracket,
// where a span is surely meant, less of a likeness will do.
func holdsCheck(s []byte, afterBracket bool) bool {
	if s[0] == '(' {
		m := keyPattern.FindSubmatchIndex(s)
		return m != nil && m[0] == 1 && s[m[4]] == '=' && resemblesCheck(string(s[m[2]:m[3]]))
	}
	if end := bytes.IndexAny(s[1:], "{}"); end >= 0 {
		s = s[:end+2]
	}
	for _, m := range keyPattern.FindAllSubmatch(s, -1) {
		if afterBracket && resemblesCheck(string(m[1])) || m[2][0] == '=' && bytes.EqualFold(m[1], []byte("check")) {
			return true
		}
	}
	return false
}

func isStar(word string) bool {
	return strings.EqualFold(word, "star") || strings.EqualFold(word, "starlark")
}

// resemblesStar allows for a slip of the hand, but not for words that templates put in braces.
func resemblesStar(word string) bool {
	if slices.Contains([]string{"start", "stat", "state", "stats", "str", "char", "var", "bar", "tar", "step", "stop"}, word) {
		return false
	}
	return isStar(word) || isSlipOf(word, "star")
}

func resemblesCheck(key string) bool { return isSlipOf(key, "check") }

// isSlipOf is stricter than [diag.Nearest] alone, which would take "chunk" for "check".
func isSlipOf(word, meant string) bool {
	word = strings.ToLower(word)
	strangers := 0
	for _, r := range word {
		if !strings.ContainsRune(meant, r) {
			strangers++
		}
	}
	return strangers <= 1 && len(word) >= len(meant)-1 && diag.Nearest(word, slices.Values([]string{meant})) != ""
}
