package site

import (
	"html"
	"path"
	"regexp"
	"strings"

	"example.com/bouton/internal/diag"
	"example.com/bouton/internal/markdown"
	"example.com/bouton/internal/script"
	"example.com/bouton/internal/source"
	"example.com/bouton/internal/tex"
)

// An essay is all that can be made of one Markdown file without looking at the others. It does not
// change afterwards, so the builds of a preview share it.
type essay struct {
	name   string // of its file
	folder string // of its page: "nim/", or "" for the home page
	inputs *recorder

	front  source.FrontMatter
	hidden bool // a draft, in a build without drafts

	title       markdown.Phrase
	description markdown.Phrase
	series      markdown.Phrase
	page        *markdown.Page
	unread      bool // so that links into it are not blamed for that
	untried     bool // its page has not yet been through the templates
	hasFigures  bool // that need a script
	opening     string
	searchEntry []byte

	claims      []script.Claim
	printed     string
	diagnostics diag.List
}

func (b *build) buildEssay(name string) *essay {
	files, maxMB := b.inputs.recorder(), b.config.Limits.EssayMB
	files.dependOn("site.toml", maxMB)
	e := &essay{name: name, page: &markdown.Page{}, untried: true}
	defer func() { e.inputs, e.diagnostics = files.done(), append(e.diagnostics, files.faults...) }()

	text, faults, err := files.load(name, maxMB, true)
	if e.diagnostics = faults; err != nil {
		e.diagnostics.Error(diag.Place{File: name}, err.Error(), "make the file readable, or remove it")
	}
	e.unread = e.diagnostics.Failed()
	front, body, faults := source.ParseFrontMatter(name, text)
	e.front, e.diagnostics = front, append(e.diagnostics, faults...)
	e.hidden = front.Draft && !b.options.Drafts
	e.folder = e.address()
	if e.hidden || e.unread {
		return e
	}

	options := markdown.Options{Title: front.Title.Value, Language: b.config.Language, Limits: b.config.Limits}
	options.Macros, faults = defineMacros(b.macros, front.Macros)
	e.diagnostics = append(e.diagnostics, faults...)
	own, faults := b.loadLibraries(files, front.Bibliography, path.Dir(name))
	e.diagnostics = append(e.diagnostics, faults...)
	shared, _ := b.loadLibraries(files, b.config.Bibliography, "") // readConfig reports its faults
	options.Libraries = append(own, shared...)

	line := func(s source.Setting) markdown.Phrase {
		phrase, faults := markdown.ParseLine(s.Value, s.Place, options)
		e.diagnostics = append(e.diagnostics, faults...)
		return phrase
	}
	e.title, e.description, e.series = line(front.Title), line(front.Description), line(front.Series)

	document := markdown.Parse(diag.NewFile(name, text), body, options)
	var result script.Result
	if snippets := document.Snippets(); len(snippets) > 0 {
		job := script.Job{File: name, Snippets: snippets, Language: b.config.Language, Limits: b.config.Limits}
		result = b.pool.Run(b.ctx, job, files.reader(maxMB, true))
	}
	e.page, e.claims, e.printed = document.Render(result), result.Claims, result.Printed
	e.diagnostics = append(append(e.diagnostics, result.Diagnostics...), e.page.Diagnostics...)

	if e.title.Text == "" {
		e.title = e.page.Title
	}
	if e.title.Text == "" && e.folder != "" {
		stem := path.Base(pageName(name))
		e.title = markdown.Phrase{HTML: html.EscapeString(stem), Text: stem}
	}
	e.opening, e.searchEntry = opening(e.page.Sections), searchEntry(e)
	e.page.Sections, e.hasFigures = nil, len(result.Outputs) > 0 && livelyFigure.MatchString(string(e.page.Body))
	return e
}

// livelyFigure finds the figures that static/theme/figures.ts wakes.
var livelyFigure = regexp.MustCompile(`data-figure="(play|binary|mex_of|replay|explore|widget)"`)

func defineMacros(parent *tex.Macros, macros []source.Macro) (*tex.Macros, diag.List) {
	var faults diag.List
	scope := parent.Fork()
	for _, m := range macros {
		if err := scope.Define(m.Name, m.Body); err != nil {
			faults.Error(m.Place, err.Error(), `a macro is a name of letters and its TeX, such as R and '\mathbb{R}'; #1 stands for its first argument`)
		}
	}
	return scope, faults
}

// opening returns the essay's first words, to describe one that has no description.
func opening(sections []markdown.Section) string {
	const most = 160
	for _, section := range sections {
		if section.Text == "" {
			continue
		}
		text := []rune(strings.Join(strings.Fields(section.Text[:min(len(section.Text), 4*most+4)]), " "))
		if len(text) <= most {
			return string(text)
		}
		cut := string(text[:most])
		if space := strings.LastIndexByte(cut, ' '); space > most/2 {
			cut = cut[:space]
		}
		return cut + "…"
	}
	return ""
}
