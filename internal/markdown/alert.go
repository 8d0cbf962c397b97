package markdown

import (
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

var alertTitles = map[string]string{
	"note": "Note", "tip": "Tip", "important": "Important", "warning": "Warning", "caution": "Caution",
}

const alertKind = "alert"

// alertTransformer finds GitHub's alerts: quotes whose first line is [!NOTE] or the like.
type alertTransformer struct{}

func (alertTransformer) Transform(paragraph *ast.Paragraph, reader text.Reader, _ parser.Context) {
	quote, lines := paragraph.Parent(), paragraph.Lines()
	if quote.Kind() != ast.KindBlockquote || quote.FirstChild() != paragraph || quote.Attributes() != nil {
		return
	}
	first := lines.At(0)
	marker := strings.ToLower(strings.TrimSpace(string(first.Value(reader.Source()))))
	kind := strings.Trim(marker, "[!]")
	if alertTitles[kind] == "" || marker != "[!"+kind+"]" {
		return
	}
	quote.SetAttributeString(alertKind, kind)
	if lines.SetSliced(1, lines.Len()); lines.Len() == 0 {
		quote.RemoveChild(quote, paragraph)
	}
}

func (r *renderer) quote(n *ast.Blockquote) {
	stored, _ := n.AttributeString(alertKind)
	kind, isAlert := stored.(string)
	if !isAlert {
		r.element("<blockquote>\n", n, "</blockquote>\n")
		return
	}
	r.write(`<div class="alert alert-`, kind, `"><p class="alert-title">`, alertTitles[kind], "</p>\n")
	r.children(n)
	r.write("</div>\n")
}
