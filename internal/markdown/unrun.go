package markdown

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/yuin/goldmark/ast"

	"example.com/bouton/internal/diag"
)

// No check may be skipped in silence. The parsers cannot promise that, since Markdown has many ways
// to turn a marker into text, so this file audits them: every marker in the raw source must lie in
// a stretch that a parser accounted for, as code that runs, as literal code, or with an error.

// A stretch is a range of offsets in a passage.
type stretch struct {
	from, to int
	kind     stretchKind
}

type stretchKind uint8

const (
	inCode              stretchKind = iota // any marker is accounted for
	inFormula                              // \text{star} is no marker, but a value or a check is
	inFormulaWithExcuse                    // the same, and a \val need not have run
	stretchKinds
)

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

const whereCodeRuns = "code does not run in raw HTML or a comment, an unused note, an attribute, a link's address or the front matter; to show a marker as text, put it in backticks"

func (p *passage) reportUnrun() {
	slices.SortFunc(p.accounted, func(a, b stretch) int { return cmp.Compare(a.from, b.from) })
	var ends [stretchKinds]int
	rest := p.accounted
	for i := range len(p.text) {
		if p.text[i] != '{' && p.text[i] != '(' {
			continue
		}
		for ; len(rest) > 0 && rest[0].from <= i; rest = rest[1:] {
			ends[rest[0].kind] = max(ends[rest[0].kind], rest[0].to)
		}
		if i >= ends[inCode] {
			excused := i < ends[inFormulaWithExcuse]
			p.reportMarker(i, excused || i < ends[inFormula], excused)
		}
	}
}

// reportMarker looks at a brace or a parenthesis that is no part of any code.
func (p *passage) reportMarker(i int, inFormula, excused bool) {
	before := strings.TrimRight(p.text[max(0, i-12):i], " \t\n\\")
	afterBracket, afterBacktick := strings.HasSuffix(before, "]"), strings.HasSuffix(before, "`")
	rest := p.text[i:min(len(p.text), i+400)]
	switch word, _ := cellMarker(rest); {
	case rest[0] == '(':
		if key, sign, _ := nextKey(rest, 1); afterBracket && sign == '=' && strings.HasPrefix(rest[1:], key) && resemblesCheck(key) {
			p.fail(i, "this check did not run", checkUsage)
		}
	case strings.HasSuffix(before, `\val`):
		if !excused {
			p.fail(strings.LastIndex(p.text[:i], `\val`), `this \val did not run`, "it works only in a formula, with no space inside the dollars, and not after a %; "+whereCodeRuns)
		}
	case inFormula && !afterBracket && !afterBacktick:
	case isStar(word) || afterBacktick && resemblesStar(word):
		p.fail(i, "this {star} did not run", "a cell is a fence that begins ```{star}, and a value is `{star} expr`; "+whereCodeRuns)
	case holdsCheck(rest, afterBracket):
		p.fail(i, "this check did not run", checkUsage+"; "+whereCodeRuns)
	}
}

// cellMarker reads something like {star}, { r }, {{python}} or {r label, echo=FALSE} at the start
// of s, and returns its word and its length.
func cellMarker(s string) (word string, length int) {
	braces := runOf(s, 0, '{')
	start := skipSpace(s, braces)
	if byteAt(s, start) == '.' {
		start++
	}
	end := lettersEnd(s, start)
	if next := byteAt(s, end); braces == 0 || end == start || next != '}' && next != ',' && !isSpace(next) {
		return "", 0
	}
	options := strings.IndexAny(s[end:], "{}")
	if options < 0 || s[end+options] != '}' {
		return "", 0
	}
	return s[start:end], end + options + runOf(s, end+options, '}')
}

// nextKey returns the first word from s[i] on, the character after it, spaces aside, and its end.
func nextKey(s string, i int) (key string, sign rune, end int) {
	for i < len(s) && !isLetter(s[i]) {
		i++
	}
	end = lettersEnd(s, i)
	sign, _ = utf8.DecodeRuneInString(s[skipSpace(s, end):])
	return s[i:end], sign, end
}

// holdsCheck reports whether the braces that begin s hold something like check=. After a bracket,
// where a span is surely meant, less of a likeness will do.
func holdsCheck(s string, afterBracket bool) bool {
	if end := strings.IndexAny(s[1:], "{}"); end >= 0 {
		s = s[:end+2]
	}
	for key, sign, end := nextKey(s, 0); key != ""; key, sign, end = nextKey(s, end) {
		isName := strings.IndexByte("#-", byteAt(s, end-len(key)-1)) >= 0 // as in {#sanity-check}
		if sign == '=' && strings.EqualFold(key, "check") || afterBracket && !isName && strings.ContainsRune(`=:"'“‘}`, sign) && resemblesCheck(key) {
			return true
		}
	}
	return false
}

// markerIn returns the index of a marker in literal code, or -1.
func markerIn(code string) int {
	if at := strings.Index(code, "{star}"); at >= 0 {
		return at
	}
	return strings.Index(code, "]{check=")
}

func isStar(word string) bool {
	return strings.EqualFold(word, "star") || strings.EqualFold(word, "starlark")
}

// resemblesStar allows for a slip of the hand, but not for words that templates put in braces.
func resemblesStar(word string) bool {
	if slices.Contains([]string{"start", "stat", "state", "stats", "stan", "str", "char", "var", "bar", "tar", "step", "stop"}, word) {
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
