package serve

import (
	"bytes"
	"embed"
	"fmt"
	"html"
	"io"
	"net"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/evanw/esbuild/pkg/api"

	"example.com/bouton/internal/diag"
	"example.com/bouton/internal/site"
)

//go:embed live.ts live.css
var liveFiles embed.FS

const livePath = "/__bouton/"

// A preview serves a build from memory. Since an address is only ever a key in the build's files,
// it can serve nothing else.
type preview struct {
	loopback bool
	script   []byte

	mu    sync.Mutex
	state *state
}

// A state is what the preview shows between two builds.
type state struct {
	id       string       // "" before the first build
	good     *site.Result // the last that passed, if any
	errors   string       // of the latest, if it failed
	replaced chan struct{}
}

func newPreview(address net.Addr) (*preview, error) {
	source, _ := liveFiles.ReadFile("live.ts")
	script := api.Transform(string(source), api.TransformOptions{Loader: api.LoaderTS})
	if len(script.Errors) > 0 {
		return nil, fmt.Errorf("%s: %s", site.InternalError, script.Errors[0].Text)
	}
	tcp, _ := address.(*net.TCPAddr)
	return &preview{loopback: tcp.IP.IsLoopback(), script: script.Code, state: &state{replaced: make(chan struct{})}}, nil
}

func (p *preview) current() *state {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.state
}

func (p *preview) show(result *site.Result) {
	p.mu.Lock()
	defer p.mu.Unlock()
	// The id is a time, so that a page left open across a restart sees a change.
	next := &state{id: strconv.FormatInt(time.Now().UnixNano(), 36), good: result, replaced: make(chan struct{})}
	if !result.OK {
		var text strings.Builder
		diag.Printer{}.Print(&text, result.Diagnostics)
		next.good, next.errors = p.state.good, text.String()
	}
	close(p.state.replaced)
	p.state = next
}

func (p *preview) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if p.loopback && !isLocalName(r.Host) {
		// Another site could point its own name at this machine, and read the drafts.
		http.Error(w, "The preview answers only to localhost. To reach it by another name, use --bind.", http.StatusForbidden)
		return
	}
	w.Header().Set("Cache-Control", "no-cache")
	switch r.URL.Path {
	case livePath + "events":
		p.streamStates(w, r)
	case livePath + "live.js":
		http.ServeContent(w, r, "live.js", time.Time{}, bytes.NewReader(p.script))
	case livePath + "live.css":
		http.ServeFileFS(w, r, liveFiles, "live.css")
	default:
		if first := p.current(); first.id == "" {
			select {
			case <-first.replaced:
			case <-r.Context().Done():
				return
			}
		}
		p.current().serve(w, r)
	}
}

func isLocalName(hostPort string) bool {
	host := (&url.URL{Host: hostPort}).Hostname()
	return host == "localhost" || strings.HasSuffix(host, ".localhost") || net.ParseIP(host) != nil
}

// streamStates sends the id of each state as a server-sent event.
func (p *preview) streamStates(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Content-Type", "text/event-stream")
	for {
		s := p.current()
		fmt.Fprintf(w, "retry: 500\ndata: %s\n\n", s.id)
		if http.NewResponseController(w).Flush() != nil {
			return
		}
		select {
		case <-s.replaced:
		case <-r.Context().Done():
			return
		}
	}
}

const blankPage = `<!doctype html><html lang="en"><head><meta charset="utf-8"><title>Preview</title><link rel="icon" href="data:,"></head><body></body></html>`

func (s *state) serve(w http.ResponseWriter, r *http.Request) {
	if s.good == nil {
		s.servePage(w, http.StatusInternalServerError, []byte(blankPage))
		return
	}
	file, isFolder := s.find(r.URL.Path)
	status := http.StatusOK
	if isFolder {
		http.Redirect(w, r, r.URL.EscapedPath()+"/", http.StatusFound)
		return
	} else if file == nil {
		file, status = s.good.Files["404.html"], http.StatusNotFound
	}

	content, err := file.Open()
	var data []byte
	if err == nil {
		data, err = io.ReadAll(content)
		content.Close()
	}
	switch {
	case err != nil:
		broken := state{id: s.id, errors: err.Error()}
		broken.servePage(w, http.StatusInternalServerError, []byte(blankPage))
	case strings.HasSuffix(file.Path, ".html"):
		s.servePage(w, status, data)
	default:
		http.ServeContent(w, r, file.Path, time.Time{}, bytes.NewReader(data))
	}
}

// find looks under the path of base_url too, since that is where the 404 page has its links.
func (s *state) find(address string) (file *site.File, isFolder bool) {
	base, _ := url.PathUnescape(s.good.BasePath)
	for _, prefix := range []string{"/", base} {
		name, ok := strings.CutPrefix(address, prefix)
		if !ok {
			continue
		}
		if name == "" || strings.HasSuffix(name, "/") {
			name += "index.html"
		}
		if file := s.good.Files[name]; file != nil {
			return file, false
		}
		isFolder = isFolder || s.good.Files[name+"/index.html"] != nil
	}
	return nil, isFolder || address+"/" == base
}

// servePage adds the script that reloads the page, and any errors over it.
func (s *state) servePage(w http.ResponseWriter, status int, page []byte) {
	extra := fmt.Sprintf(`<script type="module" src="%slive.js?%s"></script>`, livePath, s.id)
	if s.errors != "" {
		extra += `<link rel="stylesheet" href="` + livePath + `live.css"><div class="bouton-errors" role="alert">` +
			`<p>The build failed. This will clear when you save the fix.</p><pre tabindex="0">` + html.EscapeString(s.errors) + `</pre></div>`
	}
	end := bytes.LastIndex(page, []byte("</body>"))
	if end < 0 {
		end = len(page)
	}
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.WriteHeader(status)
	w.Write(slices.Concat(page[:end], []byte(extra), page[end:]))
}
