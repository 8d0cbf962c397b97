package site

import (
	"fmt"
	"html"
	"maps"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"example.com/bouton/internal/assets"
	"example.com/bouton/internal/diag"
	"example.com/bouton/internal/markdown"
	"example.com/bouton/internal/source"
)

// A filling is what goes in a gap: markup, or the address of something in the site.
type filling struct {
	markup string // follows the address, if there is one
	file   *File
	path   string // from the site's root; "" is the home page
	local  bool   // the address is the page's own
}

func (f filling) in(e *essay) string {
	if f.file == nil || f.local {
		return f.markup
	}
	return relative(e.folder, f.path) + f.markup
}

func (f filling) inFeed(baseURL string) string {
	if f.file == nil {
		return f.markup
	}
	return html.EscapeString(baseURL) + escapePath(f.path) + f.markup
}

// resolveGaps checks and fills every gap of every essay.
func (b *build) resolveGaps(t *theme) {
	b.fillings = make(map[*essay][]filling, len(b.all))
	var solver []*filling
	for _, e := range b.all {
		fillings := make([]filling, len(e.page.Gaps))
		for i, gap := range e.page.Gaps {
			switch gap.Kind {
			case markdown.LinkURL, markdown.ResourceURL:
				fillings[i] = b.resolveAddress(e, gap)
			case markdown.LinkText: // it follows its link's address
				fillings[i].markup = b.linkText(e, gap, fillings[i-1])
			case markdown.ImageSize: // and so does this
				fillings[i].markup = gap.Size(b.imageSize(fillings[i-1].file))
			case markdown.DataURL:
				fillings[i] = b.publish(assets.New("figure.bin", []byte(gap.Target)))
			case markdown.WidgetURL:
				fillings[i] = b.publishBundle(b.widget(gap))
			case markdown.WorkerURL:
				fillings[i] = b.publishBundle(t.bundle(assets.WorkerScript))
			case markdown.SolverURL:
				solver = append(solver, &fillings[i])
			}
		}
		b.fillings[e] = fillings
	}
	if len(solver) > 0 {
		compiled := b.compileSolver()
		for _, f := range solver {
			*f = compiled
		}
	}
}

var schemePattern = regexp.MustCompile(`^([A-Za-z][A-Za-z0-9+.-]+:|//)`)

func (b *build) resolveAddress(e *essay, gap markdown.Gap) filling {
	if schemePattern.MatchString(gap.Target) {
		if gap.Kind == markdown.ResourceURL && !strings.HasPrefix(gap.Target, "data:") {
			b.warn(gap.Place, "the page would load "+gap.Target+" from another host", "save the file beside the essay, so that no request leaves the site")
		}
		return filling{markup: html.EscapeString(strings.ReplaceAll(gap.Target, " ", "%20"))}
	}
	if gap.Target == "" {
		b.fail(gap.Place, "this link has no address", "put one between the parentheses")
		return filling{}
	}

	rest, fragment, hasFragment := strings.Cut(gap.Target, "#")
	name, query, hasQuery := strings.Cut(rest, "?")
	var f filling
	switch whole := b.find(e, rest); {
	case rest == "":
		f = filling{file: b.outputs.files[e.folder+"index.html"], path: e.folder, local: true}
	case whole.file != nil || !hasQuery: // a file's name may hold a question mark
		f, name = whole, rest
	default:
		f = b.find(e, name)
		f.markup = "?" + html.EscapeString(query)
	}
	if f.file == nil {
		message, remedy := b.explainMissing(e, name)
		b.fail(gap.Place, message, remedy)
		return filling{}
	}
	if hasFragment {
		id := decode(fragment)
		b.checkFragment(f.file.essay, id, gap.Place)
		f.markup += "#" + html.EscapeString((&url.URL{Fragment: id}).EscapedFragment())
	}
	return f
}

func decode(s string) string {
	if unescaped, err := url.PathUnescape(s); err == nil {
		s = unescaped
	}
	return norm.NFC.String(s)
}

// sourcesNamed returns the source files that a link's path might mean.
func sourcesNamed(e *essay, name string) []string {
	if strings.HasPrefix(name, "/") {
		return []string{path.Join("content", name), path.Join(".", name)}
	}
	return []string{path.Join(path.Dir(e.name), name)}
}

// addressesNamed returns the paths in the built site that a link's path might mean.
func addressesNamed(e *essay, name string) []string {
	if strings.HasPrefix(name, "/") {
		return []string{path.Join(".", name)}
	}
	return []string{path.Join(".", strings.TrimPrefix(path.Dir(e.name), "content"), name), path.Join(".", e.folder, name)}
}

