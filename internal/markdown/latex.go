package markdown

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/yuin/goldmark/ast"
	"golang.org/x/text/unicode/norm"

	"example.com/bouton/internal/tex"
)

// parseLaTeX reads the LaTeX that works outside dollars: display environments, definitions and
// references. Of other commands it warns, since Markdown would print them as they are.
func parseLaTeX(b *block, i int) (ast.Node, int) {
	s := b.text
	if closer := environmentCloser(s, i); closer != "" {
		end := b.scan.endOf(closer, i)
		if end == 0 {
			b.passage.fail(b.offset(i), "this environment is never closed", "end it with "+closer)
			return nil, 0
		}
		return b.displayFormula(i, end, end)
	}
	switch name, argument, end := readCommand(s, i); {
	case slices.Contains(definers, name) && (i == 0 || s[i-1] == '\n') && strings.IndexByte(`{\*`, byteAt(s, i+1+len(name))) >= 0:
		end := definitionEnd(s, i)
		return &formula{source: b.slice(i, end)}, end
	case end > 0 && referenceForms[name] != 0:
		return &reference{id: norm.NFC.String(argument), form: referenceForms[name]}, end
	case end > 0 && markdownFor[name] != "":
		b.passage.warn(b.offset(i), fmt.Sprintf(`\%s is LaTeX, and is printed as it stands`, name), "write "+markdownFor[name])
	case strings.HasPrefix(s[i:], `\ `) && byteAt(s, i-1) == '.': // Dr.\ Nim
		return &glyph{text: "\u00a0"}, i + 2
	default:
		b.warnOfBracketedMath(i)
	}
	return nil, 0
}

var (
	displayEnvironments = []string{"equation", "align", "alignat", "aligned", "gather", "multline", "eqnarray"}
	definers            = []string{"newcommand", "renewcommand", "providecommand", "DeclareMathOperator", "def"}
	referenceForms      = map[string]form{"ref": numberOnly, "eqref": inParentheses, "autoref": named, "cref": named, "Cref": named}

	markdownFor = map[string]string{
		"begin":   "a list, a table, or a div such as ::: {#thm-name}; mathematics goes between $$",
		"section": "## Title", "subsection": "### Title", "label": "{#name} after a heading, a div, an image or $$",
		"emph": "*text*", "textit": "*text*", "textbf": "**text**", "texttt": "`text`",
		"cite": "[@key]", "citep": "[@key]", "citet": "@key", "footnote": "^[text]",
		"url": "<address>", "href": "[text](address)", "includegraphics": "![description](file)",
	}
)

// readCommand reads \name{argument} at s[i]. end is 0 if the name has no short argument.
func readCommand(s string, i int) (name, argument string, end int) {
	brace := lettersEnd(s, i+1)
	name = s[i+1 : brace]
	if end = tex.GroupEnd(s[:min(len(s), brace+200)], brace); end > 0 {
		argument = s[brace+1 : end-1]
	}
	return name, argument, end
}

// environmentCloser returns the \end{…} of the display environment that begins at s[i], or "".
func environmentCloser(s string, i int) string {
	if !strings.HasPrefix(s[i:], `\begin{`) {
		return ""
	}
	if _, name, _ := readCommand(s, i); slices.Contains(displayEnvironments, strings.TrimSuffix(name, "*")) {
		return `\end{` + name + "}"
	}
	return ""
}

// definitionEnd returns the first end of a line, from i on, that is outside all braces.
func definitionEnd(s string, i int) int {
	for i < len(s) && s[i] != '\n' {
		if s[i] == '{' {
			i = cmp.Or(tex.GroupEnd(s, i), len(s))
		} else {
			i++
		}
	}
	return i
}

// warnOfBracketedMath notices \(x^2\) and \[x^2\], which CommonMark reads as escaped brackets.
func (b *block) warnOfBracketedMath(i int) {
	closer, dollars := `\)`, "$"
	switch byteAt(b.text, i+1) {
	case '(':
	case '[':
		closer, dollars = `\]`, "$$"
	default:
		return
	}
	inside, _, closed := strings.Cut(b.text[i+2:min(len(b.text), i+1000)], closer)
	if closed && !strings.HasPrefix(inside, "^") && (strings.ContainsAny(inside, `\^_=`) || len(inside) == 1 && dollars == "$") {
		b.passage.warn(b.offset(i), "this is text and not a formula: Markdown reads "+b.text[i:i+2]+" as a bracket", "write "+dollars+"…"+dollars)
	}
}

// takeLabels defines the ids of a display formula's \label commands, and returns its source without
// them. A lone label, which it returns too, names the whole formula; of several, each numbers its row.
func (f *formula) takeLabels(p *passage) (source string, whole []string) {
	s := f.source.text
	if !f.display || !strings.Contains(s, `\label`) {
		return s, nil
	}
	var found []stretch
	for i := 0; i < len(s); i++ {
		if s[i] == '%' {
			comment, _, _ := strings.Cut(s[i:], "\n")
			i += len(comment)
		} else if s[i] == '\\' {
			if name, id, end := readCommand(s, i); name == "label" && id != "" && !strings.ContainsAny(id, " \t\n") {
				p.defineID(id, f.source.offset(i))
				f.anchors, found = append(f.anchors, norm.NFC.String(id)), append(found, stretch{from: i, to: end})
			}
			i++
		}
	}
	edited := []byte(s) // in place, so that errors keep their columns
	for i, at := range found {
		tag := ""
		if len(found) > 1 {
			number := strconv.Itoa(p.doc.count("eq"))
			p.doc.label(f.anchors[i], "eq", number)
			tag = `\tag{` + number + "}"
		}
		copy(edited[at.from:at.to], tag+strings.Repeat(" ", at.to-at.from))
	}
	if len(found) == 1 {
		whole = []string{f.anchors[0]}
	}
	return string(edited), whole
}
