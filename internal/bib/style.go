package bib

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"example.com/bouton/internal/diag"
)

// A Reference is an entry, set for citing.
type Reference struct {
	Key     string
	Authors string // plain text: "Berlekamp et al."
	Year    string // plain text: "1982a", "n.d."
	HTML    string // for the reference list: phrasing content, whose only links are to the web
}

const undated = "n.d."

// Style sets the cited entries, each once, in the order of a reference list. Works that would be
// cited alike get a letter after the year. math returns the HTML of a formula that starts at a place.
func Style(cited []*Entry, math func(tex string, at diag.Place) string) ([]Reference, diag.List) {
	var diags diag.List
	var drafts []draft
	seen := map[*Entry]bool{}
	for _, e := range cited {
		if !seen[e] {
			seen[e] = true
			s := styler{entry: e, math: math, diags: &diags}
			if e.broken { // whatever else seems wrong with it follows from that
				s.diags = new(diag.List)
			}
			drafts = append(drafts, s.draft())
		}
	}
	slices.SortFunc(drafts, func(a, b draft) int { return slices.Compare(a.order, b.order) })

	type label struct{ authors, year string }
	alike, lettered := map[label]int{}, map[label]int{}
	for _, d := range drafts {
		alike[label{d.authors, d.year}]++
	}
	references := make([]Reference, len(drafts))
	for i, d := range drafts {
		year := d.year
		if l := (label{d.authors, d.year}); alike[l] > 1 {
			if last := year[len(year)-1]; last < '0' || last > '9' {
				year += "-"
			}
			year += letters(lettered[l])
			lettered[l]++
		}
		whole := join(" ", d.head, plain("("+year+")."), d.body)
		references[i] = Reference{d.key, d.authors, year, whole.html}
	}
	return references, diags.Sorted()
}

// letters counts a, b, … z, aa, ab.
func letters(n int) string {
	if n >= 26 {
		return letters(n/26-1) + letters(n%26)
	}
	return string(rune('a' + n))
}

// A draft is a reference that still lacks the letter after its year.
type draft struct {
	key, authors, year string
	head, body         text // before and after the year
	order              []string
}

// A styler sets one entry.
type styler struct {
	entry    *Entry
	parents  []*Entry // by crossref, nearest first
	math     func(tex string, at diag.Place) string
	diags    *diag.List
	expanded int // bytes that macros have stood for
	cites    int // works that \cite has looked up
}

func (s *styler) draft() draft {
	e := s.entry
	if e.rival != nil {
		s.diags.Error(e.rival.Place, fmt.Sprintf("the key %s is also that of a different entry, on line %d", e.Key, e.Place.Line), "remove one, or give it another key")
	}
	s.findParents()
	s.checkSpelling()
	layout, known := layouts[e.kind]
	if !known {
		layout = layouts["misc"]
	}
	if e.kind == "inbook" && s.value("booktitle") == nil { // BibTeX's, whose title is the book's
		layout = layouts["book"]
	}
	title := s.title("title", "subtitle")
	d := draft{key: e.Key, year: s.year()}
	name := title.plain
	if layout.standsAlone {
		title = title.in(italic)
	}

	authors, editors := s.people("author"), s.people("editor")
	if len(authors.list) > 0 {
		d.head, d.authors = authors.full(true), authors.short()
	} else if len(editors.list) > 0 && layout.standsAlone {
		d.head, d.authors = editors.full(true).between("", editorRole(editors)), editors.short()
		authors, editors = editors, people{}
	} else if body := s.field("organization", "institution"); !body.empty() {
		d.head, d.authors = body, body.plain
	} else if !title.empty() {
		d.head, d.authors, title = title, cmp.Or(s.field("shorttitle").plain, name), text{}
	} else {
		d.authors = printable(e.Key)
		d.head = plain(d.authors)
	}

	parts := append([]text{title}, layout.details(s, editors)...)
	parts = append(parts, s.field("howpublished"), s.field("note"), s.field("addendum"))
	for i, part := range parts {
		parts[i] = part.sentence()
	}
	d.body = join(" ", parts...)
	d.body = join(" ", d.body, s.links(d.body))

	d.order = []string{sortKey(d.authors), d.year, sortKey(name), sortKey(s.raw("volume")), e.Key}
	if len(authors.list) > 0 {
		// A first author's works alone come first, then those of two, then those cited with "et al.".
		size, second := "1", ""
		if authors.others || len(authors.list) > 2 {
			size = "3"
		} else if len(authors.list) == 2 {
			size, second = "2", authors.list[1].family.plain
		}
		// Only the initial, since one person is J. H. here and John there.
		first := authors.list[0]
		d.order[0] = fmt.Sprintf("%s\x00%1.1s%s%s", sortKey(first.family.plain), sortKey(first.given.plain), size, sortKey(second))
	}
	return d
}

