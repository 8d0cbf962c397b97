package figure

import "encoding/json"

// A Widget is an author's own module, with the data that it gets.
type Widget struct {
	Module   string   // its path from the site's root
	Data     []byte   // JSON
	BigInts  [][]any  // paths to the strings in Data that stand for integers beyond a JavaScript number
	Fallback Fragment // or nil
}

// Draw draws the fallback, which the module takes over in the browser.
func (w Widget) Draw(budget Budget) (Fragment, error) {
	var b Builder
	b.HTML(`<div data-figure="widget" data-module="`)
	b.Piece(WidgetURL, w.Module)
	b.Printf(`" data-json="%s"`, string(w.Data))
	if len(w.BigInts) > 0 {
		paths, err := json.Marshal(w.BigInts)
		if err != nil {
			return nil, err
		}
		b.Printf(` data-bigints="%s"`, string(paths))
	}
	b.HTML(`>`)
	if w.Fallback == nil {
		b.HTML(`<p class="widget-absent">This interactive figure needs JavaScript.</p>`)
	}
	b.Append(w.Fallback)
	b.HTML(`</div>`)
	return budget.finish(&b)
}
