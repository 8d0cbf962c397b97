package site

import (
	"bytes"
	"image"
	"image/jpeg"
	"image/png"
	"maps"
	"testing"
)

func picture(t *testing.T, encode func(*bytes.Buffer, image.Image) error) string {
	var b bytes.Buffer
	if err := encode(&b, image.NewGray(image.Rect(0, 0, 30, 20))); err != nil {
		t.Fatal(err)
	}
	return b.String()
}

// linking is a site with things to link to, and the essay content/part/from.md.
func linking(t *testing.T, essay string) files {
	photo := picture(t, func(b *bytes.Buffer, m image.Image) error { return jpeg.Encode(b, m, nil) })
	const turned = "\xff\xe1\x00\x22Exif\x00\x00MM\x00\x2a\x00\x00\x00\x08\x00\x01\x01\x12\x00\x03\x00\x00\x00\x01\x00\x06\x00\x00\x00\x00\x00\x00"
	site := files{
		"content/Who wins?.md":   "---\ntitle: On $\\pi$\n---\n## Erdős\n\n::: {#thm-main}\nTrue.\n:::\n",
		"content/draft.md":       "---\ndraft: true\n---\n",
		"content/game.star":      "",
		"content/part/Board.PNG": picture(t, func(b *bytes.Buffer, m image.Image) error { return png.Encode(b, m) }),
		"content/part/side.jpg":  photo[:2] + turned + photo[2:],
		"static/img/b.svg":       `<svg xmlns="http://www.w3.org/2000/svg" width="1in" viewBox="0 0 4 2"/>`,
	}
	maps.Copy(site, files{"content/part/from.md": essay})
	return site
}

func TestLinks(t *testing.T) {
	for essay, want := range map[string]string{
		"[a](<../Who wins?.md>)":            `href="../../who-wins/"`,
		"[a](../Who%20wins%3F.md#erdős)":    `href="../../who-wins/#erd%C5%91s"`,
		"[a](/who-wins/?x=1&y=2)":           `href="../../who-wins/?x=1&amp;y=2"`,
		"[a](/who-wins#thm-main)":           `href="../../who-wins/#thm-main"`,
		"[](<../Who wins?.md#thm-main>)":    "Theorem 1 in <cite>On <math",
		"[a](/)":                            `href="../../"`,
		"[a](https://example.com/a?b#c)":    `href="https://example.com/a?b#c"`,
		"[a](#here)\n\n## Here":             `<a href="#here">a</a>`,
		"![a](Board.PNG)":                   `src="../Board.PNG"`,
		"![a](./Board.PNG)":                 `width="30" height="20"`,
		"![a](Board.PNG){width=60}":         `height="40"`,
		"Text.\n\n![a](../part/Board.PNG)":  `loading="lazy"`,
		"![a](side.jpg)":                    `width="20" height="30"`,
		"![a](/img/b.svg)":                  `width="96" height="48"`,
		`<img alt="a" src="/img/b.svg"> hm`: `src="../../img/b.svg"`,
	} {
		t.Run(essay, func(t *testing.T) {
			expect(t, content(t, linking(t, essay).mustBuild(t), "part/from/index.html"), want)
		})
	}
}

func TestBrokenLinks(t *testing.T) {
	for essay, want := range map[string]string{
		"[a](form.md)":                    `error: "form.md" is no file or page of the site | did you mean content/part/from.md?`,
		"![a](board.png)":                 "the file is spelled content/part/Board.PNG",
		"[a](/Who-Wins/)":                 "the address is spelled /who-wins/",
		"[a](/who-wins/#thm-mian)":        "did you mean #thm-main?",
		"[a](#nowhere)":                   `nothing in content/part/from.md has the id "nowhere"`,
		"[a](../draft.md)":                "because it is a draft",
		"[a](../game.star)":               "is read by the build, and is not published",
		"[a](../../../../etc/passwd)":     "is no file or page of the site",
		`<a href="/gone/">a</a>`:          `"/gone/" is no file or page of the site`,
		"![a](https://example.com/a.png)": "warning: the page would load https://example.com/a.png from another host",
	} {
		t.Run(essay, func(t *testing.T) {
			r := linking(t, "First.\n\n"+essay).build(t, Options{Strict: true})
			if r.OK || len(r.Diagnostics) != 1 {
				t.Errorf("want one diagnostic, and a failure")
			}
			expect(t, report(r), "content/part/from.md:3:", want)
		})
	}
}

func TestBibliographies(t *testing.T) {
	site := files{
		"site.toml":          "bibliography = ['names.bib', 'works.bib']",
		"names.bib":          `@string{aom = "Annals of Mathematics"}`,
		"content/works.bib":  "@article{b, author = {Bouton, C.}, title = {Nim}, journal = aom, year = 1901}",
		"content/a/index.md": "---\nbibliography: own.bib\n---\n[@b; @c]",
		"content/a/own.bib":  "@book{c, author = {Conway, J.}, title = {Games}, publisher = {AP}, year = 1976}",
	}
	expect(t, content(t, site.mustBuild(t), "a/index.html"), "Annals of Mathematics", "Conway")

	site["content/a/index.md"] = "---\nbibliography: ../../../outside.bib\n---\n"
	expect(t, report(site.build(t, Options{})), "index.md:2:15: error: cannot read the bibliography")
}
