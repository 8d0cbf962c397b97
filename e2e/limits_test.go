package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestEachLimitStopsAnEssayAndCanBeRaised(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		key, essay, place string
		low, high         int
	}{
		{"essay_mb", strings.Repeat("Some words.\n\n", 90_000), "", 1, 2},
		{"nesting", "\n> > > > > > Deep.", ":2:", 4, 100},
		{"nesting", "\n${{{{{{x}}}}}}$", ":2:", 4, 100},
		{"expansions", "\n" + `$\def\a{x}\def\b{\a\a\a}\b\b\b$`, ":2:", 5, 100},
		{"steps", essayOfCells("sum([n for n in range(1000)])"), ":4:", 500, 50_000},
		{"positions", essayOfCells("wins(game(lambda n: [n - 1] if n else [])(500))"), ":4:", 100, 1000},
		{"moves", essayOfCells("wins(nim([9, 9, 9, 9]))"), ":4:", 100, 1_000_000},
		{"memory_mb", essayOfCells("len([0] * 20000000)"), ":4:", 64, 1024},
		{"figure_kb", essayOfCells("explore(lambda n: 'x' * 1000, {'n': range(20)})"), ":4:", 8, 64},
		{"seconds", essayOfCells("while True: pass"), ":4:", 1, 0},
	} {
		check := func(value int) result {
			config := fmt.Sprintf("[limits]\n%s = %d\n", c.key, value)
			if c.key == "seconds" {
				config += "steps = 1000000000000\n"
			}
			return run(t, writeSite(t, map[string]string{"site.toml": config, "content/a.md": c.essay}), "check")
		}
		r := check(c.low)
		if r.status != 1 || !strings.HasPrefix(r.stderr, "content/a.md"+c.place) || !strings.Contains(r.stderr, "[limits], write "+c.key+" = ") {
			t.Errorf("with %s = %d, status %d:\n%.600s", c.key, c.low, r.status, r.stderr)
		}
		if c.high > 0 {
			if r := check(c.high); r.status != 0 {
				t.Errorf("with %s = %d:\n%.600s", c.key, c.high, r.stderr)
			}
		}
	}
}

func TestNothingOutsideTheSiteIsReached(t *testing.T) {
	t.Parallel()
	const secret = "s3cr3t"
	outer := writeSite(t, map[string]string{
		"outside.star":                  "x = '" + secret + "'",
		"outside.js":                    "export default () => '" + secret + "'",
		"outside.css":                   "." + secret + " { color: red }",
		"outside.bib":                   "@misc{x, title = {" + secret + "}}",
		"outside.png":                   secret,
		"node_modules/outside/index.js": "export default () => '" + secret + "'",
	})
	before := len(filesUnder(t, outer))
	widget := "```{star}\nwidget('w.js')\n```"
	for _, way := range []string{"../../outside", filepath.ToSlash(filepath.Join(outer, "outside")), "/../../outside", `..\\..\\outside`} {
		for _, files := range []map[string]string{
			{"content/a.md": "```{star}\nload('WAY.star', 'x')\nx\n```"},
			{"content/a.md": "```{star}\nwidget('WAY.js')\n```"},
			{"content/a.md": widget, "content/w.js": "export { default } from 'WAY.js'"},
			{"content/a.md": widget, "content/w.js": "export { default } from 'outside'"},
			{"content/a.md": widget, "content/w.js": "export default () => import('WAY.js')"},
			{"content/a.md": widget, "content/w.js": "import s from 'WAY.star' with {type: 'text'}; export default () => s"},
			{"content/a.md": "", "static/theme/custom.css": "@import '../WAY.css';"},
			{"content/a.md": "", "static/theme/custom.css": "p { background: url('../WAY.png') }"},
			{"content/a.md": "---\nbibliography: 'WAY.bib'\n---\n[@x]"},
			{"content/a.md": "[@x]", "site.toml": "bibliography = ['../outside.bib', 'WAY.bib']"},
			{"content/a.md": "![a](<WAY.png>)"},
			{"content/a.md": "---\naliases: ['../../escaped']\n---\n"},
		} {
			for name, text := range files {
				files[name] = strings.ReplaceAll(text, "WAY", way)
			}
			site := filepath.Join(outer, "site")
			if err := os.CopyFS(site, os.DirFS(writeSite(t, files))); err != nil {
				t.Fatal(err)
			}
			if r := run(t, site, "build"); r.status != 1 || strings.Contains(r.stdout+r.stderr, secret) || strings.Contains(r.stderr, "internal error") {
				t.Errorf("%q gives status %d:\n%s", files, r.status, r.stderr)
			}
			if os.RemoveAll(site); len(filesUnder(t, outer)) != before {
				t.Fatalf("%q wrote outside the site", files)
			}
		}
	}
}