func editorRole(editors people) string {
	if editors.several() {
		return ", eds."
	}
	return ", ed."
}

// findParents follows crossref fields. Four is more than a paper, its volume and their series need.
func (s *styler) findParents() {
	for e := s.entry; e.fields["crossref"] != nil && len(s.parents) < 4; {
		v := e.fields["crossref"]
		key := strings.TrimSpace(v.text)
		if v.undefined != nil {
			key = v.undefined.text
		}
		parent := cmp.Or(e.library.entries[key], e.library.byFold[strings.ToLower(key)])
		if parent == nil || parent == s.entry {
			s.diags.Error(e.library.at(v.offset(0)), fmt.Sprintf("the crossref %s is no other entry of this file", key), "add that entry, or remove the crossref")
			return
		}
		s.parents, e = append(s.parents, parent), parent
	}
}

// checkSpelling warns of a field that is nearly one which the reference lacks.
func (s *styler) checkSpelling() {
	e := s.entry
	for _, wanted := range []string{"author", "title", "year", "journal", "booktitle", "publisher"} {
		if s.value(wanted) != nil {
			continue
		}
		// Fields such as fjournal and sorttitle are other tools', and no slips.
		slips := slices.DeleteFunc(slices.Collect(maps.Keys(e.fields)), func(name string) bool {
			return name[0] != wanted[0] || len(name) > len(wanted)+1
		})
		if near := diag.Nearest(wanted, slices.Values(slips)); near != "" {
			s.diags.Warn(e.library.at(e.fields[near].offset(0)), fmt.Sprintf("the field %s of the entry %s is not used", near, e.Key), "did you mean "+wanted+"?")
		} else if wanted == "title" && s.value("journal", "journaltitle", "booktitle", "howpublished", "note", "url") == nil {
			s.diags.Warn(e.Place, fmt.Sprintf("the entry %s has no title", e.Key), "add title = {…}")
		}
	}
}

// own lists the fields that say nothing about a work inside this one.
var own = []string{"title", "subtitle", "shorttitle", "doi", "url", "urldate", "eprint", "pages", "note", "addendum"}

// value returns the first of the named fields that the entry has or inherits.
func (s *styler) value(names ...string) *value {
	for i, e := range append([]*Entry{s.entry}, s.parents...) {
		for _, name := range names {
			v := e.fields[name]
			if i > 0 && slices.Contains(own, name) && (name != "title" || s.entry.fields["chapter"] == nil && e.kind != s.entry.kind && s.entry.kind != "book") {
				continue
			}
			if v == nil && i > 0 && name == "booktitle" && s.entry.fields["title"] != nil {
				v = e.fields["title"]
			}
			if v != nil {
				s.checkValue(name, v)
				return v
			}
		}
	}
	return nil
}

func (s *styler) checkValue(name string, v *value) {
	if v.undefined != nil {
		s.diags.Error(s.entry.library.at(v.undefined.offset), fmt.Sprintf("no @string above this defines %s", v.undefined.text),
			fmt.Sprintf("put it in braces if it is text, or add @string{%s = {…}} above, or in a file that is listed earlier", v.undefined.text))
	}
	if v.repeated > 0 {
		s.diags.Warn(s.entry.library.at(v.repeated), fmt.Sprintf("this entry already has a field %s, which is the one used", name), "remove one of the two")
	}
}

// field sets the first of the named fields that there is.
func (s *styler) field(names ...string) text {
	v := s.value(names...)
	if v == nil {
		return text{}
	}
	return s.convert(v, 0, len(v.text))
}

// raw returns a field that holds no TeX, such as an address.
func (s *styler) raw(names ...string) string {
	if v := s.value(names...); v != nil {
		return verbatim(v.text)
	}
	return ""
}

func (s *styler) title(main, sub string) text {
	title := s.field(main)
	if strings.HasSuffix(title.plain, "?") || strings.HasSuffix(title.plain, "!") {
		return join(" ", title, s.field(sub))
	}
	return join(": ", title, s.field(sub))
}

var isoDate = regexp.MustCompile(`^(\d{4})(?:-(\d\d?)(?:-(\d\d?))?)?[~?%]?(?:T[^/]*)?(?:/(\d{4})?.*)?$`)

func (s *styler) year() string {
	year := s.field("year", "date").plain
	if m := isoDate.FindStringSubmatch(year); m != nil && m[4] != "" && m[4] != m[1] {
		return m[1] + "–" + m[4]
	} else if m != nil {
		return m[1]
	}
	return cmp.Or(year, s.raw("pubstate"), undated)
}
