package source

import (
	"fmt"
	"slices"
	"time"

	"example.com/bouton/internal/diag"
)

// FrontMatter is the settings at the top of an essay. What is not set is zero.
type FrontMatter struct {
	Title, Description, Slug, Series Setting
	Author                           string    // several are joined
	Date, LastMod                    time.Time // the day as written, at midnight UTC
	Draft                            bool
	Weight                           int
	Aliases, Tags, Bibliography      []Setting
	Params                           map[string]any
	Macros                           []Macro
}

var frontMatterKeys = keySet{
	names: []string{"title", "description", "author", "date", "lastmod", "draft", "slug", "aliases", "tags", "series", "weight", "params", "bibliography", "macros"},
	advice: byOtherKey(map[string]string{
		"published publish status hidden private unlisted": "to keep an essay off the site, set draft to true",
		"publishdate pubdate expirydate unpublishdate":     "a build never reads the clock: set date, and set draft to true to keep the essay off the site",
		"categories category keywords":                     `did you mean "tags"?`,
		"summary abstract excerpt subtitle":                `did you mean "description"?`,
		"url permalink":                                    `did you mean "slug", or "aliases" for an old address?`,
		"redirectfrom":                                     `did you mean "aliases"?`,
		"updated modified datemodified lastmodifiedat":     `did you mean "lastmod"?`,
		"order navorder":                                   `did you mean "weight"?`,
		"math mathjax usemathjax katex htmlmathmethod toc": "remove it: formulas and the table of contents need no setting",
		"lang language":                                    "set the language of the whole site in site.toml",
	}),
	fallback: "remove it, or move it under params",
}

func isFrontMatterKey(key string) bool { return frontMatterKeys.name(key) != "" }

// ParseFrontMatter reads the front matter, if any, of the essay called name, whose text comes from
// [Tree.Text]. The essay's Markdown starts at the offset body.
func ParseFrontMatter(name string, text []byte) (fm FrontMatter, body int, diags diag.List) {
	r := reader{file: diag.NewFile(name, text)}
	b, ok := r.findBlock()
	if !ok {
		return fm, b.body, r.diags
	}
	r.file = diag.NewFile(name, text[:b.end])
	var root *node
	if b.toml {
		root = r.toml(b.start)
	} else {
		root = r.yaml(b.start)
	}
	unpublished := r.takeUnpublished(root)
	for _, f := range r.known(root, &frontMatterKeys) {
		r.setFrontMatter(&fm, f.key, f.value)
	}
	fm.Draft = fm.Draft || unpublished
	r.strays(root, func(section, key string) bool {
		return key == "draft" || section == "macros" && isFrontMatterKey(key) && key == canonical(key) && key != "weight"
	})
	return fm, b.body, r.diags.Sorted()
}

// takeUnpublished removes Jekyll's "published: false" from the table, and reports whether it was there.
// As a mere unknown key it would put on the web what its author was keeping back.
func (r *reader) takeUnpublished(root *node) bool {
	i := slices.IndexFunc(root.fields, func(f field) bool {
		value, ok := truth(withoutComment(f.value).text)
		return canonical(f.key) == "published" && ok && !value
	})
	if i < 0 {
		return false
	}
	r.warn(root.fields[i].offset, fmt.Sprintf("unknown key %q; since it is false, the essay is taken for a draft", root.fields[i].key), "set draft to true in its place")
	root.fields = slices.Delete(slices.Clone(root.fields), i, i+1)
	return true
}

func (r *reader) setFrontMatter(fm *FrontMatter, key string, n *node) {
	switch key {
	case "title":
		if n.text == "null" { // an essay may well be about it
			n.quoted = true
		}
		fm.Title = r.prose(key, n)
	case "description":
		fm.Description = r.prose(key, n)
	case "author":
		fm.Author = r.author(n)
	case "date":
		fm.Date = r.date(key, n)
	case "lastmod":
		fm.LastMod = r.date(key, n)
	case "draft":
		fm.Draft = r.boolean(key, n)
	case "slug":
		fm.Slug = r.word(key, n)
	case "aliases":
		fm.Aliases = r.list(key, n, r.word)
	case "tags":
		fm.Tags = r.list(key, n, r.name)
	case "series":
		fm.Series = r.series(n)
	case "weight":
		fm.Weight = r.integer(key, n)
	case "bibliography":
		fm.Bibliography = r.list(key, n, r.word)
	case "params":
		if r.isTable(key, n, "colour", "'red'") {
			fm.Params = n.data().(map[string]any)
		}
	case "macros":
		fm.Macros = r.macros(n)
	}
}

// series takes Hugo's list of one as well as a name.
func (r *reader) series(n *node) Setting {
	if n.kind != list {
		return r.name("series", n)
	}
	all := r.list("series", n, r.name)
	if len(all) > 1 {
		r.diags.Error(all[1].Place, "an essay can be in only one series", "keep one, and make the others tags")
	}
	if len(all) == 0 {
		return Setting{}
	}
	return all[0]
}
