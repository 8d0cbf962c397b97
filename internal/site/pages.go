package site

import (
	"cmp"
	"fmt"
	"html"
	"html/template"
	"path"
	"slices"
	"strings"

	"example.com/bouton/internal/diag"
	"example.com/bouton/internal/markdown"
)

// A page is what a template gets.
type page struct {
	summary
	Kind      string // "home", "essay", "tag", "checked" or "404"
	Site      *outline
	Root      string // the way to the site's root, to put before any Path
	Permalink string // "" without base_url
	Summary   string // the description, or else the opening words
	Image     string // for social cards: the absolute address of the first PNG or JPEG

	TitleID  string
	Content  template.HTML
	Contents []contentsEntry
	Claims   int        // how many the essay makes
	Essays   []*summary // of a tag
	Checked  *checked

	Icon    string
	Styles  []string
	Scripts []string
	Font    string // the math font, if the page needs it
}

type contentsEntry struct {
	ID       string
	Title    template.HTML
	Children []contentsEntry
}

func contentsOf(headings []markdown.Heading) []contentsEntry {
	entries := make([]contentsEntry, len(headings))
	for i, h := range headings {
		entries[i] = contentsEntry{h.ID, template.HTML(h.Title.HTML), contentsOf(h.Children)}
	}
	return entries
}

// addPages gives every page its address. None is made yet.
func (b *build) addPages(t *theme) {
	templates := b.templates // a later build of the preview may replace the builder's
	add := func(file *File, data func() *page) {
		file.make = func() ([]byte, error) { return templates.execute(b.dress(data(), file.Path, t), t) }
		b.outputs.add(b, file)
	}
	titled := func(kind, title string) *page {
		return &page{Kind: kind, summary: summary{Title: template.HTML(html.EscapeString(title)), PlainTitle: title}}
	}

	if b.home == nil {
		add(&File{Path: "index.html"}, func() *page { return titled("home", b.outline.Title) })
	}
	for _, e := range b.all {
		add(&File{Path: e.folder + "index.html", origin: diag.Place{File: e.name}, essay: e}, func() *page { return b.essayPage(e) })
	}
	for _, e := range b.all {
		b.addAliases(e)
	}
	for _, tag := range b.outline.Tags {
		add(&File{Path: tag.folder + "index.html"}, func() *page {
			p := titled("tag", tag.Name)
			p.Essays = tag.Essays
			return p
		})
	}
	add(&File{Path: "checked.html"}, func() *page {
		p := titled("checked", "Everything checked")
		p.Checked = b.checked()
		return p
	})
	b.outputs.add(b, &File{Path: "search.json", open: b.searchIndex})

	// A file of the site's own takes the place of these.
	if b.outputs.files["404.html"] == nil {
		add(&File{Path: "404.html"}, func() *page { return titled("404", "No such page") })
	}
	for name, write := range map[string]func() ([]byte, error){"feed.xml": b.feed, "sitemap.xml": b.sitemap} {
		if b.config.BaseURL != "" && b.outputs.files[name] == nil {
			b.outputs.add(b, &File{Path: name, make: write})
		}
	}
}

func (b *build) essayPage(e *essay) *page {
	fillings := b.fillings[e]
	fill := func(m markdown.Markup) template.HTML {
		return template.HTML(m.Fill("", func(gap int) string { return fillings[gap].in(e) }))
	}
	p := &page{
		summary: *b.outline.summaries[e], Kind: "essay", Summary: cmp.Or(e.description.Text, e.opening),
		TitleID: e.page.HeadingID, Content: fill(e.page.Body), Contents: contentsOf(e.page.Contents), Claims: len(e.claims),
	}
	if e.page.Heading != "" {
		p.Title = fill(e.page.Heading)
	}
	if e == b.home {
		p.Kind, p.PlainTitle = "home", cmp.Or(p.PlainTitle, b.outline.Title)
		p.Title = cmp.Or(p.Title, template.HTML(b.outline.titleOf(e)))
	}
	for i, f := range fillings {
		isPicture := slices.Contains([]string{".png", ".jpg", ".jpeg"}, strings.ToLower(path.Ext(f.path)))
		if p.Image == "" && isPicture && e.page.Gaps[i].Kind == markdown.ResourceURL && b.config.BaseURL != "" {
			p.Image = b.config.BaseURL + escapePath(f.path)
		}
	}
	return p
}

// dress adds what every page has.
func (b *build) dress(p *page, file string, t *theme) *page {
	p.Site, p.Root, p.Path = b.outline, rootFrom(file), escapePath(strings.TrimSuffix(file, "index.html"))
	if p.Kind == "home" && p.PlainDescription == "" {
		p.Summary = ""
	}
	p.Summary = cmp.Or(p.Summary, b.config.Description)
	if p.Kind == "404" { // it is served at any depth
		p.Root = basePath(b.config.BaseURL)
	} else if b.config.BaseURL != "" {
		p.Permalink = b.config.BaseURL + p.Path
	}
	p.Icon, p.Scripts = p.Root+t.icon, []string{p.Root + t.searchScript}
	if p.essay != nil && p.essay.hasFigures {
		p.Scripts = append(p.Scripts, p.Root+t.figureScript)
	}
	p.setStyles(t, p.essay != nil && p.essay.page.HasMath)
	return p
}

func (p *page) setStyles(t *theme, hasMath bool) {
	p.Styles = []string{p.Root + t.siteStyle}
	if hasMath && t.mathStyle != "" {
		p.Styles = append(p.Styles, p.Root+t.mathStyle)
		if t.font != "" {
			p.Font = p.Root + t.font
		}
	}
	if t.customStyle != "" {
		p.Styles = append(p.Styles, p.Root+t.customStyle)
	}
}

const redirect = `<!doctype html><html lang="%[1]s"><head><meta charset="utf-8"><title>%[2]s</title>` +
	`<meta name="robots" content="noindex"><link rel="canonical" href="%[4]s"><meta http-equiv="refresh" content="0; url=%[3]s"></head>` +
	`<body><p>This page is now at <a href="%[3]s">%[2]s</a>.</p></body></html>` + "\n"

func (b *build) addAliases(e *essay) {
	for _, alias := range e.front.Aliases {
		file := aliasPath(alias.Value)
		if file == "" {
			b.fail(alias.Place, fmt.Sprintf("the alias %q is not an address inside the site", alias.Value), "give the page's old path from the site's root, such as /old-name/")
			continue
		}
		folder, _ := path.Split(file)
		to := relative(folder, e.folder)
		canonical := to
		if b.config.BaseURL != "" {
			canonical = html.EscapeString(b.config.BaseURL) + escapePath(e.folder)
		}
		title := html.EscapeString(cmp.Or(e.title.Text, b.outline.Title))
		data := fmt.Appendf(nil, redirect, html.EscapeString(b.config.Language), title, to, canonical)
		b.outputs.add(b, &File{Path: file, data: data, origin: alias.Place})
	}
}
