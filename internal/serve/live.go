package serve

import (
	"bytes"
	_ "embed"
	"fmt"
	"html"
	"net/http"
	"slices"
	"strings"
	"sync"

	"github.com/evanw/esbuild/pkg/api"

	"example.com/bouton/internal/diag"
)

// livePath holds all that the preview adds to a site.
const livePath = "/__bouton/"

var (
	//go:embed live.css
	liveStyle []byte
	//go:embed live.ts
	liveSource string

	liveScript = sync.OnceValue(func() []byte {
		return api.Transform(liveSource, api.TransformOptions{Loader: api.LoaderTS}).Code
	})
)

func (p *preview) serveLive(w http.ResponseWriter, r *http.Request) {
	switch strings.TrimPrefix(r.URL.Path, livePath) {
	case "events":
		w.Header().Set("Content-Type", "text/event-stream")
		p.streamStates(w, r)
	case "live.js":
		w.Header().Set("Content-Type", "text/javascript")
		w.Write(liveScript())
	case "live.css":
		w.Header().Set("Content-Type", "text/css")
		w.Write(liveStyle)
	default:
		http.NotFound(w, r)
	}
}

// streamStates sends the id of each state as a server-sent event.
func (p *preview) streamStates(w http.ResponseWriter, r *http.Request) {
	for {
		s := p.state.Load()
		fmt.Fprintf(w, "retry: 500\ndata: %s\n\n", s.id)
		if http.NewResponseController(w).Flush() != nil || !s.outlasted(r) {
			return
		}
	}
}

// blankPage carries the errors where there is no good page to put them over.
const blankPage = `<!doctype html><html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width">` +
	`<title>Preview</title><link rel="icon" href="data:,"></head><body class="bouton-blank"></body></html>`

// servePage adds the script that reloads the page, and any errors over it.
func (s *state) servePage(w http.ResponseWriter, status int, page []byte) {
	extra := `<script type="module" src="` + livePath + `live.js?` + s.id + `"></script>`
	if len(s.faults) > 0 {
		extra += errorPanel(s.faults)
	}
	end := bytes.LastIndex(page, []byte("</body>"))
	if end < 0 {
		end = len(page)
	}
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.WriteHeader(status)
	w.Write(slices.Concat(page[:end], []byte(extra), page[end:]))
}

// errorPanel shows diagnostics as the terminal does. Their sentences wrap, but not a source line,
// which has to stay above its caret.
func errorPanel(faults diag.List) string {
	var panel strings.Builder
	panel.WriteString(`<link rel="stylesheet" href="` + livePath + `live.css">` +
		`<div class="bouton-errors" role="alert" tabindex="0" lang="en" dir="ltr"><strong>The build failed. Save a fix, and this will clear.</strong>`)
	add := func(tag, text string) {
		if text = strings.TrimRight(text, "\n"); text != "" {
			fmt.Fprintf(&panel, "<%s>%s</%[1]s>", tag, html.EscapeString(text))
		}
	}
	for _, d := range faults {
		headline := printed(diag.Diagnostic{Severity: d.Severity, Place: d.Place, Message: d.Message})
		remedy := d.Remedy
		d.Remedy = ""
		add("b", headline)
		add("pre", strings.TrimPrefix(printed(d), headline))
		if remedy != "" {
			add("p", "remedy: "+remedy)
		}
	}
	return panel.String() + "</div>"
}

func printed(d diag.Diagnostic) string {
	var text strings.Builder
	diag.Printer{}.Print(&text, diag.List{d})
	return text.String()
}
