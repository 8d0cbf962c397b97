package markdown

import (
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

var alertKinds = []string{"note", "tip", "important", "warning", "caution"}

const alertKind = "alert"

// alertTransformer finds GitHub's alerts: quotes whose first line is [!NOTE] or the like.
type alertTransformer struct{}

func (alertTransformer) Transform(paragraph *ast.Paragraph, _ text.Reader, pc parser.Context) {
	quote, lines := paragraph.Parent(), paragraph.Lines()
	if quote.Kind() != ast.KindBlockquote || quote.FirstChild() != paragraph || quote.Attributes() != nil {
		return
	}
	marker := strings.ToLower(strings.TrimSpace(passageOf(pc).line(lines.At(0))))
	kind := strings.Trim(marker, "[!]")
	if !slices.Contains(alertKinds, kind) || marker != "[!"+kind+"]" {
		return
	}
	quote.SetAttributeString(alertKind, kind)
	if lines.SetSliced(1, lines.Len()); lines.Len() == 0 {
		quote.RemoveChild(quote, paragraph)
	}
}

// adoptAlert returns the div that Quarto would write for an alert, or nil for a plain quote.
func adoptAlert(quote *ast.Blockquote) ast.Node {
	kind, isAlert := quote.AttributeString(alertKind)
	if !isAlert {
		return nil
	}
	return &div{attrs: attributes{classes: []string{"callout-" + kind.(string)}}}
}
