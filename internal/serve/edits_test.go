package serve

import (
	"fmt"
	"io"
	"maps"
	"math/rand/v2"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"example.com/bouton/internal/site"
)

// An editor makes random edits to a site. Some of them break it, for a while.
type editor struct {
	*author
	*rand.Rand
	known map[string]bool // every file that a build has made
}

func (e *editor) pick(choices ...string) string { return choices[e.IntN(len(choices))] }

// The essay "hub" is always there, so that others can refer to it.
var editedEssays = []string{"content/a.md", "content/b.md", "content/c/index.md", "content/deep/d.md", "content/index.md"}

func (e *editor) essay() string {
	n := e.IntN(1000)
	text := "---\n" + e.pick("", fmt.Sprintf("title: Essay %d\n", n)) + e.pick("", "series: S\n", "series: T\n") + fmt.Sprintf("weight: %d\n", n) +
		e.pick("", "tags: [x]\n", "tags: [x, y]\n") + e.pick("", "date: 2025-07-04\n") + e.pick("", "", "", "", "draft: true\n") + "---\n"
	for range 1 + e.IntN(3) {
		text += e.pick(
			fmt.Sprintf("## Part %d\n\nWords.", n), `$\N^2$`, "See [](/hub.md#thm-main) in [](/hub.md).", "As @k says.", "![A dot](/dot.svg)",
			"```{star}\nload('/lib.star', 'size')\naudit(range(size), lambda n: n >= 0)\n```",
			"```{star}\nwidget('/widget.ts')\n```",
		) + "\n\n"
	}
	return text
}

// supports gives new texts for the files that essays rely on.
func (e *editor) supports() map[string]string {
	n := 1 + e.IntN(20)
	return map[string]string{
		"content/hub.md":    fmt.Sprintf("# Hub %d\n\n%s::: {#thm-main}\nTrue.\n:::\n", n, e.pick("", "::: {#lem-first}\nSo.\n:::\n\n")),
		"content/lib.star":  fmt.Sprint("size = ", n),
		"content/widget.ts": "import { n } from './part.ts'; export default (element: Element) => element.append(n);",
		"content/part.ts":   fmt.Sprintf("export const n = '%d';", n),
		"static/dot.svg":    fmt.Sprintf(`<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="9"/>`, n),
		"books.bib":         book(1900 + n),
		"site.toml": fmt.Sprintf("title = 'Site %d'\nbibliography = 'books.bib'\n%s[macros]\nN = '%d'\n",
			n, e.pick("", "base_url = 'https://example.org/maths/'\n"), n),
	}
}

func (e *editor) save(name, text string) {
	if e.IntN(2) == 0 {
		e.write(name, text)
	} else {
		e.replace(name, text)
	}
}

func (e *editor) edit() {
	supports := e.supports()
	support := e.pick(slices.Sorted(maps.Keys(supports))...)
	switch e.IntN(10) {
	case 0, 1, 2:
		e.save(e.pick(editedEssays...), e.essay())
	case 3, 4:
		e.save(support, supports[support])
	case 5: // a mistake, then its fix
		e.save(support, "{{ $\\nope$ = [")
		e.pause()
		e.save(support, supports[support])
	case 6:
		e.remove(e.pick(append(editedEssays, "content/c", "content/deep", "templates", "static/theme")...))
	case 7:
		e.save("templates/footer.html", fmt.Sprintf("<footer>%d</footer>", e.IntN(1000)))
	case 8:
		e.save("static/theme/custom.css", fmt.Sprintf("p { order: %d }", e.IntN(1000)))
	case 9:
		if _, err := os.Stat(filepath.Join(e.dir, "content/deep")); err == nil {
			e.remove("content/moved")
			e.move("content/deep", "content/moved")
		}
	}
	e.pause()
}

// pause lets the next edit land before, during or after a build.
func (e *editor) pause() { time.Sleep(time.Duration(e.IntN(3)*e.IntN(10)) * time.Millisecond) }

var liveTag = regexp.MustCompile(`<script type="module" src="/__bouton/[^>]*></script>`)

// compare waits for the preview to serve the files of a fresh build, and no others.
func (e *editor) compare() {
	builder := site.NewBuilder(site.Options{Source: e.dir})
	defer builder.Close()
	fresh := builder.Build(e.t.Context())
	if !fresh.OK {
		e.t.Fatalf("the edits broke the site: %v", fresh.Diagnostics)
	}
	want := map[string]string{}
	for path, file := range fresh.Files {
		content, err := file.Open()
		e.must(err)
		data, err := io.ReadAll(content)
		content.Close()
		e.must(err)
		want[path], e.known[path] = string(data), true
	}
	e.eventually(func() string {
		for path := range e.known {
			status, body := e.get((&url.URL{Path: path}).EscapedPath())
			if text, made := want[path]; !made && status != http.StatusNotFound {
				return path + " is served, but no longer built"
			} else if made && liveTag.ReplaceAllString(body, "") != text {
				return fmt.Sprintf("%s is served as\n%s\nbut built as\n%s", path, body, text)
			}
		}
		return ""
	})
}

// browse reads pages while they are being built again, for the race detector.
func (e *editor) browse() {
	var reader sync.WaitGroup
	e.t.Cleanup(reader.Wait)
	reader.Go(func() {
		for e.t.Context().Err() == nil {
			for path := range strings.FieldsSeq("index.html a/ hub/ search.json feed.xml checked.html") {
				if response, err := client.Get(e.url + path); err == nil {
					response.Body.Close()
				}
				time.Sleep(5 * time.Millisecond)
			}
		}
	})
}

func TestAfterRandomEditsThePreviewEqualsAFreshBuild(t *testing.T) {
	for seed := range uint64(2) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			e := &editor{Rand: rand.New(rand.NewPCG(seed, 1901)), known: map[string]bool{}}
			e.author = previewOf(t, e.supports())
			e.browse()
			for range 15 {
				for range 1 + e.IntN(5) {
					e.edit()
				}
				e.compare()
			}
		})
	}
}
