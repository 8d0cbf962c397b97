package site

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestEveryFaultIsReportedInFileOrder(t *testing.T) {
	r := files{
		"content/b.md": "[a](gone.md)\n\n$\\opluss$\n\n[c]{check=\"1 == 2\"}",
		"content/a.md": "---\ntitel: A\n---\n@fig-none",
	}.build(t, Options{Purpose: Check})
	var places []string
	for _, d := range r.Diagnostics {
		places = append(places, strings.Join(strings.Split(d.Place.String(), ":")[:2], ":"))
		if d.Source == "" || d.Remedy == "" {
			t.Errorf("no source line or no remedy: %+v", d)
		}
	}
	if want := []string{"content/a.md:2", "content/a.md:4", "content/b.md:1", "content/b.md:3", "content/b.md:5"}; r.OK || !slices.Equal(places, want) {
		t.Errorf("got:\n%s", report(r))
	}
}

func TestDraftsAreCheckedOnlyWhenIncluded(t *testing.T) {
	site := files{"content/a.md": "---\ndraft: true\n---\n[a]{check=\"False\"}"}
	if r := site.build(t, Options{}); !r.OK || r.Essays != 0 || r.Files["a/index.html"] != nil {
		t.Errorf("without drafts: %d essays\n%s", r.Essays, report(r))
	}
	if site.build(t, Options{Drafts: true}).OK {
		t.Error("a draft's false claim passed")
	}
}

func TestABuilderRunsAgainOnlyWhatAnEditAffects(t *testing.T) {
	dir := files{
		"content/loads.md": "```{star}\nload('n.star', 'n')\nn\n```",
		"content/n.star":   "n = 111",
		"content/cites.md": "---\nbibliography: w.bib\n---\n@w",
		"content/w.bib":    "@misc{w, author = {Early}, title = {T}, year = 1900}",
		"content/links.md": "[](named.md)",
		"content/named.md": "# Before",
	}.writeTo(t, t.TempDir())
	builder := NewBuilder(Options{Source: dir, Purpose: Preview})
	defer builder.Close()

	for _, step := range []struct {
		edit       files
		ran        int
		page, want string
	}{
		{nil, 4, "loads", "111"},
		{nil, 0, "links", "Before"},
		{files{"content/n.star": "n = 222"}, 1, "loads", "222"},
		{files{"content/w.bib": "@misc{w, author = {Later}, title = {T}, year = 1900}"}, 1, "cites", "Later"},
		{files{"content/named.md": "# After!"}, 1, "links", "After!"},
		{files{"templates/footer.html": "A new foot"}, 0, "loads", "A new foot"},
		{files{"site.toml": "title = 'Renamed'"}, 4, "loads", "Renamed"},
	} {
		step.edit.writeTo(t, dir)
		r := builder.Build(t.Context())
		if expect(t, content(t, r, step.page+"/index.html"), step.want); r.Ran != step.ran {
			t.Errorf("after %v, %d essays ran, want %d", step.edit, r.Ran, step.ran)
		}
	}

	if err := os.Remove(filepath.Join(dir, "content/named.md")); err != nil {
		t.Fatal(err)
	}
	expect(t, report(builder.Build(t.Context())), "content/links.md:1:")
}

func TestAnInterruptedBuildPassesNothing(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	builder := NewBuilder(Options{
		Source:   files{"content/a.md": "[a]{check=\"False\"}"}.writeTo(t, t.TempDir()),
		Progress: func(string, int, int) { cancel() },
	})
	defer builder.Close()
	if r := builder.Build(ctx); r.OK || !strings.Contains(report(r), "interrupted") {
		t.Errorf("got:\n%s", report(r))
	}
	expect(t, report(builder.Build(t.Context())), "content/a.md:1:")
}

// FuzzEssay builds a whole site from one essay. It may fail, but only with a place and a remedy; if
// it passes, its page has unique ids and none of the renderer's marks.
func FuzzEssay(f *testing.F) {
	for _, seed := range []string{
		"---\ntitle: On $\\pi$\ntags: [a, b]\nseries: S\ndate: 2025-07-04\naliases: [x]\nmacros: {R: '\\mathbb{R}'}\n---\n# A\n\n$\\R$ [^1] [@w, p. 3]\n\n[^1]: *n* @w\n",
		"+++\nslug = 'b'\n+++\n::: {#thm-a name=\"N\" collapse=\"true\"}\n$$x \\val{2}$$ {#eq-a}\n:::\n\n@thm-a @eq-a [](#thm-a) ![c](a.svg){#fig-c}\n",
		"::: {#fig-a}\n```{star}\na = audit(range(3), lambda n: n < 3, control = lambda n: n < 1)\na\n```\n`{star} a.cases` [x]{check=\"wins(nim([1]))\"}\n:::\n",
		"```{star}\n[binary([1, 2]), md('*a* $b$'), table([[1, nim([2])]]), chart([1, 2], [3, 4])]\n```\n",
		"| a | $|b|$ |\n|---|:-:|\n| <b id=\"x\">c</b> | ~~d~~ |\n\n> [!NOTE]\n> - [x] <https://example.org>\n\n```go\nvar x\n```\n",
	} {
		f.Add(seed)
	}
	dir := files{
		"site.toml":     "base_url = '" + base + "'\nbibliography = 'w.bib'\n[limits]\nsteps = 100000\npositions = 10000\nmemory_mb = 256\n",
		"w.bib":         "@misc{w, author = {A}, title = {T}, year = 1900}",
		"content/a.svg": "<svg/>",
	}.writeTo(f, f.TempDir())
	builder := NewBuilder(Options{Source: dir, Purpose: Preview, Drafts: true})
	defer builder.Close()

	f.Fuzz(func(t *testing.T, essay string) {
		files{"content/e.md": essay}.writeTo(t, dir)
		r := builder.Build(t.Context())
		for _, d := range r.Diagnostics {
			if strings.Contains(d.Message, InternalError) || d.File == "" || d.Remedy == "" {
				t.Fatalf("%+v", d)
			}
		}
		for path, file := range r.Files {
			if file.essay == nil && path != "feed.xml" {
				continue
			}
			page := content(t, r, path)
			if strings.Contains(page, "\x00") {
				t.Fatalf("%s holds a NUL: %q", path, page)
			}
			ids := slices.Sorted(slices.Values(attributes(t, page, "id")))
			if !strings.Contains(essay, "<") && len(ids) != len(slices.Compact(slices.Clone(ids))) {
				t.Fatalf("%s repeats an id: %q", path, ids)
			}
		}
	})
}
