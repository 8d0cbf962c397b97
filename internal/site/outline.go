package site

import (
	"cmp"
	"fmt"
	"html"
	"html/template"
	"maps"
	"math"
	"slices"
	"strings"
	"time"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"example.com/bouton/internal/source"
)

// The types in this file and in pages.go are what templates get, and docs/themes.md lists their
// fields. Authors' templates depend on them: add to them, but take nothing away.

// An outline is the site as a whole.
type outline struct {
	Title       string
	Description string
	Author      string
	Language    string
	BaseURL     string

	Essays  []*summary // the newest first
	Ladders []*ladder  // by name
	Others  []*summary // the essays on no ladder
	Tags    []*tag     // by name

	summaries map[*essay]*summary
}

// A summary is an essay as a list shows it.
type summary struct {
	Path             string // from the site's root, fit for a URL
	Title            template.HTML
	PlainTitle       string
	Description      template.HTML
	PlainDescription string
	Author           string
	Date, LastMod    time.Time
	Draft            bool
	Params           map[string]any
	Tags             []*tag

	Ladder         *ladder
	Rung           int // from 1
	Previous, Next *summary

	essay *essay
}

// A ladder is a series.
type ladder struct {
	Name   template.HTML
	ID     string // of its place on the home page
	Essays []*summary
}

type tag struct {
	Name   string
	Path   string
	Essays []*summary

	folder string
}

func newOutline(config source.Config, essays []*essay, home *essay) *outline {
	o := &outline{
		Title: config.Title, Description: config.Description, Author: config.Author,
		Language: config.Language, BaseURL: config.BaseURL,
		summaries: make(map[*essay]*summary, len(essays)),
	}
	if o.Title == "" && home != nil {
		o.Title = home.title.Text
	}
	o.Title = cmp.Or(o.Title, "Essays")

	for _, e := range essays {
		o.summaries[e] = &summary{
			Path:  escapePath(e.folder),
			Title: template.HTML(e.title.HTML), PlainTitle: e.title.Text,
			Description: template.HTML(e.description.HTML), PlainDescription: e.description.Text,
			Author: cmp.Or(e.front.Author, config.Author),
			Date:   e.front.Date, LastMod: e.front.LastMod,
			Draft: e.front.Draft, Params: e.front.Params,
			essay: e,
		}
		if e != home {
			o.Essays = append(o.Essays, o.summaries[e])
		}
	}
	slices.SortStableFunc(o.Essays, func(a, b *summary) int { return b.Date.Compare(a.Date) })
	o.buildLadders(home)
	o.collectTags()
	return o
}

func (o *outline) titleOf(e *essay) string { return cmp.Or(e.title.HTML, html.EscapeString(o.Title)) }

// weight orders essays as Hugo does: those without one come last.
func (s *summary) weight() int { return cmp.Or(s.essay.front.Weight, math.MaxInt) }

func (o *outline) buildLadders(home *essay) {
	ladders := map[string]*ladder{}
	for _, s := range o.Essays {
		if s.essay.series.Text == "" {
			o.Others = append(o.Others, s)
			continue
		}
		key := termSlug(s.essay.series.Text)
		if ladders[key] == nil {
			ladders[key] = &ladder{ID: "ladder-" + key}
		}
		s.Ladder = ladders[key]
		s.Ladder.Essays = append(s.Ladder.Essays, s)
	}
	slices.SortStableFunc(o.Others, func(a, b *summary) int { return cmp.Compare(a.weight(), b.weight()) })

	for _, key := range slices.Sorted(maps.Keys(ladders)) {
		l := ladders[key]
		slices.SortStableFunc(l.Essays, func(a, b *summary) int {
			return cmp.Or(cmp.Compare(a.weight(), b.weight()), a.Date.Compare(b.Date))
		})
		l.Name = template.HTML(l.Essays[0].essay.series.HTML)
		for i, s := range l.Essays {
			if s.Rung = i + 1; i > 0 {
				s.Previous, l.Essays[i-1].Next = l.Essays[i-1], s
			}
		}
		for home != nil {
			if _, taken := home.page.Labels[l.ID]; !taken {
				break
			}
			l.ID += "-"
		}
		o.Ladders = append(o.Ladders, l)
	}
}

func (o *outline) collectTags() {
	tags := map[string]*tag{}
	for _, s := range o.Essays {
		for _, name := range s.essay.front.Tags {
			key := termSlug(name.Value)
			if tags[key] == nil {
				folder := "tags/" + key + "/"
				tags[key] = &tag{Name: name.Value, Path: escapePath(folder), folder: folder}
			}
			if t := tags[key]; !slices.Contains(s.Tags, t) {
				s.Tags, t.Essays = append(s.Tags, t), append(t.Essays, s)
			}
		}
	}
	for _, key := range slices.Sorted(maps.Keys(tags)) {
		o.Tags = append(o.Tags, tags[key])
	}
}

var symbolNames = map[rune]string{
	'#': "sharp", '+': "plus", '/': "slash", '*': "star", '&': "and", '=': "equals", '.': "dot", '\'': "prime",
}

// termSlug names a tag or a series in an address. Unlike an essay's slug it spells symbols out,
// since #P is not P, and it does not depend on which other terms exist.
func termSlug(term string) string {
	runes := []rune(norm.NFC.String(term))
	var b strings.Builder
	for i, r := range runes {
		inWord := i > 0 && i < len(runes)-1 && unicode.IsLetter(runes[i-1]) && unicode.IsLetter(runes[i+1])
		switch {
		case unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark, unicode.Space, unicode.Dash), r == '_', inWord && (r == '\'' || r == '’'):
			b.WriteRune(r)
		case symbolNames[r] != "":
			b.WriteString(" " + symbolNames[r] + " ")
		default:
			fmt.Fprintf(&b, " u%x ", r)
		}
	}
	return cmp.Or(source.Slug(b.String()), "dash")
}
