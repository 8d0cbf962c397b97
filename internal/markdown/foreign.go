package markdown

import (
	"strings"

	"github.com/yuin/goldmark/ast"
)

// warnOfForeignSyntax notices what Quarto, Hugo or Pandoc would act on, and Bouton would only print.
func warnOfForeignSyntax(b *block, i int) (ast.Node, int) {
	switch rest := b.text[i:]; {
	case (strings.HasPrefix(rest, "{{<") || strings.HasPrefix(rest, "{{%")) && byteAt(b.text, i-1) != '{':
		b.passage.warn(b.offset(i), "there are no shortcodes, so this is printed as it stands", "use Markdown, raw HTML or a cell; to show it, put it in backticks")
	case i == 0 && strings.HasPrefix(rest, "+---") && strings.Contains(rest, "+\n|"):
		b.passage.warn(b.offset(i), "there are no grid tables, so this is printed as text", "write the header between bars, and under it a row such as |---|---|")
	case strings.HasPrefix(rest, "{#"):
		attrs, _ := parseAttributes(b.text, i)
		if _, kind := kindOf(attrs.id); kind.usage != "" {
			b.passage.warn(b.offset(i), "this id names nothing, and is printed as it stands", kind.usage)
		}
	}
	return nil, 0
}
