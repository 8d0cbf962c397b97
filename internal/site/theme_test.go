package site

import (
	"os"
	"reflect"
	"strings"
	"testing"
)

func TestOverridingOnePartOfTheTheme(t *testing.T) {
	r := files{
		"site.toml":               "language = 'de'",
		"content/a.md":            "---\ndate: 2025-07-04\nparams: {mood: calm}\n---\n$x$",
		"templates/footer.html":   `<footer>{{.Params.mood}} {{grouped 1125}} {{day .Date}} {{template "part.html" .}}</footer>`,
		"templates/part.html":     "{{len .Site.Essays}} in all",
		"static/theme/tokens.css": ":root { --paper: papayawhip }",
		"static/theme/custom.css": "body { background: url(dots.svg) }",
		"static/theme/dots.svg":   "<svg/>",
	}.mustBuild(t)
	page := content(t, r, "a/index.html")
	expect(t, page, "<footer>calm 1.125 2025-07-04 1 in all\n</footer>", `class="masthead"`)

	var sheets []string
	for _, href := range attributes(t, page, "href") {
		if strings.HasSuffix(href, ".css") {
			sheets = append(sheets, content(t, r, strings.TrimPrefix(href, "../")))
		}
	}
	expect(t, sheets[0], "papayawhip", ".masthead")
	_, image, _ := strings.Cut(sheets[len(sheets)-1], "url(")
	image, _, _ = strings.Cut(image, ")")
	expect(t, content(t, r, "assets/"+strings.Trim(image, `"`)), "<svg/>")
}

func TestThemeErrors(t *testing.T) {
	for _, c := range []struct{ file, text, want string }{
		{"templates/footer.html", "\n\n{{if .Title}", "templates/footer.html:3: error"},
		{"templates/footer.html", "\n  {{.Titel}}", "templates/footer.html:2:5: error: <.Titel>: can't evaluate field Titel in this page"},
		{"templates/footer.html", `{{template "gone.html" .}}`, `templates/footer.html:1:12: error: no such template "gone.html"`},
		{"templates/footer.html", `{{template "footer.html" .}}`, "templates/footer.html:1"},
		{"templates/footer.html", `<a href="`, "templates/"},
		{"templates/foter.html", "", "templates/foter.html: warning: this template replaces no built-in one"},
		{"static/theme/Custom.css", "p { color: red }", "static/theme/Custom.css: warning: this file replaces none"},
		{"static/theme/custom.css", "\n@import 'gone.css';", "static/theme/custom.css:2:9: error"},
		{"static/theme/custom.css", "@import 'https://example.com/a.css';", "no request may leave the site"},
		{"static/theme/custom.css", "p { background: url(../../../a.png) }", "is outside the site"},
		{"static/theme/search.ts", "\nconst = 1", "static/theme/search.ts:2:7: error"},
	} {
		r := files{"content/a.md": "", "content/b.md": "", c.file: c.text}.build(t, Options{Strict: true})
		if r.OK || len(r.Diagnostics) != 1 || !strings.Contains(report(r), c.want) {
			t.Errorf("for %q, want only %q, got:\n%s", c.text, c.want, report(r))
		}
	}
}

func TestTemplateDataIsDocumented(t *testing.T) {
	manual, err := os.ReadFile("../../docs/themes.md")
	if err != nil {
		t.Fatal(err)
	}
	seen := map[reflect.Type]bool{}
	var visit func(reflect.Type)
	visit = func(of reflect.Type) {
		for of.Kind() == reflect.Pointer || of.Kind() == reflect.Slice {
			of = of.Elem()
		}
		if of.Kind() != reflect.Struct || seen[of] {
			return
		}
		seen[of] = true
		for _, field := range reflect.VisibleFields(of) {
			if !field.IsExported() {
				continue
			}
			if !strings.Contains(string(manual), "`."+field.Name+"`") {
				t.Errorf("docs/themes.md does not list .%s of %s", field.Name, of)
			}
			visit(field.Type)
		}
	}
	visit(reflect.TypeFor[page]())
}
