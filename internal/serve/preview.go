package serve

import (
	"bytes"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	"example.com/bouton/internal/diag"
	"example.com/bouton/internal/site"
)

// A preview serves a build from memory. Since an address is only ever a key in the build's files,
// it can serve nothing else.
type preview struct {
	private bool
	state   atomic.Pointer[state]
}

// A state is what the preview shows between two builds.
type state struct {
	id       string       // "" before the first build
	good     *site.Result // the last that passed, if any
	faults   diag.List    // of the latest, if it failed
	replaced chan struct{}
}

func newPreview(private bool) *preview {
	p := &preview{private: private}
	p.state.Store(&state{replaced: make(chan struct{})})
	return p
}

func (p *preview) show(result *site.Result) {
	// The id is a time, so that a page left open across a restart sees a change.
	next := &state{id: strconv.FormatInt(time.Now().UnixNano(), 36), good: result, replaced: make(chan struct{})}
	if !result.OK {
		next.good, next.faults = p.state.Load().good, result.Diagnostics
	}
	close(p.state.Swap(next).replaced)
}

func (p *preview) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Cache-Control", "no-cache")
	switch {
	case p.private && !isLocalName(r.Host):
		// Another site could point its own name at this machine, and read the drafts.
		http.Error(w, "The preview answers only to localhost. To reach it by another name, use --bind 0.0.0.0.", http.StatusForbidden)
	case r.Method != http.MethodGet && r.Method != http.MethodHead:
		w.Header().Set("Allow", "GET, HEAD")
		http.Error(w, "A static host only serves files.", http.StatusMethodNotAllowed)
	case strings.HasPrefix(r.URL.Path, livePath):
		p.serveLive(w, r)
	default:
		if s := p.state.Load(); s.id != "" || s.outlasted(r) {
			p.state.Load().serve(w, r)
		}
	}
}

// outlasted waits for the next build, and reports whether the request is still there.
func (s *state) outlasted(r *http.Request) bool {
	select {
	case <-s.replaced:
		return true
	case <-r.Context().Done():
		return false
	}
}

func isLocalName(hostPort string) bool {
	host := strings.TrimSuffix(strings.ToLower((&url.URL{Host: hostPort}).Hostname()), ".")
	return host == "localhost" || strings.HasSuffix(host, ".localhost") || net.ParseIP(host) != nil
}

func (s *state) serve(w http.ResponseWriter, r *http.Request) {
	if s.good == nil {
		s.servePage(w, http.StatusInternalServerError, []byte(blankPage))
		return
	}
	file, isFolder := s.find(r.URL.Path)
	if isFolder {
		folder := url.URL{Path: r.URL.Path + "/", RawQuery: r.URL.RawQuery}
		http.Redirect(w, r, folder.String(), http.StatusFound)
		return
	}
	status := http.StatusOK
	if file == nil {
		file, status = s.good.Files["404.html"], http.StatusNotFound
	}
	if err := s.serveFile(w, r, status, file); err != nil {
		broken := state{id: s.id}
		broken.faults.Error(diag.Place{}, err.Error(), "")
		broken.faults = append(broken.faults, s.faults...)
		broken.servePage(w, http.StatusInternalServerError, []byte(blankPage))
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

// serveFile writes nothing if it fails. Opening a page may be what renders it.
func (s *state) serveFile(w http.ResponseWriter, r *http.Request, status int, file *site.File) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%s: %v", site.InternalError, cause)
		}
	}()
	content, err := file.Open()
	if err != nil {
		return err
	}
	defer content.Close()

	isPage := strings.HasSuffix(file.Path, ".html")
	seekable, ok := content.(io.ReadSeeker) // as a video on the disk is, which is asked for in parts
	if isPage || !ok {
		data, err := io.ReadAll(content)
		if err != nil {
			return err
		}
		if isPage {
			s.servePage(w, status, data)
			return nil
		}
		seekable = bytes.NewReader(data)
	}
	http.ServeContent(w, r, file.Path, time.Time{}, seekable)
	return nil
}
