package markdown

import (
	"sync"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	east "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// syntax is the parser. In each list, an earlier entry gets the first try.
var syntax = sync.OnceValue(func() parser.Parser {
	return parser.NewParser(
		parser.WithBlockParsers(inOrder(
			guard{headingParser{parser.NewSetextHeadingParser()}},
			guard{parser.NewThematicBreakParser()},
			guard{parser.NewListParser()},
			guard{parser.NewListItemParser()},
			guard{parser.NewCodeBlockParser()},
			guard{headingParser{parser.NewATXHeadingParser()}},
			guard{fenceParser{parser.NewFencedCodeBlockParser()}},
			guard{parser.NewBlockquoteParser()},
			guard{parser.NewHTMLBlockParser()},
			guard{divParser{}},
			guard{noteParser{}},
			parser.NewParagraphParser(),
		)...),
		parser.WithParagraphTransformers(inOrder(
			alertTransformer{},
			parser.LinkReferenceParagraphTransformer,
			tableTransformer{},
		)...),
		parser.WithInlineParsers(inOrder(
			codeSpanParser{},
			mathParser{},
			bracketParser{},
			extension.NewTaskCheckBoxParser(),
			noteRefParser{},
			parser.NewLinkParser(),
			trailingAttributesParser{},
			mentionParser{},
			parser.NewAutoLinkParser(),
			parser.NewRawHTMLParser(),
			parser.NewEmphasisParser(),
			extension.NewStrikethroughParser(),
			bareURLParser{extension.NewLinkifyParser()},
			extension.NewTypographerParser(extension.WithTypographicSubstitutions(smartPunctuation)),
		)...),
	)
})

// Characters, not entities, so that plain text can use them too. "<<" and ">>" are left alone:
// in an essay on mathematics they are rarely quotation marks.
var smartPunctuation = map[extension.TypographicPunctuation][]byte{
	extension.LeftSingleQuote:  []byte("‘"),
	extension.RightSingleQuote: []byte("’"),
	extension.Apostrophe:       []byte("’"),
	extension.LeftDoubleQuote:  []byte("“"),
	extension.RightDoubleQuote: []byte("”"),
	extension.EnDash:           []byte("–"),
	extension.EmDash:           []byte("—"),
	extension.Ellipsis:         []byte("…"),
	extension.LeftAngleQuote:   nil,
	extension.RightAngleQuote:  nil,
}

func inOrder(values ...any) []util.PrioritizedValue {
	ranked := make([]util.PrioritizedValue, len(values))
	for i, v := range values {
		ranked[i] = util.Prioritized(v, i)
	}
	return ranked
}

// A guard keeps a block from opening inside a display formula, whose lines may well begin with
// "-" or ">", and beyond the limit on nesting.
type guard struct{ parser.BlockParser }

func (g guard) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	p := passageOf(pc)
	if p.tooDeep || p.inDisplayFormula(pc) {
		return nil, parser.NoChildren
	}
	// Each level of a list is two blocks. The exact depth is measured afterwards.
	if len(pc.OpenedBlocks()) > 4*p.doc.options.Limits.Nesting+4 {
		_, at := reader.Position()
		p.failTooDeep(at.Start)
		return nil, parser.NoChildren
	}
	return g.BlockParser.Open(parent, reader, pc)
}

// firstTooDeep finds a container that lies more than limit containers deep. It does not recurse,
// since the tree is not yet known to be shallow.
func firstTooDeep(root ast.Node, limit int) ast.Node {
	depth := 0
	for n := root.FirstChild(); n != nil; {
		if n.HasChildren() {
			if depth += nests(n); depth > limit {
				return n
			}
			n = n.FirstChild()
			continue
		}
		for n.NextSibling() == nil && n.Parent() != root {
			n = n.Parent()
			depth -= nests(n)
		}
		n = n.NextSibling()
	}
	return nil
}

// nests is 1 for a node that an author would count as a level, and 0 for the others.
func nests(n ast.Node) int {
	switch n.(type) {
	case *ast.List, *ast.Paragraph, *ast.TextBlock, *ast.Heading, *table, *east.TableRow, *east.TableCell:
		return 0
	}
	return 1
}

var kindBouton = ast.NewNodeKind("Bouton")

// inlineNode and blockNode supply what goldmark asks of a node. This package tells its nodes apart
// by type, so they share one kind.
type (
	inlineNode struct{ ast.BaseInline }
	blockNode  struct{ ast.BaseBlock }
)

func (*inlineNode) Kind() ast.NodeKind { return kindBouton }
func (*inlineNode) Dump([]byte, int)   {}
func (*blockNode) Kind() ast.NodeKind  { return kindBouton }
func (*blockNode) Dump([]byte, int)    {}