// find takes a link's path first as the name of a source file, and then as an address.
func (b *build) find(e *essay, target string) filling {
	name := decode(target)
	for _, file := range sourcesNamed(e, name) {
		if other := b.bySource[file]; other != nil && !other.hidden {
			return filling{file: b.outputs.files[other.folder+"index.html"], path: other.folder}
		}
		if to, copied := b.copies[file]; copied {
			return filling{file: b.outputs.folded[strings.ToLower(to)], path: to}
		}
	}
	for _, address := range addressesNamed(e, name) {
		if file := b.outputs.files[address]; file != nil {
			return filling{file: file, path: address}
		}
		if file := b.outputs.files[path.Join(address, "index.html")]; file != nil {
			return filling{file: file, path: strings.TrimSuffix(file.Path, "index.html")}
		}
	}
	return filling{}
}

func (b *build) explainMissing(e *essay, target string) (message, remedy string) {
	name := decode(target)
	message = fmt.Sprintf("%q is no file or page of the site", name)
	for _, file := range sourcesNamed(e, name) {
		_, exists := b.inputs.listed[file]
		switch {
		case exists && isInput(file):
			return file + " is read by the build, and is not published", "to offer it to readers, put a copy in static/"
		case exists && (source.IsEssay(file) || strings.HasPrefix(file, "content/")):
			return file + " is not published, because it is a draft or belongs to one", "remove this link, finish the draft, or build with --drafts"
		}
		if real := b.realSpelling(file); real != "" {
			return message + "; the file is spelled " + real, "write it so: most hosts tell capitals from small letters"
		}
	}
	for _, address := range addressesNamed(e, name) {
		for _, candidate := range []string{address, path.Join(address, "index.html")} {
			if file := b.outputs.folded[strings.ToLower(candidate)]; file != nil {
				return message + "; the address is spelled /" + strings.TrimSuffix(file.Path, "index.html"), "write it so: most hosts tell capitals from small letters"
			}
		}
	}
	if b.maySuggest() {
		if nearest := diag.Nearest(strings.TrimPrefix(sourcesNamed(e, name)[0], "content/"), b.contentNames); nearest != "" {
			return message, "did you mean content/" + nearest + "?"
		}
	}
	return message, "a path is relative to this file, or to the site's root if it begins with /; another site's begins with https://"
}

func (b *build) contentNames(yield func(string) bool) {
	for name := range b.inputs.listed {
		if within, ok := strings.CutPrefix(name, "content/"); ok && !yield(within) {
			return
		}
	}
}

func (b *build) realSpelling(file string) string {
	if b.spellings == nil {
		b.spellings = map[string]string{}
		for _, name := range slices.Sorted(maps.Keys(b.inputs.listed)) {
			b.spellings[strings.ToLower(name)] = name
		}
	}
	if real := b.spellings[strings.ToLower(file)]; real != file {
		return real
	}
	return ""
}

// maySuggest stops the search for near misses once there are many faults, since each search looks
// at every name.
func (b *build) maySuggest() bool {
	b.suggestions++
	return b.suggestions <= 100
}

func (b *build) checkFragment(target *essay, id string, at diag.Place) {
	if target == nil || target.unread || id == "" || strings.EqualFold(id, "top") {
		return
	}
	if _, defined := target.page.Labels[id]; defined {
		return
	}
	remedy := "give a heading or a div that id with {#" + id + "}"
	if b.maySuggest() {
		if nearest := diag.Nearest(id, maps.Keys(target.page.Labels)); nearest != "" {
			remedy = "did you mean #" + nearest + "?"
		}
	}
	b.fail(at, fmt.Sprintf("nothing in %s has the id %q", target.name, id), remedy)
}

// linkText names the target of a link that has no text.
func (b *build) linkText(from *essay, gap markdown.Gap, address filling) string {
	if address.file == nil || address.file.essay == nil {
		return html.EscapeString(gap.Target)
	}
	to := address.file.essay
	title := b.outline.titleOf(to)
	_, fragment, _ := strings.Cut(gap.Target, "#")
	switch id := decode(fragment); {
	case to.page.Labels[id] == "" || id == to.page.HeadingID:
		return title
	case to == from:
		return to.page.Labels[id]
	default:
		return to.page.Labels[id] + " in <cite>" + title + "</cite>"
	}
}
