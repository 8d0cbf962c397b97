package markdown

import (
	"example.com/bouton/internal/figure"
	"example.com/bouton/internal/script"
)

// output returns what a snippet gave, which is nothing if it did not run.
func (r *renderer) output(snippet int) script.Output {
	if snippet < 0 || snippet >= len(r.result.Outputs) {
		return script.Output{}
	}
	return r.result.Outputs[snippet]
}

type pieceKey struct{ snippet, piece int }

// parseOutputs parses the Markdown that the code gave. It comes before any rendering, because a
// citation in it can change how an earlier one reads.
func (r *renderer) parseOutputs() {
	for snippet, output := range r.result.Outputs {
		for i, piece := range output.Fragment {
			if piece.Kind == figure.Markdown || piece.Kind == figure.InlineMarkdown {
				p := r.doc.quoted(withoutNUL(piece.Text), r.doc.snippets[snippet].Lines[0])
				p.reportUnrun()
				r.outputs[pieceKey{snippet, i}] = p
			}
		}
	}
}

// splice writes a snippet's fragment, filling in what only the page knows.
func (r *renderer) splice(snippet int) {
	scope := map[string]string{}
	for i, piece := range r.output(snippet).Fragment {
		at := r.doc.snippets[snippet].Lines[0]
		switch piece.Kind {
		case figure.HTML:
			r.write(withoutNUL(piece.Text))
		case figure.Markdown:
			r.passage(r.outputs[pieceKey{snippet, i}])
		case figure.InlineMarkdown:
			r.phrase(r.outputs[pieceKey{snippet, i}])
		case figure.TeX:
			r.write(r.doc.inlineMath(withoutNUL(piece.Text), at))
		case figure.Code:
			r.code(withoutNUL(piece.Text), "starlark", attributes{})
		case figure.DataURL:
			r.gap(Gap{Kind: DataURL, Target: piece.Text, Place: at})
		case figure.WidgetURL:
			r.gap(Gap{Kind: WidgetURL, Target: piece.Text, Place: at})
		case figure.SolverURL:
			r.gap(Gap{Kind: SolverURL, Place: at})
		case figure.WorkerURL:
			r.gap(Gap{Kind: WorkerURL, Place: at})
		case figure.PageOnly:
			r.write(pageOnly)
		case figure.EndPageOnly:
			r.write(endRegion)
		case figure.Scope:
			clear(scope)
		case figure.ID:
			if scope[piece.Text] == "" {
				scope[piece.Text] = r.doc.ids.fresh(withoutNUL(piece.Text))
			}
			r.write(escape(scope[piece.Text]))
		}
	}
}

// anchor returns the id at which a snippet's claims can be found: own if it has one, or a new one.
func (r *renderer) anchor(snippet int, own string) string {
	if own == "" {
		own = r.doc.ids.numbered("claim")
	}
	r.page.Anchors[snippet] = own
	return own
}

// anchorClaims writes an empty element to link to, if the snippet made a claim.
func (r *renderer) anchorClaims(tag string, snippet int) {
	if r.claiming[snippet] && !r.asLabel {
		r.write("<", tag, ` class="claim-anchor"`)
		r.attribute("id", r.anchor(snippet, ""))
		r.write("></", tag, ">")
	}
}
