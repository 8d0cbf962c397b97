package site

import (
	"bytes"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/net/html"

	"example.com/bouton/internal/worker"
)

func TestMain(m *testing.M) {
	worker.Main()
	m.Run()
}

// files are a site's sources, by their paths from its root.
type files map[string]string

func (f files) writeTo(t testing.TB, dir string) string {
	t.Helper()
	for name, text := range f {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func (f files) build(t testing.TB, o Options) *Result {
	t.Helper()
	o.Source = f.writeTo(t, t.TempDir())
	builder := NewBuilder(o)
	defer builder.Close()
	return builder.Build(t.Context())
}

const base = "https://example.org/maths/"

// mustBuild builds, for the address base, a site that deserves not even a warning.
func (f files) mustBuild(t testing.TB) *Result {
	t.Helper()
	r := f.build(t, Options{BaseURL: base, Strict: true})
	if !r.OK {
		t.Fatalf("the build failed:\n%s", report(r))
	}
	return r
}

func report(r *Result) string {
	var b strings.Builder
	for _, d := range r.Diagnostics {
		b.WriteString(d.Place.String() + ": " + string(d.Severity) + ": " + d.Message + " | " + d.Remedy + "\n")
	}
	return b.String()
}

func content(t testing.TB, r *Result, path string) string {
	t.Helper()
	file := r.Files[path]
	if file == nil {
		t.Fatalf("no %s among %q\n%s", path, slices.Sorted(maps.Keys(r.Files)), report(r))
	}
	reader, err := file.Open()
	if err != nil {
		t.Fatal(err)
	}
	defer reader.Close()
	data, err := io.ReadAll(reader)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func expect(t testing.TB, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("no %q in:\n%s", part, text)
		}
	}
}

func parsePage(t testing.TB, page []byte) *html.Node {
	t.Helper()
	root, err := html.Parse(bytes.NewReader(page))
	if err != nil {
		t.Fatal(err)
	}
	return root
}

// attributes returns every value of an attribute on a page, in order.
func attributes(t testing.TB, page, name string) []string {
	t.Helper()
	var values []string
	for node := range parsePage(t, []byte(page)).Descendants() {
		for _, a := range node.Attr {
			if a.Key == name {
				values = append(values, a.Val)
			}
		}
	}
	return values
}
