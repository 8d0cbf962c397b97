package site

import (
	"fmt"
	"io/fs"
	"net/url"
	"path"
	"slices"
	"strings"

	"example.com/bouton/internal/assets"
	"example.com/bouton/internal/diag"
	"example.com/bouton/internal/source"
)

// pageName returns an essay's name within content/: "nim" for nim.md and for nim/index.md, and "."
// for the home page.
func pageName(file string) string {
	name := strings.TrimSuffix(strings.TrimPrefix(file, "content/"), path.Ext(file))
	if isIndex(file) {
		return path.Dir(name)
	}
	return name
}

func isIndex(file string) bool {
	stem := strings.ToLower(strings.TrimSuffix(path.Base(file), path.Ext(file)))
	return stem == "index" || stem == "_index" // the second is Hugo's
}

// address returns the folder of the essay's page.
func (e *essay) address() string {
	name := pageName(e.name)
	if name == "." {
		return ""
	}
	segments := strings.Split(name, "/")
	at, remedy := diag.Place{File: e.name}, "rename it, or give it a slug in its front matter"
	if slug := e.front.Slug; slug.Value != "" {
		segments[len(segments)-1], at, remedy = slug.Value, slug.Place, "give a name for the page, such as poker-nim"
		if climbs(slug.Value) {
			e.diagnostics.Error(at, fmt.Sprintf("the slug %q leads out of its folder", slug.Value), remedy)
		}
	}
	for i, segment := range segments {
		if segments[i] = source.Slug(segment); segments[i] == "" {
			e.diagnostics.Error(at, fmt.Sprintf("%q has no letter or digit to make an address of", segment), remedy)
			segments[i] = segment
		}
	}
	return strings.Join(segments, "/") + "/"
}

func climbs(name string) bool {
	return slices.Contains(strings.FieldsFunc(name, func(r rune) bool { return r == '/' || r == '\\' }), "..")
}

// Files with these endings are of no use to a browser, so they are read by the build and not copied.
var inputEndings = []string{".star", ".bib", ".ts", ".mts", ".tsx", ".jsx"}

func isInput(name string) bool { return slices.Contains(inputEndings, strings.ToLower(path.Ext(name))) }

// assignAddresses decides where the files that are copied go.
func (b *build) assignAddresses(content, static []source.File) {
	owners := map[string]*essay{} // by folder, the essay that is its index
	for _, file := range content {
		if e := b.bySource[file.Name]; e != nil && isIndex(e.name) {
			if e.folder != "" {
				owners[path.Dir(e.name)] = e
			} else if !e.hidden && b.home == nil {
				b.home = e
			}
		}
	}

	b.copies = map[string]string{}
	add := func(name, to string) {
		b.copies[name] = to
		b.outputs.add(b, &File{Path: to, open: b.inputs.tree.Opener(name), origin: diag.Place{File: name}})
	}
	for _, file := range content {
		if source.IsEssay(file.Name) || isInput(file.Name) {
			continue
		}
		folder := path.Dir(file.Name)
		for folder != "content" && owners[folder] == nil {
			folder = path.Dir(folder)
		}
		within := strings.TrimPrefix(file.Name, folder+"/")
		if owner := owners[folder]; owner == nil {
			add(file.Name, within)
		} else if !owner.hidden {
			add(file.Name, owner.folder+within)
		}
	}
	for _, file := range static {
		if !strings.HasPrefix(file.Name, assets.ThemeFolder+"/") {
			add(file.Name, strings.TrimPrefix(file.Name, "static/"))
		}
	}
}

// withholdWidgetSources takes back the copies of files that went into a widget's bundle, unless a
// page also names them.
func (b *build) withholdWidgetSources() {
	if len(b.widgetSources) == 0 {
		return
	}
	named := map[*File]bool{}
	for _, fillings := range b.fillings {
		for _, f := range fillings {
			named[f.file] = true
		}
	}
	for _, name := range b.widgetSources {
		if file := b.outputs.files[b.copies[name]]; file != nil && !named[file] && strings.HasPrefix(name, "content/") {
			b.outputs.remove(file)
		}
	}
}

// aliasPath returns the file that redirects from an alias, or "" if it is no address in the site.
func aliasPath(alias string) string {
	if unescaped, err := url.PathUnescape(alias); err == nil {
		alias = unescaped
	}
	name := path.Join(".", alias)
	if climbs(alias) || strings.ContainsAny(alias, "\\:?#*\"<>|") || strings.HasPrefix(alias, "//") || !fs.ValidPath(name) ||
		strings.Contains("/"+name, "/.") || strings.ContainsFunc(alias, func(r rune) bool { return r < ' ' }) {
		return ""
	}
	if ext := strings.ToLower(path.Ext(name)); ext == ".html" || ext == ".htm" {
		return name
	}
	return name + "/index.html"
}

// escapePath makes a file's path fit for a URL, and leaves nothing that HTML would have to escape.
func escapePath(p string) string {
	return pathEscaper.Replace((&url.URL{Path: p}).EscapedPath())
}

var pathEscaper = strings.NewReplacer("&", "%26", "'", "%27", ":", "%3A", ",", "%2C", "+", "%2B")

// rootFrom returns the way from a file of the site to its root.
func rootFrom(file string) string {
	if depth := strings.Count(file, "/"); depth > 0 {
		return strings.Repeat("../", depth)
	}
	return "./"
}

// relative returns the URL of target as seen from a page's folder.
func relative(folder, target string) string {
	for folder != "" {
		first := folder[:strings.IndexByte(folder, '/')+1]
		if !strings.HasPrefix(target, first) {
			break
		}
		folder, target = folder[len(first):], target[len(first):]
	}
	if way := strings.Repeat("../", strings.Count(folder, "/")) + escapePath(target); way != "" {
		return way
	}
	return "./"
}

func basePath(baseURL string) string {
	if u, err := url.Parse(baseURL); err == nil && u.Path != "" {
		return u.EscapedPath()
	}
	return "/"
}
