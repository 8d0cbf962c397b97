package browsertest

import (
	"net/http"
	"net/http/httptest"
	"path"
	"strings"
	"sync"
	"testing"
)

// Policy is the content security policy that every page must work under.
const Policy = "default-src 'self'; img-src 'self' data:; script-src 'self' 'wasm-unsafe-eval'"

// SubPath is where a [Host] puts the site.
const SubPath = "/some/where/"

// A Host serves a folder on loopback: under [SubPath], with [Policy], and with the wrong content
// type for WebAssembly.
type Host struct {
	URL string // of the site's root, ending in "/"

	mu       sync.Mutex
	requests []string
	answers  map[string]http.HandlerFunc // by extension
}

// Serve hosts dir until the test ends.
func Serve(t testing.TB, dir string) *Host {
	host := &Host{answers: map[string]http.HandlerFunc{}}
	files := http.StripPrefix(SubPath, http.FileServer(http.Dir(dir)))
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/favicon.ico" { // the browser's own idea, not the page's
			w.WriteHeader(http.StatusNoContent)
			return
		}
		w.Header().Set("Content-Security-Policy", Policy)
		if path.Ext(r.URL.Path) == ".wasm" {
			w.Header().Set("Content-Type", "text/plain")
		}
		if answer := host.record(r.URL.Path); answer != nil {
			answer(w, r)
			return
		}
		files.ServeHTTP(w, r)
	}))
	t.Cleanup(server.Close)
	host.URL = server.URL + SubPath
	return host
}

func (h *Host) record(name string) http.HandlerFunc {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.requests = append(h.requests, name)
	return h.answers[path.Ext(name)]
}

// Answer replaces every file of an extension, such as ".wasm", by what the handler says.
func (h *Host) Answer(extension string, handler http.HandlerFunc) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.answers[extension] = handler
}

// Requests counts the requests so far whose path contains part.
func (h *Host) Requests(part string) int {
	h.mu.Lock()
	defer h.mu.Unlock()
	count := 0
	for _, name := range h.requests {
		if strings.Contains(name, part) {
			count++
		}
	}
	return count
}
