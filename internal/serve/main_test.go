package serve

import (
	"context"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"example.com/bouton/internal/browsertest"
	"example.com/bouton/internal/site"
	"example.com/bouton/internal/worker"
)

func TestMain(m *testing.M) {
	worker.Main()
	defer browsertest.Close()
	m.Run()
}

// An author edits a site while its preview runs.
type author struct {
	t   *testing.T
	dir string
	url string

	mu  sync.Mutex
	ran int // essays, in the builds so far
}

func newSite(t *testing.T, files map[string]string) *author {
	t.Helper()
	a := &author{t: t, dir: filepath.Join(t.TempDir(), "site")}
	for name, text := range files {
		a.write(name, text)
	}
	return a
}

// preview starts the preview, which ends with the test.
func (a *author) preview(options site.Options) *author {
	a.t.Helper()
	server, err := Listen(a.dir, "127.0.0.1", 0)
	a.must(err)
	a.url = server.URL()
	options.Source, options.Purpose = a.dir, site.Preview
	builder := site.NewBuilder(options)
	ctx, stop := context.WithCancel(context.Background())
	var running sync.WaitGroup
	running.Go(func() {
		server.Run(ctx, builder, func(r *site.Result, _ time.Duration) {
			a.mu.Lock()
			defer a.mu.Unlock()
			a.ran += r.Ran
		})
	})
	a.t.Cleanup(func() {
		stop()
		running.Wait()
		builder.Close()
		server.Close()
	})
	return a
}

func previewOf(t *testing.T, files map[string]string) *author {
	t.Helper()
	a := newSite(t, files).preview(site.Options{})
	a.get("") // which waits for the first build
	return a
}

func (a *author) must(err error) {
	a.t.Helper()
	if err != nil {
		a.t.Fatal(err)
	}
}

// path makes the folder that a file of the site needs.
func (a *author) path(name string) string {
	a.t.Helper()
	path := filepath.Join(a.dir, filepath.FromSlash(name))
	a.must(os.MkdirAll(filepath.Dir(path), 0o755))
	return path
}

func (a *author) write(name, text string) {
	a.t.Helper()
	a.must(os.WriteFile(a.path(name), []byte(text), 0o644))
}

// replace saves by renaming, so that no build sees half of the edit.
func (a *author) replace(name, text string) {
	a.t.Helper()
	a.write(name+".tmp", text)
	a.move(name+".tmp", name)
}

func (a *author) move(from, to string) {
	a.t.Helper()
	a.must(os.Rename(a.path(from), a.path(to)))
}

func (a *author) remove(name string) {
	a.t.Helper()
	a.must(os.RemoveAll(filepath.Join(a.dir, name)))
}

func (a *author) link(name, target string) {
	a.t.Helper()
	if err := os.Symlink(target, a.path(name)); err != nil {
		a.t.Skip("no symbolic links here:", err)
	}
}

var client = &http.Client{
	Timeout:       patience,
	CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
}

// send makes a request for a path from the root, after adjust has had its way with it.
func (a *author) send(path string, adjust func(*http.Request)) (*http.Response, string) {
	a.t.Helper()
	request, err := http.NewRequest(http.MethodGet, a.url+path, nil)
	a.must(err)
	adjust(request)
	response, err := client.Do(request)
	a.must(err)
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	a.must(err)
	return response, string(body)
}

func (a *author) get(path string) (status int, body string) {
	a.t.Helper()
	response, body := a.send(path, func(*http.Request) {})
	return response.StatusCode, body
}

// patience is generous because only a failing test uses it up.
const patience = 15 * time.Second

// eventually waits until there is nothing to complain of.
func (a *author) eventually(complaint func() string) {
	a.t.Helper()
	for deadline := time.Now().Add(patience); ; time.Sleep(5 * time.Millisecond) {
		last := complaint()
		if last == "" {
			return
		} else if time.Now().After(deadline) {
			a.t.Fatal(last)
		}
	}
}

const panel = `class="bouton-errors"`

// sees waits for a page that holds each of the parts, and errors only if the panel is among them.
func (a *author) sees(path string, parts ...string) {
	a.t.Helper()
	a.eventually(func() string {
		_, body := a.get(path)
		failed := strings.Contains(body, panel)
		for _, part := range parts {
			if failed = failed && part != panel; !strings.Contains(body, part) {
				return "/" + path + " lacks " + part + ":\n" + body
			}
		}
		if failed {
			return "/" + path + " shows errors:\n" + body
		}
		return ""
	})
}

// misses waits for a page to go.
func (a *author) misses(path string) {
	a.t.Helper()
	a.eventually(func() string {
		if status, _ := a.get(path); status != http.StatusNotFound {
			return "/" + path + " is still there"
		}
		return ""
	})
}
